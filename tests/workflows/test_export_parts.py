"""The parts of an export that run no program: choosing, and writing the folder."""

import pytest

from judge.errors import UsageError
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
