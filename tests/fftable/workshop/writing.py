"""Writing an adventure through its forms."""

import html
import re

from fftable.workshop.models import Creation
from rules.adventures.schema.adventure import KIND
from rules.homemade.pieces import Piece
from rules.homemade.reading import read_entry
from tests.fftable import shelves
from tests.rules.adventures.making import example_data

KEY = "home-tale-0123abcd"


def _put(campaign, data, on):
    shelves.put(campaign, [Piece(KIND, read_entry(KIND, data | {"id": KEY}), on)])
    return Creation.objects.get(campaign=campaign, key=KEY)


def stored(campaign, *steps, on=True, **fields):
    data = {"name": "A tale", "text": "A test.", "level": 1, "steps": list(steps)}
    return _put(campaign, data | fields, on)


def stored_example(campaign):
    return _put(campaign, example_data(campaign.system), True)


def form_of(page):
    [form] = [each for each in page.forms if "@seen" in each.values]
    for name, text in re.findall(r'<textarea[^>]* name="([^"]+)"[^>]*>([^<]*)', page.html):
        form.values[name] = [html.unescape(text)]
    return form


class Writer:
    def __init__(self, gm, row):
        self.gm, self.row, self.url = gm, row, row.get_absolute_url()

    def open(self, place):
        return form_of(self.gm.get(f"{self.url}{place}/"))

    def send(self, form, typed=()):
        return self.gm.post(form.url, htmx=False, **form.values | dict(typed))

    def save(self, place, typed=()):
        page = self.send(self.open(place), typed)
        assert page.leads_to, page
        return page

    @property
    def data(self):
        self.row.refresh_from_db()
        return self.row.piece.data

    def step(self, key):
        return next(each for each in self.data["steps"] if each["id"] == key)
