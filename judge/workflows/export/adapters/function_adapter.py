"""Calls check() or validate() in function.py, with the Kattis arguments and exit codes."""

import importlib
import sys
from pathlib import Path


def _text(data: bytes) -> str:
    return data.decode("utf-8", "replace").replace("\r\n", "\n")


def main() -> int:
    module, piped = importlib.import_module("function"), _text(sys.stdin.buffer.read())
    if len(sys.argv) < 4:
        reply = module.validate(piped)
    else:
        input, answer, feedback = map(Path, sys.argv[1:4])
        reply = module.check(_text(input.read_bytes()), piped, _text(answer.read_bytes()))
        if isinstance(reply, str):
            (feedback / "judgemessage.txt").write_bytes(reply.encode())
    return 42 if reply is None or reply is True else 43


if __name__ == "__main__":
    sys.exit(main())
