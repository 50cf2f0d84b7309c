"""The damage of one hit, for the menu's forecast and for the result alike."""

from rules.shapes.stats import Part
from rules.systems.ffviii.battle.block import Cover, Reach


def damage(
    reach: Reach, cover: Cover, margin: int, *, critical: bool = False
) -> tuple[int, tuple[Part, ...]]:
    """The figure, and its parts."""
    art = reach.deed.art
    dealt, parts = reach.might + margin, [*reach.force, Part("Margin", margin)]
    if critical:
        parts.append(Part("Critical: the base again", art.power))
        dealt += art.power
    if not art.pierce:
        parts.append(cover.toughness)
        dealt += cover.toughness.value
    for label, sign in cover.halves:
        half = sign * (max(dealt, 0) // 2)
        parts.append(Part(label, half))
        dealt += half
    if dealt < 1:
        parts.append(Part("At least 1", 1 - dealt))
    return max(dealt, 1), tuple(parts)
