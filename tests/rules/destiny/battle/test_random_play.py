"""What must hold in any battle, tried with seeded random play."""

import random
from dataclasses import replace
from functools import cache

import pytest

from rules.core.actions import GM, Command, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.log import for_players
from rules.dice import Faces, RandomDice
from rules.dice.sources import Nameless
from tests.rules.destiny.battle.table import Table, check_workings, command, player
from tests.rules.destiny.game import LIBRARY, destiny

JOBS, MONSTERS = list(LIBRARY.jobs), list(LIBRARY.monsters)
PLAYER = player("a", "b", "c")
STEPS = 60


class Loaded(Nameless):
    """Dice that show the same face as far as they can."""

    def __init__(self, face):
        self.face = face

    def roll(self, sides):
        return min(self.face, sides)


@cache
def advised(job, level):
    return destiny.builder.recommend(
        Character("destiny", job.title(), level, {"class": job}), Faces()
    )


def line_up(seed):
    """Fourteen seeds in a row bring every class and every monster."""
    heroes = {
        who: advised(JOBS[(seed + 2 * at) % 7], 10 if seed % 2 else 2)
        for at, who in enumerate("abc")
    }
    return heroes, [Foes(MONSTERS[(2 * seed + at) % len(MONSTERS)], 1 + at) for at in range(2)]


def filled(field, chance, battle, given):
    if field.kind == "text":
        return ["end"]
    if field.name == "value":
        return [
            battle.state.now + 3
            if given["number"] == ["tick"]
            else int("stat:" in given["number"][0])
        ]
    if field.name == "amount" and given.get("what") == ["nothing"]:
        return [0]
    if field.name == "what" and given["whom"] == ["nobody"]:
        return ["nothing"]
    if field.kind == "number":
        return [chance.randint(1, 2 if field.name == "count" else 6)]
    choices = [each.value for each in field.choices if not each.closed and each.value != "ends"]
    return chance.sample(choices, chance.randint(field.least, 1)) if choices else []


def random_command(battle, chance, among=GM, often=0.25):
    """Mostly an action of whoever is next, and now and then one of the GM's tools.

    The form is asked for again after each field, as the page does.
    """
    rows = battle.view(among).rows
    meddling = chance.random() < often
    who = chance.choice(
        ["", *(each.id for each in rows)] if meddling else [each.id for each in rows if each.acting]
    )
    offers = [each for each in battle.actions(who, GM) if not each.closed and each.key != "end"]
    own = [each for each in offers if not each.key.startswith("set:")]
    action = chance.choice(offers if meddling else own + [it for it in own if it.forecast])
    given = {}
    for name in sorted((each.name for each in action.fields), key=lambda name: name != "mod"):
        field = next(each for each in action.fields if each.name == name)
        given[name] = filled(field, chance, battle, given)
        if action.forecast:
            draft = command(who, action.key, **given)
            action = next(it for it in battle.actions(who, GM, draft) if it.key == action.key)
    return command(who, action.key, **given), action


def lacks_the_reach(sent, action):
    """An attack is offered if one of its modifications would reach, whichever is chosen."""
    return not sent.many("target") and {"mod", "target"} <= {each.name for each in action.fields}


def check_state(state):
    squares = [each.square for each in state.present if not each.square.is_escape]
    assert len(set(squares)) == len(squares)
    assert state.ending or state.up
    for each in state.combatants:
        assert 0 <= each.hp <= each.most("hp")
        assert 0 <= each.mp <= each.most("mp")
        assert 0 <= each.focus <= each.most("focus")
        assert not each.present or state.ending or (each.hp and each.tick >= state.now)


def check_landing(sent, action, progress):
    """Only a roll can move a token from the tick that was shown, and the log then says so."""
    it = progress.battle.state.find(sent.who)
    if action.marks and it.present:
        words = ("recovers a tick", "is delayed", "is hastened", "is back")
        told = any(f"{it.name} {each}" in event.text for event in progress.lines for each in words)
        assert it.tick == int(action.marks) or told, sent


def check_board(battle):
    """The squares that a token can be tapped to are those that its form accepts."""
    for token in battle.view(GM).tokens:
        if token.move:
            form = next(it for it in battle.actions(token.id, GM) if it.key == token.move)
            assert not form.closed
            assert token.squares == tuple(
                it.value for it in form.fields[0].choices if not it.closed
            )


@pytest.mark.parametrize("seed", range(14))
def test_whatever_is_offered_can_be_done_and_stored(seed):
    chance, dice = random.Random(seed), RandomDice(seed)
    heroes, foes = line_up(seed)
    battle = destiny.combat.start(heroes, [*foes, Foes("bomb", 1, True)], dice).battle
    battle = battle.apply(Command("begin"), dice).battle
    for step in range(STEPS):
        sent, action = random_command(battle, chance)
        if lacks_the_reach(sent, action):
            continue
        progress = battle.apply(sent, dice)
        assert not isinstance(progress, Refusal), (sent, progress)
        battle = progress.battle
        check_state(battle.state)
        check_landing(sent, action, progress)
        check_workings(progress.lines)
        if step % 20 == 0:
            check_board(battle)
            assert destiny.combat.read_battle(battle.stored()) == battle
        if battle.state.ending:
            break
    for who, each in heroes.items():
        destiny.sheet(battle.settle(who, each))


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_begins_whatever_was_done_while_it_was_set_up(seed):
    chance, dice = random.Random(seed), RandomDice(seed)
    heroes, foes = line_up(seed)
    battle = destiny.combat.start(heroes, [*foes, Foes("bomb", 1, True)], dice).battle
    for _ in range(STEPS // 2):
        sent, _ = random_command(battle, chance, often=1)
        if sent.action != "begin":
            battle = battle.apply(sent, dice).battle
    check_state(battle.apply(Command("begin"), dice).battle.state)


def seen(battle):
    view = battle.view(PLAYER)
    return view, [
        battle.actions(who, PLAYER) for who in ("", "hidden-1", *(each.id for each in view.rows))
    ]


def heard(result):
    return result if isinstance(result, Refusal) else for_players(result.lines)


def probes(battle):
    """Commands that name a hidden monster."""
    yield command("hidden-1", "set:damage", PLAYER, amount=1)
    yield command("", "accept:hidden-1", PLAYER)
    for it in battle.state.up:
        yield command(it.id, f"use:{it.block.abilities[0].id}", PLAYER, target="hidden-1")


def in_step(pair, sent, face):
    results = [each.apply(sent, Loaded(face)) for each in pair]
    assert heard(results[0]) == heard(results[1]), sent
    return pair if isinstance(results[0], Refusal) else [each.battle for each in results]


def check_alike(pair, chance, faces, telling):
    """Until the last seen monster is gone, and without the actions that are `telling`."""
    pair = in_step(pair, Command("begin"), 3)
    for _ in range(STEPS // 3):
        sent, _action = random_command(pair[0], chance, PLAYER)
        face = chance.choice(faces)
        result = pair[0].apply(sent, Loaded(face))
        if isinstance(result, Refusal) or not (telling(sent, result) or result.battle.state.ending):
            pair = in_step(pair, sent, face)
        assert seen(pair[0]) == seen(pair[1])
        for probe in probes(pair[0]):
            in_step(pair, probe, 1)


@pytest.mark.parametrize("seed", range(7))
def test_hidden_monsters_and_secret_events_change_nothing_that_a_player_can_see(seed):
    heroes, foes = line_up(seed)
    plain = Table.called(heroes, *foes)
    secret = Table.called(heroes, replace(foes[0], hidden=True), *foes, Foes("malboro", 1, True))
    assert plain.log == secret.log
    secret.event(after=999, flags="secret")
    check_alike(
        [plain.battle, secret.battle],
        random.Random(seed),
        range(1, 7),
        lambda sent, _: sent.action in ("set:hide", "add", "cancel"),
    )


@pytest.mark.parametrize("seed", range(7))
def test_a_monsters_numbers_change_nothing_that_a_player_can_see_but_results(seed):
    """Every die fails, so no roll has a result that could tell."""
    heroes, foes = line_up(seed)
    tables = [Table.called(heroes, *foes) for _ in range(2)]
    for more, table in enumerate(tables):
        for who in (each.id for each in table.battle.state.present if not each.hero):
            for key in ("defense", "ward", "armour", "resistance"):
                table.set(who, f"stat:{key}", 1 + 3 * more)
            table.set(who, "stat:hp", 900 * (1 + more))

    def telling(sent, result):
        return sent.action in ("set:number", "add") or any(
            each.known for each in result.battle.state.combatants
        )

    check_alike([each.battle for each in tables], random.Random(seed), (1,), telling)
