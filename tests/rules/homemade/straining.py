"""Entries pushed to the edges of what may be home-made, and a game put to use with them.

A strained entry keeps the id of the built-in one that it came from, and so takes its place among
the recommended heroes and in the ready encounters.
"""

from copy import deepcopy
from dataclasses import replace
from itertools import islice

from rules.core.actions import GM, Refusal
from rules.core.character.builder import LEVEL_UP
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from rules.errors import Unreadable
from rules.homemade import outline as shapes
from rules.homemade.pieces import Piece, game_with
from rules.homemade.reading import read_entry
from rules.simulation.runs import played
from tests.rules.playing import filled, is_free_form, offered, players_of


def extreme(shape, chance, old=None):
    """A value at an edge of the shape, or the old one with one such change somewhere inside."""
    match shape:
        case shapes.Flag():
            return not old
        case shapes.Number(least, most):
            return chance.choice([least, most, max(least, min(0, most)), max(least, min(1, most))])
        case shapes.Text(_, style):
            return chance.choice(["20d100", "1d1"]) if style == "dice" else old or "x"
        case shapes.Menu():
            return chance.choice(list(shape.options) or [old])
        case shapes.Row(parts):
            return [extreme(it, chance, old and old[at]) for at, it in enumerate(parts)]
        case shapes.Table():
            return (old or {}) | {str(extreme(shape.key, chance)): extreme(shape.value, chance)}
        case shapes.Many():
            return _strained_list(shape, chance, list(old or ()))
        case shapes.Variants(tag, _, records):
            which = old[tag] if old else chance.choice(list(records))
            return extreme(records[which], chance, old) | {tag: which}
    needed = {k: extreme(it.shape, chance) for k, it in shape.slots.items() if it.required}
    found, slot = old or needed, chance.choice(list(shape.slots.values()))
    return found | {slot.name: extreme(slot.shape, chance, found.get(slot.name))}


def _strained_list(shape, chance, items):
    roll = chance.random()
    if not items or roll < 0.3:
        return [*items, extreme(shape.item, chance)]
    if roll < 0.4:
        return items[: shape.least]
    if roll < 0.5:
        return (items * shape.most)[: shape.most]
    at = chance.randrange(len(items))
    return [*items[:at], extreme(shape.item, chance, items[at]), *items[at + 1 :]]


def strained(piece, chance, tries):
    for _ in range(tries):
        raw = extreme(shapes.outline(piece.kind), chance, deepcopy(piece.data))
        if isinstance(found := read_entry(piece.kind, raw), dict):
            piece = Piece(piece.kind, found)
    return piece


def usable(system, pieces):
    """The game with as many of them as refer to nothing missing."""
    while True:
        try:
            return game_with(system, pieces)
        except Unreadable as error:
            pieces = [each for each in pieces if each is not error.by]


def look_at(game, hero):
    steps = (*game.builder.STEPS, LEVEL_UP)
    return [
        game.sheet(hero),
        game.play.trackers(hero, GM),
        *(game.builder.questions(hero, it.key) for it in steps),
    ]


def fight(game, heroes, monsters, chance, steps):
    """Plays by the policy, and now and then by any button on the page. Yields all that is seen."""
    ready = (
        replace(it, waivers=tuple(p.message for p in game.sheet(it).problems)) for it in heroes
    )
    party = {f"hero-{at}": it for at, it in enumerate(ready) if not game.sheet(it).unready}
    dice = RandomDice(chance.random())
    opening = game.combat.start(party, [Foes(each) for each in monsters], dice)
    if isinstance(opening, Refusal):
        return
    for at, progress in enumerate(islice(played(opening.battle, dice), steps)):
        battle = progress.battle
        yield progress.lines
        if at % 5 == 0:
            assert game.combat.read_battle(battle.stored()).view(GM) == battle.view(GM)
            yield battle.view(GM), battle.view(players_of(battle)), battle.report()
            yield (actions := offered(battle, GM))
            moves = [(who, it) for who, it in actions if who and not is_free_form(it)]
            for who, action in chance.sample(moves, min(len(moves), 4)):
                battle.apply(filled(action, who, GM, chance), dice)
            for who, hero in party.items():
                game.sheet(battle.settle(who, hero))
