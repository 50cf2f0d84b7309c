"""What every game must do with home-made content."""

import json
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from random import Random

import pytest

from rules import systems
from rules.core.actions import GM, Refusal
from rules.core.character.builder import Pick
from rules.core.combat.battle import Foes
from rules.core.words import as_id
from rules.dice import RandomDice
from rules.homemade.pieces import Piece, pack_of, under_id
from rules.simulation.runs import played
from tests.rules.homemade.making import FORMS, built_in, game_of, ids, kind_of, made
from tests.rules.homemade.straining import fight, look_at, strained, usable
from tests.rules.playing import filled, offered

NAME = "Zanzibar"
FOR_HEROES = [(key, kind) for key, kind in FORMS if kind.key not in ("monsters", "effects")]
every_game = pytest.mark.parametrize("system", systems.KEYS)


@cache
def party(system):
    return systems.game(system).sample_party(2)


def in_play(system):
    """The entries that the party has, and a few of each other kind."""
    text = repr([each.choices for each in party(system)])
    kinds = (built_in(system, kind) for kind in systems.game(system).KINDS)
    return [it for found in kinds for at, it in enumerate(found) if at < 2 or repr(it.id) in text]


def monsters(system):
    return [each.id for each in built_in(system, kind_of(system, "monsters"))[:2]]


@every_game
def test_two_packs_with_the_same_ids_never_see_each_others_entries(system):
    """Both hide the same built-in entries, so whatever is remembered by id alone would show."""

    def all_that_shows(word):
        renamed = (
            Piece(it.kind, it.data | {"name": f"{word} {it.name}"}) for it in in_play(system)
        )
        game = systems.game(system, pack_of(renamed if word else ()))
        cards = [each.card for found in game.content().values() for each in found]
        pages = [look_at(game, hero) for hero in party(system)[1:]]
        battle = list(fight(game, party(system), monsters(system), Random(0), 4))
        return [repr(each).lower() for each in (cards, game.inventory.wares(), pages, battle)]

    for own in ("", "alphan", "betan"):
        for shown in all_that_shows(own):
            assert {word for word in ("alphan", "betan") if word in shown} == {own} - {""}


@every_game
def test_entries_at_the_edges_of_the_limits_crash_nothing(system):
    chance = Random(0)
    pieces = [strained(each, chance, 10) for each in in_play(system) if each.kind.has_form]
    game = usable(system, pieces)
    assert all(look_at(game, hero) for hero in party(system)[2:])
    assert list(fight(game, party(system), monsters(system), chance, 15))


def opening(game, heroes, monster):
    party = {f"hero-{at}": each for at, each in enumerate(heroes)}
    return game.combat.start(party, [Foes(monster, 3)], RandomDice(0)).battle


@every_game
def test_a_monster_from_the_form_bites(system):
    kind = kind_of(system, "monsters")
    game = game_of(system, made(system, kind, NAME))
    battle = opening(game, party(system)[-1:], "home-thing")
    whole = next(row.gauges[0].value for row in battle.view(GM).rows if row.hero)
    for progress in played(battle, RandomDice(0)):
        if next(row.gauges[0].value for row in progress.battle.view(GM).rows if row.hero) < whole:
            break
    assert any(NAME in each.text and "Bite" in each.text for each in progress.lines)


def codes(option):
    return (
        [] if option.closed else [option.code, *(it.code for it in option.buttons if not it.closed)]
    )


def after(game, hero, option):
    for code in filter(None, codes(option)):
        if not isinstance(changed := game.builder.choose(hero, Pick(code), RandomDice(0)), Refusal):
            yield changed.character


def taking(game, hero, look):
    """Each way in which the builder lets the hero take it, giving up another pick if need be."""
    yield hero
    for step in game.builder.STEPS:
        options = [
            it for each in game.builder.questions(hero, step.key, look) for it in each.options
        ]
        if not any(each.name == NAME for each in options):
            continue
        lighter = (it for each in options if each.picked for it in after(game, hero, each))
        afresh = {key: it for key, it in hero.choices.items() if key not in step.choices}
        for draft in chain([replace(hero, choices=afresh)], islice(lighter, 12)):
            for question in game.builder.questions(draft, step.key, look):
                for each in (it for it in question.options if it.name == NAME):
                    yield from after(game, draft, each)


def owner(system, kind):
    """A talent comes with a class. Anything else must be picked."""
    game = game_of(system, made(system, kind, NAME))
    (shelf,) = (each.group for each in game.content()[kind.key] if each.entry.home_made)
    drafts = (it for hero in party(system) for it in taking(game, hero, as_id(shelf)))
    having = (it for it in drafts if kind.key == "talents" or "home-thing" in repr(it.choices))
    return game, next(it for it in having if not game.sheet(it).unready)


@pytest.mark.parametrize(("system", "kind"), FOR_HEROES, ids=ids(FOR_HEROES))
def test_what_the_form_makes_can_be_taken_in_the_builder_and_works(system, kind):
    game, hero = owner(system, kind)
    if kind.key == "skills":
        stat = next(it for it in game.sheet(hero).stats.values() if it.label == NAME)
        assert game.play.roll(hero, stat.key, RandomDice(0))
    elif kind.key in ("items", "feats", "talents"):
        assert hit_points(system, kind, hero, 9) - hit_points(system, kind, hero, 2) == 7
    else:
        before, progress = used(game, hero, monsters(system)[0])
        assert any(NAME in each.text for each in progress.lines)
        assert progress.battle.view(GM).rows != before.view(GM).rows


def hit_points(system, kind, hero, bonus):
    typed = {"bonuses.0.to": "hp", "bonuses.0.amount": str(bonus)}
    typed |= {"bonuses.0.key": "hp", "bonuses.0.value": str(bonus)}
    game = game_of(system, made(system, kind, NAME, typed=typed))
    rows = opening(game, [hero], monsters(system)[0]).view(GM).rows
    return next(row.gauges[0].most for row in rows if row.hero)


def used(game, hero, monster):
    """Lets the battle run until the hero is offered it, and then on until it has been used."""
    dice, chance = RandomDice(0), Random(0)
    for progress in played(opening(game, [hero], monster), dice):
        battle = progress.battle
        for who, action in offered(battle, GM):
            if who == "hero-0" and NAME in action.name:
                first = battle.apply(filled(action, who, GM, chance), dice)
                steps = (first, *islice(played(first.battle, dice), 5))
                return battle, next(it for it in steps if any(e.rolls for e in it.lines))
    raise AssertionError("It was never offered.")


def with_copies(hero, pieces):
    text = json.dumps(hero.choices)
    for each in pieces:
        text = text.replace(f'"{each.id}"', f'"home-{each.id}"')
    return replace(hero, choices=json.loads(text), began_at=hero.level)


@every_game
def test_heroes_who_have_fought_with_it_open_without_it_and_get_it_back(system):
    own = [it for it in in_play(system) if (system, it.kind) in FOR_HEROES]
    game = game_of(system, *(under_id(each, f"home-{each.id}") for each in own))
    plain, heroes = systems.game(system), [with_copies(each, own) for each in party(system)]
    heroes = [
        replace(it, waivers=tuple(p.message for p in game.sheet(it).problems)) for it in heroes
    ]
    *_, last = islice(played(opening(game, heroes, monsters(system)[0]), RandomDice(0)), 25)
    for at, hero in enumerate(heroes):
        tired = last.battle.settle(f"hero-{at}", hero)
        look_at(plain, tired)
        plain.play.finish_rest(tired, plain.RESTS[-1])
        assert any("home-" in each.message for each in plain.sheet(tired).problems)
        assert game.sheet(plain.tidy(tired)) == game.sheet(tired)
