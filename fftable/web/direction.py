"""Keeps a name from disturbing the sentence around it, on every page.

A browser draws "hits علی 3 times" with the 3 before the name, and turns a list of two such names
round. Names reach a page inside finished sentences, some stored long ago, so this works on the
page itself. Templates escape all text, which makes every < and > part of a tag.
"""

import re

from django.http import HttpRequest, HttpResponse

from fftable.web.middleware import Handler
from rules.core.words import DIRECTION_CONTROL, INVISIBLE, UNNAMED, is_unseen

_ASCII = bytes(range(128))
_LEFT_TO_RIGHT_MARK = "\u200e"
# The blocks of the scripts that are written from right to left.
_LETTERS = "\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_UNUSUAL = re.compile(f"[{_LETTERS}{INVISIBLE}\u2800]|{DIRECTION_CONTROL.pattern}")
_PHRASE = re.compile(
    f"[{_LETTERS}](?:[ 0-9’\u0300-\u036f\u200c\u200d-]*[{_LETTERS}])*[\u200c\u200d]?"
)
# A letter of the sentence's own puts the direction right by itself.
_LATIN_NEXT = re.compile(r"(?:[ ,.:;()“”]|&#39;)*[A-Za-z]")
# What is being edited, and a user's own prose, are passed over whole.
_TEXT = re.compile(
    r'<textarea\b.*?</textarea|<(\w+)[^<>]* dir="auto".*?</\1\b|>(?P<text>[^<]+)', re.DOTALL
)


def _closed(phrase: re.Match[str]) -> str:
    settled = _LATIN_NEXT.match(phrase.string, phrase.end())
    return phrase[0] if settled else phrase[0] + _LEFT_TO_RIGHT_MARK


def _mended(found: re.Match[str]) -> str:
    if not (text := found["text"]) or text.isascii():
        return found[0]
    return f">{UNNAMED if is_unseen(text) else _PHRASE.sub(_closed, text)}"


def in_order(html: str) -> str:
    return DIRECTION_CONTROL.sub("", _TEXT.sub(_mended, html))


def keep_in_order(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if is_page and _UNUSUAL.search(response.content.translate(None, _ASCII).decode()):
            response.content = in_order(response.content.decode())
        return response

    return middleware
