"""What a monster does when the GM gives it no order."""

from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.aiming import Everyone
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Deed


def usual_deed(everyone: Everyone, it: Combatant, round_number: int) -> Deed | None:
    """The next of its pattern, or failing that the first thing that is of any use."""
    deeds, pattern = it.block.deeds, it.block.pattern
    if pattern:
        due = pattern[(round_number - 1) % len(pattern)]
        deeds = (*[each for each in deeds if each.id == due], *deeds)
    for deed in deeds:
        found = [] if aiming.why_unable(it, deed) else aiming.reachable(everyone, it, deed)
        if found and (deed.art.does != "heal" or any(each.hp < each.most_hp for each in found)):
            return deed
    return None


def usual_target(near: list[Combatant], deed: Deed, dice: Dice) -> str:
    """`near` is those in its range."""
    if not near or not aiming.takes_target(deed):
        return ""
    if deed.art.does == "heal":
        return min(near, key=lambda each: each.hp / each.most_hp).id
    if deed.art.hostile and len(near) > 1:
        near = [each for each in near if "draws" in each.profile.flags] or near
    return aiming.as_target(deed, draw(dice, near) if len(near) > 1 else near[0])
