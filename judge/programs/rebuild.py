"""A task that imports only what a build needs, so that it can start before everything else."""

import pickle
from pathlib import Path

from judge.model import MAX_SOURCE_BYTES
from judge.programs.build import build
from judge.storage import read_text
from judge.values import replace


def rebuild(_: object, path: str, set_up: bytes) -> None:
    """Put the file's present text into the cache, built as the pickled `Source` was."""
    build(replace(pickle.loads(set_up), text=read_text(Path(path), MAX_SOURCE_BYTES)))
