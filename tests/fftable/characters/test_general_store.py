"""Buying in the builder, at a table whose general store is closed."""

import re
from functools import partial

from fftable.campaigns import membership
from tests.fftable import tables
from tests.fftable.archive.moving import exported, imported, opened
from tests.fftable.tables import fresh

CLOSED = "The general store is closed."
pick = partial(tables.pick, step="equipment")


def shut(table):
    table.gm.post(f"{table.url}store/", open="no")


def shopper(table, hero):
    """Gives the pick that buys a potion, which the hero can afford."""
    hero.become(hero.game.inventory.with_coin(hero.character, 5000)).save()
    return "buy:potion" if "potion" in hero.game.inventory.wares() else "buy:healing-draught"


def buy_a_rapier(table):
    """Gives its place in Kiera's pack."""
    shopper(table, table.kiera)
    assert pick(table.ann, table.kiera, "buy:rapier").status == 200
    return f"{len(table.kiera.choices['equipment'])}:rapier"


def test_a_finished_hero_cannot_buy(table, lone_hero):
    buy = shopper(table, lone_hero)
    shut(table)
    page = pick(table.ann, lone_hero, buy)
    assert (page.status, CLOSED in page) == (422, True)
    assert not re.search('value="(buy:|enchant-|suggest:equipment)', page.html)
    assert fresh(lone_hero).character == lone_hero.character


def test_redo_does_not_buy(table, lone_hero):
    assert pick(table.ann, lone_hero, shopper(table, lone_hero)).status == 200
    pick(table.ann, lone_hero, "@undo")
    shut(table)
    assert CLOSED in pick(table.ann, lone_hero, "@redo")


def test_undoing_a_sale_does_not_buy(table):
    place = buy_a_rapier(table)
    assert pick(table.ann, table.kiera, f"sell:{place}").status == 200
    shut(table)
    assert CLOSED in pick(table.ann, table.kiera, "@undo")


def test_choosing_the_rest_fills_a_level_and_not_an_empty_pack(table, lone_hero):
    hero, pack = lone_hero, ("equipment", "equipped", "supplies", "purse")
    hero.choices = {key: value for key, value in hero.choices.items() if key not in pack}
    hero.set_level(2)
    hero.save()
    shut(table)
    assert pick(table.ann, hero, "@recommend", step="level-up").status == 200
    after = fresh(hero)
    assert not hero.game.inventory.belongings(after.character).items
    assert not after.sheet.todo or {it.choice for it in after.sheet.todo} == {"equipment"}


def test_enchanting_is_buying(table):
    place = buy_a_rapier(table)
    shut(table)
    assert CLOSED in pick(table.ann, table.kiera, f"enchant-1:{place}")


def test_equipping_stays_free(table):
    place = buy_a_rapier(table)
    shut(table)
    assert pick(table.ann, table.kiera, f"stow:{place}").status == 200
    assert pick(table.ann, table.kiera, f"use:{place}").status == 200


def test_a_draft_and_the_gm_still_buy(table):
    shut(table)
    table.alek.began_at = None
    table.alek.save()
    assert pick(table.bob, table.alek, "buy:dagger").status == 200
    assert pick(table.gm, table.kiera, "buy:dagger").status == 200


def test_it_is_closed_in_a_new_campaign(cid):
    assert not membership.found(cid.user, "New", "ffd20").general_store


def test_it_is_open_in_a_file_that_does_not_say(table, cid):
    shut(table)
    file = opened(exported(table.gm, table.campaign))
    del file["general_store"]
    assert imported(cid, file).general_store
