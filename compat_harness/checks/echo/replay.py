"""Works out from the player's ledger what the trainer should have been handed, and when agents should have acted."""

from dataclasses import dataclass, field
from itertools import groupby

from compat_harness.checks.echo import ledgers
from compat_harness.checks.echo.agent import AgentHistory, ExpectedReport, Moment, Turn
from compat_harness.checks.echo.difference import Difference
from compat_harness.checks.echo.ledgers import Half, LedgerEntry


@dataclass
class Replay:
    reports: list[ExpectedReport] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)


def replay(package: Half, entries: list[LedgerEntry]) -> Replay:
    agents: dict[int, AgentHistory] = {}
    lives: list[AgentHistory] = []
    # A message is written down when it is read, which may be a step after it came.
    in_order = [entry for entry in entries if not isinstance(entry, ledgers.Message | ledgers.Compared)]
    for step, of_step in groupby(in_order, key=lambda entry: entry.step):
        moment = Moment(step)
        happened = list(of_step)
        for entry, following in zip(happened, [*happened[1:], None], strict=True):
            if isinstance(entry, ledgers.Joined):
                agents[entry.agent] = AgentHistory(entry, package)
                lives.append(agents[entry.agent])
            else:
                _apply(entry, following, agents, moment)
        for agent in agents.values():
            agent.close(moment)
    return Replay(
        reports=[report for agent in lives for report in agent.reports],
        turns=[turn for agent in lives for turn in agent.turns],
        differences=[difference for agent in lives for difference in agent.differences],
    )


def _apply(entry: LedgerEntry, following: LedgerEntry | None, agents: dict[int, AgentHistory], moment: Moment) -> None:
    match entry:
        case ledgers.Reset():
            moment.was_reset = True
            # Only the reset that starts the first step comes before that step's exchange.
            moment.is_after_exchange = moment.step > 1
        case ledgers.Acted():
            moment.is_after_exchange = True
            agents[entry.agent].act(entry)
        case ledgers.Observed():
            # When an agent reaches its step limit, the package observes it and at once starts it again.
            is_final = isinstance(following, ledgers.Began) and following.agent == entry.agent
            agents[entry.agent].observe(entry, is_final)
        case ledgers.Began():
            agents[entry.agent].begin(moment)
        case ledgers.Asked():
            agents[entry.agent].schedule.was_asked = True
        case ledgers.Grouped():
            agents[entry.agent].group_id = entry.id
        case ledgers.Rewarded():
            for number in entry.agents:
                agents[number].reward(entry)
        case ledgers.Calling():
            for number in entry.agents:
                agents[number].start_call(entry)
        case ledgers.Returned():
            for number in entry.agents:
                agents[number].finish_call(moment)
