"""A piece of a page with nothing left to press, so that any game's board serves a display."""

from html import escape
from html.parser import HTMLParser

from django.utils.safestring import SafeString, mark_safe

_STAND_INS = {"form": "div", "fieldset": "div", "a": "span", "button": "span", "label": "span"}
_DROPPED = {"select", "textarea"}
_LOOKS = {"class", "data-key", "title", "aria-label"}


class _Stripper(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.dropping = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.dropping = self.dropping or tag in _DROPPED
        if self.dropping or tag == "input":
            return
        kept = {name: value or "" for name, value in attrs if not name.startswith("hx-")}
        if tag in _STAND_INS:
            kept = {name: value for name, value in kept.items() if name in _LOOKS}
            kept |= {"role": "img"} if "aria-label" in kept else {}
        written = "".join(f' {name}="{escape(value)}"' for name, value in kept.items())
        self.pieces.append(f"<{_STAND_INS.get(tag, tag)}{written}>")

    def handle_endtag(self, tag: str) -> None:
        if not self.dropping:
            self.pieces.append(f"</{_STAND_INS.get(tag, tag)}>")
        self.dropping = self.dropping and tag not in _DROPPED

    def handle_data(self, data: str) -> None:
        if not self.dropping:
            self.pieces.append(escape(data))


def inert(html: str) -> SafeString:
    """For the app's own templates only: this is no guard against someone else's HTML."""
    stripper = _Stripper()
    stripper.feed(html)
    stripper.close()
    return mark_safe("".join(stripper.pieces))
