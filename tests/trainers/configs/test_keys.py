"""`keys.yaml` against the source of every published trainer."""

import pytest

from compat_harness.compatibility import catalog
from compat_harness.diff.trainer_config import keys as in_source
from compat_harness.source import places
from compat_harness.source.source_files import SourceFiles
from compat_harness.trainers import distributions
from compat_harness.trainers.configs import keys


@pytest.mark.trainer
@pytest.mark.parametrize("version", [row.version for row in catalog.trainers()])
def test_the_table_has_the_keys_that_the_published_source_has(version):
    with distributions.unpacked(version, "mlagents-envs", "mlagents") as tree:
        files = SourceFiles(tree)
        declared = in_source.read(files)
        assert declared.nested == keys.at_least(version, keys.nested_since())
        if declared.nested:
            compare_nested(declared.by_path, version)
        else:
            code = "".join(map(files.code, files.python_files(places.TRAINERS_ROOT)))
            compare_flat(set(declared.by_path), code, version)


def known_to(table, version):
    return [key for key in table.keys if not table.lacking(key.path, version)]


def compare_flat(declared, code, version):
    """The source of a flat trainer shows the names of its keys, but not where each belongs."""
    known = known_to(keys.of_behavior(), version)
    # `pretraining` has the keys of `behavioral_cloning`, its later name.
    other_names = {key.other_name for key in known}
    renamed = [key for key in keys.of_behavior().keys if len(key.path) > 1 and key.path[0] in other_names]
    assert declared - {key.flat for key in (*known, *renamed)} == set()
    # A key that is a parameter of a constructor is not looked up by name.
    assert [key.flat for key in known if key.flat and f'"{key.flat}"' not in code and f"{key.flat}:" not in code] == []


def compare_nested(declared, version):
    rows = {keys.dotted(key.path): key for key in known_to(keys.of_file(), version)}
    rows |= {f"behaviors.*.{keys.dotted(key.path)}": key for key in known_to(keys.of_behavior(), version)}
    # In the source the reward signals are the values of an enum, and their keys are all under `*`.
    signals = "behaviors.*.reward_signals"
    for signal in declared[signals].values:
        del rows[f"{signals}.{signal}"]
    rows = {name.replace(f"{signals}.gail.", f"{signals}.*."): key for name, key in rows.items()}
    open_groups = tuple(f"{name}." for name, key in rows.items() if key.open)
    assert set(rows) == {name for name in declared if name != "behaviors" and not name.startswith(open_groups)}
    for name, key in rows.items():
        source = declared[name]
        for value, since in key.values.items():
            # From 0.30.0 trainer types are plugins, which no enum lists.
            assert not source.values or (value in source.values) == keys.at_least(version, since), name
        for kind in ("ppo", "sac") if ".hyperparameters." in name else ():
            assert key.belongs_to(kind) == (f"{kind.upper()}Settings" in source.variants), name
        for variant, default in source.defaults.items():
            ours = key.default_for("sac" if variant.startswith(("SAC", "OffPolicy")) else "ppo")
            if ours is not None and default != "unset":
                assert str(ours).removesuffix(".0") == default, name
