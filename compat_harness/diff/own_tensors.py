"""Whether a revision's own package still finds the tensors that its own trainer exports."""

from collections.abc import Iterator
from typing import NamedTuple

from compat_harness.diff.finding import BOTH_NEW, Finding
from compat_harness.diff.revision import Revision
from compat_harness.system.text import listed

# Packages keep these names for old models, and do without them in new ones.
_SUPERSEDED = frozenset(
    ["action", "action_output_shape", "is_continuous_control", "value_estimate", "recurrent_out_h", "recurrent_out_c"]
)


class _Names(NamedTuple):
    inputs: frozenset[str]
    outputs: frozenset[str]
    known: frozenset[str]

    @property
    def outputs_read(self) -> frozenset[str]:
        return self.outputs & self.known


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    before, after = _names(old), _names(new)
    if before is None or after is None:
        return

    def disagreement(text: str) -> Finding:
        message, fix = f"C# and Python disagree. {text}.", "Give each tensor the same name in both halves."
        return Finding("break", "model", "halves-disagree", message, new.package.tensor_names.where, BOTH_NEW, fix)

    if unfed := sorted(after.inputs - after.known - (before.inputs - before.known)):
        yield disagreement(f"The trainer's models take {listed(unfed)}, which the package cannot feed")
    lost = before.outputs_read - after.outputs_read - _SUPERSEDED
    # If the halves have agreed on as many new outputs, those have taken the place of the old ones.
    replacements = len(after.outputs_read - before.outputs_read)
    ignored = sorted(after.outputs - after.known - (before.outputs - before.known))
    newly_expected = after.known - before.known - after.outputs - after.inputs
    missing = (lost & after.known) | (newly_expected if lost and ignored else frozenset())
    if missing and len(lost) > replacements:
        instead = f" It exports {listed(ignored)}, which the package does not know" if ignored else ""
        text = f"The package reads {listed(sorted(missing))}, which the trainer does not export.{instead}"
        yield disagreement(text.removesuffix("."))


def _names(revision: Revision) -> _Names | None:
    exported, known = revision.trainer.tensors.read, revision.package.tensor_names.read
    if not exported or not known:
        return None
    inputs = frozenset(name for name, tensor in exported.items() if tensor.is_input)
    return _Names(inputs, frozenset(exported) - inputs, known)
