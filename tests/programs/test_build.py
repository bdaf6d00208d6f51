import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.errors import UsageError
from judge.programs.build import CompileError, Program, build
from judge.programs.runner import Runner
from judge.programs.toolchain import ToolchainFailure
from judge.storage import cache_folder
from judge.values import replace
from tests.programs.samples import LANGUAGES, LIMITS, program_of, source_of
from tests.support import need

THREE = '#include <stdio.h>\nint main(void) { puts("3"); return 0; }'


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("JUDGE_CACHE", str(tmp_path / "cache"))
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    return tmp_path / "cache"


def output_of(program):
    with Runner() as runner:
        return runner.run(program, b"", LIMITS).stdout


def with_compiler(folder, script, **changes):
    """A Python source whose compiler is `script`."""
    source = source_of(folder, "a.py", "print(3)")
    command = (sys.executable, "-S", "-c", f"import os, sys, time\n{script}", "{choices}")
    return replace(source, language=replace(source.language, compile=command, **changes))


def test_a_cached_build_starts_no_process(tmp_path, monkeypatch):
    first = program_of(tmp_path, "a.c", THREE)
    broken = source_of(tmp_path, "broken.c", "int main(")
    error = build(broken)
    monkeypatch.setattr("judge.programs.build.open_sandbox", None)
    assert program_of(tmp_path, "renamed.c", THREE).folder == first.folder
    assert build(broken) == error
    assert "other.c:1" in build(source_of(tmp_path, "other.c", "int main(")).message


def test_flags_and_companions_are_part_of_the_key(tmp_path):
    need("gcc")
    text = '#include <stdio.h>\nint n(void);\nint main(void) { printf("%d", n() + K); return 0; }'
    outputs = []
    for n, k in ((1, 10), (2, 10), (2, 20)):
        companions = [("lib/n.c", b"int n(void) { return %d; }" % n)]
        source = source_of(tmp_path, "a.c", text, companions=companions)
        outputs.append(output_of(build(source, extra_args=(f"-DK={k}",))))
    assert outputs == [b"11", b"12", b"22"]


def test_a_damaged_entry_is_rebuilt(tmp_path):
    program = program_of(tmp_path, "a.c", THREE)
    binary, manifest = program.folder / program.entry, program.folder / ".manifest"
    for damage in (
        lambda: binary.write_bytes(bytes(binary.stat().st_size)),
        lambda: binary.chmod(0o644),
        binary.unlink,
        lambda: manifest.write_bytes(manifest.read_bytes()[:30]),
    ):
        damage()
        assert output_of(build(program.source)) == b"3\n"


def test_judges_share_a_cache(tmp_path, cache):
    for number in range(20):
        source = source_of(tmp_path, "a.py", f"print({number})")
        with ThreadPoolExecutor(4) as pool:
            (folder,) = {program.folder for program in pool.map(build, [source] * 4)}
        assert (folder / "submitted.py").read_text() == source.text
    assert not list((cache_folder() / "builds" / ".staging").iterdir())


def test_an_abandoned_draft_is_swept(tmp_path, cache):
    draft = cache_folder() / "builds" / ".staging" / ("0" * 16)
    draft.mkdir(parents=True)
    os.utime(draft, (0, 0))
    program_of(tmp_path, "a.py", "print(3)")
    assert not draft.exists()


def test_an_unwritable_cache_falls_back_and_then_explains(tmp_path, cache, monkeypatch):
    cache.write_text("a file stops root too")
    program = program_of(tmp_path, "a.py", "print(3)")
    assert program.folder.is_relative_to(tmp_path / "temp")
    assert output_of(program) == b"3\n"
    monkeypatch.setattr(tempfile, "tempdir", str(cache))
    with pytest.raises(UsageError, match=r"cannot write to the build cache .* JUDGE_CACHE"):
        build(program.source)


@pytest.mark.parametrize(
    "accident", ["os.kill(os.getpid(), 9)", "sys.exit('ld: write: No space left on device')"]
)
def test_a_compilers_accident_is_no_verdict_and_is_not_cached(accident, tmp_path):
    (tmp_path / "trouble").touch()
    source = with_compiler(
        tmp_path, f"if os.path.exists({str(tmp_path / 'trouble')!r}): {accident}"
    )
    with pytest.raises(ToolchainFailure, match="not the source"):
        build(source)
    (tmp_path / "trouble").unlink()
    assert isinstance(build(source), Program)


def test_a_source_that_quotes_an_accident_is_still_ce(tmp_path):
    need("gcc")
    for text in ('int main( { "No space left on device"; }', "#error No space left on device"):
        assert isinstance(build(source_of(tmp_path, "a.c", text)), CompileError)


@pytest.mark.parametrize(
    ("script", "changes", "limit"),
    [
        ("while time.process_time() < 5: pass", {"compile_seconds": 0.1}, "0.1 s"),
        ("a = b'x' * (150 << 20); time.sleep(5)", {"compile_memory_mb": 50}, "50 MB"),
    ],
)
def test_compilers_have_limits(script, changes, limit, tmp_path, cache):
    error = build(with_compiler(tmp_path, script, **changes))
    assert error == CompileError(f"the compiler passed its limit of {limit}")
    assert not (cache_folder() / "builds").exists()


def test_flags_that_the_toolchain_lacks_are_dropped(tmp_path):
    need("gcc")
    choices = (("-std=gnu99999", "-std=gnu99"), ("-lno-such-static-library", ""))
    languages = {"c": replace(LANGUAGES["c"], choices=choices)}
    text = '#include <stdio.h>\nint main(void) { printf("%ld", __STDC_VERSION__); return 0; }'
    assert output_of(program_of(tmp_path, "a.c", text, languages)) == b"199901"


def test_a_companion_cannot_leave_the_folder(tmp_path):
    with pytest.raises(UsageError, match="outside"):
        build(source_of(tmp_path, "a.py", "", companions=[("../b.py", b"")]))


def prints_kit(folder, header="kit/value.h"):
    text = f'#include <stdio.h>\n#include <{header}>\nint main() {{ printf("%d", VALUE); }}'
    return source_of(folder, "a.c", text)


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.mark.parametrize("variable", ["CPATH", "C_INCLUDE_PATH"])
def test_a_build_follows_its_headers_and_the_path_to_them(variable, tmp_path, monkeypatch):
    need("gcc")
    first, second, source = tmp_path / "my 헤더", tmp_path / "lib", prints_kit(tmp_path)
    put(second / "kit/value.h", "#define VALUE 1")
    assert isinstance(build(source), CompileError)
    monkeypatch.setenv(variable, f"{first}{os.pathsep}{second}")
    assert output_of(build(source)) == b"1"
    put(second / "kit/value.h", '#include "deeper.h"')
    assert isinstance(build(source), CompileError)
    put(second / "kit/deeper.h", "#define VALUE undeclared")
    assert isinstance(build(source), CompileError)
    put(second / "kit/deeper.h", "#define VALUE 2")
    assert output_of(build(source)) == b"2"
    put(first / "kit/value.h", "#define VALUE 3")  # it hides the other
    assert output_of(build(source)) == b"3"
    put(first / "kit/value.h", "#define VALUE 4")
    assert output_of(build(source)) == b"4"
    monkeypatch.setattr("judge.programs.build.open_sandbox", None)
    assert output_of(build(source)) == b"4"


def test_a_build_follows_a_header_that_a_wrapper_script_finds(tmp_path):
    need("gcc")
    source = prints_kit(tmp_path)
    command = ("sh", "-c", f"gcc -I{tmp_path}/lib -o {{binary}} {{source}}")
    source = replace(source, language=replace(source.language, compile=command))
    for value in "12":
        put(tmp_path / "lib/kit/value.h", f"#define VALUE {value}")
        assert output_of(build(source)) == value.encode()


def test_a_rust_build_follows_its_modules(tmp_path):
    need("rustc")
    text = f'#[path = "{tmp_path}/kit.rs"] mod kit;\nfn main() {{ print!("{{}}", kit::VALUE) }}'
    source = source_of(tmp_path, "a.rs", text)
    assert isinstance(build(source), CompileError)
    for value in "12":
        put(tmp_path / "kit.rs", f"pub const VALUE: i32 = {value};")
        assert output_of(build(source)) == value.encode()


def test_any_build_follows_the_folders_that_its_command_names(tmp_path):
    source = with_compiler(tmp_path, "sys.exit(open(sys.argv[1] + '/verdict').read() or 0)")
    command = (*source.language.compile, str(tmp_path / "kit"))
    source = replace(source, language=replace(source.language, compile=command))
    put(tmp_path / "kit/verdict", "broken")
    assert build(source) == CompileError("broken")
    put(tmp_path / "kit/verdict", "")
    assert isinstance(build(source), Program)
