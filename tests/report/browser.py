"""Opening a page in headless Chromium."""

import os
import subprocess
import tempfile
from dataclasses import dataclass, field
from html.parser import HTMLParser

from tests.support import need

_FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)
_VOID = {"meta", "br", "img", "input", "link", "hr"}


@dataclass
class Element:
    tag: str
    attributes: dict
    children: list = field(default_factory=list)

    @property
    def text(self):
        return "".join(each if isinstance(each, str) else each.text for each in self.children)

    def find_all(self, tag=None, **attributes):
        """Descendants with this tag and these attributes; `class_` matches any one class."""
        wanted_class = attributes.pop("class_", None)
        return [
            each
            for each in self._descendants()
            if tag in (None, each.tag)
            and attributes.items() <= each.attributes.items()
            and wanted_class in (None, *(each.attributes.get("class") or "").split())
        ]

    def _descendants(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child._descendants()


class _TreeBuilder(HTMLParser):
    def __init__(self):
        super().__init__()
        self.open = [Element("document", {})]

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs))
        self.open[-1].children.append(element)
        if tag not in _VOID:
            self.open.append(element)

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self.open.pop()

    def handle_data(self, data):
        self.open[-1].children.append(data)


def parse(markup):
    builder = _TreeBuilder()
    builder.feed(markup)
    return builder.open[0]


def open_page(page):
    """The document as the browser built it."""
    return parse(_chromium(page, "--dump-dom"))


def screenshot(page, image, *, dark=False, size=(1150, 1600)):
    _chromium(
        page,
        f"--screenshot={image}",
        f"--window-size={size[0]},{size[1]}",
        f"--blink-settings=preferredColorScheme={0 if dark else 1}",
        "--hide-scrollbars",
    )


def _chromium(page, *arguments):
    need("chromium")
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # its sandbox refuses to start then
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["chromium", *_FLAGS, f"--user-data-dir={profile}", *["--no-sandbox"] * as_root]
        command += [*arguments, page.absolute().as_uri()]
        done = subprocess.run(command, capture_output=True, timeout=90, check=True)
    return done.stdout.decode()
