"""Which models a package loads."""

import pytest

from compat_harness.compatibility import catalog, loading
from compat_harness.compatibility.loading import ModelTraits

OLD = {"inputs": ("vector_observation",), "outputs": ("action",)}


@pytest.mark.parametrize(
    ("package", "model", "refusals"),
    [
        ("2.0.1", ModelTraits("m", "nn", 2, False, **OLD), []),
        ("3.0.0", ModelTraits("m", "nn", 2, False, **OLD), ["model-format"]),
        ("3.0.0", ModelTraits("m", "onnx", 2, False, **OLD), []),
        ("release_16", ModelTraits("m", "onnx", 3, False), ["model-version"]),
        ("release_16", ModelTraits("m", "onnx", 2, True), []),
        ("release_17", ModelTraits("m", "onnx", 2, True), ["model-memory"]),
        ("release_19", ModelTraits("m", "onnx", 3, True), []),
        ("release_10", ModelTraits("m", "onnx", 2, False, (), ("action", "continuous_actions")), []),
        ("release_10", ModelTraits("m", "onnx", 2, False, (), ("continuous_actions",)), ["tensor-unknown"]),
        ("release_12", ModelTraits("m", "onnx", 2, False, ("obs_0",)), ["tensor-unknown"]),
        ("release_13", ModelTraits("m", "onnx", 2, False, ("obs_0",)), []),
        ("release_19", ModelTraits("m", "onnx", 3, False, ("lidar",)), ["tensor-unknown"]),
    ],
)
def test_refusals(package, model, refusals):
    assert [each.name for each in loading.refusals(catalog.find_package(package), model)] == refusals


@pytest.mark.parametrize(
    ("package", "used", "refusal", "doubt"),
    [
        ("1.0.8", "Gemm LSTM", None, None),
        ("1.0.8", "Gemm ArgMax", "uses ArgMax. Package 1.0.8 runs on Barracuda 1.0.4, which cannot", None),
        ("0.12.1", "Gemm", "drops the version_number", None),
        ("0.14.1", "Gemm", None, None),
        ("0.14.1", "LSTM", None, "Barracuda 0.5.0-preview skips with a warning"),
        ("4.0.0", "Loop", "Inference Engine 2.2.1, which cannot", None),
        ("4.0.2", "Loop", None, "not known whether Inference Engine 2.5.0 imports"),
    ],
)
def test_only_an_import_that_is_sure_to_fail_is_a_refusal(package, used, refusal, doubt):
    release, model = catalog.find_package(package), ModelTraits("m", "onnx", 2, False, (), (), frozenset(used.split()))
    assert [refusal in each.message for each in loading.refusals(release, model)] == ([True] if refusal else [])
    if not refusal:
        assert doubt in loading.doubt(release, model) if doubt else loading.doubt(release, model) is None
