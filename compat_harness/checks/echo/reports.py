"""Pairs each report that an agent should have sent with the one that arrived, and compares their fields."""

from collections.abc import Callable, Iterator
from functools import partial

from compat_harness.checks.echo.agent import ExpectedReport, State, label
from compat_harness.checks.echo.difference import Difference, Direction, same, shown
from compat_harness.checks.echo.ledgers import Arrived

Pairs = dict[ExpectedReport, Arrived]
_EPISODES = "episode ends"


def paired(reports: list[ExpectedReport], arrivals: list[Arrived]) -> tuple[Pairs, list[Difference]]:
    """The pairs, and a difference for whatever is left over on either side."""
    pairs: Pairs = {}
    spare = list(arrivals)
    # The order within a step is free. A report whose vector is damaged still finds its place among the rest.
    rules: list[Callable[[ExpectedReport, Arrived], bool]] = [
        lambda report, arrived: _has_its_serial(report, arrived) and _state(arrived) is report.state,
        _has_its_serial,
        lambda report, arrived: _has_its_behavior(report, arrived) and _state(arrived) is report.state,
        _has_its_behavior,
    ]
    for fits in rules:
        for report in (report for report in reports if report not in pairs):
            fitting = (index for index, each in enumerate(spare) if each.step == report.step and fits(report, each))
            if (index := next(fitting, None)) is not None:
                pairs[report] = spare.pop(index)

    def left_over(step: int, state: State, sent: str, arrived: str, agent: str) -> Difference:
        topic = "decisions" if state is State.RUNNING else _EPISODES
        return Difference(Direction.TO_PYTHON, topic, "the report", step, sent, arrived, agent)

    lost = [each for each in reports if each not in pairs]
    return pairs, [
        *(left_over(each.step, each.state, each.state.value, "nothing", label(each.role)) for each in lost),
        *(
            left_over(each.step, _state(each), "nothing", _state(each).value, f"the agent with id {each.id}")
            for each in spare
        ),
    ]


def differences(report: ExpectedReport, arrived: Arrived, lacks: set[str]) -> Iterator[Difference]:
    role = report.role
    name = role.behavior if "teams" in lacks else f"{role.behavior}?team={role.team}"
    fields: list[tuple[str, str, object, object]] = [
        (_EPISODES, "the report", report.state.value, _state(arrived).value),
        ("behaviours", "the behaviour and team", name, arrived.behavior),
        ("action spaces", "the number of continuous actions", role.continuous, arrived.continuous),
        ("action spaces", "the discrete branches", role.branches, arrived.branches),
        ("rewards", "the reward", report.reward, arrived.reward),
    ]
    if "groups" not in lacks:
        fields.append(("group ids", "the group id", report.group_id, arrived.group_id))
        fields.append(("group rewards", "the group reward", report.group_reward, arrived.group_reward))
    if role.branches and report.state is State.RUNNING:
        fields.append(("action masks", "the forbidden actions", sorted(report.observed.forbidden), _forbidden(arrived)))
    for topic, what, sent, got in fields:
        if sent is not None and not same(sent, got):
            yield Difference(Direction.TO_PYTHON, topic, what, report.step, shown(sent), shown(got), label(role))


def id_differences(pairs: Pairs) -> Iterator[Difference]:
    """The package chooses the ids. An agent keeps its id through an episode, and no other agent has it."""
    by_episode: dict[object, str] = {}
    owners: dict[str, ExpectedReport] = {}
    for report in sorted(pairs, key=lambda report: report.step):
        got = pairs[report].id
        differs = partial(Difference, Direction.TO_PYTHON, "agent ids", "the id", report.step, agent=label(report.role))
        earlier = by_episode.setdefault((report.role, report.episode), got)
        owner = owners.setdefault(got, report).role
        if got != earlier:
            yield differs(sent=f"{earlier}, as earlier in the episode", arrived=got)
        elif owner.agent != report.role.agent:
            yield differs(sent="an id of its own", arrived=f"{got}, which is that of {label(owner)}")


def _state(arrived: Arrived) -> State:
    if arrived.interrupted:
        return State.INTERRUPTED
    return State.ENDED if arrived.done else State.RUNNING


def _forbidden(arrived: Arrived) -> list[tuple[int, int]]:
    branches = enumerate(arrived.mask or ())
    return [(branch, action) for branch, flags in branches for action, is_forbidden in enumerate(flags) if is_forbidden]


def _has_its_serial(report: ExpectedReport, arrived: Arrived) -> bool:
    vector = report.observed.sensors[-1].values
    newest = arrived.observations[-1].values[-len(vector) :] if arrived.observations else ()
    return newest[:1] == vector[:1]


def _has_its_behavior(report: ExpectedReport, arrived: Arrived) -> bool:
    return arrived.behavior.partition("?")[0] == report.role.behavior
