"""The shape of the source. import-linter holds the layers, and these hold the rest."""

import ast
from graphlib import TopologicalSorter

import grimp

from tests.support.players import ROOT


def test_no_modules_import_each_other():
    graph = grimp.build_graph("compat_harness", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_each_folder_says_what_is_in_it():
    files = ROOT.glob("compat_harness/**/__init__.py")
    assert [file.parent.name for file in files if not ast.get_docstring(ast.parse(file.read_bytes()))] == []


def test_the_architecture_page_names_every_folder():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    assert [
        file.parent.name for file in ROOT.glob("compat_harness/*/__init__.py") if f"{file.parent.name}/" not in page
    ] == []
