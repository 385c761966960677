"""Which models a package loads, by what it declares."""

from pathlib import Path

import pytest

from compat_harness.checks import loadable
from compat_harness.checks.models import Model
from compat_harness.compatibility import catalog
from compat_harness.players.package import catalogued


@pytest.mark.parametrize(
    ("package", "file", "is_refused"),
    [("2.0.1", "3DBall.nn", False), ("3.0.0", "3DBall.nn", True), ("3.0.0", "3DBall.onnx", False)],
)
def test_package_3_imports_no_barracuda_file(package, file, is_refused):
    model = Model(Path(file), {}, {}, {"version_number": (2,)})
    objections = loadable.objections(catalogued(catalog.find_package(package), package), model)
    expected = ["3DBall.nn is a .nn file, which package 3.0.0 cannot import."] if is_refused else []
    assert [objection.message for objection in objections] == expected
