"""What a Python revision declares. Each reader gives None where the source does not say."""

import ast
import re

from compat_harness.releases.catalog import Dialect
from compat_harness.releases.versions import ProtocolVersion, TrainerVersion
from compat_harness.source import places
from compat_harness.source.trees import Tree

_IMPORT_ROOTS = {
    places.TRAINER_DISTRIBUTION: (places.TRAINERS_ROOT,),
    places.ENVS_DISTRIBUTION: places.ENVS_ROOTS,
    places.GYM_DISTRIBUTION: (f"{places.GYM_DISTRIBUTION}/gym_unity",),
}
_INSTALL_KEYWORDS = ("name", "install_requires", "python_requires", "entry_points")


class PythonSource:
    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def version(self, distribution: str = places.TRAINER_DISTRIBUTION) -> TrainerVersion | None:
        files = [*(f"{root}/__init__.py" for root in _IMPORT_ROOTS[distribution]), f"{distribution}/setup.py"]
        found = self._assigned("__version__|VERSION|version", files)
        return TrainerVersion(found) if found else None

    def protocol(self) -> ProtocolVersion | None:
        found = self._assigned(r"API_VERSION|self\._version_", self._environment_files())
        return ProtocolVersion(found) if found else None

    def port_flag(self) -> str | None:
        files = self._environment_files()
        literal = re.search(r"""["'](--[\w-]*port)["']""", self._text(files))
        return self._assigned("_?PORT_COMMAND_LINE_ARG", files) or (literal[1] if literal else None)

    def python_requires(self) -> str | None:
        return self._assigned("python_requires", [f"{places.TRAINER_DISTRIBUTION}/setup.py"])

    def dialect(self) -> Dialect:
        """Read from the source, because a development version may not speak like its release yet."""
        root = places.TRAINERS_ROOT
        options = self._text([f"{root}/learn.py", f"{root}/cli_utils.py"])
        settings = self._text([f"{root}/settings.py"])
        flags = set(re.findall(r"""["'](--[\w-]+)["']""", options))
        trains_by_default = "--inference" in flags
        steps_by_trajectory = "_process_trajectory" in self._text([f"{root}/ppo/trainer.py"])
        return Dialect(
            needs_train_flag=not trains_by_default,
            nested_config=bool(re.search(r"^\s+behaviors\s*:", settings, re.M)),
            default_settings="default_settings" in settings,
            restarts_players="--max-lifetime-restarts" in flags,
            counts_agent_steps=steps_by_trajectory or trains_by_default,
            resume_flag="--resume" if "--resume" in flags else "--load",
            model_format="onnx" if "--tensorflow" in flags else "nn",
        )

    def install_inputs(self, distribution: str) -> list[str]:
        """What an install depends on, a line each. Sources and version numbers are left out."""
        lines = _setup_inputs(self.tree.text(f"{distribution}/setup.py") or "")
        for path in self.tree.paths(distribution):
            if re.fullmatch(rf"{distribution}/(pyproject\.toml|setup\.cfg|requirements[^/]*\.txt)", path):
                lines += (self.tree.text(path) or "").splitlines()
        return [f"{distribution}: {line.strip()}" for line in lines if line.strip()]

    def _environment_files(self) -> list[str]:
        return [f"{root}/environment.py" for root in places.ENVS_ROOTS]

    def _assigned(self, name: str, files: list[str]) -> str | None:
        match = re.search(rf"""^\s*(?:{name})\s*(?::\s*str\s*)?=\s*["']([^"']+)["']""", self._text(files), re.M)
        return match[1] if match else None

    def _text(self, files: list[str]) -> str:
        return "\n".join(self.tree.text(path) or "" for path in files)


def _setup_inputs(setup: str) -> list[str]:
    try:
        module = ast.parse(setup)
    except (SyntaxError, ValueError):
        return setup.splitlines()
    values = [n.value for n in ast.walk(module) if isinstance(n, ast.keyword) and n.arg in _INSTALL_KEYWORDS]
    names = {node.id for value in values for node in ast.walk(value) if isinstance(node, ast.Name)}
    if not values or names - {"VERSION", *(name for name in names if name.startswith("ML_AGENTS_"))}:
        # The requirements are computed, so any line may bear on them.
        return ast.unparse(module).splitlines()
    return [ast.unparse(item) for value in values for item in getattr(value, "elts", [value])]
