"""Translating and shortening the trainer's config."""

import yaml
from hypothesis import given
from hypothesis import strategies as st

from compat_harness.releases import catalog
from compat_harness.trainers import training_config


@given(st.integers(1, 10**6), st.integers(1, 10**6), st.integers(1, 10**6), st.sampled_from(catalog.trainers()))
def test_a_shortened_config_leaves_room_for_updates(tmp_path_factory, steps, batch, buffer, row):
    path = tmp_path_factory.getbasetemp() / "sizes.yaml"
    path.write_text(f"behaviors: {{A: {{hyperparameters: {{batch_size: {batch}, buffer_size: {buffer}}}}}}}")
    rendered = yaml.safe_load(training_config.read(path).render(row.dialect, [], steps))
    section = rendered["behaviors"]["A"] if row.dialect.nested_config else rendered["A"]
    sizes = section.get("hyperparameters", section)
    assert section["max_steps"] == steps
    assert sizes["batch_size"] <= sizes["buffer_size"] <= min(buffer, max(10, steps // 6))
