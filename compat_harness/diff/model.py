"""The model surface: does a player load what a trainer exports?"""

from collections.abc import Iterator

from compat_harness.diff import exports
from compat_harness.diff.finding import BOTH_NEW, NEW_TRAINER, OLD_TRAINER, Finding, Level, listed
from compat_harness.diff.revision import Revision, crossings


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    yield from _versions(old, new)
    yield from _tensors_of_new_trainer(old, new)
    yield from _tensors_of_new_player(old, new)
    for revision in (old, new):
        yield from revision.trainer.unread("model", {"model_versions": "model version", "tensors": "tensor names"})
        yield from revision.player.unread("model", {"model_versions": "model versions", "tensor_names": "tensor names"})


def _versions(old: Revision, new: Revision) -> Iterator[Finding]:
    already, explained = _refusal(old, old), False
    pairs = {OLD_TRAINER: (old, new), NEW_TRAINER: (new, old), BOTH_NEW: (new, new)}
    for direction, (trainer, player) in pairs.items():
        refusal = _refusal(trainer, player)
        if refusal and refusal != already:
            explained = True
            version, (low, high) = refusal
            loads = f"only {low}" if low == high else f"{low} to {high}"
            yield Finding(
                "break",
                "model",
                "model-version",
                f"The trainer at {trainer.label} exports model version {version}, "
                f"but the C# at {player.label} loads {loads}.",
                _loader(new) if direction == OLD_TRAINER else exports.version_files(new.tree)[0],
                direction,
                "Train with the release that the player was built from, or widen what the C# loads.",
            )
    before, after = old.trainer.model_versions, new.trainer.model_versions
    if before and after and before != after and not explained:
        message = f"The trainer now exports model version {max(after)}, where it exported {max(before)}."
        level: Level = "info" if old.player.model_versions else "warning"
        yield Finding(level, "model", "model-version", message, exports.version_files(new.tree)[0])
    was, now = old.player.model_versions, new.player.model_versions
    if was and now and was != now and not explained:
        message = f"The C# now loads model versions {now[0]} to {now[1]}, where it loaded {was[0]} to {was[1]}."
        if now[0] > was[0] or now[1] < was[1]:
            fix = "Train models of the dropped versions again."
            yield Finding("break", "model", "model-version", message, _loader(new), OLD_TRAINER, fix)
        else:
            yield Finding("info", "model", "model-version", message, _loader(new))


def _refusal(trainer: Revision, player: Revision) -> tuple[int, tuple[int, int]] | None:
    if loaded := player.player.model_versions:
        for version in sorted(trainer.trainer.model_versions or ()):
            if not loaded[0] <= version <= loaded[1]:
                return version, loaded
    return None


def _loader(revision: Revision) -> str | None:
    return revision.player.path_of("BarracudaModelParamLoader.cs")


def _tensors_of_new_trainer(old: Revision, new: Revision) -> Iterator[Finding]:
    before, after = old.trainer.tensors, new.trainer.tensors
    if not before or not after:
        return
    known = old.player.tensor_names
    # Without the C#, the most that can be said is that it knew what its own trainer exported.
    certain: Level = "warning" if known is None else "break"
    known = frozenset(before) if known is None else known
    strange = sorted(set(after) - set(before) - known)
    dropped = sorted(set(before) & known - set(after))
    run = f"Settle it with: {crossings(old, new)[1].command('--check=load', '--player=unity')}"
    keep = "Export the old names too, or upgrade the C# package with the trainer."
    for name in strange:
        message, where = f"Models may now have the tensor {name}, which the old C# ", after[name].where
        if after[name].is_input:
            yield Finding(certain, "model", "tensor-unknown", message + "cannot feed.", where, NEW_TRAINER, keep)
        else:
            yield Finding("info", "model", "tensor-added", message + "ignores.", where)
    if dropped:
        heirs = [name for name in strange if not after[name].is_input]
        replaced = heirs and not all(before[name].is_input for name in dropped)
        message = f"The trainer no longer exports {listed(dropped)}, which the old C# looks for"
        message += f"; it has {listed(heirs)} instead." if replaced else "."
        level, fix = (certain, keep) if replaced else ("warning", run)
        yield Finding(level, "model", "tensor-dropped", message, before[dropped[0]].where, NEW_TRAINER, fix)


def _tensors_of_new_player(old: Revision, new: Revision) -> Iterator[Finding]:
    before, after = old.player.tensor_names, new.player.tensor_names
    if not before or not after:
        return
    exported, where = old.trainer.tensors or {}, new.player.path_of("TensorNames.cs")
    for name in sorted(before - after):
        message = f"TensorNames.cs no longer knows the tensor {name}"
        # An output that nothing took the place of is merely ignored, unless the C# still needs it.
        if name in exported and (exported[name].is_input or after - before):
            message += ", which the old trainer exports."
            fix = "Keep loading the old name, or train the models again."
            yield Finding("break", "model", "tensor-forgotten", message, where, OLD_TRAINER, fix)
        else:
            message += ", which older models may have."
            fix = f"Settle it with: {crossings(old, new)[0].command('--check=load')}"
            yield Finding("warning", "model", "tensor-forgotten", message, where, OLD_TRAINER, fix)
