"""The home-made entries that go with a hero, from one table or file to the next."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar, cast

from pydantic import JsonValue

from rules import systems
from rules.core.character.stored import Character
from rules.core.content.packs import Pack
from rules.homemade import ids
from rules.homemade.pieces import Piece, checked, laid_over, pieces_in

J = TypeVar("J", bound=JsonValue)

# An id as a hero stores it: alone, or as in `skill.lore` and `longsword+1`.
_MENTION = re.compile(r"(\w+[.:])?([a-z0-9-]+)(\+[0-9]+)?")
# What these own is needed for the levels to come.
OWNERS = ("classes", "races")


def carried(character: Character, pack: Pack) -> list[Piece]:
    """Those that the hero has, and all that they need. Never a GM's secret."""
    pieces = [each for each in pieces_in(character.system, pack) if not each.kind.secret]
    stats = [each.stat for each in character.adjustments]
    named = set(_mentions([character.choices, character.play, *stats]))
    # Some come with a class or a race, and are not among the choices.
    sheet = systems.game(character.system, pack).sheet(character)
    shown = {it.name for each in sheet.sections for it in each.cards if it.origin == "home-made"}
    return with_needs([it for it in pieces if it.id in named or it.name in shown], pieces)


def with_needs(wanted: Sequence[Piece], pieces: Sequence[Piece]) -> list[Piece]:
    by_name = {(each.kind.key, each.id): each for each in pieces}
    needs: dict[tuple[str, str], list[Piece]] = {each.key: [] for each in pieces}
    for each in pieces:
        for other in filter(None, map(by_name.get, ids.references(each))):
            needs[each.key].append(other)
            if other.kind.key in OWNERS and each.kind.key not in OWNERS:
                needs[other.key].append(each)
    found, waiting = set(), list(wanted)
    while waiting:
        if (key := waiting.pop().key) not in found:
            found.add(key)
            waiting += needs[key]
    return [each for each in pieces if each.key in found]


def _mentions(value: JsonValue) -> Iterator[str]:
    if isinstance(value, dict):
        value = [*value, *value.values()]
    if isinstance(value, list):
        for each in value:
            yield from _mentions(each)
    elif isinstance(value, str) and (found := _MENTION.fullmatch(value)):
        yield found[2]


def new_ids(pieces: Sequence[Piece], moves: ids.Moves) -> dict[str, str]:
    """A hero names an entry, or a part of one, without its kind."""
    found = (ids.part_moves(each, moves[each.key]) for each in pieces if each.key in moves)
    return {old: new for each in found for old, new in each.items()}


def renamed(value: J, new: Mapping[str, str]) -> J:
    if isinstance(value, dict):
        return cast("J", {renamed(key, new): renamed(it, new) for key, it in value.items()})
    if isinstance(value, list):
        return cast("J", [renamed(each, new) for each in value])
    if isinstance(value, str) and (found := _MENTION.fullmatch(value)) and found[2] in new:
        return cast("J", f"{found[1] or ''}{new[found[2]]}{found[3] or ''}")
    return value


def following(character: Character, new: Mapping[str, str]) -> Character:
    return replace(
        character,
        choices={key: renamed(it, new) for key, it in character.choices.items()},
        play={key: renamed(it, new) for key, it in character.play.items()},
        past={key: renamed(it, new) for key, it in character.past.items()},
        adjustments=tuple(replace(it, stat=renamed(it.stat, new)) for it in character.adjustments),
    )


def joined(character: Character, own: Pack, other: Pack) -> tuple[Character, Pack]:
    """Both packs as one, and the hero as it is there. Where both have an entry, `other` counts."""
    brought, there = pieces_in(character.system, own), pieces_in(character.system, other)
    moves = ids.moves_for(brought, there)
    together = laid_over(ids.moved(brought, moves), there)
    return following(character, new_ids(brought, moves)), checked(character.system, together, ())
