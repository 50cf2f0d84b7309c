"""The money that beaten monsters leave, in the games where that goes by their level."""

from collections.abc import Iterable, Mapping

from rules.core.character.belongings import bounty_for
from rules.core.combat.battle import Beaten
from rules.core.combat.forms import Monster


def bounty_of(beaten: Iterable[Beaten], kinds: Mapping[str, Monster], rate: int) -> int:
    known = (each for each in beaten if each.kind in kinds)
    return sum(bounty_for(kinds[each.kind].level, rate, boss=each.boss) for each in known)
