"""The parts of an export that run no program: choosing, and writing the folder."""

import pytest

from judge.describe.likeness import likeness_to
from judge.errors import UsageError
from judge.format.parse import parse_format
from judge.format.text import is_readable
from judge.workflows.export.choosing import by_gain, fewest
from judge.workflows.export.folder import write_folder


def test_the_fewest_are_found_where_greed_takes_more():
    covers = {"greedy": {1, 2, 4, 5}, "left": {1, 2, 3}, "right": {4, 5, 6}, "later": {4, 5, 6}}
    assert fewest(covers) == ["left", "right"]
    assert fewest({"useless": set()}) == []


def test_a_goal_is_worth_less_each_time_it_is_covered():
    covers = {"taken": {1, 2}, "same": {1, 2}, "new": {3}, "empty": set()}
    chosen = [*by_gain(covers, dict.fromkeys((1, 2, 3), 1.0), ["taken"])]
    assert chosen == [("new", {3}), ("same", set()), ("empty", set())]


def test_a_failure_to_write_leaves_the_folders_as_they_were(tmp_path):
    clashing = {"01.in": b"1", "01.in/01.out": b"1"}
    for folder in (tmp_path, tmp_path / "new" / "newer"):
        with pytest.raises(UsageError, match="cannot write in"):
            write_folder(folder, clashing)
        assert [*tmp_path.iterdir()] == []


@pytest.mark.parametrize(
    ("samples", "kept", "dropped"),
    [
        (["89", "00", "73"], "12", "1"),  # five digits by chance, but always two of them
        (["01101001", "1001011"], "0", "2"),
    ],
)
def test_only_what_the_samples_attest_well_narrows_the_inputs(samples, kept, dropped):
    assumed = ('S in "0-9"', "len(S) <= 9")
    likeness = likeness_to(samples, parse_format("S", "\n".join(assumed)), (), assumed, 8)
    assert is_readable(likeness.format, kept) and not is_readable(likeness.format, dropped)
