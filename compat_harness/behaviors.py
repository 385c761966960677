"""A behaviour: what a kind of agent observes and does."""

from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import urlparse

BALL_NAME = "3DBall"


@dataclass(frozen=True)
class Behavior:
    name: str
    observations: tuple[tuple[int, ...], ...]
    continuous: int = 0
    discrete: tuple[int, ...] = ()
    agents: int = 1
    team: int = 0
    decision_period: int = 5
    max_steps: int = 5000
    # How many agents share each group's reward. 0 means that they form no groups.
    group_size: int = 0
    # Whether it sends an image of more than one channel without compression.
    raw_images: bool = False
    # The sensor behind each observation, where a scene names them.
    sensors: tuple[str, ...] = field(default=(), compare=False)

    @property
    def has_camera(self) -> bool:
        return any(len(shape) == 3 for shape in self.observations)

    @property
    def is_hybrid(self) -> bool:
        return bool(self.continuous and self.discrete)

    def as_seen(self) -> dict[str, object]:
        """The part that shows on the wire, for a report."""
        unseen = ("decision_period", "max_steps", "group_size", "raw_images", "sensors")
        return {key: value for key, value in vars(self).items() if key not in unseen}

    def describe(self) -> str:
        observed = ", ".join("x".join(map(str, shape)) for shape in self.observations)
        actions = [f"{self.continuous} continuous"] if self.continuous else []
        actions += [f"discrete {list(self.discrete)}"] if self.discrete else []
        return f"observations {observed or 'none'}; actions {' and '.join(actions) or 'none'}"


BALL = Behavior(BALL_NAME, observations=((8,),), continuous=2, agents=12)


def is_colour_image(shape: tuple[int, ...]) -> bool:
    """Whether it has more than one channel, at whichever end they stand."""
    return len(shape) == 3 and min(shape[0], shape[2]) > 1


def name_as_url(name: str) -> str:
    """What is left when a trainer reads the name as a URL. `Player #1` becomes `Player `, and `Team:Blue` `Blue`."""
    try:
        return urlparse(f"{name}?team=0").path
    except ValueError:
        return name


def leaves_its_folder(name: str) -> bool:
    """Trainers make paths from a behaviour's name, so such a name would have them write outside the run's folder."""
    # Trainers cut a name at `?`, and some parse it as a URL.
    readings = {name, name.partition("?")[0], name_as_url(name)}
    # Both kinds of separator count everywhere. A drive letter does only on Windows: elsewhere `A:b` is a name.
    paths = [PurePosixPath(reading.replace("\\", "/")) for reading in readings]
    return any(path.is_absolute() or ".." in path.parts for path in paths) or bool(Path(name).drive)
