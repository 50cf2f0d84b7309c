"""The shared shapes as HTML. These are the templates' filters."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from html import escape

from django.conf import settings
from django.template.loader import get_template
from django.utils.text import capfirst
from markupsafe import Markup

from rules.core.log import LogLine, Rolled
from rules.core.stats import Stat
from rules.core.words import counted
from rules.dice import Face

# What one line of the log may weigh, in characters: its rolls, and then its words.
MOST_IN_ROLLS, MOST_IN_WORDS = 80_000, 20_000
# Past this many, a roll's faces are written as plain numbers.
_MOST_DRAWN = 40
_MOST_TEXT, _WRAPPING = 4_000, 50


def drawn(value: Hashable, name: str) -> Markup:
    """Render a template (in `parts/` by default) with an immutable `it`, and remember the result.

    Most of a page is the same from one change to the next, and from one watcher to the next.
    """
    return (_draw if settings.DEBUG else _remembered)(name, value)


def _draw(name: str, value: Hashable) -> Markup:
    path = name if "/" in name else f"parts/{name}"
    return Markup(get_template(f"{path}.html").render({"it": value}))


_remembered = lru_cache(maxsize=1024)(_draw)


def told(events: Sequence[LogLine]) -> Markup:
    """Each event with its rolls. One round can have hundreds: too many for a template.

    What will not fit in a line is left off the page, and stays in the campaign's file.
    """
    lines, for_rolls, for_words = [], MOST_IN_ROLLS, MOST_IN_WORDS
    for at, event in enumerate(events):
        words = _words(event)
        if for_words <= 0:
            lines.append(_left_off(len(events) - at, "more event"))
            break
        rolls = []
        for roll in event.rolls:
            if for_rolls > 0 and (for_rolls := for_rolls - len(html := _rolled(roll))) >= 0:
                rolls.append(html)
        for_words -= len(words) + _WRAPPING
        lines.append(_event(event, words, rolls))
    return Markup("".join(lines))


def _left_off(count: int, what: str) -> str:
    return f'<p class="hint">No room here for {counted(count, what)}.</p>'


def _words(event: LogLine) -> str:
    tag = "" if event.public else '<small class="tag secret">GM only</small> '
    aside = f' <small class="aside">{_clipped(event.aside)}</small>' if event.aside else ""
    return f"{tag}{_clipped(event.text)}{aside}"


def _clipped(text: str) -> str:
    return escape(text if len(text) <= _MOST_TEXT else f"{text[:_MOST_TEXT]}…")


def _event(event: LogLine, words: str, rolls: list[str]) -> str:
    kind = f'class="event" data-tone="{escape(event.tone[:20])}"'
    if not event.rolls:
        direction = ' dir="auto"' if event.tone in ("chat", "whisper") else ""
        return f"<p {kind}{direction}>{words}</p>\n"
    first = event.rolls[0].faces[:_MOST_DRAWN] if rolls else ()
    faces = "".join(_upfront(each) for each in first if each.upfront)
    missing = len(event.rolls) - len(rolls)
    body = "".join(rolls) + (_left_off(missing, "roll") if missing else "")
    return f"<details {kind}><summary>{words}{faces}</summary>\n{body}\n</details>\n"


def _upfront(face: Face) -> str:
    kind = escape(f"face {face.tone}{'' if face.kept else ' dropped'}")
    return (
        f' <span class="{kind}" aria-hidden="true">{escape(face.shown or str(face.value))}</span>'
    )


def _rolled(roll: Rolled) -> str:
    many = len(roll.faces) > _MOST_DRAWN
    faces = " ".join(map(_plain, roll.faces)) if many else "".join(map(_face, roll.faces))
    result = f"<p>{escape(roll.label)}: <b>{roll.result}</b> {faces}</p>"
    note = f'<p class="hint">{escape(roll.note)}</p>' if roll.note else ""
    return f'<div class="rolled">{result}{note}{drawn(roll.parts, "parts")}</div>'


def _plain(face: Face) -> str:
    shown = escape(face.shown or str(face.value))
    return shown if face.kept else f"({shown})"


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
