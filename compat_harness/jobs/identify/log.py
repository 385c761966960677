"""A trainer's or a player's log, or the timers that a run leaves."""

import re
from dataclasses import replace
from pathlib import Path

from compat_harness.compatibility import catalog, fit, rule, training_faults
from compat_harness.compatibility.features import UNKNOWN_AGENTS
from compat_harness.compatibility.versions import ProtocolVersion
from compat_harness.errors import SetupError
from compat_harness.formats import timers
from compat_harness.formats.logs import diagnosis
from compat_harness.formats.logs.diagnosis import Diagnosis
from compat_harness.formats.logs.player_log import GAVE_UP
from compat_harness.formats.wire.hello import Hello
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.jobs.identify.player import release_behind
from compat_harness.results import Reason
from compat_harness.system import logs
from compat_harness.system.decoding import decoded

_SUFFIXES = (".log", ".txt", ".out", ".err")
_VERSION = r"((?:API-)?\d[\w.+-]{0,40}(?<![.-]))"
# The sentences in which each version is logged. The first line that gives one wins.
_VERSIONS = {
    "trainer": (
        rf"^\s*ml-agents: {_VERSION}",
        rf"Python library version: {_VERSION}",
        rf"\bmlagents(?:[-_]envs)?=={_VERSION}",
    ),
    "trainer protocol": (rf"(?:Communicator|Python) API ?: {_VERSION}", rf"protocol between python \({_VERSION}"),
    "torch": (rf"^\s*PyTorch: {_VERSION}",),
    "tensorflow": (rf"^\s*TensorFlow: {_VERSION}",),
    "unity": (rf"Initialize engine version: {_VERSION}", rf"branch; Version is '{_VERSION}"),
    "package": (rf"environment with package version {_VERSION}", r"com\.unity\.ml-agents@(\d+\.\d+\.\d+[\w.-]*)"),
    "protocol": (
        rf"and communication version {_VERSION}",
        rf"(?:Unity API ?:|using API version) {_VERSION}",
        rf"\) and Unity \({_VERSION}",
    ),
}
# Some diagnoses apply only after a certain kind of failure.
_FAILURES = (Reason.HANDSHAKE_REFUSED, Reason.PLAYER_STALLED)


def recognises(path: Path) -> bool:
    return path.is_file() and (path.suffix.lower() in _SUFFIXES or _is_timers(path))


def is_text(path: Path) -> bool:
    return path.is_file() and "\0" not in decoded(_start_of(path))


def identify(path: Path) -> Identity:
    versions = _in_timers(path) if _is_timers(path) else _in_lines(path)
    trainer = versions.get("trainer")
    known = _known_cause(path, trainer)
    gave_up = any(GAVE_UP in line for line in logs.ends(path))
    if not versions and not known:
        raise SetupError(
            f"{path} holds no version of ML-Agents or Unity, and no known error.",
            fix="If it is a log, give the whole of it: the versions are at its start.",
        )
    identity = Identity("log", api=versions.get("protocol"))
    identity.details = {"versions": versions, "trainer": trainer, "cause": known and known.cause}
    for label, version in versions.items():
        if label == "package":
            identity.name_package(version)
        else:
            identity.say(label, version)
    if known:
        identity.say("cause", known.why)
        release = catalog.find_trainer(trainer or "")
        identity.next.append(known.fix_by_hand(release.version if release and release.version == trainer else None))
        if known.requirement:
            identity.next.append(f"Check the fix against what is installed: {command('identify', 'ENVIRONMENT')}")
    elif gave_up:
        identity.say("cause", "The player found no trainer that it could use, and went on without one.")
        identity.next.append("Start mlagents-learn first, and press Play once it says that it is listening.")
    # A package that does not compile needs no trainer yet.
    if not (known and known.log_kinds == ["editor"]):
        _judge_the_pair(identity, versions)
    if not identity.next:
        identity.next.append(
            f"It shows no known error. Test the pair: {command('--python=ENVIRONMENT', '--csharp=PROJECT')}"
        )
    return identity


def _judge_the_pair(identity: Identity, versions: dict[str, str]) -> None:
    """Some mismatches leave no error in any log, so the logged versions are compared too."""
    if "protocol" in versions:
        release = release_behind(Hello(ProtocolVersion(versions["protocol"]), identity.package))
    elif found := catalog.package_at_or_before(identity.package or ""):
        release = found
    else:
        return
    trainer = catalog.find_trainer(versions.get("trainer", ""))
    mismatches = rule.certain(trainer, release, UNKNOWN_AGENTS) if trainer else []
    for mismatch in mismatches:
        identity.say("mismatch", mismatch.message)
    if trainer and not mismatches:
        fitting = fit.trainers_for(release, UNKNOWN_AGENTS)
        identity.list_trainers("trainers", fitting.rows)
        for doubt in rule.possible(trainer, release, UNKNOWN_AGENTS):
            agents = f"For agents with {doubt.feature.value}: " if doubt.feature else ""
            identity.notes.append(f"{agents}{doubt.message} {doubt.fix}")
    else:
        identity.fit_trainers(release, UNKNOWN_AGENTS)


def _in_lines(path: Path) -> dict[str, str]:
    patterns = {label: re.compile("|".join(sentences)) for label, sentences in _VERSIONS.items()}
    found: dict[str, str] = {}
    for line in logs.ends(path):
        for label, pattern in patterns.items():
            if label not in found and (match := pattern.search(line)):
                found[label] = next(filter(None, match.groups()))
    return {label: found[label] for label in _VERSIONS if label in found}


def _is_timers(path: Path) -> bool:
    return path.name.lower().endswith(("timers.json", "training_status.json"))


def _in_timers(path: Path) -> dict[str, str]:
    metadata = timers.metadata(path)
    protocol = "trainer protocol" if timers.TRAINER in metadata else "protocol"
    keys = {"trainer": timers.TRAINER, "unity": timers.UNITY, "package": timers.PACKAGE, protocol: timers.PROTOCOL}
    return {label: metadata[key] for label, key in keys.items() if key in metadata}


def _known_cause(path: Path, trainer: str | None) -> Diagnosis | None:
    any_kind = dict.fromkeys(("user", "trainer", "player", "install", "editor"), path)
    known = next(filter(None, (diagnosis.in_logs(any_kind, reason=reason) for reason in _FAILURES)), None)
    fault = next((row for row in training_faults.rows() if known and row.name == known.cause), None)
    if known and fault and trainer:
        # Another trainer has another fault, which the release that mends this one would not mend.
        return replace(known, why=fault.why(trainer)) if fault.is_in(trainer) else None
    return known


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(4096)
