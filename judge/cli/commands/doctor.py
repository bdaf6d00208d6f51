"""judge doctor"""

from judge.cli.flags import Json
from judge.cli.output import print_json


def doctor(json: Json = False) -> int:
    """Check which languages and limits work on this machine.

    It exits with 1 if an installed compiler or interpreter fails its self-test.

    \b
    Examples:
      judge doctor
      judge doctor --json
    """
    from judge.problems.workspace import find_workspace
    from judge.programs.languages import load_languages
    from judge.programs.libraries.gather import with_interpreter
    from judge.report.exports.json_report import diagnosis_object
    from judge.report.terminal.listing import show_diagnosis
    from judge.workflows.doctor import diagnose

    languages = load_languages(find_workspace())
    python = with_interpreter(languages["python"], None, languages)
    diagnosis = diagnose({**languages, "python": python})
    if json:
        print_json(**diagnosis_object(diagnosis))
    else:
        show_diagnosis(diagnosis)
    return int(not diagnosis.healthy)
