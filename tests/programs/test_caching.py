"""Precompiled headers, and the size of the cache. The bits/stdc++.h here is a tiny one."""

import os

import pytest

from judge.cli.early_build import building_early, remember_build
from judge.programs import toolchain
from judge.programs.build import CompileError, build
from judge.programs.caching import maintenance
from judge.programs.caching.openings import heavy_openings
from judge.programs.caching.precompiled import headers_folder, requests
from judge.programs.runner import Runner
from judge.running import answer_cache
from judge.storage import cache_folder
from judge.values import replace
from tests.cli.desk import Desk
from tests.process.pool_tasks import wait_until
from tests.programs.samples import LIMITS, program_of, source_of
from tests.support import need

BITS = "#pragma once\n#include <stdio.h>\n#ifndef VALUE\n#define VALUE 1\n#endif\n"
INCLUDE = "#include <bits/stdc++.h>\n"
MAIN = 'int main() { printf("%d", VALUE); }\n'


@pytest.fixture(autouse=True)
def bits(tmp_path, monkeypatch):
    need("g++")
    (path := tmp_path / "include/bits/stdc++.h").parent.mkdir(parents=True)
    path.write_text(BITS)
    monkeypatch.setenv("CPATH", str(tmp_path / "include"))
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    return path


@pytest.fixture
def built(tmp_path, monkeypatch):
    """Gives a text's output or CE, and for each run of the compiler whether it had the header."""
    run_tool, runs = toolchain.run_tool, []

    def spy(sandbox, language, argv, *args, **options):
        runs.append("-include" in argv)
        return run_tool(sandbox, language, argv, *args, **options)

    def built(text, **changes):
        runs.clear()
        program = build(replace(source_of(tmp_path, "a.cpp", text), **changes))
        if isinstance(program, CompileError):
            return "CE", runs
        with Runner() as runner:
            return runner.run(program, b"", LIMITS).stdout.decode(), runs

    monkeypatch.setattr(toolchain, "run_tool", spy)
    output, first = built(INCLUDE + MAIN)
    assert output == "1" and not any(first)
    maintenance.do_maintenance()
    return built


def test_it_is_used_only_where_it_means_the_same(built):
    (opening,) = headers_folder().glob("*/opening.h")
    opening.write_text("#error only the compiled file is read")
    assert built(f"// 미로\n/* a */ {INCLUDE}{MAIN}") == ("1", [True])
    assert built(f"#define VALUE 2\n{INCLUDE}{MAIN}") == ("2", [False])
    assert built(INCLUDE + MAIN, flags=("-DVALUE=3",)) == ("3", [False])
    for forgets in (MAIN, f"// {INCLUDE}{MAIN}", f"// a \\\n{INCLUDE}{MAIN}"):
        assert built(forgets) == ("CE", [False, False])


def test_a_template_around_it_gets_a_header_of_its_own(built):
    top = f'#pragma GCC optimize("O3")\n#include <iostream>\nusing namespace std;\n{INCLUDE}'
    assert built(top + MAIN) == ("1", [False])
    maintenance.do_maintenance()
    assert built(f"{top}#include <cmath>\n{MAIN}") == ("1", [True])
    assert built(f"#define NDEBUG\n{top}{MAIN}") == ("1", [False])


def test_the_plain_header_serves_until_a_longer_one_is_made(built):
    assert built(f"{INCLUDE}#include <ext/numeric>\n{MAIN}") == ("1", [True])
    assert len(requests()) == 1


def test_an_edited_file_is_built_early_as_it_was_the_last_time(tmp_path):
    source = replace(source_of(tmp_path, "a.cpp", INCLUDE + MAIN), flags=("-DVALUE=7",))
    remember_build(source)
    builds = cache_folder() / "builds"
    source.path.write_text(f"{INCLUDE}{MAIN}// edited\n")
    os.utime(source.path, (1, 1))
    with building_early(["14923", source.path]):
        wait_until(lambda: [*builds.glob("[0-9a-f]*/program")], seconds=60)
    (early,) = builds.glob("[0-9a-f]*/program")
    assert build(replace(source, text=source.path.read_text())).folder == early.parent


def test_a_changed_header_is_seen_by_old_and_new_builds(built, bits):
    assert built(f"{INCLUDE}{MAIN}// 2") == ("1", [True])
    bits.write_text(BITS.replace("1", "5"))
    assert built(f"{INCLUDE}{MAIN}// 2") == ("5", [False])
    maintenance.do_maintenance()
    assert built(f"{INCLUDE}{MAIN}// 3") == ("5", [True])


def test_a_damaged_one_causes_no_compile_error_and_is_made_again(built):
    (compiled,) = headers_folder().glob("*/*.gch")
    compiled.write_bytes(compiled.read_bytes()[:2000])
    assert built(f"{INCLUDE}{MAIN}// 2") == ("1", [True, False])
    assert built(f"{INCLUDE}{MAIN}// 3") == ("1", [False])
    assert len(requests()) == 1


def test_only_so_many_are_kept(built, monkeypatch):
    monkeypatch.setattr(maintenance, "MOST_KEPT", 1)
    built(INCLUDE + MAIN, flags=("-DVALUE=3",))
    (headers_folder() / "wanted" / ("0" * 32)).write_text("from another release")
    maintenance.do_maintenance()
    assert len([*headers_folder().glob("*/*.gch")]) == 1 and not requests()
    assert built(f"{INCLUDE}{MAIN}// 2", flags=("-DVALUE=3",)) == ("3", [True])


def test_a_command_has_it_made_after_its_run(tmp_path):
    program_of(tmp_path, "a.cpp", INCLUDE + MAIN)
    assert len(requests()) == 1
    (desk := Desk(tmp_path)).write({"a.py": ""})
    desk.run("run a.py")
    wait_until(lambda: not requests())
    assert len([*headers_folder().glob("*/*.gch")]) == 1


def test_the_builds_that_were_used_longest_ago_make_room(tmp_path):
    old, used, new = (program_of(tmp_path, "a.py", f"print({k})") for k in range(3))
    for days, program in enumerate((used, old), 1):
        os.utime(program.folder, (0, days * 86_400))
    build(used.source)
    maintenance.prune(new.folder.parent, room=1 << 20)
    assert old.folder.exists()
    maintenance.prune(new.folder.parent, room=0)
    assert [each.folder.exists() for each in (old, used, new)] == [False, True, True]


@pytest.mark.parametrize("is_inside", [False, True], ids=["beside the cache", "inside it"])
def test_nothing_of_the_users_is_trimmed(is_inside, tmp_path, monkeypatch):
    root = cache_folder() if is_inside else tmp_path / "cache"
    names = ["headers/topic/a.h", f"headers/{'a' * 32}/a.h", "headers/wanted/list.txt"]
    names += ["builds/v1/a.out", f"builds/{'b' * 32}/a.out", "builds/.staging/notes.txt"]
    names += ["answers/1.out", f"answers/{'c' * 64}", "locks/chores"]
    names += [] if is_inside else ["grammar", "pruned"]
    for path in (root / name for name in names):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("mine")
        for each in (path, path.parent):
            os.utime(each, (0, 0))
    monkeypatch.setattr(maintenance, "MOST_KEPT", 1)
    monkeypatch.setattr(answer_cache, "_MOST_BYTES", 1)
    program = program_of(tmp_path, "a.cpp", INCLUDE + MAIN)
    maintenance.do_maintenance()
    maintenance.prune(program.folder.parent, room=0)
    answer_cache.write_answer(answer_cache.answer_path(program, b"1 " * 20_000), b"1")
    Desk(tmp_path).run("gen --format N --where '1 <= N <= 9'")
    assert [name for name in names if (root / name).read_text() != "mine"] == []


def test_an_optimize_after_a_target_gets_no_header():
    target, optimize = '#pragma GCC target("avx2")\n', '#pragma GCC optimize("O3")\n'
    assert heavy_openings(optimize + target + INCLUDE)
    assert not heavy_openings(target + optimize + INCLUDE)
