import re

import pytest
from django.conf import settings
from django.core import checks

from rules import systems
from rules.art import gallery
from rules.errors import Unreadable
from rules.reference.primers import primer
from rules.reference.views import searched
from tests.fftable.factories import AccountFactory, MembershipFactory
from tests.fftable.pages import Browser

GAME = systems.game("ffd20")
pytestmark = pytest.mark.django_db


def member(system="ffd20", **more):
    return Browser(MembershipFactory(user=AccountFactory(), campaign__system=system, **more).user)


def reference(kind="", reader=None, **query):
    return (reader or Browser()).get(f"/rules/ffd20/{kind}/" if kind else "/rules/ffd20/", **query)


def test_the_rules_open_at_the_first_games_how_to_play():
    assert Browser().get("/rules/").leads_to == "/rules/ffd20/"
    assert "How to play FFd20 Roll a d20" in reference()
    assert "Opposed checks" not in reference()


@pytest.mark.parametrize("system", systems.KEYS)
def test_how_to_play_is_short_and_each_picture_is_one_of_ours(system):
    page, lessons = Browser().get(f"/rules/{system}/"), primer(system).lessons
    icons = (settings.STATICFILES_DIRS[0] / "icons.svg").read_text()
    wanted = {token.icon for each in lessons for token in each.picture} - {""}
    assert [each.title for each in lessons if each.text not in page] == []
    assert sum(len(each.text.split()) for each in lessons) < 200
    assert [each for each in wanted if f'id="{each}"' not in icons] == []
    assert primer(system).backdrop in gallery.names("backdrops")


@pytest.mark.parametrize("kind", GAME.content())
def test_every_entry_is_listed_and_marked_source_or_house(kind):
    page = reference(kind, member(is_gm=True))
    entries = [each.entry for each in GAME.content()[kind]]
    assert [it.id for it in entries if f"{it.name} {it.origin}" not in page] == []
    assert f"{len(entries)} entries" in page


def test_every_kind_is_linked():
    assert set(reference("", member(is_gm=True)).links("^/rules/ffd20/[^#]+$")) == {
        f"/rules/ffd20/{kind}/" for kind in (*GAME.content(), "glossary")
    }


@pytest.mark.parametrize("url", ["/rules/chess/", "/rules/ffd20/recipes/"])
def test_an_unknown_game_or_kind_is_not_found(url):
    assert Browser().get(url).status == 404


@pytest.mark.parametrize("query", ["ogre savage", " OGRE  Savage ", "savage ogre", "ogre_sav"])
def test_a_search_looks_in_every_kind_and_forgives_spelling(query):
    page = reference("races", member(is_gm=True), q=query)
    assert "Ogre Savage house" in page
    assert "Quickling house" not in page


@pytest.mark.parametrize("system", systems.KEYS)
@pytest.mark.parametrize("kind", ["monsters", "encounters"])
def test_monsters_and_encounters_are_for_the_gms_of_that_game(system, kind):
    url, other = f"/rules/{system}/{kind}/", next(it for it in systems.KEYS if it != system)
    readers = Browser(), Browser(AccountFactory()), member(system), member(other, is_gm=True)
    assert [each.get(url).status for each in readers] == [403] * 4
    assert member(system, is_gm=True).get(url).status == 200


def test_no_search_count_or_link_gives_a_monster_away():
    assert "0 entries" in reference(q="mandragora hidden")
    assert "0 entries" in reference(q="ogre savage")
    assert reference().links("monsters|encounters") == []


def test_a_gm_is_a_player_in_the_reference_of_anothers_table():
    seat = MembershipFactory(user=AccountFactory())
    MembershipFactory(user=seat.user, is_gm=True)
    reader, url = Browser(seat.user), f"{seat.campaign.get_absolute_url()}reference/"
    assert reader.get(f"{url}monsters/").status == 403
    assert "0 entries" in reader.get(url, q="ogre savage")


@pytest.mark.parametrize("system", systems.KEYS)
@pytest.mark.parametrize(("one", "other"), [("armor", "armour"), ("defense", "defence")])
def test_american_and_british_spellings_find_the_same(system, one, other):
    listings = [it for kind in systems.game(system).content().values() for it in kind]
    expected = [it for it in listings if re.search(f"{one}|{other}", it.card.text.lower())]
    assert searched(listings, one) == searched(listings, other)
    assert all(each in searched(listings, one) for each in expected)


@pytest.mark.parametrize("query", ["leather armor", "LÉATHER armour"])
def test_a_search_forgives_accents_and_american_spelling(query):
    assert "Leather armour" in reference(q=query)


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


def test_the_page_has_one_heading():
    assert reference().html.count("<h1") == 1
