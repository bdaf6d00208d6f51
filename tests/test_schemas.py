from dataclasses import dataclass
from typing import Annotated

import pytest
from msgspec import Meta

from judge.schemas import Flag, Mismatch, Text, read_keys, read_table


@dataclass(frozen=True)
class Example:
    name: Text
    seconds: Annotated[float, Meta(gt=0), "a positive number"] | None = None
    exact: Flag = False


def test_only_the_keys_that_are_set_are_laid_over_others():
    assert read_keys(Example, {"name": "a", "seconds": 2}, "f") == {"name": "a", "seconds": 2.0}


@pytest.mark.parametrize(
    ("table", "key", "message"),
    [
        ([], "", "it must be a table of keys and values"),
        ({}, "name", "`name` is missing"),
        ({"Second": 1}, "Second", "unknown key `Second`; did you mean `seconds`?"),
        ({"z": 1}, "z", "unknown key `z`; the keys are name, seconds, exact"),
        ({"seconds": "2"}, "seconds", "`seconds` must be a positive number"),
        ({"seconds": float("nan")}, "seconds", "`seconds` must be a positive number"),
        ({"exact": 1}, "exact", "`exact` must be true or false"),
    ],
)
def test_a_mismatch_names_its_key(table, key, message):
    with pytest.raises(Mismatch) as caught:
        read_table(Example, table, "file")
    assert (caught.value.key, str(caught.value)) == (key, f"file: {message}")


def test_another_tools_table_may_have_more_keys_nulls_and_quoted_numbers():
    table = {"name": "a", "seconds": ".5", "exact": None, 7: "theirs"}
    assert read_table(Example, table, "file", foreign=True) == Example("a", 0.5)
    with pytest.raises(Mismatch, match="positive"):
        read_table(Example, table | {"seconds": "-.5"}, "file", foreign=True)
