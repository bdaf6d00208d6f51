"""What many tests share."""

import os
import shutil

import pytest


def need(*tools):
    """Skip without a toolchain, except in CI, where every test must run."""
    missing = [tool for tool in tools if shutil.which(tool) is None]
    if missing and os.environ.get("CI"):
        pytest.fail(f"CI lacks {', '.join(missing)}")
    if missing:
        pytest.skip(f"needs {', '.join(missing)}")
