"""The shared shapes as HTML. These are the templates' filters."""

from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from html import escape

from django.conf import settings
from django.template.loader import get_template
from django.utils.text import capfirst
from markupsafe import Markup

from rules.dice import Face
from rules.shapes.events import Event, Rolled
from rules.shapes.stats import Stat


def drawn(value: Hashable, name: str) -> Markup:
    """Render a template (in `parts/` by default) with an immutable `it`, and remember the result.

    Most of a page is the same from one change to the next, and from one watcher to the next.
    """
    return (_draw if settings.DEBUG else _remembered)(name, value)


def _draw(name: str, value: Hashable) -> Markup:
    path = name if "/" in name else f"parts/{name}"
    return Markup(get_template(f"{path}.html").render({"it": value}))


_remembered = lru_cache(maxsize=1024)(_draw)


def told(events: Iterable[Event]) -> Markup:
    """Each event with its rolls. One round can have hundreds: too many for a template."""
    return Markup("".join(map(_event, events)))


def _event(event: Event) -> str:
    tag = "" if event.public else '<small class="tag secret">GM only</small> '
    aside = f' <small class="aside">{escape(event.aside)}</small>' if event.aside else ""
    text, kind = (
        f"{tag}{escape(event.text)}{aside}",
        f'class="event" data-tone="{escape(event.tone)}"',
    )
    if not event.rolls:
        direction = ' dir="auto"' if event.tone in ("chat", "whisper") else ""
        return f"<p {kind}{direction}>{text}</p>\n"
    faces = "".join(_upfront(each) for each in event.rolls[0].faces if each.upfront)
    rolls = "".join(map(_rolled, event.rolls))
    return f"<details {kind}><summary>{text}{faces}</summary>\n{rolls}\n</details>\n"


def _upfront(face: Face) -> str:
    kind = escape(f"face {face.tone}{'' if face.kept else ' dropped'}")
    return (
        f' <span class="{kind}" aria-hidden="true">{escape(face.shown or str(face.value))}</span>'
    )


def _rolled(roll: Rolled) -> str:
    faces = "".join(map(_face, roll.faces))
    result = f"<p>{escape(roll.label)}: <b>{roll.result}</b> {faces}</p>"
    note = f'<p class="hint">{escape(roll.note)}</p>' if roll.note else ""
    return f'<div class="rolled">{result}{note}{drawn(roll.parts, "parts")}</div>'


@lru_cache(maxsize=1024)
def _face(face: Face) -> str:
    shown = escape(face.shown or str(face.value))
    if not face.kept:
        return f'<s class="face" title="d{face.sides}, dropped">{shown}</s> '
    kind = escape(f"face {face.tone}".strip())
    return f'<span class="{kind}" title="d{face.sides}">{shown}</span> '


def under(stat: Stat, heading: str) -> Stat:
    """The stat without the name that the heading above it gives already."""
    label = stat.label.removeprefix(heading).strip() or stat.label
    return replace(stat, label=label if label.startswith("vs ") else capfirst(label))
