"""When `infer` runs, and what it does to the results of `load`."""

import json

import pytest

from compat_harness.behaviors import Behavior
from compat_harness.pairs.pair import Pair
from compat_harness.results import Reason, Verdict
from tests.support import holdings, scripted
from tests.support.repository import write

LOADED = {"verdict": Verdict.PASS, "not_tested": ["running the model"], "evidence": {"load": "declared"}}
REFUSED = {"verdict": Verdict.FAIL, "reason": Reason.MODEL_UNLOADABLE}


@pytest.fixture
def tested(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("COMPAT_HARNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("UPM_CACHE_ROOT", str(tmp_path / "upm"))
    monkeypatch.setenv("HOME", str(tmp_path))

    def run(*, has_library=True, **answers):
        if has_library:
            folder = tmp_path / "upm/packages/packages.unity.com/com.unity.barracuda@2.3.1-preview"
            write(folder, {"package.json": json.dumps({"version": "2.3.1-preview"})})
        pipeline = scripted.pipeline(lambda *asked: answers.get(asked[2]), repo=repo, player="dotnet", check=())
        return {result.check: result for result in pipeline.test([Pair.named("0.28.0", "release_19")]).results}

    return run


def inferred(of_train, **fields):
    return {"verdict": Verdict.PASS, "evidence": {"library": "Barracuda 2.3.1-preview", "of_train": of_train}, **fields}


def test_without_the_library_the_answer_says_how_to_get_it(tested):
    results = tested(has_library=False, load=LOADED)
    assert "infer" not in results
    assert results["load"].not_tested == [
        "running the model, since Barracuda 2.3.1-preview is not on this machine (--check=infer downloads it)"
    ]


def test_a_library_without_its_source_stops_no_default_run(tested, tmp_path):
    folder = tmp_path / "upm/packages/packages.unity.com/com.unity.barracuda@0.3.2-preview"
    write(folder, {"package.json": json.dumps({"version": "0.3.2-preview"})})
    write(tmp_path / "sdk", holdings.package_files("0.13.0", protocol="API-13"))
    pipeline = scripted.pipeline(lambda *asked: LOADED if asked[2] == "load" else None, player="dotnet", check=())
    results = {each.check: each for each in pipeline.test([Pair.named("0.13.0", str(tmp_path / "sdk"))]).results}
    assert "infer" not in results
    assert results["load"].not_tested == ["running the model, since Barracuda 0.3.2-preview comes without its source"]


def test_with_the_library_it_runs_by_default(tested):
    results = tested(load=LOADED, infer=inferred("pass"))
    assert (results["infer"].verdict, results["load"].not_tested) == (Verdict.PASS, [])


@pytest.mark.parametrize(
    ("load", "infer", "verdict"),
    [
        (LOADED, inferred("model-unloadable", **REFUSED), Verdict.FAIL),
        # Only another kind's model was refused.
        (LOADED, inferred("pass", **REFUSED), Verdict.PASS),
        (LOADED | REFUSED, inferred("pass"), Verdict.PASS),
        (LOADED | {"verdict": Verdict.ERROR}, inferred("pass"), Verdict.PASS),
        # The model ran, with no reference.
        (LOADED | REFUSED, inferred(None), Verdict.FAIL),
    ],
)
def test_it_outranks_load(tested, load, infer, verdict):
    assert tested(load=load, infer=infer)["load"].verdict is verdict


@pytest.mark.parametrize(
    ("python", "csharp", "shapes", "cause"),
    [
        ("0.25.1", "1.0.8", Behavior("Dog", ((20, 20, 3), (4,)), continuous=2), "image-and-vector-refused"),
        ("0.25.1", "1.0.8", Behavior("Dog", ((20, 20, 3),), continuous=2), None),
        ("0.21.1", "1.0.8", Behavior("Dog", ((20, 20, 3), (4,)), continuous=2), None),
        ("0.25.1", "3.0.0", Behavior("Dog", ((4,),), discrete=(2,)), "twin-outputs-refused"),
        ("0.25.1", "3.0.0", Behavior("Dog", ((4,),), continuous=1, discrete=(2,)), None),
        ("0.29.0", "3.0.0", Behavior("Dog", ((5, 3), (4,)), continuous=2), "entity-order"),
        ("1.1.0", "2.0.1", Behavior("Dog", ((5, 3), (4,)), continuous=2), "entity-order"),
    ],
)
def test_what_it_found_for_published_pairs_holds_on_a_player_that_runs_no_model(python, csharp, shapes, cause):
    results = scripted.pipeline(check=(), behaviors=(shapes,)).test([Pair.named(python, csharp)]).results
    assert [(each.check, each.cause) for each in results if each.is_trouble] == ([("infer", cause)] if cause else [])
