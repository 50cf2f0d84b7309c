"""Template tags for drawing the shared shapes. Loaded into every template."""

import secrets
from collections.abc import Hashable, Iterable
from dataclasses import replace
from functools import lru_cache
from html import escape

from django import template
from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import capfirst

from rules import systems
from rules.dice import Face
from rules.shapes import stats
from rules.shapes.events import Event, Rolled

register = template.Library()
register.filter("signed", stats.signed)


@register.filter
def drawn(value: Hashable, name: str) -> SafeString:
    """Render a template (in `parts/` by default) with an immutable `it`, and remember the result.

    Most of a page is the same from one change to the next, and Django's templates are slow.
    """
    return (_draw if settings.DEBUG else _remembered)(name, value)


def _draw(name: str, value: Hashable) -> SafeString:
    return mark_safe(
        get_template(f"{name if '/' in name else f'parts/{name}'}.html").render({"it": value})
    )


_remembered = lru_cache(maxsize=1024)(_draw)


@register.filter
def told(events: Iterable[Event]) -> SafeString:
    """Each event with its rolls. One round can have hundreds: too many for a template."""
    return mark_safe("".join(map(_event, events)))


def _event(event: Event) -> str:
    tag = "" if event.public else '<small class="tag secret">GM only</small> '
    aside = f' <small class="aside">{escape(event.aside)}</small>' if event.aside else ""
    text, kind = (
        f"{tag}{escape(event.text)}{aside}",
        f'class="event" data-tone="{escape(event.tone)}"',
    )
    if not event.rolls:
        return f"<p {kind}>{text}</p>\n"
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


@register.filter
@lru_cache
def slot(system: str, name: str) -> str:
    """The game's own template for this part of a page if it has one, or else the shared one."""
    own = f"systems/{system}/{name}.html"
    try:
        get_template(own)
    except template.TemplateDoesNotExist:
        return f"systems/{name}.html"
    return own


@register.filter
@lru_cache
def of_games(ending: str) -> list[str]:
    """The addresses of the games' own stylesheets or scripts, for those that have one."""
    paths = (f"systems/{key}.{ending}" for key in systems.KEYS)
    return [static(path) for path in paths if finders.find(path)]


def guard(request: HttpRequest) -> dict[str, SafeString]:
    """A context processor: the hidden fields of every form that changes something."""
    fields = '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
    fields += '<input type="hidden" name="token" value="{}">'
    return {"guard": format_html(fields, get_token(request), secrets.token_urlsafe(12))}


@register.filter
@lru_cache(maxsize=1024)
def posts(url: str) -> SafeString:
    """The attributes of a form that htmx sends, and that works without it too."""
    return format_html('method="post" action="{0}" hx-post="{0}" hx-sync="this:drop"', url)


@register.filter
def saves(url: str) -> SafeString:
    """The attributes of a form that sends itself as it is filled in."""
    attributes = 'method="post" action="{0}" hx-post="{0}" hx-sync="this:queue last" data-saves '
    return format_html(attributes + 'hx-trigger="input delay:600ms, change, submit"', url)


@register.filter
def under(stat: stats.Stat, heading: str) -> stats.Stat:
    """The stat without the name that the heading above it gives already."""
    label = stat.label.removeprefix(heading).strip() or stat.label
    return replace(stat, label=label if label.startswith("vs ") else capfirst(label))
