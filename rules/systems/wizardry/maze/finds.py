"""What a chest holds besides gold."""

from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Item

# On a d20, a find is cursed up to the first, and equipment up to the second.
_CURSED, _EQUIPMENT = 2, 11
# How many floors hold a piece of equipment, and a supply or something cursed.
_FLOORS, _MORE_FLOORS = 4, 10


def at_depth(library: Library, depth: int) -> list[Item]:
    def floors(it: Item) -> int:
        return _MORE_FLOORS if it.cursed or it.kind == "supply" else _FLOORS

    return [it for it in library.items.values() if it.depth and 0 <= depth - it.depth < floors(it)]


def rolled(library: Library, depth: int, dice: Dice) -> Item:
    face, found = dice.roll(20), at_depth(library, depth)
    sort = (face <= _CURSED, face > _EQUIPMENT)
    return draw(dice, [it for it in found if (it.cursed, it.kind == "supply") == sort] or found)
