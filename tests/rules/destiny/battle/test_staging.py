"""Line-ups, reports, and the checks that a command passes without its form."""

import json
import random

import pytest

from rules import systems
from rules.core.actions import GM, Refusal
from rules.core.combat.battle import Foes
from rules.core.content.packs import Pack
from rules.dice import Faces, RandomDice
from rules.simulation.runs import played
from tests.rules.destiny.battle.table import Table, attack, by, command, duel, party
from tests.rules.destiny.battle.test_random_play import line_up
from tests.rules.destiny.game import destiny

ORCHARD = destiny.encounters()[0]


@pytest.mark.parametrize(
    ("place", "column"), [("front", 5), ("middle", 4), ("rear", 3), ("open", 6), ("behind", 1)]
)
def test_monsters_line_up_in_their_place_whatever_the_set_up(place, column):
    table = Table.called(party(), Foes("goblin", 2, place=place))
    assert {table[who].square.column for who in ("goblin-1", "goblin-2")} == {column}
    assert table.do("", "setup", setup="ambush")["goblin-2"].square.column == column


@pytest.mark.parametrize(("setup", "column"), [("", 2), ("normal", 7)])
def test_a_set_up_overrules_a_ready_encounters(setup, column):
    battle = destiny.combat.start(party(), ORCHARD.foes, Faces(), ORCHARD, setup).battle
    assert battle.find("thief").square.column == column


def test_an_unknown_place_or_set_up_is_named():
    assert "“roof”" in destiny.combat.start(party(), [Foes("goblin", place="roof")], Faces()).reason
    assert (
        "“siege”" in destiny.combat.start(party(), [Foes("goblin")], Faces(), setup="siege").reason
    )


def test_a_report_tells_who_won_when_and_with_what_left():
    table = duel(attack(mp=3)).hurt("knight", 5).swing(*by(1)).hurt("goblin", 99)
    report = table.battle.report()
    assert (report.won, report.length) == (True, 6)
    assert report.heroes["knight"].reserves == {"hp": 35, "mp": 7, "items": 0}
    lost = duel().hurt("knight", 99).battle.report()
    assert (lost.won, lost.heroes["knight"].down) == (False, True)


def test_outlasting_an_event_is_a_win_and_being_called_off_is_not():
    assert duel().event(flags="ends").act("gather").battle.report().won
    assert not duel().do("", "end", ending="over").battle.report().won


def test_a_home_made_monster_fights_in_its_own_pack_only():
    def pack(name):
        entry = {"id": "imp", "name": name, "origin": "house", "text": "Small.", "level": 1}
        raw = entry | {"bonuses": {"hp": 90}, "arts": [attack("fork")]}
        return Pack(json.dumps({"monster": [raw]}))

    for name in ("Imp", "Devil"):
        dice, game = RandomDice(0), systems.game("destiny", pack(name))
        battle = game.combat.start(party(), [Foes("imp")], dice).battle
        told = [event.text for step in played(battle, dice) for event in step.lines]
        assert f"{name} is defeated." in told
    assert isinstance(destiny.combat.start(party(), [Foes("imp")], Faces()), Refusal)


@pytest.mark.parametrize("seed", range(6))
def test_a_command_is_refused_just_when_its_form_is(seed):
    chance, dice = random.Random(seed), RandomDice(seed)
    start = destiny.combat.start(*line_up(seed), dice).battle
    for battle in [each.battle for each in played(start, dice)][:-1][:24:3]:
        who = battle.state.up[0].id
        for action in (it for it in battle.actions(who, GM) if not it.key.startswith("set:")):
            given = {it.name: chance.choice(it.choices).value for it in action.fields if it.choices}
            sent = command(who, action.key, **given)
            form = next(it for it in battle.actions(who, GM, sent) if it.key == action.key)
            result = battle.apply(sent, dice)
            assert form.refusal(sent) == (result if isinstance(result, Refusal) else None), sent


def test_a_battles_length_counts_from_its_first_turn_even_before_tick_0():
    table = Table.called(party(), Foes("goblin"))
    for each in list(table.battle.state.combatants):
        table.do(each.id, "set:number", number="tick", value=-11 if each.id == "thief" else -2)
    table.do("", "begin").do("thief", "set:number", number="tick", value=5)
    assert table.battle.report().length == 9


def test_an_overdrive_has_a_command_of_its_own():
    table = Table.called(party(), Foes("goblin")).do("", "begin", 1, 1, 1, 6, 1)
    menus = {each.name: each.menu for each in table.battle.actions("sorcerer", GM)}
    assert menus["Ruin Unbound"] == "Overdrive"
