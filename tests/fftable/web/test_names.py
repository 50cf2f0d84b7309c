"""A hero's name is shown as it was typed, whatever it holds."""

import json
from html import escape
from urllib.parse import unquote

import pytest

from tests.fftable.tables import pick, track

CID = '<b>Cid</b> "=1+1"'
TIFA = "ティファ"
names = pytest.mark.parametrize("name", [CID, TIFA])


def shows(page, name):
    return name in page and (name == escape(name) or name not in page.html)


@names
def test_on_every_page_that_names_the_hero(table, name):
    hero = table.kiera
    pick(table.ann, hero, "@name", name)
    sheet = hero.get_absolute_url()
    pages = [
        *(table.ann.get(url) for url in ("/", sheet, f"{sheet}delete/", hero.builder_url())),
        table.ann.get(sheet, htmx=True),
        table.bob.get(table.url),
        table.gm.get(table.url),
        table.gm.get(f"{table.url}battle/prepare/"),
    ]
    assert [page for page in pages if not shows(page, name)] == []


@names
def test_in_the_field_that_edits_it(cid, draft, name):
    assert pick(cid, draft, "@name", name).form(pick="@name").values["text"] == [name]


@names
def test_in_the_log(table, name):
    pick(table.ann, table.kiera, "@name", name)
    track(table.ann, table.kiera, "damage", amount=3)
    assert shows(table.log(table.bob), f"{name} takes 3 damage.")


@names
def test_in_a_battle(table, name):
    pick(table.ann, table.kiera, "@name", name)
    table.prepare(seen={"goblin": 1})
    table.begin(table.kiera.code, table.alek.code, "goblin-1")
    assert shows(table.bob.get(table.url), name)
    assert f"{name}'s turn" in table.bob.get(table.url)
    assert shows(table.act(table.ann, "use:longbow", table.kiera.code, targets="goblin-1"), name)


@names
def test_as_a_players_name_and_a_campaigns(table, name):
    table.ann.submit("/account/", name=name)
    table.manage("rename", name=name)
    table.ann.post(f"{table.url}chat/", text=name)
    urls = ("/", table.url, f"{table.url}members/", f"{table.url}log/")
    assert all(shows(table.gm.get(url), name) for url in urls)


@pytest.mark.parametrize(
    ("name", "download"),
    # No file's name can hold a slash, so it gets the division sign that looks the same.
    [(CID, '<b>Cid<∕b> "=1+1".json'), (TIFA, "ティファ.json")],
)
def test_in_a_download_and_its_name(cid, draft, name, download):
    pick(cid, draft, "@name", name)
    page = cid.get(f"{draft.get_absolute_url()}export/")
    assert unquote(page.response["Content-Disposition"]).endswith(f"utf-8''{download}")
    assert json.loads(page.html)["name"] == name


def test_a_change_of_name_wakes_the_pages_that_show_it(table, waking):
    with waking() as woken:
        table.ann.submit("/account/", name="Annie")
    assert {"Gwen", "Bob"} <= woken
