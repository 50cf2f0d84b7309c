"""The app as the GM, in every game, and the reactions that only FFd20 has."""

from dataclasses import replace

import pytest

from rules import systems
from rules.core.actions import GM, Command
from rules.core.combat import autoplay
from rules.core.combat.autoplay import Charge
from rules.core.combat.events import Appeared, Attacked
from rules.dice import RandomDice
from tests.rules.ffd20.battle.table import HIT, MISS, Loaded, Table, attack, hero, monster
from tests.rules.playing import party_of

WHOLE = Charge(directs=True)
RIPOSTE = attack("riposte", on="struck")


def run(battle, charge=WHOLE, dice=None):
    taken = list(autoplay.run(battle, dice or Loaded(HIT), charge))
    return taken[-1].battle if taken else battle, [it for each in taken for it in each.events]


def attackers(happened):
    return [each.who.id for each in happened if isinstance(each, Attacked)]


def started(key, hidden=False):
    game = systems.game(key)
    ready = game.encounters()[0]
    foes = [replace(each, hidden=hidden and bool(at)) for at, each in enumerate(ready.foes)]
    return game.combat.start(party_of(game, ready.level + 2), foes, RandomDice(1)).battle


@pytest.mark.parametrize("key", systems.KEYS)
def test_the_heroes_commands_are_all_that_a_battle_needs_hidden_monsters_and_all(key):
    battle, dice, appeared = started(key, hidden=True), RandomDice(2), 0
    hidden = sum(row.hidden for row in battle.view(GM).rows)
    while True:
        battle, happened = run(battle, replace(WHOLE, passed=battle.heroes), dice)
        appeared += sum(isinstance(each, Appeared) for each in happened)
        if battle.over:
            break
        heroes = [row.id for row in battle.view(GM).rows if row.hero and row.acting]
        if heroes:
            progress = battle.apply(battle.suggest(heroes[0]), dice)
            battle = progress.battle
            appeared += sum(isinstance(each, Appeared) for each in progress.events)
    assert battle.report().won
    assert appeared == hidden > 0


@pytest.mark.parametrize("key", ["ffd20", "destiny", "ffviii"])
def test_it_does_not_begin_until_the_players_have_rolled(key):
    battle = started(key)
    assert run(battle, replace(WHOLE, players=frozenset({"hero-0"})))[1] == []


def test_it_plays_no_round_while_a_hero_has_yet_to_choose():
    assert run(started("wizardry"))[1] == []


def test_it_stops_at_the_next_heros_turn():
    table = Table(monster("goblin"), monster("orc"), hero("knight"), monster("imp"))
    battle, happened = run(table.battle, Charge())
    assert (attackers(happened), battle.state.turn) == (["goblin", "orc"], "knight")


def test_it_plays_an_ally():
    table = Table(hero("guide"), hero("knight"), monster("goblin"))
    assert (
        attackers(run(table.battle, replace(WHOLE, allies=frozenset({"guide"})))[1])[0] == "guide"
    )


def test_a_monster_takes_its_opportunity_attack():
    table = Table(hero("knight"), monster("goblin")).use("sword", "goblin", MISS, 1)
    battle, happened = run(table.do("knight", "move").battle)
    assert (attackers(happened), battle.state.turn) == (["goblin"], "knight")


def three_on_one():
    return Table(monster("goblin"), monster("orc"), monster("imp"), hero("knight", RIPOSTE, hp=99))


def test_it_waits_for_a_hero_who_can_react():
    battle, happened = run(three_on_one().battle)
    assert attackers(happened) == ["goblin"]
    assert "use:riposte" in [each.key for each in battle.actions("knight", GM)]


def test_a_hero_who_has_passed_is_asked_again_after_the_next_blow():
    battle, _ = run(three_on_one().battle)
    assert attackers(run(battle, replace(WHOLE, passed=frozenset({"knight"})))[1]) == ["orc"]


def test_it_does_not_wait_where_ending_its_turn_costs_the_hero_nothing():
    battle, _ = run(Table(monster("goblin"), hero("knight", RIPOSTE)).battle)
    assert battle.state.turn == "knight"
    assert "use:riposte" in [each.key for each in battle.actions("knight", GM)]


@pytest.mark.parametrize(("fallen", "ending"), [("goblin", "victory"), ("knight", "defeat")])
def test_it_ends_a_battle_that_is_decided(fallen, ending):
    table = Table(hero("knight"), monster("goblin")).hurt(fallen, 30)
    assert run(table.battle)[0].state.ending == ending


def test_one_tap_neither_ends_a_battle_nor_springs_an_ambush():
    table = Table(hero("knight"), monster("goblin"), monster("orc", hidden=True)).hurt("goblin", 30)
    assert run(table.end().battle, Charge())[1] == []


def test_a_run_has_an_end():
    table = Table(*(monster(f"imp{at}") for at in range(39)), hero("knight"))
    assert len(list(autoplay.run(table.battle, Loaded(MISS), WHOLE))) == autoplay.MAX_MOVES


def test_a_heros_surrender_is_accepted_and_a_truce_is_not():
    battle = started("destiny").apply(Command("begin"), RandomDice(1)).battle
    first, *others = battle.state.combatants

    def onward(**changes):
        combatants = (replace(first, **changes), *others)
        return replace(battle, state=replace(battle.state, combatants=combatants)).onward()

    assert (onward(yielding=True), onward(truce=True)) == (Command("accept:hero-0"), None)


@pytest.mark.parametrize(("who", "turn"), [("goblin", "orc"), ("knight", None)])
def test_only_the_acting_monsters_turn_is_ended_with_its_deed(who, turn):
    table = Table(monster("goblin"), monster("orc"), hero("knight"))
    ended = autoplay.turn_ended(table.battle, who, RandomDice(1))
    assert (ended and ended.battle.state.turn) == turn
