"""The rows of `script_signs.yaml`."""

import re
from collections.abc import Collection
from pathlib import Path

import yaml

from compat_harness.compatibility import catalog
from compat_harness.compatibility.catalog import PackageRelease
from compat_harness.compatibility.versions import is_within


def packages_for(scripts: Collection[str]) -> list[list[PackageRelease]]:
    """For each sign that the scripts have, the packages that it fits."""
    signs = yaml.load(Path(__file__).with_name("script_signs.yaml").read_bytes(), yaml.CSafeLoader)
    return [
        [row for row in catalog.packages() if is_within(row.version, sign.get("since"), sign.get("until"))]
        for sign in signs
        if any(re.search(sign["pattern"], script, re.M) for script in scripts)
    ]
