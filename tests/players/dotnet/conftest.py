import pytest


@pytest.fixture(scope="session")
def probe(tmp_path_factory):
    from tests.support import wire_probe

    with wire_probe.started(tmp_path_factory.mktemp("probe")) as running:
        yield running
