"""Seeded play through the whole command menu, with the GM meddling."""

from random import Random

import pytest

from rules.core.actions import ANY_TIME, GM, Command, Refusal
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from tests.rules.ffviii.game import LIBRARY, ffviii
from tests.rules.playing import filled, is_free_form, party_of

MONSTERS = list(LIBRARY.monsters)


def step(battle, chance, dice):
    meddling = chance.random() < 0.15
    who = chance.choice(battle.state.combatants).id if meddling else battle.state.turn
    actions = [it for it in battle.actions(who, GM) if (it.group == ANY_TIME) == meddling]
    action = chance.choice([each for each in actions if not each.closed])
    result = battle.apply(filled(action, who, GM, chance), dice)
    assert is_free_form(action) or not isinstance(result, Refusal), (action.key, result)
    return battle if isinstance(result, Refusal) else result.battle


@pytest.mark.parametrize("seed", range(7))
def test_any_run_of_commands_keeps_the_books(seed):
    chance, dice, party = Random(seed), RandomDice(seed), party_of(ffviii, seed + 4)
    foes = [Foes(key, hidden=at == 2) for at, key in enumerate(MONSTERS[seed::7])]
    battle = ffviii.combat.start(party, foes, dice).battle.apply(Command("begin"), dice).battle
    for _ in range(120):
        if battle.over:
            break
        assert battle.find(battle.state.turn).present
        battle = step(battle, chance, dice)
        for it in battle.state.combatants:
            assert 0 <= it.hp <= it.most_hp
            assert all(0 <= count <= 12 for count in it.stock.values())
    assert ffviii.combat.read_battle(battle.stored()) == battle
    for who in battle.heroes:
        sheet = ffviii.sheet(battle.settle(who, party[who]))
        assert (sheet.gauges[0].value, sheet.problems) == (battle.find(who).hp, ())
