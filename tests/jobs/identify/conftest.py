import pytest

from compat_harness.jobs.identify import identify
from compat_harness.settings import Settings
from compat_harness.system.progress import Progress


@pytest.fixture(scope="session")
def identified():
    """Identifies in this process, with nothing launched."""
    return lambda path: identify(path, Settings(), Progress(), launch=False)
