"""What the GM does to the map, and to where anyone stands on it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Command, Refusal, menu
from rules.core.combat.forms import tool
from rules.grid.doors import door_name
from rules.grid.maps import MAX_SEGMENTS, Door, Map
from rules.grid.marks import MARKS
from rules.grid.segments import UNIT, Segment, runs_along
from rules.grid.squares import Square
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import doors, events, standing
from rules.systems.ffd20.battle.mapped.field import why_no_room
from rules.systems.ffd20.battle.mapped.forms import SQUARE, named_square, square_field, square_in
from rules.systems.ffd20.battle.state import Combatant, State

MAP, CORNER = "The map", "corner"
PLACE = tool("place", "Put it on a square", square_field())
_MARK = menu("mark", "Ground", {key: it.words.capitalize() for key, it in MARKS.items()})
_PAINT = Action(
    "paint",
    "Change the ground",
    MAP,
    fields=(_MARK, square_field(), square_field(CORNER, "Opposite corner (optional)")),
)
_BUILD = Action(
    "build",
    "Add or remove a wall or door",
    MAP,
    lines=("Give each end as the square whose top left corner it is.",),
    fields=(
        menu("what", "What", {"wall": "Add a wall", "door": "Add a door", "nothing": "Remove"}),
        square_field(label="From (column,row)"),
        square_field(CORNER, "To (column,row)"),
    ),
)
_GATHER = Action("gather", "Put the party at a square", MAP, fields=(square_field(),))
CALL = Action("call", "Call for initiative", ONWARD)


def offers(state: State) -> Iterator[Action]:
    field = state.field
    yield Action("fog", f"Turn fog {'off' if field.board.fog else 'on'}", MAP)
    if labels := {door_name(it.at): doors.door_label(field, it.at) for it in field.map.doors}:
        yield Action(doors.DOOR, "Open or shut a door", MAP, fields=(menu("door", "Door", labels),))
    yield from (_GATHER, _PAINT, _BUILD)


def perform(fight: Fight, command: Command) -> Refusal | None:
    board = fight.field.board
    if command.action == CALL.key:
        standing.call_for_initiative(fight)
    elif command.action == "fog":
        fight.board = replace(board, fog=not board.fog)
        fight.record(events.FogSwitched(not board.fog))
    elif command.action == doors.DOOR:
        doors.swing(fight, command.one(doors.DOOR))
    else:
        return _at_squares(fight, command)
    return None


def _at_squares(fight: Fight, command: Command) -> Refusal | None:
    first = square_in(command)
    other = square_in(command, CORNER if named_square(command, CORNER) else SQUARE)
    if isinstance(first, Refusal) or isinstance(other, Refusal):
        return next(each for each in (first, other) if isinstance(each, Refusal))
    old = fight.field.map
    if command.action == _GATHER.key:
        return _gather(fight, first)
    if command.action == _BUILD.key:
        return _build(fight, command.one("what"), first, other)
    if off := old.why_off(first) or old.why_off(other):
        return Refusal(off)
    return _change(fight, old.painted(first, other, command.one("mark")))


def _build(fight: Fight, what: str, start: Square, end: Square) -> Refusal | None:
    """Whatever lay along the line gives way to it."""
    old = fight.field.map
    if not all(0 <= x <= old.width and 0 <= y <= old.height for x, y in (start, end)):
        return Refusal(f"Corners run from 0,0 to {old.width},{old.height}.")
    if start == end:
        return Refusal("A wall or a door needs two different ends.")
    line: Segment = (start[0] * UNIT, start[1] * UNIT, end[0] * UNIT, end[1] * UNIT)
    new = old.cleared(line)
    if what == "nothing" and new == old:
        return Refusal("No wall or door runs along that line.")
    walls, made = (line,) * (what == "wall"), (Door(line),) * (what == "door")
    if len(new.walls + walls) + len(new.doors + made) > MAX_SEGMENTS:
        return Refusal(f"A map holds {MAX_SEGMENTS:,} walls and doors at most.")
    board = fight.field.board
    fight.board = replace(
        board, opened=tuple(it for it in board.opened if not runs_along(it, line))
    )
    return _change(fight, replace(new, walls=new.walls + walls, doors=new.doors + made))


def _change(fight: Fight, new: Map) -> Refusal | None:
    fight.board = replace(fight.field.board, map=new)
    fight.record(events.GroundChanged())
    standing.make_room(fight)
    field = fight.field
    buried = next((each for each in field.everyone if not field.layout.fits(each.space)), None)
    return Refusal(f"That would leave no room for {buried.name}.") if buried else None


def _gather(fight: Fight, square: Square) -> Refusal | None:
    if barred := fight.field.map.why_not_stand(square):
        return Refusal(barred)
    for it in [each for each in fight.all.values() if each.friendly]:
        if (found := standing.room_near(fight.field, it, square)) and found != it.at:
            standing.jump(fight, it.id, "put", found)
    return None


def place(fight: Fight, it: Combatant, command: Command) -> Refusal | None:
    """Anywhere that it fits. It provokes nothing and comes to no harm."""
    field, square = fight.field, square_in(command)
    if isinstance(square, Refusal):
        return square
    others = [each for each in field.everyone if each.id != it.id]
    if barred := why_no_room(field.layout, it, it.space.moved_to(square), others):
        return Refusal(barred)
    standing.jump(fight, it.id, "put", square)
    return None
