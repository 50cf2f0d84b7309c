"""Set-ups, the report, and home-made content in a battle."""

import json

import pytest

from rules import systems
from rules.core.actions import GM, Command, Refusal
from rules.core.combat.battle import Foes
from rules.core.content.packs import Pack
from tests.rules.ffviii.battle.table import A, B, Even, Table, ann
from tests.rules.ffviii.game import LIBRARY, ffviii


def opened(setup):
    table = Table(begin=False)
    table.battle = ffviii.combat.start(table.party, [Foes("wendigo")], Even(), None, setup).battle
    return table.do("begin")


@pytest.mark.parametrize(
    ("setup", "turns"),
    [
        ("", [A, "ann", "bob", A]),
        ("first-strike", ["ann", "bob", A, "ann"]),
        ("back-attack", [A, A, "ann", "bob"]),
    ],
)
def test_the_side_that_is_surprised_has_no_turn_in_round_1(setup, turns):
    table = opened(setup)
    assert [table.turn, *(table.do("skip").turn for _ in range(3))] == turns


def test_an_unknown_set_up_is_refused():
    refusal = ffviii.combat.start({"ann": ann()}, [Foes("grat")], Even(), None, "pincer")
    assert refusal.reason == "There is no set-up “pincer”."


def test_the_report_says_what_is_counted_of_a_spell_and_of_a_guardian_force():
    kit = Table(ann(spells=["fire"], guardian="ifrit")).battle.report().heroes["ann"].kit
    assert (kit["spells"], kit["summons"]) == ([("Fire in stock", 8)], [("Ifrit summons", 1)])


def test_the_report_counts_what_each_hero_has_left():
    table = Table(ann(spells=["fire", "cure"], guardian="ifrit", equipment={"potion": 2}))
    table.act("magic:fire", target=A).set("bob", "hp", 0).do("end", ending="victory")
    report = table.battle.report()
    assert (report.won, report.length) == (True, 1)
    assert {who: (it.down, it.reserves) for who, it in report.heroes.items()} == {
        "ann": (False, {"HP": 127, "spells": 15, "items": 2, "summons": 1}),
        "bob": (True, {"HP": 0, "spells": 0, "items": 0, "summons": 0}),
    }


def test_a_packs_spell_is_cast_in_its_own_campaign_and_in_no_other():
    def damage(game):
        party = {"ann": ann(spells=["fire"])}
        battle = game.combat.start(party, [Foes("wendigo")], Even(), None, "first-strike").battle
        battle = battle.apply(Command("begin"), Even()).battle
        cast = Command("magic:fire", "ann", (("target", A),), GM)
        return 130 - battle.apply(cast, Even(9, 1)).battle.find(A).hp

    hotter = LIBRARY.spells["fire"].model_dump(mode="json")
    hotter["art"]["power"] = 30
    home = systems.game("ffviii", Pack(json.dumps({"spell": [hotter]})))
    # The base + Magic 6 + a margin of 6 − Spirit 5.
    assert [damage(each) for each in (ffviii, home, ffviii)] == [19, 37, 19]


def test_a_hasted_turn_that_the_gm_interrupts_starts_afresh():
    table = Table().status("ann", "haste").act("guard").do("set:turn", "bob").do("set:turn", "ann")
    assert table.act("guard").turn == "ann"


def home_made(*tricks):
    wendigo = LIBRARY.monsters["wendigo"].model_dump(mode="json")
    wendigo["tricks"] = [wendigo["tricks"][0], *({"id": "x", "name": "X"} | it for it in tricks)]
    return systems.game("ffviii", Pack(json.dumps({"monster": [wendigo]})))


def test_a_counter_for_one_ally_helps_only_the_monster_that_was_hit():
    haste = {"do": "status", "status": "haste", "turns": 1}
    game = home_made({"when": "counter", "aim": "ally", "effects": [haste]})
    table = Table(game=game).act("attack:bare-hands", target=A)
    assert (table[A].under("haste"), table[B].under("haste")) == (True, False)


def test_a_drain_on_the_user_takes_its_share_of_all_the_damage():
    drain = {"do": "drain", "percent": 100, "to": "self"}
    game = home_made({"roll": "magic", "aim": "foes", "power": 9, "effects": [drain]})
    table = Table(game=game).set(A, "hp", 100).until(A).act("ability:x", 9, 1)
    assert table[A].hp - 100 == table.lost("ann") + table.lost("bob") == 2 * (9 + 4 + 6 - 6)


@pytest.mark.parametrize("silenced", [False, True])
def test_a_command_is_refused_for_just_the_reason_that_its_form_gives(silenced):
    kit = {"potion": 1, "phoenix-down": 1, "grenade": 1}
    table = Table(ann(spells=["fire", "cure"], guardian="ifrit", limit="iron-rush", equipment=kit))
    table.do("set:stock", "ann", spell="cure", count=0).set(B, "hp", 0)
    if silenced:
        table.status("ann", "silence")
    for action in table.battle.actions("ann", GM):
        for targets in ((), (A,), (B,), ("bob",), (A, A), ("ann", "bob"), (f"{A}:bio",)):
            command = Command(action.key, "ann", tuple(("target", it) for it in targets))
            result = table.battle.apply(command, Even())
            assert (result if isinstance(result, Refusal) else None) == action.refusal(command)


def test_a_drain_gains_nothing_from_what_a_shield_took():
    drain = {"do": "drain", "percent": 100}
    game = home_made({"roll": "magic", "power": 9, "effects": [drain]})
    table = Table(ann(guardian="ifrit"), game=game).act("gf:ifrit").set(A, "hp", 100).until(A)
    table.act("ability:x", 9, 1, target="ann")
    assert table[A].hp - 100 == table.lost("ann") == 9 + 4 + 6 - 6 - 10
