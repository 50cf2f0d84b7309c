"""Using a power on a map: getting into reach, finding whom it catches, and sending a mover back."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rules.core.actions import Command, Refusal
from rules.grid.squares import Square
from rules.systems.ffd20.battle import aiming, economy, effects, turns
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import areas, events, offers, standing, walking
from rules.systems.ffd20.battle.mapped.forms import named_square, square_in
from rules.systems.ffd20.battle.mapped.movement import is_stopped
from rules.systems.ffd20.battle.openings import SHOVES, Chance
from rules.systems.ffd20.battle.positions import IN_RANGE
from rules.systems.ffd20.battle.state import Combatant, Opening, State
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.terms import Cost


@dataclass(frozen=True, slots=True)
class Shot:
    """A power about to be used: by whom, on whom, and with what ticked."""

    user: str
    targets: tuple[str, ...]
    ticks: tuple[str, ...]
    placement: areas.Placement | None = None


def line_up(
    fight: Fight, state: State, it: Combatant, chance: Chance, command: Command
) -> Shot | Refusal | None:
    """For a command that its form allows. None if the user was stopped on the way."""
    move = chance.move
    ticks = offers.rulings(command, command.by)
    if move.spreads or areas.needs_square(move):
        return _at_square(fight, it, move, command, ticks)
    chosen = command.many("targets") if move.how.targets else ()
    if any(":" in each for each in chosen):
        if len(chosen) > 1:
            return Refusal("Moving first, or charging, is for one target.")
        return _close_in(fight, state, it, chance, command, ticks)
    first = chance.met(state.all[chosen[0]]) if chosen else it
    if landing := state.field.landing(it, move, first):
        standing.jump(fight, it.id, "dive", landing)
    placement = _under(first, move, command)
    if move.how.burst and not chosen and not move.how.shoots:
        placement = areas.place(fight.field, it, move, None, offers.wall_way(command))
    return Shot(it.id, chosen, ticks, placement)


def _under(target: Combatant, move: Move, command: Command) -> areas.Placement | None:
    """Where a power with no area of its own lays a zone."""
    return areas.Placement(target.space, (), offers.wall_way(command)) if move.lays else None


def _close_in(
    fight: Fight,
    state: State,
    it: Combatant,
    chance: Chance,
    command: Command,
    ticks: tuple[str, ...],
) -> Shot | None:
    choice = command.one("targets")
    target = state.all[choice.partition(":")[2]]
    way = next(e for e in offers.approaches(state, it, chance, target) if e.value == choice)
    if way.kind == "charge":
        turns.begin_acting(fight, it.id)
        who, ticks = (
            effects.movement(fight).walk(it.id, "charge", way.route.path),
            (*ticks, "charge"),
        )
    else:
        who = walking.take_move_action(fight, it.id, "move", way.route)
    user, met = fight[who], fight.all.get(target.id)
    if user.at == way.route.to and not user.inert and met and not met.vitals.dead:
        return Shot(who, (target.id,), ticks, _under(met, chance.move, command))
    if way.kind == "charge":
        fight.put(economy.spend(user, Cost.STANDARD))
    return None


def _at_square(
    fight: Fight, it: Combatant, move: Move, command: Command, ticks: tuple[str, ...]
) -> Shot | Refusal:
    square = _square(fight, it, move, command, ticks)
    if isinstance(square, Refusal):
        return square
    if square and areas.dives(it, move):
        standing.jump(fight, it.id, "dive", square)
    field, it = fight.field, fight[it.id]
    placement = areas.place(field, it, move, square, offers.wall_way(command))
    caught = areas.caught(field, it, move, placement)
    ids = tuple(each.id for each in caught)
    situations = (
        aiming.situation_of(fight, it, move, e, ids, ticks, placement.origin) for e in caught
    )
    fitting = tuple(e.target.id for e in situations if not move.requires or e.holds(move.requires))
    overruled = command.many("caught") if command.by.gm and move.spreads else ()
    return Shot(it.id, overruled or fitting, ticks, placement)


def _square(
    fight: Fight, it: Combatant, move: Move, command: Command, ticks: tuple[str, ...]
) -> Square | Refusal | None:
    if not (areas.needs_square(move) or (areas.dives(it, move) and named_square(command))):
        return None
    square = square_in(command)
    if isinstance(square, Refusal):
        return square
    barred = areas.why_not_aim(fight.field, it, move, square)
    if IN_RANGE in ticks and move.how.shoots:
        barred = fight.field.map.why_not_stand(square)
    return Refusal(barred) if barred else square


def show_area(fight: Fight, user: Combatant, move: Move, placement: areas.Placement) -> None:
    board, squares = fight.field.board, placement.squares
    seen = tuple(each for each in squares if not board.fog or each in board.explored)
    fight.record(events.AreaCovered(user.who, squares, move.element or "", seen))


@contextmanager
def catching(fight: Fight, opening: Opening | None) -> Iterator[None]:
    """An answer to a move strikes where it was provoked. A mover that it stops stays there.

    A push or a pull stops it, even one that has no room to move it.
    """
    it = fight.all.get(opening.foe) if opening else None
    if not (it and opening and opening.at):
        yield
        return
    fight.put(replace(it, at=opening.at))
    yield
    after = fight[it.id]
    if after.at != opening.at:
        return
    fight.put(replace(after, at=it.at))
    stopped = (after.down and not it.down) or (is_stopped(after) and not is_stopped(it))
    held = (each for other in fight.all.values() for each in other.openings)
    hauled = any(each.foe == it.id and each.on in SHOVES for each in held)
    if (stopped or hauled) and it.at != opening.at:
        standing.jump(fight, it.id, "back", opening.at)
