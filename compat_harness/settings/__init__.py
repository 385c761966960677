"""How pairs are tested: the flags and the harness's own config file, merged into `Settings`."""

from dataclasses import dataclass
from pathlib import Path

from compat_harness.behaviors import Behavior

AUTO = "auto"
ALL_CHECKS = "all"

DEFAULT_STEPS = 300
MAX_ENVS = 64


@dataclass(frozen=True)
class Settings:
    """Each field is the flag of the same name, but for `behaviors`, which only the config sets, and `unasked`."""

    repo: str | Path | None = None
    config: Path | None = None
    player: str = AUTO
    unity: Path | None = None
    scene: str | None = None
    build_method: str | None = None
    # As asked for. Empty means the player's default checks.
    check: tuple[str, ...] = ()
    # Those of `check` that the release gate has added, and that run only on the pairs that they would by default.
    unasked: tuple[str, ...] = ()
    resume_from: str | None = None
    deps: str = "release"
    # The flag `--with`. A folder among them is an absolute path.
    extra_requirements: tuple[str, ...] = ()
    interpreter: str | None = None
    trainer_config: Path | None = None
    steps: int | None = None
    seed: int = 1
    num_envs: int = 1
    graphics: bool = False
    timeout: float | None = None
    control: bool = True
    fork: bool = True
    output: Path = Path("compat-results")
    env_args: tuple[str, ...] = ()
    behaviors: tuple[Behavior, ...] = ()

    def asks_for(self, check: str) -> bool:
        """Whether the user named it, or `all`."""
        return (check in self.check or ALL_CHECKS in self.check) and check not in self.unasked

    @property
    def training_steps(self) -> int:
        """Steps are shared out among the players, and each must have time to end an episode."""
        return self.steps or DEFAULT_STEPS * self.num_envs

    @property
    def deadline(self) -> float:
        return self.timeout or 600 + self.training_steps / 10


def flag_for(setting: str) -> str:
    return "--with" if setting == "extra_requirements" else f"--{setting.replace('_', '-')}"


def located(text: str, folder: Path) -> str:
    """Makes a path absolute, starting from `folder`. A requirement or a Python version stays as it is."""
    looks_like_path = text.startswith((".", "~")) or "/" in text or "\\" in text
    if looks_like_path and "://" not in text:
        return str((folder / Path(text).expanduser()).absolute())
    return text
