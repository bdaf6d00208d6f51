import pytest

from tests.cli.desk import LARGEST, Desk


@pytest.fixture
def empty(tmp_path):
    return Desk(tmp_path)


@pytest.fixture
def desk(empty):
    """A workspace with the problem `largest`, and a wrong solution outside it."""
    empty.write(LARGEST)
    return empty
