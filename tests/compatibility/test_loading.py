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
