"""Scripts that use Barracuda or Sentis."""

import pytest

from tests.jobs.upgrade.patching import Patcher, script

ALIAS = "using ModelAsset = Unity.Sentis.ModelAsset;"


@pytest.fixture(scope="module")
def patcher(tmp_path_factory):
    return Patcher(tmp_path_factory.mktemp("packages"))


def lines_of(findings):
    return {int(each.where.rpartition(":")[2]) for each in findings if each.surface == "scripts" and not each.patched}


@pytest.mark.parametrize(
    ("code", "patched", "left"),
    [
        (
            "using Unity.Barracuda;\nclass A { NNModel m; float X => Random.value; }",
            f"{ALIAS}\nclass A {{ ModelAsset m; float X => Random.value; }}",
            set(),
        ),
        (
            "using Unity.Barracuda;\nclass A { NNModel m;\nTensor t;\nRecurrentState s; }",
            f"{ALIAS}\nusing Unity.Barracuda;\nclass A {{ ModelAsset m;\nTensor t;\nRecurrentState s; }}",
            {1, 3, 4},
        ),
        (
            "using Unity.Barracuda;\nclass A { NNModel m;\nvoid F() { var n = New<NNModel>();\nn.modelData = null; } }",
            f"{ALIAS}\nusing Unity.Barracuda;\nclass A {{ ModelAsset m;\n"
            "void F() { var n = New<NNModel>();\nn.modelData = null; } }",
            {1, 3, 4},
        ),
        ("using Unity.Barracuda;\nclass A { NNModel m;\nvoid F() { m.CreateWorker(); } }", None, {1, 2, 3}),
        ("using Unity.Barracuda;\nclass A { NNModel m; }\nclass ModelAsset {}", None, {1, 2}),
        (
            "class A { Unity.Barracuda.NNModel m;\nUnity.Barracuda.Model n; }",
            "class A { Unity.Sentis.ModelAsset m;\nUnity.Barracuda.Model n; }",
            {2},
        ),
        (
            "using Unity.Barracuda;\nclass A<D> { NNModel Model; D d; Layer l; object N => Model.id; } class Layer {}",
            f"{ALIAS}\nclass A<D> {{ ModelAsset Model; D d; Layer l; object N => Model.id; }} class Layer {{}}",
            set(),
        ),
    ],
    ids=["a clash", "more types", "made in a method", "a lost member", "a taken name", "in full", "namesakes"],
)
def test_only_the_model_is_moved_to_sentis_and_the_rest_is_still_listed(patcher, tmp_path, code, patched, left):
    assert lines_of(patcher.apply(tmp_path, script("A", code), "2.0.1", "3.0.0")) == left
    now = (tmp_path / "Assets/A.cs").read_text()
    assert now == (patched or code)
    added, again = now.count("\n") - code.count("\n"), patcher.answer(tmp_path, "2.0.1", "3.0.0")
    assert (lines_of(again.findings), again.patch) == ({line + added for line in left}, b"")


def test_converting_onnx_has_no_equal(patcher, tmp_path):
    code = "using Unity.Barracuda.ONNX;\nclass A { object c = new ONNXModelConverter(true); }"
    found = {each.where: each for each in patcher.apply(tmp_path, script("A", code), "2.0.1", "3.0.0")}
    assert not found["Assets/A.cs:1"].patched
    assert "has no equal in Unity.Sentis" in found["Assets/A.cs:2"].fix


@pytest.mark.parametrize(
    ("start", "to", "expected"),
    [
        ("2.0.1", "3.0.0", {3: "break"}),
        ("3.0.0-exp.1", "3.0.0", {3: "break", 4: "warning"}),
        ("3.0.0", "4.0.0", {4: "warning"}),
    ],
)
def test_a_script_that_has_sentis_already(patcher, tmp_path, start, to, expected):
    code = "using Unity.Sentis;\nclass A { ModelAsset m;\nIWorker w;\nTensor t; }"
    found = [each for each in patcher.apply(tmp_path, script("A", code), start, to) if each.surface == "scripts"]
    assert {line: each.level for each in found for line in lines_of([each])} == expected
