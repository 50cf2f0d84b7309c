import pytest
from django.core import checks

from rules import systems
from rules.errors import Unreadable
from tests.fftable.pages import Browser

GAME = systems.game("ffd20")
pytestmark = pytest.mark.django_db


def reference(kind="", **query):
    return Browser().get(f"/rules/ffd20/{kind}/" if kind else "/rules/ffd20/", **query)


def test_the_rules_open_at_the_first_games_rulings():
    assert Browser().get("/rules/").leads_to == "/rules/ffd20/"
    assert "Opposed checks source" in reference()


@pytest.mark.parametrize("kind", GAME.content())
def test_every_entry_is_listed_and_marked_source_or_house(kind):
    page, entries = reference(kind), [each.entry for each in GAME.content()[kind]]
    assert [it.id for it in entries if f"{it.name} {it.origin}" not in page] == []
    assert f"{len(entries)} entries" in page


def test_every_kind_is_linked():
    assert set(reference().links("^/rules/ffd20/.")) == {
        f"/rules/ffd20/{kind}/" for kind in GAME.content()
    }


@pytest.mark.parametrize("url", ["/rules/chess/", "/rules/ffd20/recipes/"])
def test_an_unknown_game_or_kind_is_not_found(url):
    assert Browser().get(url).status == 404


@pytest.mark.parametrize("query", ["ogre savage", " OGRE  Savage ", "savage ogre", "ogre_sav"])
def test_a_search_looks_in_every_kind_and_forgives_spelling(query):
    page = reference("races", q=query)
    assert "Ogre Savage house" in page
    assert "Quickling house" not in page


def test_a_search_looks_in_the_text_too():
    assert "Opposed checks" in reference(q="number to meet or beat")


def test_a_search_that_finds_nothing_says_so_as_typed():
    page = reference(q="<b>zzyzx</b>")
    assert "0 entries for “<b>zzyzx</b>”" in page
    assert "<b>zzyzx" not in page.html


@pytest.mark.parametrize(("origin", "other"), [("source", "house"), ("house", "source")])
def test_the_filter_keeps_one_origin(origin, other):
    page, rulings = reference(origin=origin), [it.entry for it in GAME.content()["rulings"]]
    assert all(f"{it.name} {origin}" in page for it in rulings if it.origin == origin)
    assert not any(f"{it.name} {other}" in page for it in rulings if it.origin == other)


def test_the_filter_narrows_a_search():
    assert "Opposed checks" not in reference(q="opposed", origin="house")


def test_the_content_passes_the_system_check():
    assert checks.run_checks(tags=["content"]) == []


def test_broken_content_fails_the_system_check_and_says_where(monkeypatch):
    def broken():
        raise Unreadable("feats.toml, feat cheat, name: Field required.")

    monkeypatch.setattr(GAME, "content", broken)
    [error] = checks.run_checks(tags=["content"])
    assert error.msg == "FFd20: feats.toml, feat cheat, name: Field required."
    assert error.is_serious()
