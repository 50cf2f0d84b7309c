"""Events are the whole truth about hit points and falls, and players' events hold no secret."""

from dataclasses import replace
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from rules import systems
from rules.core.actions import ANY_TIME, GM, Command, Refusal
from rules.core.combat.battle import Foes
from rules.core.combat.events import HP, Damaged, Fell, Fled, GotUp, Healed, NumberSet
from rules.dice import RandomDice
from tests.rules.playing import filled, party_of
from tests.rules.test_laws import Loaded, opening

GAMES = [
    "ffd20",
    "wizardry",
    "ffviii",
]
STEPS, MEDDLING = 60, 0.3


@pytest.fixture(params=GAMES)
def game(request):
    return systems.game(request.param)


def rows(battle):
    return {row.id: row for row in battle.view(GM).rows}


def hit_points(row):
    return next(each.value for each in row.gauges if each.key == HP)


def meddling(battle, chance):
    """One of the GM's tools on anyone, with small or large numbers. It may be refused."""
    who = chance.choice(list(rows(battle)))
    tools = [it for it in battle.actions(who, GM) if it.group == ANY_TIME and not it.closed]
    on_health = [it for it in tools if it.key in ("set:damage", "set:heal", "set:number")]
    command = filled(chance.choice(chance.choice([tools, on_health])), who, GM, chance)
    given = {name: str(chance.choice([0, 1, 7, 30, 999])) for name in ("amount", "value")}
    if chance.random() < 0.5:
        given["number"] = HP
    return replace(command, values=tuple((k, given.get(k, it)) for k, it in command.values))


def meddled_with(progress, dice, chance):
    yield progress
    for _ in range(STEPS):
        battle = progress.battle
        if battle.over:
            return
        command = meddling(battle, chance) if chance.random() < MEDDLING else battle.suggest()
        if not isinstance(result := battle.apply(command, dice), Refusal):
            yield (progress := result)


@cache
def changes(game):
    """For each command and each combatant: its row before, its own events, and its row after."""
    found = []
    for seed, encounter in enumerate(game.encounters()):
        dice, party = RandomDice(seed), party_of(game, encounter.level)
        first = game.combat.start(party, encounter.foes, dice, encounter)
        for last, step in pairwise(meddled_with(first, dice, Random(seed))):
            before, after = rows(last.battle), rows(step.battle)
            about = [each for each in step.events if hasattr(each, "who")]
            found += [
                (before[who], [each for each in about if each.who.id == who], after[who])
                for who in before
                if who in after
            ]
    return found


def test_the_battles_have_every_event_that_the_laws_are_about(game):
    events = [each for _, own, _ in changes(game) for each in own]
    for kind in (Damaged, Healed, NumberSet, Fell, GotUp):
        assert any(isinstance(each, kind) for each in events), kind


def test_events_account_for_every_change_of_hit_points(game):
    for before, events, after in changes(game):
        hp = hit_points(before)
        for each in events:
            match each:
                case Damaged():
                    hp -= each.amount
                case Healed():
                    hp += each.amount
                case NumberSet() if each.key == HP:
                    hp = each.value
        assert hp == hit_points(after), (before.name, events)


def test_nobody_goes_down_without_falling_or_fleeing(game):
    for before, events, after in changes(game):
        if after.down and not before.down:
            assert any(isinstance(each, Fell | Fled) for each in events), (before.name, events)


def test_whoever_falls_stays_down_unless_they_get_up(game):
    for before, events, after in changes(game):
        falls = [isinstance(each, Fell) for each in events if isinstance(each, Fell | GotUp)]
        if falls and falls[-1]:
            assert after.down, (before.name, events)


def seen(progress):
    return [it for each in progress.events if (it := each.for_players())]


def assert_alike(one, other, steps):
    """Plays the policy's commands for one battle in both, until somebody falls."""
    for _ in range(steps):
        command = one.battle.suggest()
        one, other = (each.battle.apply(command, Loaded()) for each in (one, other))
        if any(isinstance(each, Fell) for each in one.events):
            return
        assert seen(one) == seen(other), command


def test_players_events_do_not_betray_a_hidden_monster(game):
    encounter = game.encounters()[0]
    hidden = Foes(encounter.foes[0].monster, 2, hidden=True)
    plain, ambush = opening(game, encounter, Loaded()), opening(game, encounter, Loaded(), hidden)
    assert seen(plain) == seen(ambush)
    for key, values in (("set:damage", (("amount", "1"),)), ("set:scan", ())):
        lurker = next(row.id for row in rows(ambush.battle).values() if row.hidden)
        ambush = ambush.battle.apply(Command(key, lurker, values), Loaded())
        assert ambush.events
        assert seen(ambush) == []
    assert_alike(plain, ambush, 8)


def test_players_events_do_not_betray_a_monsters_hit_points(game):
    """Its heal is cut short in one battle and not in the other."""
    fresh = hurt = opening(game, game.encounters()[-1], Loaded())
    foes = (row for row in rows(fresh.battle).values() if not row.hero)
    foe = max(foes, key=hit_points)
    lower = (("number", HP), ("value", str(hit_points(foe) - 5)))
    hurt = hurt.battle.apply(Command("set:number", foe.id, lower), Loaded())
    assert seen(hurt) == []
    for key in ("set:heal", "set:damage"):
        command = Command(key, foe.id, (("amount", "2"),))
        fresh, hurt = (each.battle.apply(command, Loaded()) for each in (fresh, hurt))
        assert seen(fresh) == seen(hurt) != []
    assert_alike(fresh, hurt, 8)
