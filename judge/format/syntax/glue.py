"""What holds the parts of a line together: blanks, `+`, signs as in `h:m:s`, and separators."""

from collections.abc import Callable

from lark import Token

from judge.format.spec import Block, Cell, Glue, Line, Step
from judge.format.syntax.trees import Node, Text, branches, tokens

Part = Step | Block | Cell | Glue | str


def line(text: Text, node: Node, declared: Callable[[Node], Step | Block | Cell]) -> Line:
    """`declared` makes each part that is no literal, from left to right."""
    made: list[Part] = []
    children = node.children
    for k, child in enumerate(children):
        left, right = (_is_glue(children[max(0, at) : at + 1]) for at in (k - 1, k + 1))
        if isinstance(child, Token):
            beside = {getattr(children[at], "data", "") for at in (k - 1, k + 1)}
            if child != "+" or "literal" not in beside:
                if child == "+" and "inline" in beside:
                    raise text.error(child, 'glue a repetition to a quoted text, such as "["')
                _add(made, Glue(str(child).strip("+"), True, True))
        elif child.data != "literal":
            made.append(declared(child))
        elif left or right:
            _add(made, Glue(_glued_text(text, tokens(child)[0]), left, right))
        else:
            made.append(_word(text, tokens(child)[0]))
    return tuple(made)


def _is_glue(children: list[Node | Token]) -> bool:
    return any(isinstance(child, Token) for child in children)


def _add(made: list[Part], glue: Glue) -> None:
    """Texts that touch are one."""
    if made and isinstance(last := made[-1], Glue) and glue.left:
        made[-1] = Glue(last.text + glue.text, last.left, glue.right)
    else:
        made.append(glue)


def _unquoted(token: Token) -> str:
    return str(token[1:-1] if token.type == "STRING" else token)


def _glued_text(text: Text, token: Token) -> str:
    if not _unquoted(token).strip():
        raise text.error(token, "write a b for values with a blank between, and a + b for none")
    return _unquoted(token)


def _word(text: Text, token: Token) -> str:
    word = _unquoted(token)
    if not word:
        raise text.error(token, "for an empty line, write: blank line")
    if word.split() != [word]:
        quoted = " ".join(f'"{each}"' for each in word.split())
        raise text.error(token, "a literal is one word" + (f"; write {quoted}" if quoted else ""))
    return word


def separators(node: Node) -> tuple[str | None, bool]:
    """The text of a field's or a repetition's `separated by`, and whether blank lines are one."""
    found = [tokens(part) for part in branches(node) if part.data == "separator"]
    return next((_unquoted(each[0]) for each in found if each), None), [] in found
