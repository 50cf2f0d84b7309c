"""Keeping a monster alive gains a party nothing: free points are borrowed, and purses run out."""

from dataclasses import replace

import pytest

from rules.core.actions import Refusal
from rules.dice import RandomDice
from rules.systems.destiny.battle import roster
from rules.systems.destiny.hero import arsenal
from tests.rules.destiny.battle.table import (
    Table,
    art,
    boost,
    command,
    duel,
    effect,
    hero,
    monster,
    player,
    trigger,
)
from tests.rules.destiny.battle.test_content import holding
from tests.rules.destiny.game import LIBRARY

KNEEL = art(effect("heal", 4), effect("mp", 2), key="kneel", aim="self")
CURE = art(effect("heal", 15), key="cure", aim="self", mp=3)
FILCH = art(effect("steal", 10), key="filch")


def worn(*arts, foe=None, **body):
    """The knight has 10 hp and 3 mp, and the goblin is far down the track."""
    table = duel(*arts, foe={"tick": 900} | (foe or {}), **body)
    return table.set("knight", "hp", 10).set("knight", "mp", 3)


def points(table):
    return table["knight"].hp, table["knight"].mp


def won(table):
    return points(table.hurt("goblin", 40))


def test_borrowed_points_work_until_the_battle_ends():
    table = worn(KNEEL).act("use:kneel").act("use:kneel")
    assert points(table) == (18, 7)
    assert table.row("knight").effects == ("8 hp and 4 mp borrowed until the battle ends",)
    assert won(table) == (10, 3)
    assert table.log[-1] == "Knight gives back the borrowed 8 hp and 4 mp."


def test_borrowed_hp_is_lost_first():
    assert won(worn(KNEEL).act("use:kneel").hurt("knight", 5)) == (9, 3)


def test_ones_own_mp_heals_for_good():
    assert won(worn(CURE).act("use:cure")) == (25, 0)


def test_borrowed_mp_is_spent_first_and_buys_borrowed_hp():
    assert won(worn(KNEEL, CURE).act("use:kneel").act("use:cure")) == (10, 2)


def test_mp_never_buys_mp_for_good():
    assert won(worn(art(effect("mp", 5), aim="self", mp=1)).act("use:art")) == (10, 2)


def test_an_item_gives_for_good():
    knight = hero("knight", KNEEL)
    flask = replace(knight.block.ability("kneel"), sort="item", owned=1)
    knight = replace(knight, hp=10, mp=3, block=replace(knight.block, abilities=(flask,)))
    assert won(Table(knight, monster("goblin")).act("use:kneel")) == (14, 5)


def test_the_gm_heals_for_good():
    assert won(worn().do("knight", "set:heal", amount=5)) == (15, 3)


def test_a_number_that_the_gm_sets_is_the_heros_own():
    assert won(worn(KNEEL).act("use:kneel").set("knight", "hp", 12)) == (12, 3)


@pytest.mark.parametrize(("every", "kept"), [(0, 15), (50, 10)])
def test_an_event_heals_for_good_only_if_it_happens_once(every, kept):
    table = worn().event(what="heal", every=every).act("gather")
    assert (table["knight"].hp, won(table)[0]) == (15, kept)


def test_regeneration_is_borrowed():
    table = worn(art(boost("regen", 5), aim="self")).act("use:art")
    assert (table["knight"].hp, won(table)[0]) == (15, 10)


def test_a_hero_who_lives_on_borrowed_hp_keeps_one():
    table = worn(art(effect("reraise", ticks=9), aim="self")).act("use:art").hurt("knight", 10)
    assert (table["knight"].hp, won(table)[0]) == (10, 1)


def test_a_purse_runs_out():
    table = worn(FILCH).use("filch").use("filch").use("filch").use("filch")
    assert (table["knight"].gil, table.log[-1]) == (25, "Knight finds nothing left to steal.")


def test_a_purse_grows_with_level_and_a_boss_has_three():
    table = worn(foe={"level": 4, "boss": True})
    assert table.row("goblin").notes == ("Has 300 gil to steal.",)


def test_a_theft_with_no_target_still_empties_a_purse():
    table = worn(**trigger("guard", effect("steal", 20, to="self")))
    assert table.act("guard").act("guard").act("guard")["knight"].gil == 25


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_a_hero_with_every_node_and_no_mp_gains_only_the_purse_by_stalling(job):
    """Each of their actions in turn, round and round, against a harmless monster of level 1."""
    everything = holding(job, LIBRARY.charts[job].nodes.values(), LIBRARY.spells.values())
    block = replace(
        roster.block_of(LIBRARY, LIBRARY.monsters["bahamut"]),
        abilities=arsenal.abilities(everything),
        mods=arsenal.mods(everything),
        reactions=arsenal.reactions(everything),
    )
    user = replace(hero("user"), block=block, hp=300, mp=0)
    friend = replace(hero("friend", at=(8, 1), tick=9000), hp=5, mp=0)
    table, dice = Table(user, friend, monster("pet", tick=9000, stats={"hp": 9999})), RandomDice(1)
    moves = [(f"use:{it.id}", {}) for it in block.abilities] + [("guard", {})]
    moves += ((f"use:{block.abilities[0].id}", {"mod": it.id}) for it in block.mods)
    for key, fields in moves * 2:
        table.set("user", "focus", 4)
        for target in ("pet", "friend"):
            order = command("user", key, player("user"), target=target, **fields)
            if "self-destruct" not in key:
                step = table.battle.apply(order, dice)
                table = table if isinstance(step, Refusal) else table.take(step)
    assert table.battle.state.now > 50
    table.set("pet", "hp", 0)
    assert table.ending == "victory"
    user, friend = table["user"], table["friend"]
    assert (user.hp <= 300, friend.hp, user.mp, friend.mp, user.gil <= 25) == (True, 5, 0, 0, True)
