"""A command reads each scene and config of a project once."""

from collections import Counter

from compat_harness.formats.scenes import documents, reading
from compat_harness.pairs.pipeline import Pipeline
from compat_harness.pairs.resolver import Resolver
from compat_harness.pairs.runner import Runner
from compat_harness.settings import Settings
from compat_harness.system import yamlfile
from compat_harness.system.progress import Progress
from tests.support import games


def test_the_recommendation_and_the_project_check_share_one_reading(tmp_path, monkeypatch):
    root, times = games.game(tmp_path / "game"), Counter()

    def count(module, name):
        real = getattr(module, name)

        def counted(first, path, **options):
            times[name, path] += 1
            return real(first, path, **options)

        monkeypatch.setattr(module, name, counted)

    for module, name in ((yamlfile, "parse"), (documents, "parse"), (reading, "parts_of")):
        count(module, name)
    resolver = Resolver(Settings(check=("project",)), None, Progress())
    pair = resolver.complete(None, str(root))
    resolver.validate([pair])
    assert Pipeline(resolver, Runner(resolver)).test_one(pair).exit_code == 0
    assert resolver.training(pair.csharp).project.scenes.behaviors
    assert {("parse", str(resolver.settings.trainer_config)), ("parts_of", "Assets/Yard.unity")} <= times.keys()
    assert set(times.values()) == {1}
