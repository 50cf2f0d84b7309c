"""Whom an action falls on: its spread, who covers whom, and who is behind whom."""

from collections.abc import Iterable

from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.schema.arts import Spread


def is_behind(square: Square, *targets: Combatant) -> bool:
    """Of all of them: one who takes a blow for another is hit from behind only if both would be."""
    return all((square.column - it.square.column) * it.facing < 0 for it in targets)


def caught(ability: Ability, target: Combatant, everyone: Iterable[Combatant]) -> list[Combatant]:
    """The target, and then the others of its side that the spread takes in."""
    art = ability.art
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


def defender(ability: Ability, target: Combatant, everyone: Iterable[Combatant]) -> Combatant:
    """Whoever covers the target against this ability, or else the target."""
    cover = target.under("cover")
    if not cover or ability.art.roll != "attack" or ability.art.spread != "one":
        return target
    friends = (it for it in everyone if it.present and it.hero == target.hero)
    return next((it for it in friends if it.id == cover.source), target)
