"""What a monster does when the GM gives it no order."""

from rules.dice import Dice
from rules.dice.sources import draw
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.aiming import Everyone
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Deed


def usual_deed(everyone: Everyone, it: Combatant, round_number: int) -> Deed | None:
    """The next of its pattern, or failing that the first thing that is of any use."""
    deeds, pattern = it.block.deeds, it.block.pattern
    due = pattern[(round_number - 1) % len(pattern)] if pattern else ""
    for deed in (*(each for each in deeds if each.id == due), *deeds):
        found = [] if aiming.why_unable(it, deed) else aiming.reachable(everyone, it, deed)
        if any(deed.art.does != "heal" or each.hp < each.most_hp for each in found):
            return deed
    return None


def usual_target(everyone: Everyone, it: Combatant, deed: Deed, dice: Dice) -> str:
    found = aiming.reachable(everyone, it, deed)
    if not found or not aiming.takes_target(deed):
        return ""
    if deed.art.does == "heal":
        return min(found, key=lambda each: each.hp / each.most_hp).id
    if deed.art.hostile:
        found = [each for each in found if figures.under(each, "draws")] or found
    return aiming.as_target(deed, draw(dice, found) if found[1:] else found[0])
