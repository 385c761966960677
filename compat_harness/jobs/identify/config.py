"""A trainer config."""

from pathlib import Path

from compat_harness.compatibility import catalog, fit
from compat_harness.errors import Exit
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.system.text import listed
from compat_harness.trainers.configs import recognition

_LAYOUTS = {"flat": "flat, with a section for each behaviour at the top", "nested": "nested, under `behaviors`"}
_MOST_REASONS = 5


def recognises(path: Path) -> bool:
    return path.suffix.lower() in recognition.SUFFIXES and not path.is_dir()


def identify(path: Path) -> Identity:
    identity = Identity("config")
    try:
        found = recognition.describe(path)
    except recognition.Misindented as error:
        identity.fail(error, Exit.INCOMPATIBLE)
        return identity
    if encoding := recognition.encoding_problem(path):
        problem, is_refused_here = encoding
        if is_refused_here:
            identity.fail(problem, Exit.INCOMPATIBLE)
        else:
            identity.notes.append(problem.message)
            identity.next.append(problem.fix or "")
    identity.details = {"layout": found.layout, "sections": found.behaviors, "unknown_keys": found.unknown_keys}
    identity.say("layout", _LAYOUTS[found.layout])
    identity.say("behaviours", listed(found.behaviors, 12))
    identity.list_trainers("trainers", [row for row in catalog.trainers() if row.version in found.trainers])
    by_reason: dict[str, list[str]] = {}
    for version, misfits in found.misfits.items():
        by_reason.setdefault(misfits[0].sentence, []).append(version)
    for reason, versions in list(by_reason.items())[-_MOST_REASONS:]:
        identity.notes.append(f"Not for {fit.trainer_ranges(versions)}. {reason}")
    if found.unknown_keys:
        identity.notes.append(
            f"No catalogued trainer has {listed(found.unknown_keys)}. Most trainers refuse an unknown key."
        )
    identity.notes.append("Only its layout, keys and trainer types were judged, and not its values.")
    words = (
        f"--python={found.trainers[-1] if found.trainers else 'VERSION'}",
        "--check=config",
        f"--trainer-config={path}",
    )
    identity.next.append(f"Ask a trainer itself: {command(*words)}")
    return identity
