"""The result of one check on one pair. Every report and the exit code derive from these values."""

from dataclasses import dataclass, field
from enum import Enum
from typing import Any, Literal

from compat_harness.errors import Exit

Party = Literal["player", "trainer"]
# What a result has as its `player` if the check only read files.
NO_PLAYER = "none"


class _Word(str, Enum):
    def __str__(self) -> str:
        return str(self.value)


class Verdict(_Word):
    PASS = "pass"
    FAIL = "fail"
    EXPECTED_FAIL = "expected-fail"
    ERROR = "error"
    SKIP = "skip"


class Reason(_Word):
    HANDSHAKE_REFUSED = "handshake-refused"
    NEVER_CONNECTED = "never-connected"
    PLAYER_CRASHED = "player-crashed"
    PLAYER_STALLED = "player-stalled"
    TRAINER_CRASHED = "trainer-crashed"
    STOPPED_EARLY = "stopped-early"
    ACTIONS_MISCOUNTED = "actions-miscounted"
    ACTIONS_IGNORED = "actions-ignored"
    NO_UPDATE = "no-update"
    MODEL_MISSING = "model-missing"
    MODEL_INVALID = "model-invalid"
    MODEL_UNLOADABLE = "model-unloadable"
    RESUME_REFUSED = "resume-refused"
    WEIGHTS_DROPPED = "weights-dropped"
    UNEXPECTED_PASS = "unexpected-pass"
    CSHARP_BROKEN = "csharp-broken"
    PLAYER_ERROR = "player-error"
    VALUES_DIFFER = "values-differ"
    OBSERVATIONS_MISREAD = "observations-misread"
    CONFIG_REFUSED = "config-refused"
    PROJECT_BROKEN = "project-broken"
    INFERENCE_DIFFERS = "inference-differs"


_MACHINE_CAN_CAUSE = (
    Reason.NEVER_CONNECTED,
    Reason.PLAYER_CRASHED,
    Reason.PLAYER_ERROR,
    Reason.PLAYER_STALLED,
    Reason.TRAINER_CRASHED,
    Reason.STOPPED_EARLY,
    Reason.NO_UPDATE,
    Reason.MODEL_MISSING,
    Reason.MODEL_INVALID,
    Reason.RESUME_REFUSED,
)


@dataclass(frozen=True)
class Judgement:
    """A check's verdict, with its reason and its explanation."""

    verdict: Verdict
    message: str
    reason: Reason | None = None
    # Whose log shows the cause, and a pattern for the line in it that does.
    party: Party | None = None
    shown_by: str | None = None
    fix: str | None = None
    # Set by a check that knows the cause, which no phrase in a log may then replace.
    cause: str | None = None
    # The messages that prove it, as the tap saw them.
    on_the_wire: str | None = None

    @property
    def could_be_the_machine(self) -> bool:
        """Whether a full disk, a missing library or the like could look like this failure."""
        return self.reason in _MACHINE_CAN_CAUSE and self.on_the_wire is None and self.cause is None


def passed(message: str) -> Judgement:
    return Judgement(Verdict.PASS, message)


def failed(
    reason: Reason,
    message: str,
    party: Party | None = "trainer",
    *,
    fix: str | None = None,
    shown_by: str | None = None,
) -> Judgement:
    return Judgement(Verdict.FAIL, message, reason, party, shown_by, fix)


def unproven(
    message: str, party: Party | None = None, *, fix: str | None = None, shown_by: str | None = None
) -> Judgement:
    """The check could not tell whether the pair works."""
    return Judgement(Verdict.ERROR, message, None, party, shown_by, fix)


def skipped(message: str) -> Judgement:
    return Judgement(Verdict.SKIP, message)


@dataclass(frozen=True)
class Result:
    """One check of one pair, as a report holds it."""

    python: str
    csharp: str | None
    player: str
    check: str
    verdict: Verdict
    reason: Reason | None = None
    message: str = ""
    run_id: str | None = None
    model: str | None = None
    seconds: float = 0.0
    stage: str | None = None
    cause: str | None = None
    fix: str | None = None
    blame: str | None = None
    notes: list[str] = field(default_factory=list)
    excerpt: str | None = None
    log: str | None = None
    logs: dict[str, str] = field(default_factory=dict)
    evidence: dict[str, Any] = field(default_factory=dict)
    commits: dict[str, str] = field(default_factory=dict)
    installed: dict[str, str] = field(default_factory=dict)
    shared_with: dict[str, str | None] | None = None
    rerun: str | None = None
    # Phrases for the answer, on what a pass does not cover.
    not_tested: list[str] = field(default_factory=list)
    # Whether the catalogue gave the verdict, because no check that ran could show the break.
    from_catalogue: bool = False

    @property
    def is_trouble(self) -> bool:
        return self.verdict not in (Verdict.PASS, Verdict.SKIP)

    @property
    def pair(self) -> str:
        return f"trainer {self.python} with C# {self.csharp or 'unknown'}"

    @property
    def outcome(self) -> str:
        return f"{self.verdict}: {self.reason}" if self.reason else str(self.verdict)


@dataclass(frozen=True)
class Answer:
    """What all the results of one pair come to."""

    python: str
    csharp: str | None
    verdict: Verdict
    # Begins with WORKS, DOES NOT WORK or COULD NOT TEST.
    summary: str
    not_tested: list[str]


@dataclass(frozen=True)
class Gate:
    """A condition for a release that is not the result of one pair."""

    name: str
    verdict: Verdict
    message: str


@dataclass(frozen=True)
class Report:
    results: list[Result]
    interrupted: bool = False
    gates: list[Gate] = field(default_factory=list)
    # Sentences that stand above the results in every format.
    headline: list[str] = field(default_factory=list)
    # Further top-level JSON fields, such as `shard` and `release`.
    extra: dict[str, Any] = field(default_factory=dict)

    @property
    def exit_code(self) -> Exit:
        ran = {result.verdict for result in self.results} - {Verdict.SKIP}
        verdicts = ran | {gate.verdict for gate in self.gates}
        if self.interrupted:
            return Exit.INTERRUPTED
        if Verdict.FAIL in verdicts:
            return Exit.INCOMPATIBLE
        return Exit.UNTESTED if Verdict.ERROR in verdicts or not ran else Exit.OK
