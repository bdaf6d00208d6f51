"""The files that make a program of a function. The user's own keeps its name and line numbers."""

import json
import re
import warnings
from collections.abc import Callable
from functools import cache
from pathlib import Path

from judge.lexing import scan
from judge.programs.sources import Source, built_name
from judge.signature import Signature, Type

CPP_MAIN = "judge_main.cpp"
JAVA_MAIN = "JudgeMain"
PYTHON_MAIN, PYTHON_MODULE = "judge_main.py", "judge_function"
_JAVA_IMPORTS = "".join(
    f"import java.{package}.*; "
    for package in ("util", "util.function", "util.stream", "util.concurrent", "util.regex", "math")
)
_JS_OPENING = "judgeDivertOutput(); "
_JS_DIRECTIVE = re.compile(r"""(?:#!.*\n)?(?:\s*(["'])use strict\1;?)?""")
_NODE_CLASSES = {"linked list": "ListNode", "tree": "TreeNode"}
_SECTION = re.compile(r"(?ms)^ *// if (\w[\w ]*)\n(.*?)^ *// end\n")


def harness_files(source: Source, text: str) -> dict[str, str]:
    """The files to build for this text of the source. The first is the one to compile or run."""
    if source.function is None:
        return {built_name(source): text}
    return _WRITERS[source.language.family](source, source.function, text)


def without_harness(message: str) -> str:
    """A compiler's message, without what only shows how the user's file was wrapped."""
    message = re.sub(r"(?m)^In file included from judge_main\.cpp:\d+:\n", "", message)
    opening = f"{re.escape(_JAVA_IMPORTS)}|{re.escape(_JS_OPENING)}"
    return re.sub(rf"({opening})(.*\n)( *)", lambda m: m[2] + m[3][len(m[1]) :], message, count=1)


def gets_imports(function: Signature) -> bool:
    """LeetCode imports the standard library for a solution, and Programmers does not."""
    return function.name != "solution"


def python_imports(function: Signature, text: str) -> dict[str, str]:
    """The library of each name that the harness will supply."""
    from judge.programs.functions.templates import judge_function

    if not gets_imports(function):
        return {}
    with warnings.catch_warnings(action="ignore"):
        code = judge_function.compiled(text, "")
    return judge_function.libraries_of(judge_function.undefined_names(code))


@cache
def _template(name: str) -> str:
    return (Path(__file__).with_name("templates") / name).read_text(encoding="utf-8")


def _sections(name: str, source: Source, function: Signature, text: str, *more: str) -> str:
    """A template, with only those of its `// if NAME` ... `// end` sections that are needed."""
    others = (content.decode(errors="replace") for _, content in source.companions)
    code = "\n".join(scan(each, source.language.family).code for each in (text, *others))
    wanted = {"calls" if function.methods else "function", *more}
    wanted |= {_NODE_CLASSES[type.base] for type in function.types if type.has_nodes}
    for each in ("ListNode", "TreeNode", "Pair"):
        definition = (
            rf"\b(?:class|struct|record|interface)\s+{each}\b(?!\s*[*;&])"
            rf"|\b(?:function|var|let|const|using)\s[{{\s]*{each}\b|\b{each}\s*;"
        )
        is_used = each in wanted or re.search(rf"\b{each}\b", code)
        wanted |= {f"lacks {each}"} if is_used and not re.search(definition, code) else set()
    return _SECTION.sub(lambda found: found[2] * (found[1] in wanted), _template(name))


def _described(function: Signature, is_method: bool = False) -> dict[str, object]:
    """A signature for the templates of the languages that have no static types."""

    def pair(type: Type) -> tuple[str, int]:
        return type.base, type.depth

    left_in, returns = None if is_method else function.result_argument, function.returns
    nodes = [each.type for each in function.parameters if each.type.has_nodes]
    if left_in is not None:
        returns = function.parameters[left_in].type
    elif (
        returns == Type() and nodes and not is_method
    ):  # so that an empty list or tree is printed as one
        returns = Type(nodes[0].base)
    return {
        "name": function.name,
        "owner": function.owner,
        "parameters": [pair(each.type) for each in function.parameters],
        "result": pair(returns),
        "left_in": left_in,
        "first_k": function.first_k,
        "methods": {each.name: _described(each, True) for each in function.methods},
    }


def _python(source: Source, function: Signature, text: str) -> dict[str, str]:
    name = built_name(source)
    arguments = f"{name!r}, {text!r}, {gets_imports(function)}, {_described(function)!r}"
    main = f"__import__({PYTHON_MODULE!r}).run(globals(), {arguments})\n"
    return {
        PYTHON_MAIN: main,
        name: text,
        f"{PYTHON_MODULE}.py": _template(f"{PYTHON_MODULE}.py"),
    }


def _javascript(source: Source, function: Signature, text: str) -> dict[str, str]:
    prints = re.search(r"\b(?:console|stdout|require)\b", text)
    harness = _sections("function.cjs", source, function, text, "prints" if prints else "quiet")
    if prints and (opening := _JS_DIRECTIVE.match(scan(text, "javascript").uncommented)):
        at = opening.end()
        text = text[:at] + ";" * bool(opening[1]) + _JS_OPENING + text[at:]
    target = f"new {function.owner}().{function.name}" if function.owner else function.name
    call = f"(...values) => {'new ' * bool(function.methods)}{target}(...values)"
    return {
        built_name(
            source
        ): f"{text}\n;{harness}judgeRun({call}, {json.dumps(_described(function))});\n"
    }


def _statements(function: Signature, read: Callable[[str], str], dot: str) -> str:
    """The body of `main` in C++ or Java, around a variable `io` of the template's class."""

    def call(target: str, called: Signature, is_listed: bool) -> str:
        types = [each.type.spelling for each in called.parameters]
        lines = [f"{type} a{k} = {read(type)};" for k, type in enumerate(types)]
        arguments = ", ".join(f"a{k}" for k in range(len(types)))
        expression, left_in = f"{target}({arguments})", called.result_argument
        lines.append("io.close();" if is_listed else "io.finish();")
        if called.returns.base == "void" and (is_listed or left_in is None):
            lines.append(f"{expression}; io.writeNull();")
        elif is_listed or left_in is None:
            lines.append(f'io.write({expression}, "{_hint(called.returns)}");')
        elif called.first_k:
            lines.append(f"io.writeFirst(a{left_in}, {expression});")
        else:
            lines.append(
                f'{expression}; io.write(a{left_in}, "{_hint(called.parameters[left_in].type)}");'
            )
        return "\n".join(lines)

    if not function.methods:
        owner = f"(new {function.owner}()){dot}" if function.owner else ""
        return call(owner + function.name, function, False)
    targets = [(f"judgeObject = new {function.name}", function)]
    targets += [(f"judgeObject{dot}{each.name}", each) for each in function.methods]
    branches = (
        f'if (io.calls("{each.name}")) {{\n{call(target, each, True)}\n}} else '
        for target, each in targets
    )
    return f"while (io.nextCall()) {{\n{''.join(branches)}io.noSuchMethod();\n}}"


def _hint(type: Type) -> str:
    return "Node" * type.has_nodes


def _cpp(source: Source, function: Signature, text: str) -> dict[str, str]:
    uncommented = scan(text, "c").uncommented
    is_bare = gets_imports(function) or "#include" not in uncommented
    opening = "#include <bits/stdc++.h>\n" * (is_bare or "bits/stdc++.h" in uncommented)
    harness = _sections("function.h", source, function, text)
    body = _statements(function, lambda type: f"io.get<{type}>()", "->")
    holder = f"{function.name} *judgeObject = nullptr;\n" * bool(function.methods)
    main = (
        f"{opening}{harness}{'using namespace std;' * is_bare}\n"
        f'#define main judge_unused_main\n#include "{built_name(source)}"\n#undef main\n'
        f"signed main() {{\njudge_harness::Io io;\n{holder}{body}\nio.print();\n}}\n"
    )
    return {CPP_MAIN: main, built_name(source): text + "\n"}


def _java(source: Source, function: Signature, text: str) -> dict[str, str]:
    code = scan(text, "java").code
    if package := re.search(r"\bpackage\s+[\w.]+\s*;", code):
        text = text[: package.start()] + text[package.end() :]
    owner = function.owner or function.name
    body = _statements(function, lambda t: f'({t}) io.get("{"".join(t.split())}")', ".")
    holder = f"{owner} judgeObject = null;\n" * bool(function.methods)
    harness = _sections(f"{JAVA_MAIN}.java", source, function, text)
    harness = harness.replace("OWNER", owner).replace("// The call.", holder + body)
    for node in _NODE_CLASSES.values():
        if re.search(rf"\bstatic\s+(?:final\s+)?class\s+{node}\b", code):
            harness = re.sub(rf'(?<!")\b{node}\b(?!")', f"{owner}.{node}", harness)
    return {
        built_name(source): _JAVA_IMPORTS * gets_imports(function) + text,
        f"{JAVA_MAIN}.java": harness,
    }


_WRITERS = {"python": _python, "javascript": _javascript, "c": _cpp, "java": _java}
