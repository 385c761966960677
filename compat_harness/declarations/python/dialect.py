"""The flags and config layout that a trainer takes. Between releases they may differ from the catalogue's."""

import re

from compat_harness.compatibility.catalog import Dialect
from compat_harness.declarations.fact import Found
from compat_harness.errors import Unreadable
from compat_harness.source.places import TRAINERS_ROOT
from compat_harness.source.source_files import SourceFiles


def declared(files: SourceFiles) -> Found[Dialect]:
    # Searched and not parsed: a trainer with a syntax error must still be started, so that the run shows it.
    options = files.code(f"{TRAINERS_ROOT}/learn.py") + files.code(f"{TRAINERS_ROOT}/cli_utils.py")
    settings = files.code(f"{TRAINERS_ROOT}/settings.py")
    flags = set(re.findall(r"""["'](--[\w-]+)["']""", options))
    if "--run-id" not in flags:
        raise Unreadable("Neither learn.py nor cli_utils.py declares the options of mlagents-learn.")
    trains_by_default = "--inference" in flags
    steps_by_trajectory = "_process_trajectory" in files.code(f"{TRAINERS_ROOT}/ppo/trainer.py")
    dialect = Dialect(
        needs_train_flag=not trains_by_default,
        nested_config=bool(re.search(r"^\s+behaviors\s*:", settings, re.M)),
        default_settings="default_settings" in settings,
        restarts_players="--max-lifetime-restarts" in flags,
        counts_agent_steps=steps_by_trajectory or trains_by_default,
        resume_flag="--resume" if "--resume" in flags else "--load",
        model_format="onnx" if "--tensorflow" in flags else "nn",
    )
    return dialect, f"{TRAINERS_ROOT}/learn.py"
