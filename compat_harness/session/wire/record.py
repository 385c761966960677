"""What the tap saw. Its size depends on the players and behaviours, never on the length of the run."""

from dataclasses import dataclass, field

from compat_harness.behaviors import Behavior
from compat_harness.formats.wire.hello import Hello
from compat_harness.results import Judgement, Party


@dataclass(frozen=True)
class Fault:
    at: float
    judgement: Judgement


@dataclass(frozen=True)
class Link:
    """One player's conversation. Times are `time.monotonic()`."""

    player: Hello | None = None
    trainer: Hello | None = None
    began: bool = False
    turn: Party = "player"
    since: float = 0.0
    goodbye_at: float | None = None
    hung_up_at: float | None = None
    link_error: str | None = None
    fault: Fault | None = None


@dataclass(frozen=True)
class Tally:
    """One behaviour's traffic, over all players and teams."""

    behavior: Behavior
    # Exchanges since it first appeared, with or without its agents. Early trainers count steps this way.
    exchanges: int = 0
    reports: int = 0
    episode_ends: int = 0
    answers_after_episode_end: int = 0
    # Reports with a reward of -1 or less and no done flag. 3DBall gives that only as it ends an episode.
    penalties: int = 0
    # The most of its agents, over all teams, that one player reported in one exchange.
    most_agents: int = 0
    # The order of its images' axes, where the observations themselves show it.
    channels_first: bool | None = None


@dataclass(frozen=True)
class Record:
    links: tuple[Link, ...]
    tallies: dict[str, Tally] = field(default_factory=dict)

    @property
    def hello(self) -> Hello | None:
        return next((link.player for link in self.links if link.player), None)

    @property
    def behaviors(self) -> list[Behavior]:
        return [tally.behavior for tally in self.tallies.values()]
