"""What must hold in any battle, tried with seeded random play."""

import random
from collections import defaultdict
from dataclasses import replace
from functools import cache

import pytest

from rules.core.actions import GM, Command, Refusal
from rules.core.combat.battle import Foes
from rules.core.stats import Stat
from rules.dice import RandomDice
from tests.rules.ffd20.battle.table import (
    Loaded,
    character,
    command,
    player,
)
from tests.rules.ffd20.game import LIBRARY, ffd20

JOBS, MONSTERS = list(LIBRARY.jobs), list(LIBRARY.monsters)
PLAYER = player("a", "b", "c")
STEPS, SEEDS = 90, 24


@cache
def random_hero(job, level):
    """Of a random race, with random powers for its level."""
    chance = random.Random(f"{job}{level}")
    slots = defaultdict(list)
    for each in LIBRARY.powers.values():
        if each.job == job and each.level <= level:
            slots[each.level, each.usage if each.level == 1 else ""].append(each.id)
    choices = {
        "class": job,
        "race": chance.choice(list(LIBRARY.races)),
        "powers": [chance.choice(each) for each in slots.values()],
    }
    draft = replace(character(job, name="", level=level), choices=choices)
    return ffd20.builder.recommend(draft, RandomDice(level))


def line_up(seed):
    """The first `SEEDS` bring every monster, and every class at levels 7 and 10."""
    level = (10, 7)[seed // len(JOBS) % 2]
    party = {who: random_hero(JOBS[(seed + 5 * at) % 12], level) for at, who in enumerate("abc")}
    return party, [Foes(each, 1 + at % 2) for at, each in enumerate(MONSTERS[seed::SEEDS])]


def filled(field, chance):
    if field.kind == "number":
        most = 3 if field.name in ("count", "value") else 12
        return [chance.randint(1, most)]
    if field.kind == "text":
        return ["Something"]
    choices = [each.value for each in field.choices if not each.closed]
    most = min(field.most, len(choices), 1 if field.name == "ticks" else 9)
    return chance.sample(choices, chance.randint(field.least, most)) if choices else []


def random_command(battle, chance, viewer=GM, among=None):
    """Mostly what a combatant does on its turn, and now and then one of the GM's tools."""
    rows = [each for each in battle.state.order if each.seen_by(among or viewer)]
    able = (it for it in rows if battle.state.acting(it) or (it.openings and not it.vitals.dead))
    acting = [each.id for each in able]
    meddling = not acting or chance.random() < 0.25
    who = chance.choice(["", *(each.id for each in rows)] if meddling else acting)
    offers = [each for each in battle.actions(who, viewer) if not each.closed]
    offers = [it for it in offers if it.key not in ("end", "victory", "defeat")]
    own = [each for each in offers if not each.key.startswith("set:")]
    ending = [each for each in own if each.key == "end-turn"]
    action = chance.choice(offers if meddling or not own else own + ending * 3)
    fields = {field.name: filled(field, chance) for field in action.fields}
    if "charge" in fields.get("ticks", ()):
        fields["targets"] = fields["targets"][:1]
    if fields.get("number") == ["hp"]:
        fields["value"] = [1]
    return command(who, action.key, viewer, **fields)


def lacks_an_opening(battle, sent):
    """A power that needs combat advantage or a charge is offered, since the player may tick it."""
    it = battle.state.find(sent.who)
    moves = it.block.moves if it else ()
    needs = (each.how.requires for each in moves if sent.action in (f"use:{each.id}", "readied"))
    return not {"advantage", "charging", "lone-target"}.isdisjoint(needs)


def check_rolls(events):
    for rolled in (each for event in events for each in event.rolls):
        assert sum(face.value for face in rolled.faces) + Stat(rolled.parts).value == rolled.total


def check_turn(state):
    able = [each.id for each in state.order if not (each.hidden or each.vitals.dead)]
    assert state.turn in (able or [""]) or not state.round
    assert all(each.vitals.wounds >= 0 and each.vitals.temp >= 0 for each in state.order)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_whatever_is_offered_can_be_done_and_stored(seed):
    chance, dice = random.Random(seed), RandomDice(seed)
    party, foes = line_up(seed)
    battle = ffd20.combat.start(party, [*foes, Foes("bomb", 1, True)], dice).battle
    for step in range(STEPS):
        sent = random_command(battle, chance) if step else Command("begin")
        progress = battle.apply(sent, dice)
        if isinstance(progress, Refusal) and lacks_an_opening(battle, sent):
            continue
        assert not isinstance(progress, Refusal), (sent, progress)
        battle = progress.battle
        check_rolls(progress.lines)
        check_turn(battle.state)
        if step % 45 == 44:
            assert ffd20.combat.read_battle(battle.stored()) == battle
    for who, each in party.items():
        ffd20.sheet(battle.settle(who, each))


def with_other_numbers(battle):
    """Its monsters have ten times the hit points, and defences that are higher by 1."""
    for each in battle.state.order:
        if not each.friendly:
            battle = ruled(battle, each.id, "most_hp", each.vitals.most_hp * 10)
            for name, stat in zip(
                ("ac", "fortitude", "reflex", "will"), each.block.defenses, strict=True
            ):
                battle = ruled(battle, each.id, name, stat.value + 1)
    return battle


def ruled(battle, who, number, value):
    return battle.apply(command(who, "set:number", number=number, value=value), Loaded(1)).battle


def scans(battle, sent):
    result = battle.apply(sent, Loaded(20))
    return not isinstance(result, Refusal) and any(it.known for it in result.battle.state.order)


def seen(battle):
    view = battle.view(PLAYER)
    ids = ["", "hidden-1", *(each.id for each in view.rows)]
    return view, [battle.actions(who, PLAYER) for who in ids]


def heard(result):
    if isinstance(result, Refusal):
        return result
    return [each.for_players() for each in result.lines if each.public]


def probes(battle):
    """Commands that name a hidden monster."""
    yield command("hidden-1", "set:damage", PLAYER, amount=1)
    yield command("hidden-1", "end-turn", PLAYER)
    for each in battle.actions(battle.state.turn, PLAYER)[:2]:
        if any(field.name == "targets" for field in each.fields):
            yield command(battle.state.turn, each.key, PLAYER, targets="hidden-1")


def in_step(pair, sent, dice):
    results = [each.apply(sent, dice) for each in pair]
    assert heard(results[0]) == heard(results[1]), sent
    return pair if isinstance(results[0], Refusal) else [each.battle for each in results]


@pytest.mark.parametrize("seed", range(6))
def test_hidden_monsters_change_nothing_that_a_player_can_see(seed):
    chance = random.Random(seed)
    party, foes = line_up(seed)
    lurking = [replace(foes[0], hidden=True), *foes, Foes("malboro", 1, True)]
    starts = [ffd20.combat.start(party, each, Loaded(1)) for each in (foes, lurking)]
    assert heard(starts[0]) == heard(starts[1])
    pair = in_step([each.battle for each in starts], Command("begin"), Loaded(10))
    for _ in range(STEPS // 3):
        sent = random_command(pair[0], chance, among=PLAYER)
        if sent.action not in ("set:hide", "add"):
            pair = in_step(pair, sent, Loaded(chance.randint(1, 20)))
        assert seen(pair[0]) == seen(pair[1])
        for probe in probes(pair[0]):
            in_step(pair, probe, Loaded(1))


@pytest.mark.parametrize("seed", range(6, 12))
def test_a_monsters_numbers_change_nothing_that_a_player_can_see_but_results(seed):
    """No monster comes near being bloodied, and each d20 is a 1 or a 20 that falls short."""
    chance = random.Random(seed)
    party, foes = line_up(seed)
    battle = ffd20.combat.start(party, foes, Loaded(1)).battle
    for each in battle.state.order[len(party) :]:
        for name in () if each.friendly else ("most_hp", "ac", "fortitude", "reflex", "will"):
            battle = ruled(battle, each.id, name, 900)
    pair = in_step([battle, with_other_numbers(battle)], Command("begin"), Loaded(10))
    for _ in range(STEPS // 3):
        sent = random_command(pair[0], chance, among=PLAYER)
        if sent.action not in ("set:scan", "set:number", "add") and not scans(pair[0], sent):
            pair = in_step(pair, sent, Loaded(chance.choice((1, 20))))
        assert seen(pair[0]) == seen(pair[1])
