"""One spelling for mathematics, whether it was TeX, typed, or copied from a rendered page.

Signs become ≤ ≥ ≠ × and …, and every subscript and exponent gets braces: `A_{i} ≤ 10^{9}`.
"""

import re

_SIGNS = {
    "≤": "le leq leqq leqslant",
    "≥": "ge geq geqq geqslant",
    "≠": "ne neq",
    "<": "lt",
    ">": "gt",
    "×": "times cdot ast",
    "…": "dots ldots cdots dotsc dotsb ddots",
    "⋮": "vdots",
    "|": "lvert rvert vert mid",
    "∈": "in",
    "∉": "notin",
    "Σ": "sum Sigma",
    "≡": "equiv",
    "⦃": "lbrace",  # a set's braces, kept apart from those that group
    "⦄": "rbrace",
    "[": "lbrack",
    "]": "rbrack",
    "⌊": "lfloor",
    "⌋": "rfloor",
    "⌈": "lceil",
    "⌉": "rceil",
    "~": "sim",
    "l": "ell",
    " mod ": "bmod mod pmod",
    " implies ": "implies Rightarrow Longrightarrow",
    " ": "quad qquad enspace space",
    "": "left right big Big bigl bigr Bigl Bigr displaystyle textstyle limits rm it bf tt",
}
_COMMANDS = {name: sign for sign, names in _SIGNS.items() for name in names.split()}
_SINGLE = {"{": "⦃", "}": "⦄", ",": "\u2009", "!": "", "|": "|", "%": "%", "#": "#", "_": "_"}
_SINGLE["*"] = "*"  # escaped for Markdown
_CHARACTERS = str.maketrans(
    dict.fromkeys("≦⩽", "≤")
    | dict.fromkeys("≧⩾", "≥")
    | dict.fromkeys("−–‐‑", "-")
    | dict.fromkeys("·⋅∙∗", "×")
    | dict.fromkeys("⋯⋱", "…")
    | dict.fromkeys("∼〜～", "~")
    | dict.fromkeys("\u00a0\u3000\t", " ")
    | dict.fromkeys("\u200b\ufeff\u2061\u2062$", "")
    | dict(zip("＜＞（），∣∑‘’“”：︙", "<>(),|Σ''\"\":⋮", strict=True))
)
_RAISED, _LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ"
_ON_THE_LINE = str.maketrans(_RAISED + _LOWERED, "0123456789-" + "0123456789ijkn")
_GROUP = r"\{((?:[^{}]|\{[^{}]*\})*)\}"
_FONT = r"\\(?:math[a-z]+|text[a-z]*|operatorname|boldsymbol|bm|mbox|rm|it|bf)\s*"

# In order. Each has a pattern, and what takes its place.
_REWRITES = [
    (r"\\(?:[hv]space\*?|phantom)\s*\{[^{}]*\}", " "),
    (r"\\(?:text)?color\s*\{[^{}]*\}\s*(?:" + _GROUP + ")?", r"\1"),
    (r"\\[lc]dots", "…"),  # a page may set the next letter right against it
    (r"\\(?:texttt\s*\{([^{}]*)\}|texttt +(\w)|verb([^\sa-z])(.{1,40}?)\3)", r"`\1\2\4`"),
    (r"\{\\(?:rm|it|bf)\b\s*([^{}]*)\}", r"\1"),
    (_FONT + _GROUP, r"\1"),
    (rf"\\[cdt]?frac\s*(?:{_GROUP}|(\w))\s*(?:{_GROUP}|(\w))", r"(\1\2)/(\3\4)"),
    (r"\\not\s*=", "≠"),
    (r"(?<=\d)\{,\}(?=\d)", ","),
]
_AFTER_SIGNS = [
    (r"(?<=\d)[\u2009\u202f] ?(?=\d{3}(?!\d))", ""),
    (r"(?<=[A-Za-z\d)])( ?)\*\*\1(?=-?\d|\(|[A-Za-z]\b)", "^"),
    (r"<=|=<", "≤"),
    (r">=", "≥"),
    (r"!=", "≠"),
    (r"\.{3,}|(?:\. ){2,}\.|(?:× ?){2}×|(?<=[\s,])\.\.(?=[\s,])|…+", "…"),
    (r"(?<=[\w})|]) *([_^]) *(?=[\w{-])", r"\1"),
    (r"(?<=\w)_([ijk])([ijk])\b", r"_{\1,\2}"),
    (r"([_^])(-?\d+|[A-Za-z](?![a-z]{2}))", r"\1{\2}"),
    (r"(?<![_^\w])\{(\d+)\}", r"\1"),
    (r"[^\S\n]+", " "),
]


def plain_math(text: str) -> str:
    """What stands between backquotes is quoted, and stays as it is."""
    parts = re.split(r"(`[^`\n]*`)", text)
    parts[::2] = map(_plain, parts[::2])
    return "".join(parts).strip()


def brackets_as_subscripts(text: str) -> str:
    """`A[i][j]` as `A_{i,j}`, for a statement: in a format, brackets hold a length."""
    pattern = r"(?<=[A-Za-z])(?:\[[^\[\] ]{1,12}\])+"
    return re.sub(pattern, lambda found: f"_{{{found[0][1:-1].replace('][', ',')}}}", text)


def _plain(text: str) -> str:
    if "\\" in text or "{" in text:
        for pattern, replacement in _REWRITES:
            text = re.sub(pattern, replacement, text)
        text = re.sub(r"\\([A-Za-z]+|.)", _command, text)
    text = re.sub(f"[{_RAISED}]+", lambda m: f"^{{{m[0].translate(_ON_THE_LINE)}}}", text)
    text = re.sub(f"[{_LOWERED}]+", lambda m: f"_{{{m[0].translate(_ON_THE_LINE)}}}", text)
    text = text.translate(_CHARACTERS)
    for pattern, replacement in _AFTER_SIGNS:
        text = re.sub(pattern, replacement, text)
    text = re.sub(r"[_^]" + _GROUP, lambda m: m[0].replace(" ", ""), text)
    return text.replace("⦃", "{").replace("⦄", "}")


def _command(found: re.Match[str]) -> str:
    r"""The text of a TeX command. An unknown one, such as \min or \alpha, stands for its name."""
    name = found[1]
    return _COMMANDS.get(name, name) if name.isalpha() else _SINGLE.get(name, " ")
