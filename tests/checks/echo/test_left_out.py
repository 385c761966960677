"""What `echo` cannot try in a project."""

import json

import pytest

from compat_harness.checks.echo import left_out
from compat_harness.packages import package as packages
from compat_harness.source.trees import FolderTree
from tests.support import working_package
from tests.support.repository import write


@pytest.mark.parametrize(("module", "is_left_out"), [("physics", False), ("audio", True)])
def test_a_project_without_physics_has_no_rays_to_test(tmp_path, module, is_left_out):
    locked = {"dependencies": {f"com.unity.modules.{module}": {"version": "1.0.0"}}}
    write(working_package.with_project(tmp_path), {"Project/Packages/packages-lock.json": json.dumps(locked)})
    wanting = left_out.for_want_of_parts(packages.from_source("folder", FolderTree(tmp_path, "folder")))
    assert (("ray sensors", "grid sensors") in wanting.values()) is is_left_out
