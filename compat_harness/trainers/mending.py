"""Finds why a trainer in the user's environment does not start, and the `pip` command that mends it."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from compat_harness.compatibility import catalog
from compat_harness.formats.logs import diagnosis
from compat_harness.system import logs, platforms, process
from compat_harness.system.text import listed
from compat_harness.trainers import existing, pythons
from compat_harness.trainers.existing import ExistingEnvironment
from compat_harness.trainers.installed import name_in
from compat_harness.trainers.recipe import PINS, pins_in

_TRAINER_DISTRIBUTIONS = ("mlagents", "mlagents-envs")
# Modules whose distribution has another name.
_DISTRIBUTION_OF = {
    "PIL": "pillow",
    "absl": "absl-py",
    "attr": "attrs",
    "cattr": "cattrs",
    "google": "protobuf",
    "grpc": "grpcio",
    "yaml": "pyyaml",
}


@dataclass(frozen=True)
class StartProblem:
    cause: str
    why: str
    fix: str
    command: str | None = None
    excerpt: str = ""


class _Cause(NamedTuple):
    name: str
    why: str
    # The arguments for `pip install` that mend it.
    wanted: list[str]


def problem(environment: ExistingEnvironment, status: int | None, log: Path) -> StartProblem:
    cause, why, wanted = _cause(environment, status, log)
    # Without the line that shows our own command.
    excerpt = "\n".join(line for line in logs.excerpt(log).splitlines() if not line.startswith("$ "))
    release = catalog.find_trainer(environment.trainer_version or "")
    anew = f"`compat-harness env {release.version if release else 'VERSION'} DIR` makes one that works."
    if bounds := _python_bounds_broken(environment):
        why += f" Its Python is {environment.python_version}, and this trainer needs {bounds}."
        return StartProblem("interpreter-out-of-bounds", why, f"Use another environment: {anew}", None, excerpt)
    if not wanted:
        return StartProblem(cause, why, f"No install is known to mend this environment. {anew}", None, excerpt)
    command = platforms.current().command_line([*_installer(environment), *wanted])
    return StartProblem(cause, why, f"Run `{command}`.", command, excerpt)


def named_in(log: Path, environment: ExistingEnvironment) -> StartProblem | None:
    """The problem with the environment that a run's log shows, if there is one."""
    return problem(environment, 1, log) if _named_cause(environment, log) else None


def _cause(environment: ExistingEnvironment, status: int | None, log: Path) -> _Cause:
    if status is None:
        return _Cause("start-hangs", f"The trainer had not started after {existing.PROBE_SECONDS} s.", [])
    if named := _named_cause(environment, log):
        return named
    if unmet := _unmet(environment):
        why = f"The trainer needs {listed(unmet)}, and does not have that."
        return _Cause("requirements-unmet", why, _with_other_fixes([], environment))
    last_line = logs.excerpt(log).rpartition("\n")[2]
    why = f"The trainer stops at {last_line}" if status > 0 else f"The trainer {process.describe_exit(status)}."
    return _Cause("does-not-start", why, [])


def _named_cause(environment: ExistingEnvironment, log: Path) -> _Cause | None:
    lines = list(logs.ends(log))
    shown = (row for row in diagnosis.rows() if row.install or row.python)
    known = next((row for row in shown if row.found_in(lines, environment.python_version)), None)
    # What is installed already cannot be the cure.
    if known and known.install and not _is_met(known.install, environment):
        return _Cause(known.cause, known.why, _with_other_fixes([known.install], environment))
    if missing := logs.first_match(log, r"^ModuleNotFoundError: No module named '(\w+)([\w.]*)'"):
        module, name = missing[1] + missing[2], _DISTRIBUTION_OF.get(missing[1], name_in(missing[1]))
        why = f"The module {module} is missing."
        if name not in environment.versions and name == _release(environment).gym_distribution:
            return _Cause("package-missing", why, _gym_wrapper(environment))
        if name in environment.versions and not _unmet(environment):
            return _Cause("package-damaged", why, _reinstall(name, environment))
        if name not in environment.versions and (requirement := _requirement_for(name, environment)):
            return _Cause("package-missing", why, _with_other_fixes([requirement], environment))
    if known and known.requirement:
        has = f"{known.requirement} {environment.versions[known.requirement]}"
        why = f"The trainer fails as it would without {known.install}, though it has {has}."
        return _Cause(known.cause, why, [])
    return _Cause(known.cause, known.why, []) if known else None


def _with_other_fixes(wanted: list[str], environment: ExistingEnvironment) -> list[str]:
    """Python reports only the first problem, and one command should mend them all."""
    others = [
        row.install
        for row in diagnosis.rows()
        if row.with_others
        and (row.with_others == "if-other-version-or-missing" or row.requirement in environment.versions)
        and not _is_met(row.install, environment)
    ]
    return list(dict.fromkeys([*wanted, *_unmet(environment), *others]))


def _gym_wrapper(environment: ExistingEnvironment) -> list[str]:
    """Its pinned set, without dependencies, because one release asks for a gym that no longer installs."""
    pins = pins_in(PINS / f"{_release(environment).version}-gym.txt")
    return ["--no-deps", *(pin for pin in pins if name_in(pin) not in environment.versions)]


def _release(environment: ExistingEnvironment) -> catalog.TrainerRelease:
    return catalog.find_trainer((environment.trainer_version or "").partition(".dev")[0]) or catalog.trainers()[-1]


def _declared(environment: ExistingEnvironment) -> list[str]:
    """What the trainer's own metadata requires on this Python."""
    from packaging.requirements import InvalidRequirement, Requirement

    minor = environment.python_version.rpartition(".")[0]
    python = {"python_version": minor, "python_full_version": environment.python_version, "extra": ""}
    declared = []
    for name in _TRAINER_DISTRIBUTIONS:
        distribution = environment.distributions.get(name)
        for line in (distribution.requires or []) if distribution else []:
            try:
                requirement = Requirement(line)
            except InvalidRequirement:
                continue
            if requirement.marker is None or requirement.marker.evaluate(python):
                declared.append(f"{name_in(requirement.name)}{requirement.specifier}")
    return declared


def _unmet(environment: ExistingEnvironment) -> list[str]:
    return [line for line in dict.fromkeys(_declared(environment)) if not _is_met(line, environment)]


def _is_met(line: str, environment: ExistingEnvironment) -> bool:
    from packaging.requirements import Requirement
    from packaging.version import InvalidVersion

    version = environment.versions.get(name_in(line))
    try:
        return version is not None and Requirement(line).specifier.contains(version, prereleases=True)
    except InvalidVersion:
        return True


def _requirement_for(name: str, environment: ExistingEnvironment) -> str | None:
    """Only for a known dependency. On the package index, any other module's name may belong to a stranger."""
    if declared := next((line for line in _declared(environment) if name_in(line) == name), None):
        return declared
    release = _release(environment)
    for line in (*release.extra_requirements, *pins_in(PINS / f"{release.version}.txt")):
        if name_in(line) == name:
            return line.partition(";")[0]
    return None


def _reinstall(name: str, environment: ExistingEnvironment) -> list[str]:
    # For an editable install this would put the published code in place of the user's.
    if environment.distributions[name].read_text("direct_url.json"):
        return []
    # The package index has neither development versions nor builds such as torch's `+cpu`.
    if re.search(r"\.dev|\+", environment.versions[name]):
        return []
    return ["--force-reinstall", "--no-deps", f"{name}=={environment.versions[name]}"]


def _python_bounds_broken(environment: ExistingEnvironment) -> str | None:
    """The trainer's range, if this Python's minor version is outside it. A later patch level does no harm."""
    trainer = environment.distributions.get("mlagents")
    bounds = trainer.metadata.json.get("requires_python") if trainer else None
    if not isinstance(bounds, str) or not re.match(r"3\.([7-9]|1\d)\.", environment.python_version):
        return None
    minor = environment.python_version.rpartition(".")[0]
    return None if any(version.startswith(f"{minor}.") for version in pythons.versions_in(bounds)) else bounds


def _installer(environment: ExistingEnvironment) -> list[str | Path]:
    """An environment that uv made has no pip."""
    if "pip" in environment.versions:
        return [environment.python, "-m", "pip", "install"]
    return ["uv", "pip", "install", "--python", environment.python]
