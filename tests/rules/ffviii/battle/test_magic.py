"""Stock, drawing, junctions, Guardian Forces and Limit Breaks."""

import pytest

from rules.core.actions import ANY_TIME
from rules.core.combat.battle import Foes
from rules.core.house import USUAL
from rules.systems.ffviii.switches import SUMMONS
from tests.rules.ffviii.battle.table import PLAYER, A, Table, ann
from tests.rules.ffviii.heroes import stats

BUG = "bite-bug-1"


def among_bugs(fire=8):
    choices = {"guardian": "ifrit", "spells": ["fire"], "junctions": {"strength": "fire"}}
    return Table(ann(play={"stock": {"fire": fire}}, **choices), [Foes("bite-bug", 2)])


def strength(table):
    row = table.battle.view(PLAYER).rows[0]
    return next(each.value for each in row.stats if each.label == "Strength")


def test_casting_spends_the_stock_and_weakens_the_junction_at_once():
    table = among_bugs()
    assert (table.offer("magic:fire").tags, strength(table)) == (("×8", "costs 1 Strength"), 8)
    table.act("magic:fire", target=BUG)
    assert "Ann's Strength falls to 7, with 7 Fire junctioned." in table.heard
    assert (strength(table), stats(table.settled())["attribute.strength"]) == (7, 7)
    assert table.until("ann").offer("attack:bare-hands").stats[0].value == 13


@pytest.mark.parametrize("spell", ["Fire", "Flare"])
def test_a_spell_without_the_stock_is_refused(spell):
    reason = among_bugs(0).refused(f"magic:{spell.lower()}", target=BUG)
    assert reason == f"Ann has no {spell} in stock."


@pytest.mark.parametrize(
    ("had", "faces", "has"),
    [
        (0, (1, 5), 0),
        (0, (1, 4), 2),
        (0, (5, 5), 3),
        (0, (6, 5), 4),
        (0, (9, 1), 6),
        (0, (10, 1, 10, 1), 12),
        (11, (5, 5), 12),
    ],
)
def test_a_draw_against_9_stocks_by_its_margin_and_outlasts_the_battle(had, faces, has):
    table = among_bugs(had).act("draw:stock", *faces, target=f"{BUG}:fire")
    assert (table["ann"].stock["fire"], table.settled().play["stock"]) == (has, {"fire": has})
    assert strength(table) == 6 + has // 4


def test_a_full_stock_cannot_be_drawn_and_a_blind_draw_passes_it_over():
    table = among_bugs(12)
    assert table.refused("draw:stock", target=f"{BUG}:fire") == "The stock of Fire is full."
    table.act("draw:stock", by=PLAYER, target=f"{BUG}:")
    assert table.heard == ["Ann draws 3 Scan from Bite Bug 1."]


@pytest.mark.parametrize(("faces", "damage"), [((5, 5, 6, 5), 12 + 6 + 3 - 3), ((1, 9, 9, 1), 0)])
def test_a_drawn_spell_is_cast_at_once_without_touching_the_stock(faces, damage):
    table = among_bugs().act("draw-cast:fire", *faces, target=BUG)
    assert (table.lost(BUG), table["ann"].stock) == (damage, {"fire": 8})


def test_a_monster_can_eat_a_stock_and_the_junction_with_it():
    table = among_bugs().do("add", monster="geezard", count=1).do("set:turn", "geezard-1")
    table.act("ability:spell-lick", target="ann")
    assert (table["ann"].stock, strength(table)) == ({"fire": 5}, 7)


@pytest.mark.parametrize(("when", "again"), [("rest", False), ("battle", True)])
def test_a_guardian_force_answers_once(when, again):
    house = SUMMONS.set(USUAL, [when])
    table = Table(ann(guardian="ifrit"), house=house).act("gf:ifrit").until("ann")
    assert "Ifrit will answer again" in table.refused("gf:ifrit")
    assert (Table(table.settled(), house=house).offer("gf:ifrit").closed == "") == again


def test_a_limit_break_opens_at_a_quarter_of_hit_points_or_under_aura():
    def menu(table):
        offered = table.battle.actions("ann", PLAYER)
        return list(dict.fromkeys(it.group for it in offered if it.group != ANY_TIME))

    hero = ann(limit="iron-rush", guardian="ifrit", spells=["fire"], equipment={"potion": 1})
    table = Table(hero).set("ann", "hp", 32)
    assert table.refused("limit:iron-rush", target=A) == "A Limit Break opens at 31 HP or less."
    assert menu(table) == ["Attack", "Magic", "Draw", "GF", "Item", "Other"]
    assert menu(table.set("ann", "hp", 31))[-1] == "Limit"
    assert table.heard[-1] == "Ann can use a Limit Break."
    assert menu(Table(hero).status("ann", "aura"))[-1] == "Limit"


def test_an_item_is_used_up_for_good():
    table = Table(ann(equipment={"potion": 2}, play={"used": {"potion": 1}}))
    table.act("item:potion", target="bob").until("ann")
    assert table.refused("item:potion", target="bob") == "None is left."
    assert table.settled().play == {"used": {"potion": 2}}


def test_going_back_a_step_takes_a_drawn_stock_off_the_sheet():
    table = among_bugs()
    before = table.battle
    drawn = table.act("draw:stock", target=f"{BUG}:scan").settled()
    assert (drawn.play, before.settle("ann", drawn).play) == ({"stock": {"scan": 3}}, {})
