import pytest

from tests.workflows.arena import Arena


@pytest.fixture
def arena(tmp_path):
    return Arena(tmp_path)
