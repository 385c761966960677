import pytest

from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import Runner
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from tests.support import games


@pytest.fixture
def checked(tmp_path):
    """The check's result on a game, with `found` as the level and kind of each finding."""

    def run(assets=None, files=None, *, python="0.29.0", scene=None, **more):
        root = games.game(tmp_path / "game", assets, files, **more)
        resolver = Resolver(Settings(check=("project",), scene=scene), None, Progress())
        pair = resolver.complete(python, str(root))
        resolver.validate([pair])
        report = Pipeline(resolver, Runner(resolver)).test_one(pair)
        [result] = report.results
        assert "This is a bug" not in result.message, result.excerpt
        assert all(each["where"] and each["fix"] for each in report.extra["findings"])
        return Checked(report, result)

    return run


class Checked:
    def __init__(self, report, result):
        self.findings = report.extra["findings"]
        self.outcome = (report.exit_code, [f"{each['level']} {each['kind']}" for each in self.findings])
        self.message, self.not_tested = result.message, "; ".join(result.not_tested)
