"""What an attack can be expected to do, from the game's exact odds."""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle.block import StatBlock
from rules.systems.ffviii.battle.stats import CombatStats
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.schema import Amount, Art
from rules.systems.ffviii.terms import Menu

# No dice but a second 10 make up for a lead this large, either way.
WIDEST = 20
# How many foes an attack on them all is taken to reach.
CROWD = 2.5
# Stands for whatever a hero has in stock.
_A_SPELL = Move("", "A spell", Menu.MAGIC, Art(roll="magic", power=12))


def _chance(lead: int) -> float:
    return float(rolls.chance(2 * WIDEST + lead, 2 * WIDEST + 1))


# Saves summing some 20 exact chances for each attack that is weighed.
@lru_cache(maxsize=512)
def odds(lead: int) -> tuple[float, float]:
    """For an Action Value `lead` above the defence, the chance to hit and a hit's mean margin."""
    near = min(max(lead, -WIDEST), WIDEST)
    margins = fsum(map(_chance, range(-WIDEST, near + 1)))
    return _chance(near), margins / _chance(near) + max(lead - near, 0)


# Saves weighing the same attack on the same target in every turn.
@lru_cache(maxsize=1024)
def strike(user: CombatStats, move: Move, target: CombatStats) -> tuple[float, float]:
    """The chance that one strike hits, and its damage if it does."""
    if target.flies_clear_of(move):
        return 0.0, 0.0
    chance, margin = odds(user.action_value(move).value - target.defence_against(move).value)
    if not move.art.power:
        return chance, 0.0
    dealt = total(move.base_damage(user.numbers)) + margin - target.toughness(move)
    for _, sign in target.halves(move):
        dealt += sign * dealt / 2
    return chance, max(dealt, 1.0)


class Threat(NamedTuple):
    """The damage of a usual turn, and the sort of roll that does it."""

    damage: float
    roll: str


def _unlimited_attacks(moves: tuple[Move, ...], *, hero: bool) -> list[Move]:
    found = [it for it in moves if it.art.hostile and it.menu != Menu.LIMIT and not it.uses]
    return [*found, _A_SPELL] if hero else found


# Saves weighing all of every combatant's attacks in every turn.
@lru_cache(maxsize=256)
def threat(block: StatBlock, hero: bool, against: StatBlock) -> Threat:
    best = Threat(1.0, "none")
    for move in _unlimited_attacks(block.moves, hero=hero):
        art = move.art
        exact = sum(it.amount for it in art.effects if isinstance(it, Amount) and it.do == "damage")
        chance, dealt = 1.0, 0.0
        if move.rolled:
            chance, dealt = strike(CombatStats(block), move, CombatStats(against))
        times = art.strikes * (CROWD if art.aim == "foes" else 1)
        best = max(best, Threat(chance * (dealt + exact) * times, art.roll))
    return best
