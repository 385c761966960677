"""How pairs are tested: the config and the flags, merged."""

from dataclasses import dataclass
from pathlib import Path

from compat_harness.behaviors import Behavior

AUTO = "auto"
UNITY = "unity"
SIMULATED = "simulated"
PREBUILT = "prebuilt"
LOCAL = "local"
GIT_PREFIX = "git:"

DEFAULT_STEPS = 300
MAX_ENVS = 64


@dataclass(frozen=True)
class Settings:
    """Each field but `behaviors` is the flag of the same name."""

    repo: Path | None = None
    config: Path | None = None
    player: str = AUTO
    unity: Path | None = None
    scene: str | None = None
    build_method: str | None = None
    check: tuple[str, ...] = ("train",)
    resume_from: str | None = None
    deps: str = "release"
    trainer_config: Path | None = None
    steps: int | None = None
    seed: int = 1
    num_envs: int = 1
    graphics: bool = False
    timeout: float | None = None
    control: bool = True
    output: Path = Path("compat-results")
    env_args: tuple[str, ...] = ()
    behaviors: tuple[Behavior, ...] = ()

    @property
    def player_is_path(self) -> bool:
        return self.player not in (AUTO, UNITY, SIMULATED)

    @property
    def training_steps(self) -> int:
        """Steps are shared out among the players, and each must have time to end an episode."""
        return self.steps or DEFAULT_STEPS * self.num_envs

    @property
    def deadline(self) -> float:
        return self.timeout or 600 + self.training_steps / 10
