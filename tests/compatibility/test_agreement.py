"""Every command and the manual give one answer for a published pair."""

import pytest

from compat_harness.compatibility import catalog, rule
from compat_harness.errors import Exit
from compat_harness.jobs.identify import identify
from compat_harness.jobs.upgrade import upgrade
from compat_harness.pairs.pair import Pair
from compat_harness.results import Verdict
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress
from scripts import write_tables
from tests.formats.scenes import unity
from tests.support import held_files, holdings, scripted
from tests.support.repository import write

WITH_MEMORY = "behaviors: {Dog: {max_steps: 9, network_settings: {memory: {memory_size: 8}}}}"
PROJECTS = {
    "vectors": {},
    "PNG images": holdings.scene_with_camera(compression=1),
    "raw images and memory": holdings.scene_with_camera(compression=0) | {"dog.yaml": WITH_MEMORY},
}


def default_run_passes(package):
    """Each session is scripted as the real ones go, and shows nothing else. The rest is the catalogue's doing."""

    def answer(python, csharp, check):
        stopped = rule.in_training(catalog.find_trainer(python), pipeline.resolver.package(pairs[0].csharp).release)
        if stopped:
            return stopped.reason
        return {"verdict": Verdict.SKIP} if check == "load" else None

    pipeline = scripted.pipeline(answer, check=(), control=False)
    pairs = [Pair.named(trainer.version, package) for trainer in catalog.trainers()]
    return [pair.python.text for pair in pairs if pipeline.test([pair]).exit_code is Exit.OK]


@pytest.mark.parametrize("agents", PROJECTS)
def test_identify_upgrade_and_a_default_run_agree_on_every_published_pair(tmp_path, monkeypatch, agents):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr("compat_harness.jobs.upgrade._with_source", lambda package, *rest: (package, None))
    monkeypatch.setattr("compat_harness.jobs.upgrade._in_scripts_and_scenes", lambda *move: [])
    for trainer in catalog.trainers():
        files = PROJECTS[agents] | held_files.run_files("results/a", trainer.version)
        holdings.project(tmp_path / trainer.version, "0.15.0", files, unity="6000.0.1f1")
    for version in dict.fromkeys(row.version for row in catalog.packages()):
        root = holdings.project(tmp_path / f"package {version}", version, PROJECTS[agents])
        by_identify = identify(root, Settings(), Progress(), launch=False).trainers
        assert default_run_passes(str(root)) == by_identify, version
        assert [
            row.version for row in catalog.trainers() if upgrade_keeps(tmp_path / row.version, version)
        ] == by_identify


def upgrade_keeps(project, package):
    """Whether the trainer of the project's latest run will serve with that package."""
    kinds = {each.kind for each in upgrade(project, package, None, None, Progress()).findings if each.level != "info"}
    return kinds.isdisjoint({"old-trainer", "trainer", "raw-images-scrambled"})


def test_a_buffer_sensor_needs_a_trainer_that_takes_it(tmp_path):
    sensor = unity.script(15, 10, "BufferSensorComponent", m_SensorName="B", m_ObservableSize=3, m_MaxNumObservables=5)
    root = holdings.project(tmp_path, "1.9.1-preview", {"Assets/Yard.unity": unity.HEADER + unity.agent() + sensor})
    assert identify(root, Settings(), Progress(), launch=False).trainers == ["0.25.0", "0.25.1"]
    assert default_run_passes(str(root)) == ["0.25.0", "0.25.1"]


def test_with_no_agents_identify_and_a_default_run_agree_on_every_published_pair(tmp_path):
    for row in catalog.packages():
        write(tmp_path / row.tag, holdings.package_files(row.version, protocol=row.protocol))
        by_identify = identify(tmp_path / row.tag, Settings(), Progress(), launch=False).trainers
        assert default_run_passes(row.tag) == by_identify, row.version


@pytest.mark.parametrize("page", write_tables.PAGES, ids=lambda page: page.name)
def test_the_manuals_tables_are_those_of_the_rule(page):
    assert page.read_text(encoding="utf-8") == write_tables.rewritten(page), "Run scripts/write_tables.py."
