import pytest

from compat_harness.jobs import release
from compat_harness.settings.config_file import Config
from tests.support import scripted
from tests.support.repository import write


@pytest.fixture
def gate(repo):
    """The gate's report on `repo`, with `answer` in place of every run."""
    # With a change of its own the tree is no longer release_19, which is then its baseline.
    write(repo, {"com.unity.ml-agents/CHANGELOG.md": "Unreleased\n"})

    def run(answer=lambda *asked: None, *, baseline=None, config=None, allow_simulated=True, wheels=False, **settings):
        asked = scripted.pipeline(repo=repo, **{"check": ()} | settings)
        settings |= release.required_checks(asked.resolver)
        pipeline = scripted.pipeline(answer, repo=repo, **settings)
        candidate = release.examine(pipeline.resolver, config or Config(), baseline)
        # A build takes seconds, so only the tests about wheels make one.
        pipeline.resolver.from_wheels &= wheels
        pipeline.resolver.validate(candidate.pairs)
        tested = pipeline.test(candidate.pairs)
        return release.decide(candidate, tested, pipeline.resolver, allow_simulated=allow_simulated)

    return run
