from judge.report.terminal.listing import show_diagnosis
from judge.values import replace
from judge.workflows.doctor import diagnose
from tests.cli.desk import Desk
from tests.programs.samples import LANGUAGES
from tests.support import need


def test_every_bundled_language_passes_its_self_test(tmp_path):
    need(*(tool for language in LANGUAGES.values() for tool in language.tools))
    found = Desk(tmp_path).json("doctor")
    reasons = {each["key"]: each["reason"] for each in found["languages"]}
    assert reasons == dict.fromkeys(LANGUAGES, "")
    assert all(each["passed"] and each["version"] for each in found["languages"])
    assert found["healthy"]


def test_missing_and_broken_languages_say_why(capsys):
    python = LANGUAGES["python"]
    diagnosis = diagnose(
        {
            "missing": replace(python, run=("no-such-runtime",), install="install it"),
            "wrong": replace(python, self_test="print(41)"),
            "crashing": replace(python, self_test="1 / 0"),
        }
    )
    missing, wrong, crashing = diagnosis.languages
    assert missing.missing == "needs no-such-runtime: install it"
    assert wrong.reason.startswith("WA") and "ZeroDivisionError" in crashing.reason
    assert not diagnosis.healthy and not any(each.passed for each in diagnosis.languages)
    show_diagnosis(diagnosis)
    assert "not installed" in capsys.readouterr().out
