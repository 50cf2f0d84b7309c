"""The Jinja environment: what every template can call."""

import re
import secrets
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime

from django.contrib.staticfiles import finders
from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token
from django.template import TemplateDoesNotExist
from django.template.defaultfilters import filesizeformat, pluralize, slugify
from django.template.loader import get_template, render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import capfirst
from django_htmx.jinja import htmx_script
from jinja2 import BaseLoader, Environment, StrictUndefined
from jinja2.ext import Extension, loopcontrols
from jinja2.lexer import Token, TokenStream
from markupsafe import Markup

from fftable.web.art import backdrop_url, figure_url, tile_url
from fftable.web.ground import door_transform, ground_shapes, wall_path
from fftable.web.pictures import map_picture_url, picture_url
from fftable.web.terms import terms_of
from rules import systems
from rules.core.stats import Stat, signed
from rules.core.words import counted
from rules.grid.floor_plans import keys_of
from rules.grid.floors import key_name

_TAG_ON_ITS_OWN_LINE = re.compile(r"^( *\{[%#](?:(?![%#]\}).)* )([%#]\})$", re.MULTILINE)


class Unindented(Extension):
    """Indentation is for the reader of a template, so it is not sent.

    A line break with its indentation becomes one space, and a line that holds only a tag or a
    comment becomes nothing. Values are left as they are.
    """

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _TAG_ON_ITS_OWN_LINE.sub(r"\1-\2", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for line, kind, text in stream:
            yield Token(line, kind, re.sub(r"\s*\n\s*", " ", text) if kind == "data" else text)


def environment(*, loader: BaseLoader, auto_reload: bool, **_: object) -> Environment:
    """Everything is escaped unless it is markup, and a name that is not defined is an error."""
    made = Environment(
        loader=loader,
        auto_reload=auto_reload,
        autoescape=True,
        undefined=StrictUndefined,
        extensions=[Unindented, loopcontrols],
    )
    made.policies["json.dumps_kwargs"] = {"sort_keys": True, "separators": (",", ":")}
    wording = (capfirst, counted, filesizeformat, grouped, pluralize, signed, slugify)
    filters = (*wording, of_games, slot, under, utc)
    made.filters |= {each.__name__: each for each in filters}
    functions = (backdrop_url, figure_url, htmx_script, picture_url, querystring, static, url)
    of_maps = (
        door_transform,
        ground_shapes,
        key_name,
        keys_of,
        map_picture_url,
        tile_url,
        wall_path,
    )
    made.globals |= {each.__name__: each for each in (*functions, *of_maps, terms_of)}
    return made


def guard(request: HttpRequest) -> dict[str, Markup]:
    """A context processor: the hidden fields of every form that changes something."""
    tokens = {"csrf": get_token(request), "token": secrets.token_urlsafe(12)}
    return {"guard": Markup(render_to_string("parts/guard.html", tokens))}


def url(name: str, *args: object, fragment: str | None = None, **query: object) -> str:
    """`url("log", code, session=2)` is `/table/<code>/log/?session=2`. None is left out."""
    given = {key: str(value) for key, value in query.items() if value is not None}
    return reverse(name, args=args, query=given, fragment=fragment)


def slot(system: str, name: str) -> str:
    """The game's own template for this part of a page if it has one, or else the shared one."""
    own = f"systems/{system}/{name}.html"
    try:
        get_template(own)
    except TemplateDoesNotExist:
        return f"systems/{name}.html"
    return own


def of_games(ending: str) -> list[str]:
    """The addresses of the games' own stylesheets or scripts, for those that have one."""
    paths = (f"systems/{key}.{ending}" for key in systems.KEYS)
    return [static(path) for path in paths if finders.find(path)]


def querystring(given: QueryDict, **changes: object) -> str:
    changed = given.copy()
    for name, value in changes.items():
        changed[name] = str(value)
    return f"?{changed.urlencode()}"


def under(stat: Stat, heading: str) -> Stat:
    """The stat without the name that the heading above it gives already."""
    label = stat.label.removeprefix(heading).strip() or stat.label
    return replace(stat, label=label if label.startswith("vs ") else capfirst(label))


def utc(when: datetime) -> datetime:
    return when.astimezone(UTC)


def grouped(number: int) -> str:
    return f"{number:,}"
