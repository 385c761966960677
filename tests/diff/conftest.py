import pytest

from tests.support.repository_diff import Draft


@pytest.fixture
def draft():
    return Draft()
