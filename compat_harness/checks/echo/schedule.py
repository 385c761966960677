"""Whether the package lets an agent decide, act and run for as long as it was set up to."""

from collections.abc import Iterator

from compat_harness.checks.echo.ledgers import Half, Joined
from compat_harness.system.text import counted

# What was wrong, what was expected, and what happened.
Slip = tuple[str, str, str]


class Schedule:
    def __init__(self, role: Joined, package: Half) -> None:
        self._role = role
        self._package = package
        # Through 0.13 an agent with a period always acts between its decisions.
        self._repeats = role.period > 0 and (role.repeats or package.ends_at_next_decision)
        # The last step before the wait for a decision, and before the episode.
        self._waiting_since = self.episode_since = max(role.step - 1, 0)
        self._has_rhythm = False
        self._start_step()

    def at_step_limit(self, step: int) -> Iterator[Slip]:
        """For an episode that the package ended by itself."""
        length = step - self.episode_since
        if not self._role.max_steps:
            yield "the episode's length", "no limit", f"an end after {counted(length, 'step')}"
        elif length < self._role.max_steps:
            yield "the episode's length", counted(self._role.max_steps, "step"), counted(length, "step")

    def close(self, step: int, was_reset: bool) -> Iterator[Slip]:
        """What went wrong in the step that is now over."""
        yield from self._decisions(step)
        expected = int(self.decisions > 0 or self._repeats)
        if self.actions != expected and not self.is_between_episodes:
            yield "the number of actions", str(expected), str(self.actions)
        # Early packages end an episode up to one decision late.
        grace = 0 if self._package.settled else self._role.period + 2
        if self._role.max_steps and step - self.episode_since == self._role.max_steps + grace:
            yield "the episode's length", counted(self._role.max_steps, "step"), "more"
        if was_reset and step > 1:
            self._waiting_since, self._has_rhythm = step, False
        self._start_step()

    def _decisions(self, step: int) -> Iterator[Slip]:
        period, waited = self._role.period, step - self._waiting_since
        if not period:
            allowed = {int(self.was_asked)}
        elif waited >= period:
            allowed = {1}
        else:
            allowed = {0} if self._has_rhythm else {0, 1}
        if self.decisions not in allowed:
            rule = f"it decides every {counted(period, 'step')}" if period else "it decides when it asks"
            yield "the number of decisions", f"{max(allowed)}, since {rule}", str(self.decisions)
        if self.decisions:
            self._waiting_since = step
            # A Decision Requester goes on asking while its agent is away, so a returning agent decides at once.
            self._has_rhythm = step != self._role.step

    def _start_step(self) -> None:
        self.decisions = 0
        self.actions = 0
        self.was_asked = False
        # On such a step the packages differ on whether the agent still acts.
        self.is_between_episodes = False
