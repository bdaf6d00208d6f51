import pytest

from tests.cli.desk import LARGEST, Desk


@pytest.fixture
def empty(tmp_path, monkeypatch):
    # Compiling the package again for every command would double these tests' time.
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    return Desk(tmp_path)


@pytest.fixture
def desk(empty):
    """A workspace with the problem `largest`, and a wrong solution outside it."""
    empty.write(LARGEST)
    return empty
