"""A document as a flat list of headings, paragraphs and preformatted blocks."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct
from selectolax.lexbor import LexborHTMLParser, LexborNode

from judge.describe.statement.text.limits import check_html
from judge.describe.statement.text.typeset import tex_of
from judge.errors import UsageError

IMAGE = "[image]"  # stands for a picture that has no text, as it may be a formula
# line: one line of copied text, which may be any of the other three.
Kind = Literal["heading", "paragraph", "pre", "line"]


class Block(Struct, frozen=True):
    kind: Kind
    text: str
    label: str = ""  # of a Markdown fence, such as input1; "title" for a heading of the top level


_HIDDEN = (
    "head, style, noscript, template, button, nav, select, textarea, s, del, strike, .btn,"
    " .div-btn-copy, .input-output-copier, .tex-font-style-striked, img[aria-hidden=true],"
    " .MathJax_Preview, #MathJax_Message, #MathJax_Font_Test, #MathJax_SVG_Hidden + svg,"
    " .header > .input-file, .header > .output-file"
)
_MATHJAX_2 = "span.MathJax, .MathJax_CHTML, .MathJax_SVG, .MathJax_MathML, .MathJax_PHTML"
_FORMULA_CLASSES = {"katex", *re.findall(r"\.(\w+)", _MATHJAX_2)}
# MathJax 2 puts a <div> inside a paragraph, which a parser then takes for that paragraph's end.
_DISPLAYED = re.compile(r'(?s)<div( class="MathJax_\w{0,9}(?:Display|MathML)".*?)(?:</div>|\Z)')
_TYPED_FORMULA = re.compile(r"\$\$\$[^$<]++\$\$\$")
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_HEADING_CLASSES = {"section-title", "title"}
_BREAKS = {"p", "div", "li", "ul", "ol", "tr", "section", "table", "dt", "dd", "hr", "summary"}
_AROUND = {"sub": ("_{", "}"), "sup": ("^{", "}"), "td": ("", " ¦ "), "th": ("", " ¦ ")}
_SCRIPT_STYLE = re.compile(r"vertical-align: ?(sub|sup)|\b(?:(lower)|upper)-index")
# An editor may leave one exponent as 10<sup>1</sup><sup>8</sup>.
_SPLIT_SCRIPT = re.compile(r"([_^])\{[^{}]*\}(?:\1\{[^{}]*\})+")
_CODE = {"code", "tt", "kbd", "samp"}


def blocks_of(text: str) -> list[Block]:
    if re.search(
        r"(?m)^(?:#{1,6} +[^\s#.]{2}|#{2,4}[A-Z][a-z]{3}|```|\*\*\w[\w ]*:?\*\*\s*$)", text
    ) and not re.match(r"(?is)\s*<(?:!doctype|html)", text):
        from judge.describe.statement.text.markdown import html_of

        return _of_html(html_of(text))
    if re.search(r"(?i)</(?:p|div|h[1-6]|pre)>", text):
        return _of_html(text)
    return [Block("line", line) for line in text.split("\n")]


def _of_html(html: str) -> list[Block]:
    check_html(html)
    html = _TYPED_FORMULA.sub(lambda found: found[0].replace("~", " "), html)  # TeX's blank
    page = LexborHTMLParser(_DISPLAYED.sub(r"<span\1</span>", html))
    # AtCoder's pages hold the statement twice, the first time in Japanese.
    hidden = f"{_HIDDEN}, .lang-ja" if page.css_first(".lang-en") else _HIDDEN
    if page.css_first('script[type^="math/"]'):  # the sources of MathJax 2's formulas
        hidden += f", {_MATHJAX_2}"
    elif page.css_first(_MATHJAX_2) and not page.css_first("math"):
        raise UsageError('it was saved without its formulas: save it as "Webpage, Complete"')
    for node in reversed(page.css(hidden)):
        node.decompose()
    root = page.css_first("#task-statement, .problem-statement")
    if root is not None and root.id == "task-statement":  # its title and limits are just above
        root = root.parent
    titles = {title.text() for title in page.css(".problem-statement > .header > .title")}
    if len(titles) > 1 or len(page.css("#task-statement")) > 1:
        root = None  # a whole contest, of which the first problem must not be read in silence
    root = root or page.body
    return list(_blocks(root)) if root else []


def _blocks(root: LexborNode) -> Iterator[Block]:
    pieces: list[str] = []
    for piece in (*_pieces(root, verbatim=False), Block("paragraph", "")):
        if isinstance(piece, str):
            pieces.append(piece)
            continue
        if paragraph := " ".join("".join(pieces).split(" ")).strip():
            yield Block("paragraph", _SPLIT_SCRIPT.sub(_joined, paragraph))
        pieces = []
        if piece.text or piece.kind == "pre":
            yield piece


def _joined(script: re.Match[str]) -> str:
    return script[0].replace(f"}}{script[1]}{{", "")


def _pieces(root: LexborNode, verbatim: bool) -> Iterator[str | Block]:
    """Text, and the blocks that interrupt it. A stack stands in for recursion: pages nest deep."""
    end = "\n" if verbatim else Block("paragraph", "")
    stack: list[LexborNode | str | Block] = [*reversed([*root.iter(include_text=True)])]
    while stack:
        node = stack.pop()
        if isinstance(node, str | Block):
            yield node
        elif node.tag == "-text":
            yield node.text() if verbatim else node.text().replace("\n", " ")
        elif node.tag == "br":
            yield end
        elif (whole := _as_a_whole(node, verbatim)) is not None:
            yield whole
        else:
            before, after = _around(node)
            inside = [*node.iter(include_text=True)][::-1]
            if node.tag not in _BREAKS:
                stack += [after, *inside, before]
            else:
                stack += [end, *inside] if verbatim else [end, *inside, end]


def _around(node: LexborNode) -> tuple[str, str]:
    tag, attributes = node.tag or "", node.attributes
    if styled := _SCRIPT_STYLE.search(f"{attributes.get('class')} {attributes.get('style')}"):
        tag = tag if tag in _AROUND else styled[1] or ("sub" if styled[2] else "sup")
    is_blank_script = tag in ("sub", "sup") and not any(node.iter()) and not node.text().strip()
    return ("", "") if is_blank_script else _AROUND.get(tag, ("", ""))


def _as_a_whole(node: LexborNode, verbatim: bool) -> str | Block | None:
    """What an element stands for, if its parts are not to be read one by one."""
    tag, classes = node.tag, set((node.attributes.get("class") or "").split())
    if tag == "script":
        kind = node.attributes.get("type") or ""
        if kind.startswith("math/mml") and (body := LexborHTMLParser(node.text()).body):
            return _inline(tex_of(body))
        return _inline(node.text()) if kind.startswith("math/") else ""
    if tag in ("math", "mjx-container") or (tag == "span" and classes & _FORMULA_CLASSES):
        return _inline(tex_of(node))
    if tag in ("img", "svg"):
        is_icon = verbatim or node.attributes.get("aria-hidden") == "true"
        alt = (node.attributes.get("alt") or "").strip()
        is_described = alt and not re.search(r"(?i)\.(?:png|gif|jpe?g|svg|webp)$", alt)
        return "" if is_icon else _inline(f" {alt if is_described else IMAGE} ")
    if verbatim:
        return None
    if tag in _HEADINGS or (tag == "div" and classes & _HEADING_CLASSES) or "h2" in classes:
        return Block("heading", _inner_text(node).strip(), "title" * (tag == "h1"))
    if tag == "pre":
        code = node.css_first("code[class]")
        label = (code.attributes["class"] or "") if code else ""
        return Block("pre", _inner_text(node), label.removeprefix("language-"))
    if tag == "blockquote":  # Markdown has no formulas in a fence, so a layout is quoted instead
        return Block("pre", re.sub(r"\n\s*\n", "\n", _inner_text(node)).strip())
    if tag in _CODE or "tex-font-style-tt" in classes:
        return f"`{_inner_text(node)}`"
    return None


def _inline(tex: str) -> str:
    """A command at its end must not run into the word that follows."""
    return re.sub(r"(\\[A-Za-z]+)\Z", r"\1 ", re.sub("[\n~]", " ", tex))


def _inner_text(node: LexborNode) -> str:
    return "".join(piece for piece in _pieces(node, verbatim=True) if isinstance(piece, str))
