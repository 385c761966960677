"""`load`, `project` and `upgrade` give one answer about a model's operators."""

import json

import pytest

from compat_harness.behaviors import Behavior
from compat_harness.checks import load
from compat_harness.formats.models import exported
from compat_harness.jobs.upgrade import upgrade
from compat_harness.pairs.pair import Pair
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import Runner
from compat_harness.players.player import ModelRunner, Player
from compat_harness.results import Verdict, passed
from compat_harness.session.setup import Outcome, Setup
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.formats.scenes import unity
from tests.support import games, held_files, scripted
from tests.support.repository import write

BARRACUDA = "com.unity.barracuda"

VERDICTS = {(): Verdict.PASS, ("model-unloadable",): Verdict.FAIL, ("unread",): Verdict.ERROR}


class TakesEveryOutline(ModelRunner):
    """As the package's own check does, which never sees an operator."""

    method = "outline"
    replaces_declared_rules = True

    def run(self, models, log):
        return passed("It is accepted.")


def game(root, locked=None, asked=None, package="2.0.1"):
    """Its model uses Erf, which came in Barracuda 2.2. Package 2.0.1 asks for 2.0.0."""
    assets = {
        "Dog.onnx": held_files.onnx(inputs={"obs_0": (3,)}, steps=["Gemm", "Erf"]),
        "Yard.unity": games.dog(m_Model=unity.ref(1, "Dog.onnx")),
    }
    games.game(root, assets, package=package)
    manifest = {"com.unity.ml-agents": package} | ({BARRACUDA: asked} if asked else {})
    (root / "Packages/manifest.json").write_text(json.dumps({"dependencies": manifest}))
    lock = {BARRACUDA: {"version": locked}} if locked else {}
    (root / "Packages/packages-lock.json").write_text(json.dumps({"dependencies": lock}))
    return root


@pytest.mark.parametrize(
    ("locked", "asked", "kinds"),
    [
        (None, None, ["model-unloadable"]),
        ("3.0.0", None, []),
        ("2.0.0", "3.0.0", []),
        ("3.0.0", "2.1.0-preview", []),
        ("2.0.0", "2.1.0-preview", ["model-unloadable"]),
        ("file:com.unity.barracuda", None, ["unread"]),
    ],
)
def test_the_projects_own_library_counts(tmp_path, locked, asked, kinds):
    root = game(tmp_path / "game", locked, asked)
    resolver = Resolver(Settings(check=("project",)), None, Progress())
    pair = resolver.complete("0.29.0", str(root))
    report = Pipeline(resolver, Runner(resolver)).test_one(pair)
    assert [each["kind"] for each in report.extra["findings"]] == kinds
    moved = upgrade(root, "2.0.0", None, None, Progress())
    assert [each.kind for each in moved.findings if each.surface == "model"] == kinds
    trained = Outcome(passed("It trained."), models={"Dog": exported.read(root / "Assets/Dog.onnx")})
    for runner in (None, TakesEveryOutline()):
        player = Player((), "toy", model_runner=runner)
        setup = Setup(None, None, player, resolver.package(pair.csharp), Settings(), tmp_path, trained)
        assert load.run(setup).judgement.verdict is VERDICTS[tuple(kinds)]


def test_an_embedded_library_may_be_of_any_version(tmp_path):
    root = game(tmp_path / "game")
    write(root, {f"Packages/{BARRACUDA}/package.json": json.dumps({"name": BARRACUDA})})
    moved = upgrade(root, "2.0.0", None, None, Progress())
    assert [each.kind for each in moved.findings if each.surface == "model"] == ["unread"]


@pytest.mark.parametrize(("to", "levels"), [("2.0.1", ["break"]), ("2.3.0-exp.2", [])])
def test_a_move_to_a_package_with_an_older_library_breaks_the_model(tmp_path, to, levels):
    moved = upgrade(game(tmp_path / "game", package="2.2.1-exp.1"), to, None, None, Progress())
    assert [each.level for each in moved.findings if each.surface == "model"] == levels


@pytest.mark.parametrize(("locked", "exit_code"), [(None, 1), ("1.1.2-preview", 1), ("1.2.1-preview", 0)])
def test_a_later_library_in_the_project_mends_a_fault_of_the_packages_own(tmp_path, locked, exit_code):
    root = game(tmp_path / "game", locked, package="1.5.0-preview")
    pipeline = scripted.pipeline(check=(), behaviors=(Behavior("Dog", ((4,), (6,)), 1),))
    pair = Pair.named("0.25.1", str(root))
    assert pipeline.test([pair]).exit_code == exit_code
