import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from judge.checkers import hooks
from judge.checkers.hooks import call_hook, load_hook
from judge.errors import ProblemFailure
from judge.programs.sources import read_source


@pytest.fixture
def hook(write, languages):
    return lambda text: read_source(write("hook.py", text), languages)


def test_a_hook_is_loaded_once_from_its_text_and_again_when_edited(hook):
    source = hook("from dataclasses import dataclass\n@dataclass\nclass A:\n    x: 'int' = 1\n")
    source.path.unlink()
    assert load_hook(source).A().x == 1
    assert load_hook(source) is load_hook(source)
    assert load_hook(hook("A = 2\n")).A == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x = 1\ndef f(:\n", "hook.py:2:1: SyntaxError"),
        ("\n#\nimport not_a_module\n", "hook.py:2:1: ModuleNotFoundError"),
        ("input()\n", "hook.py:1:1: EOFError"),
        ("exit(0)\n", r"hook.py:1:1: it called exit\(\)"),
    ],
)
def test_a_file_that_cannot_be_loaded(hook, text, message):
    with pytest.raises(ProblemFailure, match=message):
        load_hook(hook(text))


def test_an_exception_names_its_line_and_carries_the_input(hook):
    source = hook("def f(x):\n    return g(x)\ndef g(x):\n    return 1 // x\n")
    assert call_hook(source, load_hook(source).f, 1) == 1
    with pytest.raises(ProblemFailure, match=r"hook\.py:4:5: ZeroDivisionError") as failure:
        call_hook(source, load_hook(source).f, 0, input=b"0\n")
    assert failure.value.input == b"0\n"


@pytest.mark.skipif(not hasattr(signal, "SIGALRM"), reason="needs SIGALRM")
def test_a_hang_is_ended_even_if_the_hook_catches_exceptions(hook, monkeypatch):
    source = hook("""
        import time
        def f():
            for _ in range(500):
                try: time.sleep(0.01)
                except Exception: pass
    """)
    function = load_hook(source).f
    monkeypatch.setattr(hooks, "HOOK_SECONDS", 0.05)
    with pytest.raises(ProblemFailure, match="still running"):
        call_hook(source, function)
    assert signal.getitimer(signal.ITIMER_REAL)[0] == 0


def test_prints_stay_off_standard_output(hook, capsys):
    source = hook("print('loading')\ndef f(): print('calling')\n")
    call_hook(source, load_hook(source).f)
    assert capsys.readouterr() == ("", "loading\ncalling\n")


def test_a_hook_can_be_called_from_a_thread(hook):
    source = hook("def f(): return 7\n")
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(lambda: call_hook(source, load_hook(source).f)).result() == 7
