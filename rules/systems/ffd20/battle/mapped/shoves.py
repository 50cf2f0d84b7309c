"""Where a push, a pull, a slide or a teleport can put a combatant."""

from itertools import takewhile

from rules.grid.areas import spread
from rules.grid.layout import Step
from rules.grid.marks import Ground
from rules.grid.paths import Gait, Route, routes, straight_line
from rules.grid.squares import Space, Square, distance
from rules.systems.ffd20.battle.mapped.field import Mapped
from rules.systems.ffd20.battle.mapped.routes import corners, squares_of
from rules.systems.ffd20.battle.state import Combatant


def _taken(field: Mapped, user: Combatant, it: Combatant) -> set[Square]:
    others = (each for each in (user, *field.known_to(user)) if each.id != it.id and not each.down)
    return corners(squares_of(others), it.block.size)


def _gait(field: Mapped, user: Combatant, it: Combatant, kind: str) -> Gait:
    """Every step costs 1. It stops at any creature that the user knows of."""
    size, source = it.block.size, user.space
    taken = _taken(field, user, it)

    def allows(start: Square, step: Step) -> bool:
        was, now = (distance(Space(*at, size), source) for at in (start, step.to))
        fallen_in = start != it.at and not it.flying and field.layout.over_pit(Space(*start, size))
        right_way = {"push": now > was, "pull": now < was}.get(kind, True)
        return right_way and step.to not in taken and not fallen_in

    return Gait(size, flies=True, allows=allows)


def straight(
    field: Mapped, user: Combatant, it: Combatant, kind: str, squares: int
) -> tuple[Square, ...]:
    """The path that the app takes. It leaves a friend who is slid for the user to place."""
    path, gait = [it.space.at], _gait(field, user, it, kind)
    if kind == "slide" and it.friendly == user.friendly:
        return tuple(path)

    def is_open(to: Square) -> bool:
        steps = field.layout.steps(path[-1], gait.size)
        return any(each.to == to and gait.allows(path[-1], each) for each in steps)

    for square in takewhile(
        is_open, straight_line(it.space, user.space, squares, away=kind != "pull")
    ):
        path.append(square)
    return tuple(path)


def options(
    field: Mapped, user: Combatant, it: Combatant, kind: str, squares: int
) -> dict[Square, Route]:
    """Every place where the user may put it, over ground that the user's side knows."""
    if kind == "teleport":
        return _teleports(field, user, it, squares)
    usual = _gait(field, user, it, kind)
    known = field.board.explored if field.in_fog(user) else field.layout.ground

    def allows(start: Square, step: Step) -> bool:
        entered = Space(*step.to, usual.size).squares
        return all(each in known for each in entered) and usual.allows(start, step)

    gait = Gait(usual.size, True, allows, lambda _, step: step.ground is Ground.HARMFUL)
    return {it.to: it for it in routes(field.layout_for(user), it.space.at, squares, gait)}


def _teleports(field: Mapped, user: Combatant, it: Combatant, squares: int) -> dict[Square, Route]:
    """To firm ground that the user can see, whatever lies between."""
    start, layout = Route(it.space.at), field.layout
    taken = _taken(field, user, it) | {start.to}
    seen = spread(layout, user.space, Space(*start.to).around(squares))
    spaces = (it.space.moved_to(at) for at in seen if at not in taken)
    return {
        each.at: Route(each.at, distance(Space(*start.to), Space(*each.at)), 0, start)
        for each in spaces
        if layout.fits(each)
        and (it.block.flies or not layout.over_pit(each))
        and (not field.in_fog(user) or field.board.explored.issuperset(each.squares))
    }
