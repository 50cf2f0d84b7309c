"""The Jinja environment: what every template can call."""

import secrets
from datetime import UTC, datetime
from functools import lru_cache

from django.contrib.staticfiles import finders
from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token
from django.template import TemplateDoesNotExist
from django.template.defaultfilters import pluralize, slugify
from django.template.loader import get_template
from django.templatetags.static import static
from django.urls import reverse
from django.utils.text import capfirst
from django_htmx.jinja import htmx_script
from jinja2 import BaseLoader, ChainableUndefined, Environment
from markupsafe import Markup

from fftable.web import drawing
from rules import systems
from rules.core.stats import signed


def environment(*, loader: BaseLoader, auto_reload: bool, **_: object) -> Environment:
    """Everything is escaped unless it is markup, and what is missing is empty, however deep."""
    made = Environment(
        loader=loader,
        auto_reload=auto_reload,
        autoescape=True,
        undefined=ChainableUndefined,
        keep_trailing_newline=True,
    )
    filters = (drawing.drawn, drawing.told, drawing.under, slot, of_games, posts, saves)
    words = (capfirst, day, grouped, moment, pluralize, signed, slugify)
    made.filters |= {each.__name__: each for each in (*filters, *words)}
    made.globals = {
        "reverse": lambda name, *args: reverse(name, args=args),
        "static": static,
        "querystring": querystring,
        "htmx_script": htmx_script,
    }
    made.globals["forms"] = vars(made.get_template("live/offers.html").module)["forms"]
    return made


def guard(request: HttpRequest) -> dict[str, Markup]:
    """A context processor: the hidden fields of every form that changes something."""
    fields = Markup(
        '<input type="hidden" name="csrfmiddlewaretoken" value="%s">'
        '<input type="hidden" name="token" value="%s">'
    )
    return {"guard": fields % (get_token(request), secrets.token_urlsafe(12))}


def posts(url: str) -> Markup:
    """The attributes of a form that htmx sends, and that works without it too."""
    return Markup('method="post" action="%s" hx-post="%s" hx-sync="this:drop"') % (url, url)


def saves(url: str) -> Markup:
    """The attributes of a form that sends itself as it is filled in."""
    return Markup(
        'method="post" action="%s" hx-post="%s" hx-sync="this:queue last" data-saves '
        'hx-trigger="input delay:600ms, change, submit"'
    ) % (url, url)


@lru_cache
def slot(system: str, name: str) -> str:
    """The game's own template for this part of a page if it has one, or else the shared one."""
    own = f"systems/{system}/{name}.html"
    try:
        get_template(own)
    except TemplateDoesNotExist:
        return f"systems/{name}.html"
    return own


@lru_cache
def of_games(ending: str) -> list[str]:
    """The addresses of the games' own stylesheets or scripts, for those that have one."""
    paths = (f"systems/{key}.{ending}" for key in systems.KEYS)
    return [static(path) for path in paths if finders.find(path)]


def querystring(given: QueryDict, **changes: object) -> str:
    changed = given.copy()
    for name, value in changes.items():
        changed[name] = str(value)
    return f"?{changed.urlencode()}"


def _local(when: datetime, kind: str) -> Markup:
    """In UTC, and marked so, until `static/js/times.js` puts it in the reader's own zone."""
    utc = when.astimezone(UTC)
    return Markup(
        f'<time datetime="{utc:%Y-%m-%dT%H:%MZ}" data-local="{kind}">'
        f"{utc.day} {utc:%b %Y, %H:%M} UTC</time>"
    )


def day(when: datetime) -> Markup:
    return _local(when, "day")


def moment(when: datetime) -> Markup:
    return _local(when, "moment")


def grouped(number: int) -> str:
    return f"{number:,}"
