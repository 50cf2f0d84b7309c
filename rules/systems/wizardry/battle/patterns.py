"""What a monster does when the GM gives it no order."""

from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry.battle import aiming, legality
from rules.systems.wizardry.battle.aiming import Everyone
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import Ability


def usual_ability(everyone: Everyone, it: Combatant, round_number: int) -> Ability | None:
    """The next of its pattern, or failing that the first thing that is of any use."""
    pattern = it.block.pattern
    due = pattern[(round_number - 1) % len(pattern)] if pattern else None
    abilities = sorted(it.profile.abilities.values(), key=lambda each: each.rules.id != due)
    return next((each for each in abilities if _is_of_use(everyone, it, each)), None)


def _is_of_use(everyone: Everyone, it: Combatant, ability: Ability) -> bool:
    return not legality.obstacle(it, ability) and any(
        ability.art.does != "heal" or each.hp < each.most_hp
        for each in aiming.reachable(everyone, it, ability)
    )


def usual_target(near: list[Combatant], ability: Ability, dice: Dice) -> Combatant:
    """`near` is those in its range. No die is rolled if there is no choice."""
    if ability.art.does == "heal":
        return aiming.worst_hurt(near)
    if ability.art.hostile:
        near = [each for each in near if "draws" in each.profile.flags] or near
    return draw(dice, near) if len(near) > 1 else near[0]
