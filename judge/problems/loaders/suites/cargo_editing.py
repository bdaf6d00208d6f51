"""Adding a case to cargo-compete's YAML. Text is inserted, so comments and layout stay."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

import yaml

from judge.errors import UsageError
from judge.model import MEGABYTE
from judge.storage import read_bytes

_FITS_A_BLOCK = re.compile(r"[!-~][ -~\n]*(?<!\n)\n")


def with_cargo_test(path: Path, input: str, answer: str | None) -> bytes:
    """Each way to insert it is read back, and must differ from the file by that one case."""
    with suppress(UnicodeDecodeError, yaml.YAMLError):
        text = read_bytes(path, MEGABYTE, "a settings file").decode()
        suite = _loaded(text)
        cases = suite["cases"] if isinstance(suite.get("cases"), list) else []
        taken = [each.get("name") for each in cases]
        name = next(f"stress{k}" for k in count(1) if f"stress{k}" not in taken)
        case = {"name": name, "in": input} | ({} if answer is None else {"out": answer})
        for start, end, insertion in _edits(text, case):
            insertion = insertion.replace("\n", "\r\n") if "\r\n" in text else insertion
            edited = text[:start] + insertion + text[end:]
            with suppress(yaml.YAMLError):
                is_right = _loaded(edited) == suite | {"cases": [*cases, case]}
                if is_right and len(edited.encode()) <= MEGABYTE:
                    return edited.encode()
    raise UsageError(f"judge cannot add to `cases` in {path} and leave the rest as it is")


def _loaded(text: str) -> Any:
    return yaml.load(text, yaml.BaseLoader)  # every scalar stays text


def _edits(text: str, case: dict[str, str]) -> Iterator[tuple[int, int, str]]:
    """Spans of the text, each with what could take its place."""
    root = yaml.compose(text, yaml.BaseLoader)
    assert root is not None
    cases = next((value for key, value in root.value if key.value == "cases"), None)
    if cases is None:
        yield len(text), len(text), "\n" * (text[-1] != "\n") + f"cases:{_item(case, 2)}\n"
        return
    start, end = cases.start_mark.index, cases.end_mark.index
    if not isinstance(cases, yaml.SequenceNode) or not cases.value:
        line_end = _line_end(text, end)
        yield len(text[:start].rstrip(" ")), line_end, text[end:line_end] + _item(case, 2)
    elif cases.flow_style:
        last = cases.value[-1].end_mark.index
        yield last, last, f", {json.dumps(case, ensure_ascii=False)}"
    else:
        item = _item(case, cases.start_mark.column)
        leaf = cases.value[-1]
        while isinstance(leaf, yaml.CollectionNode) and leaf.value:
            leaf = leaf.value[-1][1] if isinstance(leaf, yaml.MappingNode) else leaf.value[-1]
        last = _line_end(text, len(text[: leaf.end_mark.index].rstrip()))
        yield last, last, item + "\n" * (last == len(text))
        yield end, end, f"{item[1:]}\n"  # blank lines may be part of the last value


def _line_end(text: str, at: int) -> int:
    return at + len(re.split(r"[\r\n]", text[at:], maxsplit=1)[0])


def _item(case: dict[str, str], indent: int) -> str:
    """The case as cargo-compete writes one. Each line follows its line break."""
    lines = []
    for key, value in case.items():
        if key == "name":
            lines.append(f"- name: {value}")
        elif _FITS_A_BLOCK.fullmatch(value):
            lines += [f"  {key}: |", *(f"    {line}" for line in value.splitlines())]
        else:
            lines.append(f"  {key}: {json.dumps(value, ensure_ascii=False)}")
    return "".join(f"\n{' ' * indent}{line}" for line in lines)
