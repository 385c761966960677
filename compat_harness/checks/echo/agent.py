"""One agent's history in the player's ledger: the reports that it should have sent, and the actions that it took."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum

from compat_harness.checks.echo.difference import Difference, Direction
from compat_harness.checks.echo.ledgers import Acted, Calling, Half, Joined, Observed, Rewarded
from compat_harness.checks.echo.schedule import Schedule, Slip


class State(str, Enum):
    RUNNING = "a decision"
    ENDED = "an episode's end"
    INTERRUPTED = "an interruption"


@dataclass
class Moment:
    step: int
    was_reset: bool = False
    is_after_exchange: bool = False


@dataclass(frozen=True, eq=False)
class ExpectedReport:
    """What the trainer should be handed at one step. None means that packages differ, so any value is accepted."""

    role: Joined
    step: int
    episode: int
    state: State
    observed: Observed
    # The earlier observations that a stack holds, oldest first. Zeros come before them.
    history: tuple[Observed, ...]
    # Whether the stack may hold anything in place of those zeros.
    is_padding_open: bool
    reward: float | None
    group_reward: float | None
    group_id: int


@dataclass(frozen=True)
class Turn:
    """An action that an agent took, and the report whose answer it should be. With None it should be all zeros."""

    role: Joined
    acted: Acted
    decision: ExpectedReport | None


def label(role: Joined) -> str:
    return f"agent {role.agent} ({role.behavior})"


class AgentHistory:
    def __init__(self, role: Joined, package: Half) -> None:
        self.reports: list[ExpectedReport] = []
        self.turns: list[Turn] = []
        self.differences: list[Difference] = []
        self.schedule = Schedule(role, package)
        self.group_id = 0
        self._role = role
        self._package = package
        self._episode = 0
        self._history: list[Observed] = []
        self._is_padding_open = False
        # Its own reward and its group's, since the last report. None after a reset, which may keep or drop them.
        self._rewards: list[float | None] = [0.0, 0.0]
        if package.ends_at_next_decision and role.step:
            # It may have left before, and these packages send no last report that would have cleared its reward.
            self._rewards[0] = None
        self._decision: ExpectedReport | None = None
        self._is_action_open = not package.settled
        self._final: Observed | None = None
        self._call: str | None = None
        self._began_at: int | None = None
        # Only for packages that flag an episode's end on the next decision.
        self._next_state = State.RUNNING
        self._has_left = False

    def reward(self, entry: Rewarded) -> None:
        before = 0.0 if entry.how == "set" else self._rewards[entry.for_group]
        self._rewards[entry.for_group] = None if before is None else before + entry.value

    def observe(self, entry: Observed, is_final: bool) -> None:
        if self._call or (is_final and not self._package.ends_at_next_decision):
            self._final = entry
            return
        self.schedule.decisions += 1
        self._decision = self._report(entry.step, self._next_state, entry, self._history, self._is_padding_open)
        self._history.append(entry)
        self._next_state = State.RUNNING
        self._is_action_open = False

    def act(self, entry: Acted) -> None:
        self.schedule.actions += 1
        if not self._is_action_open:
            self.turns.append(Turn(self._role, entry, self._decision))

    def begin(self, moment: Moment) -> None:
        if moment.was_reset and self._began_at != moment.step:
            self._after_reset(moment)
        elif not self._call and self._next_state is State.RUNNING and not moment.was_reset:
            self._note(moment.step, self.schedule.at_step_limit(moment.step))
            self._end(moment.step, State.INTERRUPTED, is_after_exchange=True)
            moment = Moment(moment.step, is_after_exchange=not self._package.ends_at_next_decision)
        self._began_at = moment.step
        self.schedule.is_between_episodes = True
        self.schedule.episode_since = moment.step if moment.is_after_exchange else max(moment.step - 1, 0)
        if self._package.ends_at_next_decision:
            self._is_padding_open, self._history = True, []

    def start_call(self, entry: Calling) -> None:
        self._call = entry.what
        self.schedule.is_between_episodes = True

    def finish_call(self, moment: Moment) -> None:
        call, self._call = self._call, None
        self._has_left = call == "leave"
        if call != "join":
            state = State.INTERRUPTED if call == "interrupt" else State.ENDED
            self._end(moment.step, state, moment.is_after_exchange)
        if call == "join":
            must_begin = self._package.settled and moment.step > 0
        else:
            must_begin = call != "leave" and not self._package.ends_at_next_decision
        if must_begin and self._began_at != moment.step:
            self._note(moment.step, [("the start of an episode", "a call of OnEpisodeBegin", "none")])

    def close(self, moment: Moment) -> None:
        if self._has_left or moment.step == 0:
            return
        if moment.was_reset and self._began_at != moment.step:
            self._note(moment.step, [("the start of an episode", "one after the reset", "none")])
        if self._is_action_open and not self._package.settled:
            # Package 0.14 does not act until it has an action.
            self.schedule.is_between_episodes = True
        self._note(moment.step, self.schedule.close(moment.step, moment.was_reset))

    def _after_reset(self, moment: Moment) -> None:
        if moment.is_after_exchange:
            self._episode += 1
            self._history, self._is_padding_open = [], True
            self._rewards = [None, None]
            self._is_action_open = True

    def _end(self, step: int, state: State, is_after_exchange: bool) -> None:
        if self._package.ends_at_next_decision:
            self._next_state = state
            return
        if self._final is None and self._package.settled:
            self._note(step, [("the final observation", "a call of CollectObservations", "none")])
        if observed := self._final or (self._decision and self._decision.observed):
            # Other packages overwrite the newest part of a stack.
            is_exact = self._package.updates_sensors_at_end
            history, is_open = (self._history, self._is_padding_open) if is_exact else ([], True)
            self._report(step + is_after_exchange, state, observed, history, is_open)
        self._final, self._decision = None, None
        self._history, self._is_padding_open = [], not self._package.settled
        self._is_action_open = not self._package.settled

    def _report(
        self, step: int, state: State, observed: Observed, history: list[Observed], is_padding_open: bool
    ) -> ExpectedReport:
        reward, group_reward = self._rewards
        report = ExpectedReport(
            role=self._role,
            step=step,
            episode=self._episode,
            state=state,
            observed=observed,
            history=tuple(history),
            is_padding_open=is_padding_open,
            reward=reward,
            group_reward=group_reward,
            group_id=self.group_id,
        )
        self.reports.append(report)
        self._rewards = [0.0, 0.0]
        self._episode += state is not State.RUNNING
        return report

    def _note(self, step: int, slips: Iterable[Slip]) -> None:
        for what, expected, got in slips:
            self.differences.append(
                Difference(Direction.INSIDE, "timing", what, step, expected, got, label(self._role))
            )
