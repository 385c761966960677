"""What a built player speaks, and which trainers fit it. Needs no trainer."""

import time
from dataclasses import dataclass
from pathlib import Path

from compat_harness.behaviors import Behavior
from compat_harness.checks.session import verdict
from compat_harness.checks.session.wire import server
from compat_harness.checks.session.wire.listener import Listener
from compat_harness.checks.session.wire.record import Hello, Record
from compat_harness.config.settings import Settings
from compat_harness.errors import SetupError
from compat_harness.pairs import output
from compat_harness.players import arguments, prebuilt
from compat_harness.releases import catalog
from compat_harness.releases.catalog import PackageRelease, TrainerRelease
from compat_harness.releases.versions import accepts
from compat_harness.system import diagnosis, process

# Once one behaviour has shown itself, how long the others get.
_LISTEN_SECONDS = 3.0
_QUIT_SECONDS = 2.0


@dataclass(frozen=True)
class Identity:
    hello: Hello
    behaviors: list[Behavior]
    release: PackageRelease | None
    trainers: list[TrainerRelease]
    recommended: TrainerRelease | None
    notes: list[str]


def identify(settings: Settings) -> Identity:
    executable = prebuilt.executable_in(prebuilt.locate(Path(settings.player)))
    record = _listen(executable, settings)
    assert record.hello is not None
    return identity_of(record.hello, record.behaviors)


def identity_of(hello: Hello, behaviors: list[Behavior]) -> Identity:
    nearest = catalog.nearest_package(hello.protocol, hello.package)
    notes = []
    fitting = [trainer for trainer in catalog.trainers() if accepts(trainer.protocol, hello.protocol)]
    partner = catalog.partner_of_package(nearest)
    reads_split_actions = "hybridActions" in hello.capabilities or partner.hybrid_actions
    if reads_split_actions and (ignored := [t for t in fitting if not t.hybrid_actions]):
        notes.append(f"Trainers {_span(ignored)} would connect and train, and this player would ignore their actions.")
        fitting = [trainer for trainer in fitting if trainer.hybrid_actions]
    if any(behavior.has_camera for behavior in behaviors):
        if misreading := [trainer for trainer in fitting if trainer.channels_first != nearest.channels_first]:
            notes.append(f"Trainers {_span(misreading)} put a camera's channels in another order than this player.")
        fitting = [trainer for trainer in fitting if trainer not in misreading]
    low, high = nearest.model_versions
    if too_new := [trainer for trainer in fitting if not low <= trainer.model_version <= high]:
        notes.append(f"Trainers {_span(too_new)} can train it, and write models that its C# cannot load.")
    if not behaviors:
        notes.append(
            "No agent asked for a decision. Each needs a Decision Requester, and Behavior Type set to Default."
        )
    is_release = nearest.protocol == hello.protocol and hello.package in (None, nearest.version)
    recommended = partner if partner in fitting else next(reversed(fitting), None)
    return Identity(hello, behaviors, nearest if is_release and hello.package else None, fitting, recommended, notes)


def _listen(executable: Path, settings: Settings) -> Record:
    log = output.new_run_folder(settings.output) / "player.log"
    listener, patience = Listener(), settings.timeout or verdict.PLAYER_PATIENCE
    with server.serving(listener.exchange) as port:
        # C# ignores the port flag that it does not know.
        flags = [
            word for flag in dict.fromkeys(row.port_flag for row in catalog.packages()) for word in (flag, str(port))
        ]
        command = [str(executable), *arguments.headless(settings), *flags, *arguments.passed_on(settings)]
        with process.started(command, log=log, cwd=log.parent, env=process.loopback_environment()) as player:
            deadline = time.monotonic() + patience
            while player.wait(0) is None and time.monotonic() < deadline:
                record = listener.recorder.record()
                if record.behaviors:
                    deadline = min(deadline, time.monotonic() + _LISTEN_SECONDS)
                if record.links[0].hung_up_at:
                    break
            listener.closing = True
            status = player.wait(_QUIT_SECONDS if listener.recorder.record().hello else 0)
    record = listener.recorder.record()
    if record.hello and record.hello.protocol:
        return record
    known = diagnosis.in_logs({"player": log})
    what = f"ran for {patience:.0f} s" if status is None else process.describe_exit(status)
    raise SetupError(
        f"{executable} {what} and never spoke ML-Agents' protocol. "
        + (known.why if known else "It is not an ML-Agents player, or its first scene has no agents."),
        fix=known.fix
        if known
        else "Read its log. If it is slow to start, raise --timeout; if it needs a display, add --graphics.",
        log=log,
    )


def _span(trainers: list[TrainerRelease]) -> str:
    return f"{trainers[0].version} to {trainers[-1].version}"
