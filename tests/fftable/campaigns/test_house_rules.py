"""The House rules page, and what follows a switch."""

import json

import pytest

from fftable.characters.models import Hero
from rules import systems
from tests.fftable.factories import CampaignFactory, HeroFactory, MembershipFactory, kiera
from tests.fftable.pages import Browser
from tests.fftable.tables import file_of, fresh, pick, upload

# 22 points exactly.
BOUGHT = {
    "method": "point-buy",
    "scores": {"str": 10, "con": 14, "dex": 18, "int": 10, "wis": 11, "cha": 8},
}


def problems(hero):
    return [each.choice for each in fresh(hero).sheet.problems]


@pytest.fixture
def buyer(table):
    return table.place(table.ann, kiera(abilities=BOUGHT))


@pytest.mark.parametrize("game", systems.games(), ids=systems.KEYS)
def test_the_page_lists_every_ruling_and_the_gm_can_set_the_starting_level(game):
    seat = MembershipFactory(campaign=CampaignFactory(system=game.KEY), is_gm=True)
    gm, url = Browser(seat.user), seat.campaign.get_absolute_url()
    page = gm.get(gm.get(url).links("/rules/$")[-1])
    assert [it.entry.name for it in game.content()["rulings"] if it.entry.name not in page] == []
    assert "Changed" in gm.send(page.form(action="starting-level"), **{"starting-level": "3"})
    gm.post(f"{url}build/")
    assert Hero.objects.get().level == 3


def test_a_player_reads_the_rules_but_has_no_form(table):
    table.switch("point-budget", "25")
    page = table.ann.get(f"{table.url}rules/")
    assert "Changed 25 Usually: 22" in page
    assert not page.forms


def test_a_switch_is_told_to_the_table(table, waking):
    with waking() as woken:
        table.switch("starting-level", "4")
    assert woken == {"Gwen", "Ann", "Bob"}
    assert "Starting level: Level 4." in table.log(table.bob)


def test_a_sheet_follows_a_switch_and_follows_it_back(table, buyer):
    assert "Kiera now has a problem" in table.switch("point-budget", "21")
    assert problems(buyer) == ["abilities"]
    table.switch("point-budget", " ２２ ")
    assert (problems(buyer), fresh(table.campaign).house) == ([], {})
    assert fresh(buyer).choices == buyer.choices


def test_a_method_can_be_ruled_out(table, buyer):
    table.switch("score-methods", ["rolled", "standard-array"])
    assert problems(buyer) == ["abilities"]


@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("point-budget", "61", "from 0 to 60"),
        ("point-budget", "lots", "whole number"),
        ("score-methods", [], "choose one"),
        ("starting-level", "11", "not one of the choices"),
        ("negative-total", "dice", "cannot be switched"),
    ],
)
def test_a_bad_value_is_refused_and_changes_nothing(table, key, value, reason):
    page = table.switch(key, value)
    assert (page.status, fresh(table.campaign).house) == (422, {})
    assert reason in page


def test_a_hero_who_joins_takes_the_tables_rules(table):
    table.switch("point-budget", "21")
    hero = HeroFactory(owner=table.ann.user, like=kiera(abilities=BOUGHT), house={})
    table.ann.post(f"{table.url}party/", action="bring", hero=hero.code)
    assert problems(hero) == ["abilities"]


def test_a_hero_cannot_bring_rules_of_their_own(table):
    lavish = {"point-budget": ["60"]}
    hero = HeroFactory(owner=table.ann.user, like=kiera(), house=lavish)
    table.ann.post(f"{table.url}party/", action="bring", hero=hero.code)
    assert fresh(hero).house == {}


def test_a_running_battle_keeps_its_rules_until_it_is_finished(table, buyer):
    table.prepare(seen={"goblin": 1}, heroes=[buyer])
    table.switch("point-budget", "21")
    table.do(table.gm, "set:damage", buyer.code, amount=1)
    assert problems(buyer) == []
    assert fresh(table.alek).house == {"point-budget": ["21"]}
    table.end_battle()
    assert problems(buyer) == ["abilities"]


def test_a_latecomer_fights_under_the_battles_rules_and_leaves_them_with_it(table):
    table.prepare(seen={"goblin": 1}, heroes=[table.kiera])
    table.switch("point-budget", "30")
    table.gm.post(f"{table.url}battle/bring-in/", action="bring-in", heroes=table.alek.code)
    assert fresh(table.alek).house == {}
    table.undo()
    assert fresh(table.alek).house == {"point-budget": ["30"]}


def test_drafts_move_to_a_new_starting_level_and_finished_heroes_stay(table):
    draft = table.place(table.bob, None)
    table.switch("starting-level", "5")
    assert (fresh(draft).level, fresh(table.kiera).level) == (5, 8)


def test_only_the_gm_may_start_a_hero_at_another_level(table):
    draft = table.place(table.bob, None)
    table.switch("starting-level", "5")
    assert "Heroes start at level 5" in pick(table.bob, draft, "@level", "9")
    assert fresh(draft).level == 5
    pick(table.gm, draft, "@level", "9")
    assert fresh(draft).level == 9


def test_an_exported_hero_keeps_the_rules_that_made_it_legal(table, buyer, cid):
    table.switch("point-budget", "30")
    exported = table.ann.get(f"{buyer.get_absolute_url()}export/").html
    assert json.loads(exported)["house_rules"] == {"point-budget": ["30"]}
    assert "Built under house rules" in upload(cid, exported.encode())
    assert cid.user.heroes.get().house == {"point-budget": ["30"]}


def test_house_rules_in_a_file_are_read_as_people_write_them(cid):
    written = {"Point Budget": 30, "score_methods": "Point Buy"}
    upload(cid, file_of(kiera(), house_rules=written))
    assert cid.user.heroes.get().house == {"point-budget": ["30"], "score-methods": ["point-buy"]}


@pytest.mark.parametrize(
    ("written", "reason"),
    [({"flying": "yes"}, "no house rule “flying”"), ({"point-budget": [{}]}, "whole number")],
)
def test_a_file_with_a_bad_house_rule_is_not_stored(cid, written, reason):
    assert reason in upload(cid, file_of(kiera(), house_rules=written))
    assert not cid.user.heroes.exists()
