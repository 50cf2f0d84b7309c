"""Who is in melee with whom. With no map, that follows from who last attacked whom."""

from collections.abc import Mapping

from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Combatant, changed
from rules.systems.ffd20.terms import Condition

_AIRBORNE = Condition.AIRBORNE


def near(everyone: Mapping[str, Combatant], it: Combatant) -> list[Combatant]:
    """The foes in melee with it. That never joins the hidden to the seen."""
    if _AIRBORNE in it.conditions:
        return []
    who, engaged = it.id, it.engaged
    return [
        each
        for each in everyone.values()
        if (who in each.engaged or each.id in engaged)
        and each.friendly != it.friendly
        and each.hidden == it.hidden
        and not (each.down or _AIRBORNE in each.conditions)
    ]


def engage(fight: Fight, who: str, targets: tuple[str, ...]) -> None:
    it = fight.all[who]
    if it.engaged != targets:
        fight.all[who] = changed(it, engaged=targets)


def part(fight: Fight, who: str) -> None:
    """It is no longer in melee with anyone."""
    engage(fight, who, ())
    for each in fight.all.values():
        if who in each.engaged:
            engage(fight, each.id, tuple([other for other in each.engaged if other != who]))
