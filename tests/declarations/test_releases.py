"""The readers agree with the catalogue on every release."""

import pytest

from compat_harness.declarations.csharp import CSharpSource
from compat_harness.declarations.python import PythonSource
from compat_harness.releases import catalog
from compat_harness.source.repository import Repository
from compat_harness.trainers import distributions
from tests.support.repository import TAGS


@pytest.mark.parametrize("row", catalog.trainers(), ids=lambda row: row.version)
def test_a_row_says_what_the_published_source_says(row):
    with distributions.unpacked(row.version, "mlagents-envs", "mlagents") as tree:
        source = PythonSource(tree)
        assert (source.protocol(), source.port_flag(), source.dialect()) == (row.protocol, row.port_flag, row.dialect)


@pytest.mark.parametrize("tag", TAGS)
def test_the_csharp_readers_find_each_eras_declarations(template_repo, tag):
    repository, row = Repository(template_repo), catalog.find_package(tag)
    source = CSharpSource(repository.at(repository.resolve(tag)))
    found = (
        source.protocol(),
        source.port_flag(),
        source.episode_end(),
        source.model_versions(),
        source.side_channel_ids() or "none",
    )
    assert found == (row.protocol, row.port_flag, row.episode_end, row.model_versions, row.side_channel_ids)
