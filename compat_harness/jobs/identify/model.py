"""A trained model."""

from pathlib import Path

from compat_harness.compatibility import catalog, fit, loading, models
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.models import InferenceFault
from compat_harness.formats.models import Model, exported
from compat_harness.jobs.identify.identity import Identity, command


def recognises(path: Path) -> bool:
    return path.suffix.lower() in exported.SUFFIXES and not path.is_dir()


def identify(path: Path) -> Identity:
    model = exported.read(path)
    behavior = model.behavior
    memory = sum(model.constants.get("memory_size", ()))
    identity = Identity("model", behaviors=[behavior])
    identity.details["model"] = {
        "format": model.format,
        "version": model.version,
        "producer": model.producer or None,
        "inputs": model.inputs,
        "outputs": list(model.outputs),
        "memory": memory,
        "operators": sorted(model.operators),
    }
    identity.say("format", f".{model.format}, model version {model.version}")
    identity.say("exported by", model.producer)
    identity.say("shapes", behavior.describe())
    identity.say("memory", str(memory) if memory else None)
    makers = models.makers(model.style, model.version)
    identity.list_trainers("made by", makers)
    loaders = models.loaders(model.traits)
    faults = {row: fault for row in loaders if (fault := model.fault_in(row))}
    identity.list_packages("loads in", [row for row in loaders if row not in faults or not faults[row].is_certain])
    if catalog.trainers()[0] in makers:
        identity.notes.append(f"A trainer from before {makers[0].version} could have made it too.")
    if len(behavior.discrete) == 1 and model.style != "deterministic":
        identity.notes.append(
            "Earlier trainers record only the total of the branch sizes, so there may be several branches."
        )
    identity.notes += _about_operators(model) + _about_faults(faults)
    if identity.packages:
        identity.next.append(f"Use it with one of these packages: {fit.package_ranges(identity.packages)}.")
    identity.next.append(
        f"For any other package, train it again. This names the trainer: {command('identify', 'PROJECT')}"
    )
    return identity


def _about_operators(model: Model) -> list[str]:
    """Which packages are left out for their library's sake alone, with the reason for the last of them."""
    refused = {}
    for row in catalog.packages():
        # The library's refusal comes last, so it is the first only when it is alone.
        first = next(loading.refusals(row, model.traits), None)
        if first and first.name == loading.IMPORT_REFUSED:
            refused[row] = first.message
    return [
        f"{verdict} {fit.package_ranges([row.version for row in found])}. {list(found.values())[-1]}"
        for verdict, found in (("Not in", refused), ("Perhaps in", models.doubts(model.traits)))
        if found
    ]


def _about_faults(faults: dict[PackageRelease, InferenceFault]) -> list[str]:
    """One note for each fault, in its words for the last package that has it."""
    by_name: dict[tuple[str, bool], dict[str, str]] = {}
    for row, (problem, is_certain) in faults.items():
        by_name.setdefault((problem.name, is_certain), {})[row.version] = problem.message
    return [
        f"{'Not' if is_certain else 'Depending on its trainer, not'} in {fit.package_ranges(list(found))}. "
        f"{list(found.values())[-1]}"
        for (_, is_certain), found in by_name.items()
    ]
