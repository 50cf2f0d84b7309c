"""Putting combatants on squares, and what the party sees from there. Nothing here is harmful."""

from collections.abc import Sequence
from dataclasses import replace

from rules.grid import fog
from rules.grid.doors import doorsteps
from rules.grid.paths import nearest_room
from rules.grid.squares import Space, Square, square_name
from rules.systems.ffd20.battle import openings
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import events
from rules.systems.ffd20.battle.mapped.field import Mapped, occupant
from rules.systems.ffd20.battle.state import Combatant


def stand(fight: Fight, who: str, square: Square) -> None:
    """Nobody can choose another way for an earlier push of it."""
    fight.put(replace(fight[who], at=square))
    openings.drop(fight, lambda each: each.foe == who and each.on in openings.SHOVES)


def travelled(
    field: Mapped, it: Combatant, manner: events.Manner, path: Sequence[Square]
) -> events.Travelled:
    watched = (at for at in path if it.friendly or field.watched(it.space.moved_to(at)))
    return events.Travelled(it.who, square_name(path[-1]), manner, tuple(path), tuple(watched))


def jump(fight: Fight, who: str, manner: events.Manner, square: Square) -> None:
    it = fight[who]
    fight.record(travelled(fight.field, it, manner, (it.space.at, square)))
    stand(fight, who, square)


def room_near(field: Mapped, it: Combatant, square: Square) -> Square | None:
    """On safe ground. The hidden keep nobody from a square, or the gap would give them away."""
    others = [e for e in field.everyone if e.id != it.id and (it.hidden or not e.hidden)]

    def free(space: Space) -> bool:
        return field.layout.is_safe(space) and not occupant(space, others)

    return nearest_room(field.layout, Space(*square, it.block.size), free)


def step_in(fight: Fight, guard: str, ally: Combatant) -> None:
    """A protector springs to the side of whoever it covers."""
    field, it = fight.field, fight[guard]
    if not field.reaches(it, ally, 1) and (square := room_near(field, it, ally.space.at)):
        jump(fight, guard, "guard", square)


def make_room(fight: Fight) -> None:
    """For whoever is inside something solid, or got up or stopped on another's square."""
    field, taken = fight.field, set[Square]()
    for it in sorted(field.everyone, key=lambda it: (it.hidden, it.id != fight.turn)):
        crowded = not (
            field.layout.fits(it.space) and (it.down or taken.isdisjoint(it.space.squares))
        )
        if crowded and (square := room_near(fight.field, it, it.space.at)):
            jump(fight, it.id, "aside", square)
        taken.update(() if it.down else fight[it.id].space.squares)


def look(fight: Fight) -> bool:
    """The party takes in what it can see. Returns whether that is a monster not seen before."""
    field = fight.field
    if field.board.fog:
        _remember(fight, field)
    spotted = [it.id for it in field.everyone if it.unspotted and field.watched(it.space)]
    for who in spotted:
        fight.reveal(who)
    if spotted and field.board.exploring:
        call_for_initiative(fight)
    return bool(spotted)


def _remember(fight: Fight, field: Mapped) -> None:
    board = field.board
    seen = board.explored.union(*(fog.revealed_from(field.layout, it) for it in field.lookouts))
    if len(seen) > len(board.explored):
        board = replace(board, seen=fog.packed(board.map, seen))
    seen_open = (
        door
        for door, steps in doorsteps(board.map).items()
        if door in (board.seen_open if steps.isdisjoint(field.in_sight) else board.opened)
    )
    fight.board = replace(board, seen_open=tuple(seen_open))


def call_for_initiative(fight: Fight) -> None:
    fight.board = replace(fight.field.board, exploring=False)
    fight.record(events.InitiativeCalled())


def tidy(fight: Fight) -> None:
    """After any command."""
    if fight.board:
        make_room(fight)
        look(fight)
