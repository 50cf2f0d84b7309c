"""Opening and shutting doors."""

from dataclasses import replace

from rules.core.actions import MOVE_MENU, Action, Choice, Command, Field, Refusal
from rules.grid.doors import door_name, doorsteps, runs_through
from rules.grid.segments import UNIT, Segment
from rules.systems.ffd20.battle import economy, turns
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import events
from rules.systems.ffd20.battle.mapped.field import Mapped
from rules.systems.ffd20.battle.offers import OTHER
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.terms import Cost

DOOR = "door"


def door_label(field: Mapped, door: Segment) -> str:
    x, y = (door[0] + door[2]) // (2 * UNIT), (door[1] + door[3]) // (2 * UNIT)
    return f"{'Shut' if door in field.board.opened else 'Open'} the door at {x},{y}"


def doors_beside(field: Mapped, it: Combatant) -> list[Segment]:
    squares = it.space.squares
    return sorted(at for at, steps in doorsteps(field.map).items() if not steps.isdisjoint(squares))


def _why_not_swing(field: Mapped, it: Combatant, door: Segment) -> str:
    inside = (e for e in (it, *field.known_to(it)) if not e.down and runs_through(door, e.space))
    found = next(inside, None) if door in field.board.opened else None
    return f"{found.name} is in the doorway." if found else ""


def offer(state: State, it: Combatant) -> Action | None:
    field = state.field
    doors = doors_beside(field, it)
    if not doors or it.inert or not (state.exploring or state.acting(it)):
        return None
    choices = tuple(
        Choice(door_name(at), door_label(field, at), "", _why_not_swing(field, it, at), only)
        for at, only in ((at, len(doors) == 1) for at in doors)
    )
    verbs = dict.fromkeys("shut" if at in field.board.opened else "open" for at in doors)
    return Action(
        DOOR,
        f"{' or '.join(verbs).capitalize()} a door",
        OTHER,
        () if state.exploring else ("Minor action",),
        fields=(
            Field(DOOR, "Door", "pick", choices, unknown=f"{it.name} is not beside that door."),
        ),
        closed="" if state.exploring else economy.why_not_spend(it, Cost.MINOR),
        menu=MOVE_MENU,
    )


def perform(fight: Fight, state: State, it: Combatant, command: Command) -> Refusal | None:
    action = offer(state, it)
    refusal = action.refusal(command) if action else Refusal(f"{it.name} is not beside a door.")
    if refusal:
        return refusal
    if not state.exploring:
        turns.begin_acting(fight, it.id)
        fight.put(economy.spend(fight[it.id], Cost.MINOR))
    if it.hidden:
        fight.put(replace(fight[it.id], unspotted=True))
    swing(fight, command.one(DOOR), it)
    return None


def swing(fight: Fight, name: str, by: Combatant | None = None) -> None:
    field, board = fight.field, fight.field.board
    door, steps = next(each for each in doorsteps(board.map).items() if door_name(each[0]) == name)
    fight.board = replace(board, opened=tuple(sorted({door}.symmetric_difference(board.opened))))
    watched = not (board.fog and steps.isdisjoint(field.in_sight))
    who = by.who if by and field.shown(by) else None
    fight.record(events.DoorSwung(who, door, door not in board.opened, watched))
