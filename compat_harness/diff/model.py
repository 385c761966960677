"""The model surface: does a player load what a trainer exports, and what it loaded before?"""

from collections.abc import Iterator

from compat_harness.compatibility.loading import loads_version, version_range
from compat_harness.diff import own_tensors
from compat_harness.diff.finding import BOTH_NEW, NEW_TRAINER, OLD_TRAINER, Finding, Level, unread_facts
from compat_harness.diff.revision import Revision, settling_run
from compat_harness.system.text import listed

_RETRAIN = "Train such models again with this release."
_UPGRADE_PACKAGE = "Upgrade the Unity package before you use models from this trainer."


def compare(old: Revision, new: Revision) -> Iterator[Finding]:
    yield from _exported_versions(old, new)
    yield from _no_longer_loaded(old, new)
    yield from _tensors_of_new_trainer(old, new)
    yield from _tensors_of_new_player(old, new)
    yield from own_tensors.compare(old, new)
    for revision in (old, new):
        trainer, package = revision.trainer, revision.package
        yield from unread_facts("model", trainer.model_versions, trainer.tensors)
        facts = (package.model_versions, package.model_formats, package.loads_version_2_memory, package.tensor_names)
        yield from unread_facts("model", *facts)


def _exported_versions(old: Revision, new: Revision) -> Iterator[Finding]:
    where = new.trainer.model_versions.where
    refused = False
    for direction, player, age in ((NEW_TRAINER, old, "old"), (BOTH_NEW, new, "new")):
        refusal = _refusal(new, player)
        if refusal and refusal != _refusal(old, old):
            refused = True
            version, loaded = refusal
            message = (
                f"The new trainer exports model version {version}, but the {age} package loads {version_range(loaded)}."
            )
            fix = "Train with the release that the player was built from, or widen what the C# loads."
            yield Finding("break", "model", "model-version", message, where, direction, fix, _UPGRADE_PACKAGE)
    before, after = old.trainer.model_versions.value, new.trainer.model_versions.value
    if before and after and before != after and not refused:
        message = f"The trainer now exports model version {max(after)}, where it exported {max(before)}."
        yield Finding(
            "info" if old.package.model_versions.value else "warning", "model", "model-version", message, where
        )


def _refusal(trainer: Revision, player: Revision) -> tuple[int, tuple[int, int]] | None:
    if loaded := player.package.model_versions.value:
        for version in sorted(trainer.trainer.model_versions.value or ()):
            if not loads_version(loaded, version):
                return version, loaded
    return None


def _no_longer_loaded(old: Revision, new: Revision) -> Iterator[Finding]:
    """Finds kinds of model that the old package loaded and the new one does not."""

    def stopped(kind: str, message: str, where: str | None) -> Finding:
        fix = "Keep loading them, or say in the release notes that they must be trained again."
        return Finding("break", "model", kind, message, where, OLD_TRAINER, fix, _RETRAIN)

    before, after = old.package, new.package
    was, now = before.model_versions.value, after.model_versions.value
    if was and now and was != now:
        message = f"The package now loads model {version_range(now)}, where it loaded {version_range(was)}."
        if now[0] > was[0] or now[1] < was[1]:
            yield stopped("model-version", message, after.model_versions.where)
        else:
            yield Finding("info", "model", "model-version", message, after.model_versions.where)
    if before.loads_version_2_memory.value and after.loads_version_2_memory.value is False:
        message = "Version 2 models with memory (LSTM), from trainers before 0.26, no longer load."
        yield stopped("model-memory", message, after.loads_version_2_memory.where)
    for suffix in before.model_formats.value or ():
        if after.model_formats.value and suffix not in after.model_formats.value:
            yield stopped("model-format", f"Models in .{suffix} files no longer load.", after.model_formats.where)


def _tensors_of_new_trainer(old: Revision, new: Revision) -> Iterator[Finding]:
    before, after = old.trainer.tensors.value, new.trainer.tensors.value
    if not before or not after:
        return
    known = old.package.tensor_names.value
    # Without the C#, assume only that the package knew the tensors that its own trainer exported.
    level: Level = "break" if known else "warning"
    known = known or frozenset(before)
    unknown = sorted(set(after) - set(before) - known)
    new_outputs = [name for name in unknown if not after[name].is_input]
    keep = "Export the old names too, or upgrade the C# package with the trainer."
    for name in unknown:
        message, where = f"Models may now have the tensor {name}, which the old package", after[name].where
        if name in new_outputs:
            yield Finding("info", "model", "tensor-added", f"{message} ignores.", where)
        else:
            message += " cannot feed."
            yield Finding(level, "model", "tensor-unknown", message, where, NEW_TRAINER, keep, _UPGRADE_PACKAGE)
    dropped = sorted((set(before) & known) - set(after))
    if not dropped:
        return
    message = f"The trainer no longer exports {listed(dropped)}, which the old package looks for"
    where = before[dropped[0]].where
    if new_outputs and not all(before[name].is_input for name in dropped):
        message += f"; it has {listed(new_outputs)} instead."
        yield Finding(level, "model", "tensor-dropped", message, where, NEW_TRAINER, keep, _UPGRADE_PACKAGE)
    else:
        fix = settling_run(new, old, "load")
        yield Finding("warning", "model", "tensor-dropped", f"{message}.", where, NEW_TRAINER, fix)


def _tensors_of_new_player(old: Revision, new: Revision) -> Iterator[Finding]:
    before, after = old.package.tensor_names.value, new.package.tensor_names.value
    if not before or not after:
        return
    exported, where = old.trainer.tensors.value or {}, new.package.tensor_names.where
    for name in sorted(before - after):
        message = f"The package no longer knows the tensor {name}"
        # An output that nothing took the place of is merely ignored, unless the C# still needs it.
        if name in exported and (exported[name].is_input or after - before):
            message += ", which the old trainer exports."
            fix = "Keep loading the old name, or train the models again."
            yield Finding("break", "model", "tensor-forgotten", message, where, OLD_TRAINER, fix, _RETRAIN)
        else:
            message += ", which older models may have."
            fix = settling_run(old, new, "load")
            yield Finding("warning", "model", "tensor-forgotten", message, where, OLD_TRAINER, fix)
