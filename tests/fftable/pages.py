"""A test client that reads pages as a person does: their words, links and forms."""

import re
import secrets
from dataclasses import dataclass, field
from functools import cache, cached_property
from html import unescape
from html.parser import HTMLParser

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.test.client import ClientHandler

from tests.panels import Screen

# Most of a page is no part of a form, and Python's parser is slow.
_FORM_TAGS = re.compile(r'</?(?:form|input|select|option|textarea|button)\b(?:[^>"]+|"[^"]*")*+>')


@dataclass
class Form:
    """`values` is what a browser would send as the form stands; `choices` is all that it offers."""

    url: str
    method: str
    values: dict = field(default_factory=dict)
    choices: dict = field(default_factory=dict)
    buttons: list = field(default_factory=list)

    def has(self, name, value):
        return value in self.values.get(name, ()) or (name, value) in self.buttons


class _Forms(HTMLParser):
    def __init__(self, url):
        super().__init__()
        self.url, self.forms, self.form, self.name = url, [], None, ""

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = Form(attrs.get("action") or self.url, attrs.get("method", "get"))
            self.forms.append(self.form)
        elif self.form and "disabled" not in attrs and (tag == "option" or "name" in attrs):
            self.name = attrs.get("name", self.name)
            self._control(tag, attrs, attrs.get("value") or "")

    def _control(self, tag, attrs, value):
        form, name = self.form, self.name
        if tag == "button":
            form.buttons.append((name, value))
        elif tag == "option":
            form.choices.setdefault(name, []).append(value)
            if "selected" in attrs or name not in form.values:
                form.values[name] = [value]
        elif attrs.get("type") in ("radio", "checkbox"):
            form.choices.setdefault(name, []).append(value)
            if "checked" in attrs:
                form.values.setdefault(name, []).append(value)
        elif tag != "select":
            form.values.setdefault(name, []).append(value)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None


class Page:
    """`sent` is the answer as it came, and `html` has the panels that were held put into it."""

    def __init__(self, response, before=None):
        self.response = response
        self.status = response.status_code
        self.content = response.getvalue()
        self.screen = Screen(self.content.decode(errors="replace"), before)
        self.sent, self.html = self.screen.sent, self.screen.html
        self.path = response.request["PATH_INFO"]
        self.leads_to = response.get("Location") or response.get("HX-Redirect")

    @cached_property
    def words(self):
        inline = re.sub(r'<a class="term"[^>]*>([^<]*)</a>', r"\1", self.html)
        return " ".join(unescape(re.sub(r"<[^>]*>", " ", inline)).split())

    def __contains__(self, words):
        return words in self.words

    def __repr__(self):
        return f"<{self.status} {self.path}: {self.words[:3000]}>"

    @cached_property
    def forms(self):
        parser = _Forms(self.path)
        parser.feed("".join(_FORM_TAGS.findall(self.html)))
        return parser.forms

    def forms_with(self, to="", **values):
        return [
            form
            for form in self.forms
            if to in form.url and all(form.has(*each) for each in values.items())
        ]

    def form(self, to="", **values):
        found = self.forms_with(to, **values)
        assert found, f"no form to {to!r} with {values} in {self!r}"
        return found[0]

    def links(self, pattern):
        addresses = re.findall(r'(?:href|value)="([^"]*)"', self.html)
        return [unescape(each) for each in addresses if re.search(pattern, each)]

    @property
    def without_tokens(self):
        return re.sub(r'(name="(?:token|csrfmiddlewaretoken)" value=")[^"]*', r"\1", self.html)


class Browser:
    """`post` and `send` go through htmx, so their answer is the fresh page with its notice.

    `submit` is a plain form, whose redirect is followed.
    """

    def __init__(self, user=None, *, csrf=False, **defaults):
        self.client, self.user = Client(**defaults), user
        self.client.handler = _handler(csrf)
        self.screen = Screen()
        if user:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = _session_of(user)

    def get(self, url, /, *, htmx=False, **query):
        return self._ask(self.client.get, url, query or None, htmx)

    def _ask(self, method, url, data, htmx):
        before = self.screen if htmx else None
        page = Page(method(url, data, headers=before.headers if before else {}), before)
        if page.screen.has_panels:
            self.screen = page.screen
        return page

    def post(self, url, /, *, htmx=True, **data):
        """`faces` are typed into the boxes of the form that is sent, in their order."""
        data.setdefault("token", secrets.token_hex(8))
        faces = re.findall(r"[^\s,]+", str(data.pop("faces", "")))
        if boxes := faces and self.boxes(url, **data):
            assert len(faces) <= len(boxes), f"{faces} will not go into {boxes}"
            data |= {name: [] for name in boxes} | {"real": "shown"}
            for name, face in zip(boxes, faces, strict=False):
                data[name].append(face)
        return self._ask(self.client.post, url, data, htmx)

    def boxes(self, url, /, **data):
        """The name of each box that the form's Real dice button brings."""
        if url.partition("?")[0].endswith("/roll/"):
            data |= {"action": "roll"}
        html = self.post(url, **data | {"real": "ask"}).html
        before, _, roller = html.partition('id="roller-boxes"')
        found = re.findall(
            r'<input name="(d\d+:[^"]*)"', roller if "expression" in data else before
        )
        return list(map(unescape, found))

    def submit(self, url, /, **data):
        page = self.post(url, htmx=False, **data)
        return self.get(page.leads_to) if page.leads_to else page

    def send(self, form, /, **typed):
        return self.post(form.url, **form.values | typed)


@cache
def _handler(csrf):
    """Shared, because each new one would list every static file again."""
    return ClientHandler(enforce_csrf_checks=csrf)


def _session_of(user):
    """What `force_login` leaves behind, in a fraction of its queries."""
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key
