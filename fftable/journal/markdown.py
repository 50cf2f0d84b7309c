"""Markdown as HTML that runs nothing and fetches nothing."""

import re
from functools import lru_cache

from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token

MAX_COLUMNS = 20
_SAFE = re.compile(r"https?://|mailto:|#|/(?!/)", re.IGNORECASE)


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        return bool(_SAFE.match(url))


def _parser(*extras: str) -> MarkdownIt:
    # Without `image`, an image is a link to it. A `reference` lets a short text repeat a long
    # address thousands of times.
    parser = _Parser("commonmark", {"html": False, "breaks": True})
    return parser.enable(["strikethrough", *extras]).disable(["image", "reference"])


_PLAIN, _WITH_TABLES = _parser(), _parser("table")


def _fit(token: Token) -> None:
    if token.type in ("heading_open", "heading_close"):
        # The entry's title is the page's first heading.
        token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"
    elif token.type == "link_open":
        token.attrSet("rel", "nofollow noreferrer")
    elif style := token.attrs.pop("style", ""):
        # The content security policy forbids inline style.
        token.attrSet("data-align", str(style).removeprefix("text-align:"))
    for child in token.children or ():
        _fit(child)


@lru_cache(maxsize=32)
def rendered(text: str) -> SafeString:
    # A table's short rows are padded, so a very wide one would cost far more than its text.
    narrow = all(line.count("|") <= MAX_COLUMNS + 1 for line in text.split("\n"))
    parser = _WITH_TABLES if narrow else _PLAIN
    tokens = parser.parse(text)
    for token in tokens:
        _fit(token)
    html: str = parser.renderer.render(tokens, parser.options, {})
    return mark_safe(html)
