"""In every game, a beaten monster counts whether or not the GM has tidied it away."""

import pytest

from rules import systems
from rules.core.actions import GM, Command
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from tests.rules.playing import party_of


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def after(battle, action, whom, *values):
    for who in whom:
        battle = battle.apply(Command(f"set:{action}", who, values), RandomDice(0)).battle
    return battle


def five_foes(game):
    foes = [Foes(game.encounters()[0].foes[0].monster, 5)]
    battle = game.combat.start(party_of(game, 1), foes, RandomDice(0)).battle
    return battle, [row.id for row in battle.view(GM).rows if not row.hero]


def felled(battle, whom):
    return after(battle, "number", whom, ("number", "hp"), ("value", "0"))


def test_removing_beaten_monsters_leaves_the_spoils_as_they_were(game):
    battle, foes = five_foes(game)
    beaten = felled(battle, foes[:4])
    tidied = game.combat.read_battle(after(beaten, "remove", foes[:2]).stored())
    assert (tidied.xp, game.combat.bounty(tidied)) == (beaten.xp, game.combat.bounty(beaten))
    assert game.combat.bounty(tidied) == 4 * game.combat.bounty(felled(battle, foes[:1])) > 0


def test_a_monster_that_is_removed_unbeaten_is_worth_nothing(game):
    battle, foes = five_foes(game)
    tidied = after(battle, "remove", foes[:2])
    assert (tidied.xp, game.combat.bounty(tidied), tidied.beaten) == (0, 0, ())


def test_a_fallen_hero_who_is_removed_is_no_part_of_the_spoils(game):
    battle, _ = five_foes(game)
    assert after(felled(battle, ["hero-0"]), "remove", ["hero-0"]).beaten == ()
