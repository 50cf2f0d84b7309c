"""What an action would do from where things stand: its reach, its targets and its Recovery."""

from collections.abc import Iterable
from functools import cache

from rules.systems.destiny.battle import board
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import QUICKEST, Deed
from rules.systems.destiny.schema.arts import Spread
from rules.systems.destiny.terms import Ailment

HASTE_ABOVE = 5
LONGEST_DELAY = 999


def recovery(it: Combatant, ticks: int, advance: int = 0) -> int:
    if it.ailments and Ailment.SLOW in it.ailments:
        ticks += 2
    if it.lasting:
        ticks += it.total("recovery")
    return (ticks if ticks > QUICKEST else QUICKEST) + advance


def delayed(tick: int, ticks: int, now: int) -> int:
    """Never back onto the present tick, or a token could go on acting with no time passing."""
    return min(max(tick + ticks, min(tick, now + 1)), max(tick, now + LONGEST_DELAY))


def haste(it: Combatant) -> int:
    """A d6 at or under this makes a Recovery one tick shorter."""
    quickness = it.total("quickness")
    return min(quickness - HASTE_ABOVE, 6) if quickness > HASTE_ABOVE else 0


def approach(
    user: Combatant, deed: Deed, target: Combatant, everyone: Iterable[Combatant]
) -> tuple[Square, int] | str:
    """The square to act from and the advance to it, or why the target cannot be reached."""
    art, square, advance = deed.art, user.square, 0
    if art.aim != "foe":
        return square, advance
    if not target.square.is_ahead(square, user.facing):
        return f"{target.name} is not in front of {user.name}."
    if art.reach == "melee":
        if target.lasting and target.under("aloft"):
            return f"{target.name} is aloft, out of melee reach."
        path = board.charge(square, user.facing, target.square)
        if path is None or (path and not _can_advance(user, path, everyone)):
            return f"{target.name} is out of reach."
        if path:
            square, advance = path[-1], len(path)
    if art.needs == "behind" and not is_behind(square, target):
        return f"{deed.name} works only from behind."
    return square, advance


def _can_advance(user: Combatant, path: tuple[Square, ...], everyone: Iterable[Combatant]) -> bool:
    for each in everyone:
        if each.square in path and each.present:
            return False
    return Ailment.BIND not in user.ailments


def is_behind(square: Square, target: Combatant) -> bool:
    return (square.column - target.square.column) * target.facing < 0


def caught(deed: Deed, target: Combatant, everyone: Iterable[Combatant]) -> list[Combatant]:
    """The target, and then the others of its side that the spread takes in."""
    art, found = deed.art, [target]
    if art.spread == "one" or art.aim not in ("foe", "friend"):
        return found
    squares = _spread(art.spread, target.square)
    grounded = art.aim == "foe" and art.reach == "melee"
    for it in everyone:
        near = it.square in squares and it.hero == target.hero and it.id != target.id
        if near and not (it.hidden or it.out or (grounded and it.under("aloft"))):
            found.append(it)
    return found


@cache
def _spread(spread: Spread, here: Square) -> frozenset[Square]:
    shapes = {
        "row": (it for it in board.AROUND if it.row == here.row),
        "column": (it for it in board.AROUND if it.column == here.column),
        "around": (here, *board.AROUND[here]),
        "all": board.AROUND,
    }
    return frozenset(shapes[spread])


def defender(deed: Deed, target: Combatant, everyone: Iterable[Combatant]) -> Combatant:
    """Whoever covers the target against this deed, or else the target."""
    cover = target.under("cover")
    if not cover or deed.art.roll != "attack" or deed.art.spread != "one":
        return target
    friends = (it for it in everyone if it.present and it.hero == target.hero)
    return next((it for it in friends if it.id == cover.source), target)
