import pytest

from rules.core.actions import Command
from rules.core.combat.battle import Foes
from rules.core.house import USUAL
from rules.dice import TableDice
from rules.systems.ffviii.schema import Element
from rules.systems.ffviii.switches import NEGATIVE_TOTAL
from tests.rules.ffviii.battle.table import A, B, Table, ann

PUNCH = "attack:bare-hands"


@pytest.mark.parametrize(
    ("defence", "faces", "damage"),
    [
        (4, (6, 4), 2 + 6 + 10 - 4),
        (13, (6, 4), 2 + 6 + 1 - 4),
        (14, (6, 4), 0),
        # A critical counts the base twice. The roll stops at 29, which has beaten the defence.
        (4, (10, 3, 10, 7), 4 + 6 + 25 - 4),
        (29, (10, 3, 10, 7), 4 + 6 + 7 - 4),
        (99, (10, 3, 10, 7), 4 + 6 + 0 - 4),
    ],
)
def test_an_attack_must_beat_the_defence_and_adds_its_margin(defence, faces, damage):
    assert Table().set(A, "defence", defence).act(PUNCH, *faces, target=A).lost(A) == damage


def test_a_hit_deals_at_least_one():
    table = Table().set(A, "attribute.vitality", 99).act(PUNCH, target=A)
    assert table.lost(A) == 1 == sum(each.value for each in table.lines[0].rolls[-1].parts)


@pytest.mark.parametrize(
    ("traits", "status", "damage"),
    [
        ({"weak": (Element.FIRE,)}, "protect", 33),
        ({"resists": (Element.FIRE,)}, "protect", 11),
        ({"weak": (Element.ICE,)}, "shell", 11),
        ({"weak": (Element.FIRE,)}, "shell", 17),
    ],
)
def test_weakness_adds_half_and_resistance_or_shell_takes_half(traits, status, damage):
    table = Table(ann(spells=["fire"])).give(A, **traits).status(A, status)
    assert table.act("magic:fire", target=A).lost(A) == damage


def test_protect_halves_a_physical_hit():
    assert Table().status(A, "protect").act(PUNCH, target=A).lost(A) == 6


def test_a_flyer_is_harder_to_reach_and_safe_from_earth():
    def table(**choices):
        return Table(ann(**choices)).give(A, flying=True)

    assert table().act(PUNCH, target=A).lost(A) == 12 - 3
    assert table(equipment={"barbed-whip": 1}).act("attack:barbed-whip", target=A).lost(A) == 15
    shaken = table(spells=["quake"]).act("magic:quake")
    assert (shaken.lost(A), shaken.lost(B)) == (0, 28)


def test_one_roll_against_several_stops_for_each_where_it_would_alone():
    table = Table(ann(spells=["water"])).set(B, "magic-defence", 30)
    rolls = [each.rolls[0].total for each in table.act("magic:water", 10, 3, 10, 7).lines[1:3]]
    assert rolls == [29, 36]


def test_an_attack_on_all_foes_says_so_with_the_odds_on_each():
    lines = Table(ann(spells=["water"])).set(B, "magic-defence", 11).offer("magic:water").lines
    assert lines[0].startswith("All foes. Makes an attack")
    assert lines[2] == "Wendigo 2: 54.5% · 200/200 HP · Magic defence 11 · 11+ damage"


def test_a_critical_says_why_in_its_line_and_a_bad_one_unbalances():
    table = Table().act(PUNCH, 3, 10, 10, target=A)
    assert table.heard[0] == (
        "Ann misses Wendigo 1 with Bare Hands. Critical failure: the minus die came up 10 twice."
    )
    assert table["ann"].stats.defence.value == 10


# At Action Value 12, 37 rolls in 1,000 fall to zero or explode, and 5 in 1,100 are fated to fail.
@pytest.mark.parametrize(("reading", "fumble"), [("result", "4.2%"), ("dice", "45.5%")])
def test_a_battle_keeps_the_reading_of_a_negative_total_that_it_began_with(reading, fumble):
    table = Table(house=NEGATIVE_TOTAL.set(USUAL, [reading])).set(A, "defence", 11)
    odds = dict(table.offer(PUNCH).fields[0].choices[0].odds)
    assert (odds["to hit"], odds["critical failure"]) == ("54.5%", fumble)
    assert ("Critical" in table.act(PUNCH, 4, 5, target=A).heard[0]) == (reading == "dice")


def test_gravity_takes_half_as_much_from_a_boss():
    table = Table(ann(spells=["demi"]), [Foes("elvoret")])
    assert table.act("magic:demi", 9, 1, target="elvoret-1").lost("elvoret-1") == 240 // 5


def test_a_shield_soaks_damage_until_it_is_spent():
    table = Table(ann(guardian="ifrit")).act("gf:ifrit")
    assert table.do("set:damage", "ann", amount=7).lost("ann") == 0
    assert table.do("set:damage", "ann", amount=7).lost("ann") == 4
    assert table["ann"].effects == ()


@pytest.mark.parametrize("target", ["bob", "nobody", ""])
def test_an_attack_needs_a_foe(target):
    assert "arget" in Table().refused(PUNCH, target=target)


def test_the_log_tells_what_a_shield_took_from_what_was_lost():
    table = Table(ann(guardian="ifrit")).act("gf:ifrit").do("set:damage", "ann", amount=14)
    assert table.heard[:2] == ["Ann takes 4 damage.", "Ann is shielded from 10 damage by Ifrit."]


def test_each_attack_of_a_trigger_storm_has_its_own_plus_and_minus_die():
    table = Table(ann(limit="trigger-storm")).set("ann", "hp", 1)
    typed = {"Attack 1: Plus die": (10,), "Attack 1: Minus die": (3,)}
    typed |= {
        "Attack 1: Re-rolls of a 10": (10, 9),
        "Attack 2: Plus die": (9,),
        "Attack 2: Minus die": (1,),
    }
    dice = TableDice({(name, 10): faces for name, faces in typed.items()})
    events = table.battle.apply(Command("limit:trigger-storm", "ann", (("target", A),)), dice).lines
    totals = [each.rolls[0].total for each in events if each.rolls]
    assert totals[:2] == [12 + 10 + 10 - 3, 12 + 9 - 1]
    assert dice.unneeded == "Real dice not needed: Attack 1: Re-rolls of a 10 (9)."
