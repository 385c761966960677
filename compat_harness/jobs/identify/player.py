"""A built player: what its files show, and its handshake if it can run here."""

from dataclasses import replace
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.features import UNKNOWN_SHAPES, Feature, Usage
from compat_harness.errors import Exit, HarnessError, SetupError
from compat_harness.formats import builds
from compat_harness.formats.builds import BuiltPlayer
from compat_harness.formats.logs import diagnosis
from compat_harness.formats.logs.player_log import PlayerLog
from compat_harness.formats.wire.hello import Hello
from compat_harness.jobs.identify.identity import Identity, command
from compat_harness.pairs import output
from compat_harness.players import prebuilt
from compat_harness.results import Reason
from compat_harness.session.listen import Heard, listen
from compat_harness.settings import Settings
from compat_harness.system import logs, platforms, process
from compat_harness.system.progress import Progress
from compat_harness.system.text import counted

_SCRIPT_SUFFIXES = (".bat", ".cmd")


def recognises(path: Path) -> bool:
    """Any program that the user names may be a player, or a script that starts one."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        start = file.read(4)
    magic = (b"#!", *(magic for system in platforms.ALL for magic in system.executable_magic))
    return start.startswith(magic) or path.suffix.lower() in _SCRIPT_SUFFIXES


def identify(path: Path, data: Path | None, settings: Settings, progress: Progress, *, launch: bool) -> Identity:
    build = builds.read(data) if data else None
    if build and (why := _why_not_launched(build, path == data, launch)):
        return _from_files(path, build, why)
    if not launch:
        raise SetupError(
            f"{path} has no Unity data folder beside it, so its files say nothing.",
            fix="Give the build itself, with its _Data folder, or leave out --no-launch.",
        )
    try:
        with progress.stage("listen", str(path)):
            return _from_launch(path, build, settings)
    except SetupError as error:
        if build is None or build.hello is None:
            raise
        identity = _from_files(path, build, "It did not start here.")
        identity.fail(error)
        return identity


def release_behind(hello: Hello) -> PackageRelease:
    """The most similar catalogue row, with the values that the player really sends."""
    nearest = catalog.nearest_package(hello.protocol, hello.package)
    hybrid_actions = nearest.hybrid_actions or "hybridActions" in hello.capabilities
    return replace(nearest, protocol=hello.protocol, hybrid_actions=hybrid_actions)


def _why_not_launched(build: BuiltPlayer, is_data_folder: bool, launch: bool) -> str | None:
    if not launch:
        return "It was not launched."
    if build.system is None or is_data_folder:
        return "No executable was given or found, so it was not launched."
    if build.system.key != platforms.current().key:
        return f"It is built for {build.system.name}, so it was not launched."
    return None


def _from_files(path: Path, build: BuiltPlayer, why: str) -> Identity:
    if build.hello is None:
        raise SetupError(
            f"The files of {path} do not show ML-Agents. It may have none, or it may be built with IL2CPP. {why}",
            fix="Run identify without --no-launch, on the system that it is built for.",
        )
    identity = _introduced(build.hello, build)
    identity.behaviors = build.scenes.behaviors
    for behavior in identity.behaviors:
        agents = counted(behavior.agents, "agent") if behavior.agents else "only in a prefab"
        identity.say("behaviour", f"{_name(behavior)}: {agents}; {behavior.describe().partition('; ')[2]}")
    identity.notes += [f"{why} All this is from its files, which do not show the observations.", *build.notes]
    seen = Usage(frozenset({Feature.IMAGES})) if build.scenes.has_images else Usage()
    _fit(identity, build.hello, seen | UNKNOWN_SHAPES)
    if identity.recommended:
        place = f"on {build.system.name}" if build.system else "where it runs"
        identity.next.append(
            f"Test the pair {place}: {command(f'--python={identity.recommended}', f'--player={path}')}"
        )
    return identity


def _from_launch(path: Path, build: BuiltPlayer | None, settings: Settings) -> Identity:
    executable = prebuilt.executable_in(path)
    log = output.new_run_folder(settings.output) / "player.log"
    heard = listen([str(executable)], settings, log)
    hello, behaviors = heard.record.hello, heard.record.behaviors
    if not hello or not hello.protocol:
        raise _never_spoke(executable, heard, log)
    identity = _introduced(hello, build)
    identity.launched = True
    identity.capabilities = hello.capabilities
    identity.say("capabilities", ", ".join(hello.capabilities) or "none announced")
    identity.behaviors = behaviors
    for behavior in behaviors:
        identity.say("behaviour", f"{_name(behavior)}: {behavior.describe()}")
    _fit(identity, hello, Usage.of(behaviors) if behaviors else UNKNOWN_SHAPES)
    _report_faults(identity, heard, log)
    if identity.problem:
        identity.next.insert(0, f"First mend the player. {identity.problem.fix}")
    elif not behaviors:
        identity.notes.append(
            "No agent asked for a decision. Each needs a Decision Requester, and Behavior Type set to Default."
        )
    if identity.recommended:
        identity.next.append(f"Test the pair: {command(f'--python={identity.recommended}', f'--player={path}')}")
    return identity


def _introduced(hello: Hello, build: BuiltPlayer | None) -> Identity:
    identity = Identity("player", api=hello.protocol)
    system = build.system.name if build and build.system else None
    identity.details = {"system": system, "unity": build.unity if build else None}
    identity.say("built for", system)
    identity.say("unity", identity.details["unity"])
    identity.say("protocol", hello.protocol)
    identity.name_package(hello.package)
    return identity


def _fit(identity: Identity, hello: Hello, usage: Usage) -> None:
    release = release_behind(hello)
    if hello.package is None:
        identity.packages = [row.version for row in catalog.packages() if row.protocol == hello.protocol]
    elif hello.package != release.version:
        identity.notes.append(catalog.stand_in_note(hello.package, release))
    identity.fit_trainers(release, usage)
    if not identity.trainers:
        identity.status = Exit.INCOMPATIBLE


def _report_faults(identity: Identity, heard: Heard, log: Path) -> None:
    said = PlayerLog()
    for line in logs.ends(log):
        said.read(line)
    if thrown := said.game_exception:
        identity.notes.append(f"The game's own code threw, in {thrown.method}: {thrown.text}")
    if heard.status is not None and (heard.status or heard.left_early):
        when = "in the middle of the session" if heard.left_early else "when it was told to quit"
        reason, message = Reason.PLAYER_CRASHED, f"The player {process.describe_exit(heard.status)} {when}."
    elif thrown := said.package_exception:
        reason, message = Reason.PLAYER_ERROR, f"The package's code threw, in {thrown.method}: {thrown.text}"
    else:
        return
    known = diagnosis.in_logs({"player": log}, reason=reason)
    if known and known.setup:
        identity.fail(SetupError(f"{message} {known.why}", fix=known.fix, log=log))
    else:
        identity.details["reason"] = reason
        fix = known.fix if known else "Its log shows what it last did."
        identity.fail(HarnessError(message, fix=fix, log=log), Exit.INCOMPATIBLE)


def _never_spoke(executable: Path, heard: Heard, log: Path) -> SetupError:
    what = f"ran for {heard.patience:.0f} s" if heard.status is None else process.describe_exit(heard.status)
    why = "It is not an ML-Agents player, or its first scene has no agents."
    if heard.status:
        why = "It cannot start on this machine, or it is not an ML-Agents player."
    fix = "Read its log. If it is slow to start, raise --timeout; if it needs a display, add --graphics."
    if known := diagnosis.in_logs({"player": log}, reason=Reason.PLAYER_CRASHED):
        why, fix = known.why, known.fix
    return SetupError(f"{executable} {what} and never spoke ML-Agents' protocol. {why}", fix=fix, log=log)


def _name(behavior: Behavior) -> str:
    name = behavior.name or "(no name)"
    return f"{name}, team {behavior.team}" if behavior.team else name
