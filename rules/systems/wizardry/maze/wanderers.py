"""The monsters that a party meets by chance."""

from collections.abc import Sequence

from rules.core.combat.battle import Foes
from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Monster

MOST_IN_A_GROUP = 6
# A lair has so many hundredths of the usual hit points.
_LAIR = 133
# How many levels of monsters live on one floor.
_LEVELS = 3


def native(library: Library, depth: int) -> list[Monster]:
    """Home-made monsters are the GM's secret, and roam only where they are named."""
    found = (it for it in library.monsters.values() if not (it.boss or it.home_made))
    return [it for it in found if 0 <= depth - it.level < _LEVELS]


def _hit_points(depth: int, heroes: int) -> int:
    """About what that many heroes of the depth's level deal in two or three rounds."""
    return heroes * (2 + 5 * depth)


def line_up(
    kinds: Sequence[Monster], depth: int, heroes: int, dice: Dice, *, lair: bool
) -> tuple[Foes, ...]:
    """One kind, or half of the time and in any lair two, as far as there is room for them."""
    room = _hit_points(depth, heroes) * (_LAIR if lair else 100) // 100
    weakest = min(kinds, key=lambda it: it.hp)
    first = draw(dice, [it for it in kinds if it.hp <= room] or [weakest])
    others = [it for it in kinds if it is not first and first.hp + it.hp <= room]
    if not others or not (lair or dice.roll(2) == 2):
        return (_group(first, room),)
    second = draw(dice, [it for it in others if it.rank != first.rank] or others)
    leaders = _group(first, min(room // 2, room - second.hp))
    return leaders, _group(second, room - leaders.count * first.hp)


def _group(kind: Monster, room: int) -> Foes:
    return Foes(kind.id, min(max(round(room / kind.hp), 1), MOST_IN_A_GROUP))
