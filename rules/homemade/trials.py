"""Putting a new entry to use once, so that a fault shows now and not at the table."""

from functools import cache

from rules import systems
from rules.adventures.faults import faults
from rules.adventures.shelf import adventures
from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.core.combat.deployment import MapCombat
from rules.core.combat.referee import with_room
from rules.core.content.entries import Encounter
from rules.core.content.kinds import Kind
from rules.core.game import Game
from rules.core.words import listed
from rules.dice import RandomDice
from rules.errors import Unreadable

_CHOICES = {"classes": "class", "races": "race"}


def try_out(game: Game, kind: Kind, key: str) -> str:
    """The field at fault and why, or nothing."""
    try:
        if kind.key in _CHOICES:
            return _build(game, _CHOICES[kind.key], key)
        if kind.key == "encounters":
            return _stage(game, {each.id: each for each in game.encounters()}[key])
        if kind.key == "adventures":
            return next(map(str, faults(game, adventures(game)[key])), "")
    except Unreadable as error:
        return f"as a whole: {error}"
    return ""


def _build(game: Game, choice: str, key: str) -> str:
    for level in (1, game.MAX_LEVEL):
        hero = game.builder.recommend(Character(game.KEY, "", level, {choice: key}), RandomDice(0))
        if reason := game.sheet(hero).unready:
            return f"as a whole: it makes no legal hero at level {level}. {reason}"
    return ""


def _stage(game: Game, ready: Encounter) -> str:
    if ready.level > game.MAX_LEVEL:
        return f"level: {game.NAME} has levels 1 to {game.MAX_LEVEL}, not {ready.level}."
    places = [each.value for each in game.combat.STAGING.places if each.value]
    if stray := next((it.place for it in ready.foes if it.place not in ("", *places)), ""):
        advice = f" Use {listed(places, 'or')}." if places else ""
        return f"foes: there is no place “{stray}”.{advice}"
    combat, party, dice = game.combat, _party(game.KEY), RandomDice(0)
    if ready.deployment and isinstance(combat, MapCombat):
        opening = with_room(combat.start_on_map(party, ready.foes, dice, ready.deployment))
    else:
        opening = with_room(combat.start(party, ready.foes, dice, ready))
    return f"foes: {opening.reason}" if isinstance(opening, Refusal) else ""


# Saves building four heroes, about 100 ms, for each encounter of a pack.
@cache
def _party(system: str) -> dict[str, Character]:
    return {f"hero-{at}": each for at, each in enumerate(systems.game(system).sample_party(1))}
