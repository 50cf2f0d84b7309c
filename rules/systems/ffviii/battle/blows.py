"""The damage of one hit, for the menu's forecast and for the result alike."""

from typing import TypeAlias

from rules.systems.ffviii.battle.stance import Cover, Reach

# What is added to the deed's own force, each with its label.
Steps: TypeAlias = list[tuple[str, int]]


def damage(reach: Reach, cover: Cover, margin: int, *, critical: bool = False) -> tuple[int, Steps]:
    dealt, steps = reach.might + margin, [("Margin", margin)]
    if critical:
        steps.append(("Critical: the base again", reach.power))
        dealt += reach.power
    if not reach.pierce:
        steps.append(cover.toughness)
        dealt += cover.toughness[1]
    for label, sign in cover.halves:
        half = sign * (max(dealt, 0) // 2)
        steps.append((label, half))
        dealt += half
    if dealt < 1:
        steps.append(("At least 1", 1 - dealt))
        dealt = 1
    return dealt, steps
