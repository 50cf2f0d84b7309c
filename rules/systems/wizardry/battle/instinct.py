"""What a monster does when the GM gives it no order."""

from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.aiming import Everyone
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import Knack


def usual_knack(everyone: Everyone, it: Combatant, round_number: int) -> Knack | None:
    """The next of its pattern, or failing that the first thing that is of any use."""
    habits = it.profile.habits
    for knack in habits[(round_number - 1) % len(habits)]:
        if knack.free or not aiming.lacks(it, knack):
            for each in aiming.reachable(everyone, it, knack):
                if knack.does != "heal" or each.hp < each.most_hp:
                    return knack
    return None


def usual_target(near: list[Combatant], knack: Knack, dice: Dice) -> Combatant:
    """`near` is those in its range."""
    if knack.does == "heal":
        return min(near, key=lambda each: each.hp / each.most_hp)
    if knack.hostile and len(near) > 1:
        near = [each for each in near if "draws" in each.profile.flags] or near
    return draw(dice, near) if len(near) > 1 else near[0]
