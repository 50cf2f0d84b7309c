"""Giving newcomers their squares."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core.actions import Refusal
from rules.grid.layout import layout_of
from rules.grid.paths import routes
from rules.grid.squares import Space, Square, crow_flies
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import standing
from rules.systems.ffd20.battle.mapped.field import Mapped, why_no_room
from rules.systems.ffd20.battle.state import Combatant

# How far from the party monsters are put, so that one move does not close the gap.
_GAP = 9


def deploy(fight: Fight, given: Mapping[str, Square]) -> Refusal | None:
    """Everyone who has no square takes the one given, or else a sensible one."""
    for who, square in given.items():
        field, it = fight.field, fight[who]
        if barred := why_no_room(field.layout, it, Space(*square, it.block.size), field.everyone):
            return Refusal(f"{it.name} cannot start there. {barred}")
        fight.put(replace(it, at=square))
    waiting = (each for each in fight.all.values() if not each.at)
    for it in sorted(waiting, key=lambda it: (not it.hero, not it.friendly, it.hidden)):
        field = fight.field
        anchor = _by_the_party(field, it) if it.friendly else _facing_the_party(field)
        if not (found := standing.room_near(field, it, anchor)):
            return Refusal(f"The map has no room for {it.name}.")
        fight.put(replace(it, at=found))
    return None


def _by_the_party(field: Mapped, it: Combatant) -> Square:
    """Beside its master, at a free square of the start, or with the others."""
    party = [each for each in field.everyone if each.friendly]
    taken = {each.at for each in field.everyone if not each.hidden}
    masters = (each.space.at for each in party if each.id == it.master)
    late = any(each.went for each in party) or field.board.seen
    starts = () if late else (each for each in field.map.start if each not in taken)
    west = 0, field.map.height // 2
    return next(iter((*masters, *starts, *(each.space.at for each in party))), west)


def _facing_the_party(field: Mapped) -> Square:
    """A short walk from it, through any doors, and towards the middle of the map."""
    leader = next((each.space.at for each in field.everyone if each.friendly), (0, 0))
    layout = layout_of(field.map, (each.at for each in field.map.doors))
    middle = Space(field.map.width // 2, field.map.height // 2)
    ways = routes(layout, leader, _GAP)
    return max(ways, key=lambda it: (it.cost, -crow_flies(Space(*it.to), middle))).to
