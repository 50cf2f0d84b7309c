"""What an attack can be expected to do, from the game's exact odds."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle.block import Block
from rules.systems.ffviii.battle.stance import Workings
from rules.systems.ffviii.deeds import Deed
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.schema import Amount, Art
from rules.systems.ffviii.terms import Menu

# No dice but a second 10 make up for a lead this large, either way.
WIDEST = 20
# How many foes an attack on them all is taken to reach.
CROWD = 2.5
# Stands for whatever a hero has in stock.
_A_SPELL = Deed("", "A spell", Menu.MAGIC, Art(roll="magic", power=12))


def _chance(lead: int) -> float:
    return float(rolls.chance(2 * WIDEST + lead, 2 * WIDEST + 1))


@lru_cache(maxsize=512)
def odds(lead: int) -> tuple[float, float]:
    """For an Action Value `lead` above the defence, the chance to hit and a hit's mean margin."""
    near = min(max(lead, -WIDEST), WIDEST)
    margins = fsum(map(_chance, range(-WIDEST, near + 1)))
    return _chance(near), margins / _chance(near) + max(lead - near, 0)


def strike(user: Workings, deed: Deed, target: Workings) -> tuple[float, float]:
    """The chance that one strike hits, and its damage if it does."""
    if target.flies_clear_of(deed):
        return 0.0, 0.0
    chance, margin = odds(user.action_value(deed).value - target.defence_against(deed).value)
    if not deed.art.power:
        return chance, 0.0
    dealt = total(deed.force(user.numbers)) + margin - target.toughness(deed)
    for _, sign in target.halves(deed):
        dealt += sign * dealt / 2
    return chance, max(dealt, 1.0)


class Menace(NamedTuple):
    """The damage of a usual turn, and the sort of roll that does it."""

    damage: float
    roll: str


def _staples(deeds: tuple[Deed, ...], *, hero: bool) -> list[Deed]:
    found = [it for it in deeds if it.art.hostile and it.menu != Menu.LIMIT and not it.uses]
    return [*found, _A_SPELL] if hero else found


@lru_cache(maxsize=256)
def menace(block: Block, hero: bool, against: Block) -> Menace:
    best = Menace(1.0, "none")
    for deed in _staples(block.deeds, hero=hero):
        art = deed.art
        exact = sum(it.amount for it in art.effects if isinstance(it, Amount) and it.do == "damage")
        chance, dealt = 1.0, 0.0
        if deed.rolled:
            chance, dealt = strike(block.bare, deed, against.bare)
        times = art.strikes * (CROWD if art.aim == "foes" else 1)
        best = max(best, Menace(chance * (dealt + exact) * times, art.roll))
    return best
