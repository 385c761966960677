"""Pure rules that say whether a clean session trained anything, or was too short to tell."""

from collections import Counter
from dataclasses import dataclass, replace

from compat_harness.behaviors import BALL
from compat_harness.results import Judgement, Reason, failed, passed, unproven
from compat_harness.session.wire.record import Record, Tally
from compat_harness.system.text import counted, listed
from compat_harness.trainers.configs import keys
from compat_harness.trainers.trainer import Trainer

TOO_SHORT = "run-too-short"
# By then every agent of 3DBall has reached its Max Step, even one that never drops the ball.
_DECISIONS_IN_THE_LONGEST_EPISODE = BALL.max_steps // BALL.decision_period + 2


@dataclass(frozen=True)
class Goal:
    trainer: Trainer
    steps: int
    already_trained: int
    players: int
    # With fewer steps than this, a healthy trainer may finish without an update.
    steps_for_an_update: int
    # What the harness would choose for this many agents.
    ample_steps: int

    def trained_name(self, behavior: str) -> str:
        return keys.trained_name(behavior, self.trainer.version)

    def carried(self, record: Record) -> dict[str, int]:
        """The steps on the wire, as the trainer counts them. It adds up behaviours whose names it cuts alike."""
        totals: Counter[str] = Counter()
        for name, tally in record.tallies.items():
            steps = tally.reports if self.trainer.dialect.counts_agent_steps else tally.exchanges
            totals[self.trained_name(name)] += steps
        return {name: totals[self.trained_name(name)] for name in record.tallies}

    def carried_by(self, record: Record) -> bool:
        return bool(record.tallies) and min(self.carried(record).values()) >= self.steps


def shortfall(wire: Record, goal: Goal, steps: dict[str, int], updates: int) -> Judgement | None:
    """`steps` are those of each behaviour's latest checkpoint."""
    if not wire.tallies:
        return failed(Reason.STOPPED_EARLY, "The trainer finished before any agent asked for a decision.")
    for name, carried in goal.carried(wire).items():
        # A missing checkpoint is reported later, when the model is judged.
        done = min(carried, steps[name] - goal.already_trained if steps[name] else goal.steps)
        if done < goal.steps:
            return failed(Reason.STOPPED_EARLY, f"{name} trained for {done} of the {goal.steps} steps asked for.")
    # The timers count the updates of all behaviours together.
    trainers = len({goal.trained_name(name) for name in wire.tallies})
    if updates >= trainers:
        return None
    if goal.steps < goal.steps_for_an_update:
        message = f"{counted(goal.steps, 'step')} ended before the first policy update was due."
        return _too_short(message, max(goal.ample_steps, goal.steps_for_an_update))
    if updates:
        message = f"The trainer made {counted(updates, 'policy update')} for {trainers} behaviours"
        return failed(Reason.NO_UPDATE, f"{message}, so a model is untrained.")
    return failed(Reason.NO_UPDATE, "The trainer finished without one policy update, so its model is untrained.")


def conclusion(wire: Record, goal: Goal, steps: dict[str, int], updates: int) -> Judgement:
    ball = wire.tallies.get(BALL.name)
    if ball and not ball.answers_after_episode_end:
        return _without_an_episode_end(ball, goal)
    trained = ", ".join(f"{name} for {count:,} steps" for name, count in steps.items())
    return passed(f"Trained {trained}, with {counted(updates, 'policy update')}.")


def remarks(wire: Record, goal: Goal) -> list[str]:
    """Notes for a pass."""
    notes = []
    by_trained_name: dict[str, list[str]] = {}
    for name in wire.tallies:
        by_trained_name.setdefault(goal.trained_name(name), []).append(name)
    for trained_name, names in by_trained_name.items():
        if names != [trained_name]:
            quoted = listed(f'"{name}"' for name in names)
            shared = " They share one trainer and one model." if len(names) > 1 else ""
            notes.append(f'This trainer cuts {quoted} to "{trained_name}", for sections and files alike.{shared}')
    return notes


def not_tested(wire: Record) -> list[str]:
    endless = [name for name, tally in wire.tallies.items() if not tally.episode_ends]
    return [f"the end of an episode of {listed(endless)}, since none ended"] if endless else []


def lost_done_flag(ball: Tally, players: int) -> Judgement | None:
    """3DBall's rules are known, so a lost done flag can be told from a short run."""
    agents = max(1, ball.most_agents) * players
    has_usual_shapes = (ball.behavior.observations, ball.behavior.continuous) == (BALL.observations, BALL.continuous)
    if ball.penalties and has_usual_shapes and not ball.episode_ends:
        falls = counted(ball.penalties, "report")
        return _done_flag_lost(f"{falls} had the reward of -1 with which 3DBall ends an episode")
    decisions = ball.reports // agents
    if decisions >= _DECISIONS_IN_THE_LONGEST_EPISODE and not ball.episode_ends:
        lost = _done_flag_lost(f"each agent made {decisions:,} decisions, more than 3DBall's Max Step allows")
        # A game that has changed 3DBall's shapes may have changed its rules too.
        return lost if has_usual_shapes else unproven(lost.message, fix=lost.fix)
    return None


def _without_an_episode_end(ball: Tally, goal: Goal) -> Judgement:
    if lost := lost_done_flag(ball, goal.players):
        return lost
    agents = max(1, ball.most_agents) * goal.players
    if goal.steps < goal.ample_steps:
        enough = goal.ample_steps
    else:
        enough = _DECISIONS_IN_THE_LONGEST_EPISODE * (agents if goal.trainer.dialect.counts_agent_steps else 1)
    message = "No episode ended before the run did, and that is where versions differ most."
    return _too_short(message, enough if enough > goal.steps else 2 * goal.steps)


def _done_flag_lost(sign: str) -> Judgement:
    judgement = failed(
        Reason.VALUES_DIFFER,
        f"No episode's end reached the trainer, though {sign}.",
        "player",
        fix="See that the agent ends its episodes, and that the package copies `done` into the report that it sends.",
    )
    return replace(judgement, cause="done-flag-lost", on_the_wire=f"from the player: no report was done, and {sign}")


def _too_short(message: str, enough: int) -> Judgement:
    return replace(unproven(f"{message} Raise --steps.", fix=f"Give --steps={enough}."), cause=TOO_SHORT)
