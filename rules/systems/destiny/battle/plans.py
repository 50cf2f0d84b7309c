"""What an action would do from where things stand: its targets and its Recovery."""

from collections.abc import Iterable

from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import QUICKEST, Deed
from rules.systems.destiny.schema.arts import Spread
from rules.systems.destiny.terms import Ailment

HASTE_ABOVE, SLOW_TICKS = 5, 2
LONGEST_DELAY = 999


def recovery(it: Combatant, ticks: int, advance: int = 0) -> int:
    slowed = SLOW_TICKS if Ailment.SLOW in it.ailments else 0
    return max(ticks + slowed + it.total("recovery"), QUICKEST) + advance


def delayed(tick: int, ticks: int, now: int) -> int:
    """Never back onto the present tick, or a token could go on acting with no time passing."""
    return min(max(tick + ticks, min(tick, now + 1)), max(tick, now + LONGEST_DELAY))


def haste(it: Combatant) -> int:
    """A d6 at or under this makes a Recovery one tick shorter."""
    return min(max(it.total("quickness") - HASTE_ABOVE, 0), 6)


def is_behind(square: Square, *targets: Combatant) -> bool:
    """Of all of them: one who takes a blow for another is hit from behind only if both would be."""
    return all((square.column - it.square.column) * it.facing < 0 for it in targets)


def caught(deed: Deed, target: Combatant, everyone: Iterable[Combatant]) -> list[Combatant]:
    """The target, and then the others of its side that the spread takes in."""
    art = deed.art
    if art.spread == "one" or art.aim not in ("foe", "friend"):
        return [target]
    grounded = art.aim == "foe" and art.reach == "melee"
    side = (it for it in everyone if it.hero == target.hero and it.id != target.id and it.present)
    near = (it for it in side if _spreads(art.spread, target.square, it.square))
    return [target, *(it for it in near if not (grounded and it.under("aloft")))]


def _spreads(spread: Spread, centre: Square, to: Square) -> bool:
    match spread:
        case "row":
            return to.row == centre.row
        case "column":
            return to.column == centre.column
        case "around":
            return to == centre or to.touches(centre)
    return True


def defender(deed: Deed, target: Combatant, everyone: Iterable[Combatant]) -> Combatant:
    """Whoever covers the target against this deed, or else the target."""
    cover = target.under("cover")
    if not cover or deed.art.roll != "attack" or deed.art.spread != "one":
        return target
    friends = (it for it in everyone if it.present and it.hero == target.hero)
    return next((it for it in friends if it.id == cover.source), target)
