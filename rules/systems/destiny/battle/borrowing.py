"""Hp and mp that cost nothing last only for the battle, so that dragging one out never pays.

Borrowed points are the first to be lost or spent. Monsters take nothing away, and borrow none.
"""

from dataclasses import replace

from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.battle.state import Combatant

BOTH = ("hp", "mp")


def with_hp(it: Combatant, hp: int, *, borrowed: bool = False) -> Combatant:
    part = _part(it.borrowed_hp, hp - it.hp, borrowed and it.hero)
    return replace(it, hp=hp, borrowed_hp=part)


def with_mp(it: Combatant, mp: int, *, borrowed: bool = False) -> Combatant:
    part = _part(it.borrowed_mp, mp - it.mp, borrowed and it.hero)
    return replace(it, mp=mp, borrowed_mp=part)


def _part(part: int, change: int, borrowed: bool) -> int:
    return max(part + change, 0) if borrowed or change < 0 else part


def lasting(user: Combatant, ability: Ability) -> tuple[str, ...]:
    """An item gives either for good, and the user's own mp buys hp."""
    if ability.owned:
        return BOTH
    return ("hp",) if ability.art.mp and not user.borrowed_mp else ()


def repaid(it: Combatant) -> Combatant:
    """It never takes the last hp."""
    hp, mp = max(it.hp - it.borrowed_hp, min(it.hp, 1)), max(it.mp - it.borrowed_mp, 0)
    return replace(it, hp=hp, mp=mp, borrowed_hp=0, borrowed_mp=0)
