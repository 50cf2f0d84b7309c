"""Where an effect comes from, and whom it reaches."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.systems.ffd20.battle.circumstances import Battlefield
from rules.systems.ffd20.battle.mapped.areas import Placement
from rules.systems.ffd20.battle.positions import foes_in_melee


@dataclass(slots=True)
class Cause:
    """The power or trait behind some effects. `dealt` is the damage of the hit, for a drain.

    On a map, effects on a side reach only `within` so many squares, and zones lie by `placement`.
    """

    name: str
    user: str
    target: str = ""
    ally: str = ""
    stance: str = ""
    dealt: int = 0
    within: int = 0
    placement: Placement | None = None


def recipients(field: Battlefield, to: str, cause: Cause) -> Sequence[str]:
    """Effects on a side never cross between the hidden and the seen, which would betray them."""
    user = field.all[cause.user]
    match to:
        case "self":
            return (user.id,)
        case "target":
            return (cause.target or user.id,)
        case "ally":
            return (cause.ally or user.id,)
        case "near":
            return [each.id for each in foes_in_melee(field.positions, user)]
        case "companion":
            return [it.id for it in field.all.values() if it.master == user.id != it.id]
    side, positions = user.friendly != (to == "foes"), field.positions
    return [
        each.id
        for each in field.all.values()
        if each.friendly == side
        and each.hidden == user.hidden
        and (to == "party" if each is user else not each.down)
        and not (to == "foes" and each.airborne)
        and (each is user or positions.reaches(user, each, cause.within))
    ]
