import gc
import os
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from judge.problems.workspace import find_workspace

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# Compiling the package again in every process would double the tests' time.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

# A shell's background job ignores Ctrl-C, and every judge that a test starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_configure(config):
    """Keep the tests' folders outside every workspace. One run of judge in /tmp makes that a
    workspace, and the tests would then all save there and read each other's cases."""
    if config.option.basetemp:
        return
    for root in (tempfile.gettempdir(), "/var/tmp"):
        below = Path(root, "pytest").resolve()
        if os.path.isdir(root) and find_workspace(below) == below:
            os.environ["TMPDIR"] = tempfile.tempdir = root
            return
    raise pytest.UsageError("the temporary folder is inside a workspace: set TMPDIR to another")


def pytest_collection_finish():
    """Spare the garbage collector the thousands of tests and modules, which live to the end."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(scope="session", autouse=True)
def private_folders(tmp_path_factory):
    """Keep the user's cache and settings out of it. Parallel test workers share their builds."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("JUDGE_CACHE", str(shared / "cache"))
        patch.setenv("JUDGE_CONFIG", str(base / "config"))
        patch.delenv("JUDGE_LIBRARY", raising=False)
        yield
