"""The money that beaten monsters leave, in the games where that goes by their level."""

from collections.abc import Iterable, Mapping

from rules.core.combat.battle import Beaten
from rules.core.combat.forms import Monster


def bounty_of(beaten: Iterable[Beaten], kinds: Mapping[str, Monster], rate: int) -> int:
    """A house ruling. `rate` is about a twentieth of what a level adds to a new hero's purse."""
    known = (each for each in beaten if each.kind in kinds)
    return sum(rate * weight_of(kinds[each.kind].level, boss=each.boss) for each in known)


def weight_of(level: int, *, boss: bool) -> int:
    return (level + 2) * (3 if boss else 1)
