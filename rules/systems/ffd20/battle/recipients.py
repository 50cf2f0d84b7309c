"""Where an effect comes from, and whom it reaches."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.systems.ffd20.battle.circumstances import Battlefield
from rules.systems.ffd20.battle.positions import foes_in_melee
from rules.systems.ffd20.terms import Condition


@dataclass(slots=True)
class Cause:
    """The power or trait behind some effects. `dealt` is the damage of the hit, for a drain."""

    name: str
    user: str
    target: str = ""
    ally: str = ""
    stance: str = ""
    dealt: int = 0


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
    side = user.friendly != (to == "foes")
    return [
        each.id
        for each in field.all.values()
        if each.friendly == side
        and each.hidden == user.hidden
        and (to == "party" if each is user else not each.down)
        and not (to == "foes" and each.has(Condition.AIRBORNE))
    ]
