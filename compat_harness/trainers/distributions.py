"""Published Python packages, unpacked without their dependencies and laid out like the repository."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from compat_harness.compatibility import catalog
from compat_harness.compatibility.versions import TrainerVersion
from compat_harness.errors import SetupError, UsageError
from compat_harness.source import places
from compat_harness.source.trees import FolderTree
from compat_harness.system import cache, logs, trust
from compat_harness.trainers import uv

_FOLDERS = {
    "mlagents-envs": places.ENVS_DISTRIBUTION,
    "mlagents": places.TRAINER_DISTRIBUTION,
    "gym-unity": places.GYM_DISTRIBUTION,
}


@contextmanager
def unpacked(version: TrainerVersion, *names: str) -> Iterator[FolderTree]:
    entry = cache.Entry.keyed("distributions", version, names)

    def download() -> dict[str, Any]:
        for name in names:
            target = ["--target", str(entry.path / _FOLDERS[name]), "--python", sys.executable]
            if uv.pip(["install", "--no-deps", *target, f"{name}=={version}"], log=entry.log):
                continue
            if not catalog.find_trainer(version) and logs.first_match(entry.log, "there is no version of"):
                raise UsageError(
                    f"There is no trainer {version} in the catalogue or on the package index.",
                    fix=catalog.suggestion(version, catalog.trainer_names()),
                )
            fix = trust.FIX if trust.is_refused_in(logs.lines(entry.log)) else None
            raise SetupError(f"Could not download {name} {version}.", fix=fix, log=entry.log)
        return {"version": version, "distributions": names}

    with entry.use(download):
        yield FolderTree(entry.path, version)
