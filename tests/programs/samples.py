"""Making sources and programs from text."""

from judge.model import Limits
from judge.programs.build import Program, build
from judge.programs.languages import load_languages
from judge.programs.sources import read_source
from tests.support import need

LANGUAGES = load_languages()
LIMITS = Limits(10, 256)


def source_of(folder, name, content, languages=LANGUAGES, **options):
    path = folder / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_source(path, languages, **options)


def program_of(folder, name, content, languages=LANGUAGES, **options):
    source = source_of(folder, name, content, languages, **options)
    need(*source.language.tools)
    program = build(source)
    assert isinstance(program, Program), program.message
    return program
