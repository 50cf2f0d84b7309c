"""Markdown as HTML that runs nothing, and fetches nothing but uploaded pictures.

pyromark parses, without holding up other threads. Every tag is written here, so whatever was
typed stays text.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import cycle
from urllib.parse import quote

import pyromark
from django.urls import reverse
from django.utils.safestring import SafeString, mark_safe
from pyromark.event import Event

from rules.core.pictures import is_picture

MAX_COLUMNS = 20
MAX_DEPTH = 40
# Each run of text and each end of a tag is a piece. A full entry of ordinary prose has 5,000.
MAX_PIECES = 30_000
TOO_INTRICATE = "This has too much formatting to draw, so it is shown as it was typed."

_SAFE = re.compile(r"https?://|mailto:|#|/(?!/)", re.IGNORECASE)
# The parser cannot be told to leave HTML and `[name]: address` lines alone, so they are broken up
# with a character that no entry can hold. An address in angle brackets stays whole.
_BREAK = "\x01"
_UNWANTED = re.compile(r"\](?=:)|<(?=[a-zA-Z/!?])(?![^\s<>:@]*[:@][^\s<>]*>)")
_PLAIN = {
    "Paragraph": ("<p>", "</p>\n"),
    "HtmlBlock": ("<p>", "</p>\n"),
    "Item": ("<li>", "</li>\n"),
    "Emphasis": ("<em>", "</em>"),
    "Strong": ("<strong>", "</strong>"),
    "Strikethrough": ("<s>", "</s>"),
    "TableHead": ("<thead><tr>", "</tr></thead>\n"),
    "TableRow": ("<tr>", "</tr>\n"),
}


class _TooIntricate(Exception):
    pass


class _Writer:
    def __init__(self) -> None:
        self.closers: list[str] = []
        self.columns: Iterator[str] = iter(())
        self.cell = "td"

    def piece(self, event: Event) -> str:
        if isinstance(event, str):
            return "<hr />\n" if event == "Rule" else "<br />\n"
        ((kind, value),) = event.items()
        if kind == "End":
            return self.closers.pop()
        if kind == "Start":
            opener, closer = self._tags(value)
            self.closers.append(closer)
            return opener
        text = escape(str(value))
        return f"<code>{text}</code>" if kind == "Code" else text

    def _tags(self, tag: object) -> tuple[str, str]:
        match tag:
            case "TableCell":
                return f"<{self.cell}{next(self.columns)}>", f"</{self.cell}>"
            case "TableHead" | "TableRow":
                self.cell = "th" if tag == "TableHead" else "td"
                return _PLAIN[tag]
            case str():
                return _PLAIN.get(tag, ("", ""))
            case {"Image": {"dest_url": str(key)}} if is_picture(key):
                return _picture(key)
            case {"Link": dict(link)} | {"Image": dict(link)}:
                return _link(link["dest_url"], link["title"], email=link["link_type"] == "Email")
            case {"Heading": {"level": level}}:
                # The entry's title is the page's first heading.
                name = f"h{min(int(level[1]) + 1, 6)}"
                return f"<{name}>", f"</{name}>\n"
            case {"List": int(start)}:
                return f'<ol start="{start}">\n', "</ol>\n"
            case {"List": None}:
                return "<ul>\n", "</ul>\n"
            case {"BlockQuote": _}:
                return "<blockquote>\n", "</blockquote>\n"
            case {"CodeBlock": _}:
                return "<pre><code>", "</code></pre>\n"
            case {"Table": sides}:
                # The content security policy forbids inline style.
                self.columns = cycle(
                    "" if it == "None" else f' data-align="{it.lower()}"' for it in sides
                )
                return "<table>\n", "</table>\n"
        return "", ""


def _picture(key: str) -> tuple[str, str]:
    """Its words are its caption, and a tap opens it at full size."""
    medium, full = (reverse("picture", args=[key, size]) for size in ("medium", "full"))
    return f'<a class="picture" href="{full}"><img src="{medium}" alt="Picture">', "</a>"


def _link(url: str, title: str, *, email: bool) -> tuple[str, str]:
    """An image from elsewhere is a link too. One to an address that is not allowed stays text."""
    url = ("mailto:" if email else "") + url.replace(_BREAK, "")
    if not _SAFE.match(url):
        return "[", f"]({escape(url)})"
    address = escape(quote(url, safe="%;/?:@&=+$,!*'()#"))
    titled = f' title="{escape(title)}"' if title else ""
    return f'<a href="{address}"{titled} rel="nofollow noreferrer">', "</a>"


def _pieces(text: str) -> Iterator[str]:
    options = pyromark.Options.ENABLE_STRIKETHROUGH
    # A table's short rows are padded, so a very wide one would cost far more than its text.
    if all(line.count("|") <= MAX_COLUMNS + 1 for line in text.split("\n")):
        options |= pyromark.Options.ENABLE_TABLES
    writer = _Writer()
    events = pyromark.events(_UNWANTED.sub(rf"\g<0>{_BREAK}", text), options=options)
    for count, event in enumerate(events):
        if count == MAX_PIECES or len(writer.closers) > MAX_DEPTH:
            raise _TooIntricate
        yield writer.piece(event)


@lru_cache(maxsize=32)
def rendered(text: str) -> SafeString:
    try:
        html = "".join(_pieces(text)).replace(_BREAK, "")
    except _TooIntricate:
        html = f'<p class="hint">{TOO_INTRICATE}</p><pre><code>{escape(text)}</code></pre>'
    return mark_safe(html)
