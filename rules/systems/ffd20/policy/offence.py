"""What an attack is expected to be worth."""

from functools import lru_cache

from rules.systems.ffd20.battle import modifiers, offers
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.battle.openings import OPPORTUNITY, Chance
from rules.systems.ffd20.battle.repertoire import Plan
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.checks import ATTACK
from rules.systems.ffd20.policy.outlook import Option, Outlook

_CHARGE = ("charge",)


def appraise(look: Outlook, plan: Plan, chance: Chance | None = None) -> Option | None:
    """Against the most urgent foes that it can harm. `chance` is for one out of turn."""
    move = plan.move
    if move.how.side != "foe":
        return None
    most = 1 if chance and chance.key == OPPORTUNITY else plan.catches
    closes_in = not chance and move.how.reach == "melee"
    picky = move.how.requires != "nothing"
    worth, targets = plan.besides - plan.price, []
    if move.how.stance:
        worth -= look.forgone(move.how.stance)
    ticks: tuple[str, ...] = ()
    for weight, foe in look.ranked():
        if chance and not chance.concerns(foe.id):
            continue
        if closes_in and most == 1:
            ticks = _ticks(look, plan, foe)
        if picky and not _allowed(look, plan, foe, ticks, most):
            continue
        gain = _against(look, plan, foe, ticks)
        if gain > 0 or plan.besides > 0:
            worth += gain * weight
            targets.append(foe.id)
            if len(targets) == most:
                break
    return Option(worth, plan, tuple(targets), "", ticks) if targets else None


def _ticks(look: Outlook, plan: Plan, foe: Combatant) -> tuple[str, ...]:
    ticks = look.approach(foe)
    if plan.move.how.requires == "charging" and not (look.near or modifiers.why_not_move(look.it)):
        ticks = _CHARGE
    return () if ticks == _CHARGE and plan.move.why_no_charge else ticks


def _allowed(look: Outlook, plan: Plan, foe: Combatant, ticks: tuple[str, ...], most: int) -> bool:
    """A protector may or may not step in for one of several targets, so both must qualify."""
    state, aimed = look.state, (foe.id,)
    if most > 1 and plan.move.how.requires == "lone-target":
        return foe is look.ranked()[0][1]
    struck = state.all[modifiers.protector(state.all, foe, aimed)]
    return not any(
        offers.why_not_target(Scene(state, look.it, each, plan.move, aimed, ticks), plan.move, foe)
        for each in ((foe,) if struck is foe else (foe, struck))
    )


def _against(look: Outlook, plan: Plan, foe: Combatant, ticks: tuple[str, ...]) -> float:
    it, move, block = look.it, plan.move, foe.block
    how, punch = move.how, block.repertoire.punch
    assert how.attack, "only an attack is appraised here"
    _, attack, damage, (harm, turns), _ = plan.usual
    harm += turns * punch
    if plan.gains:
        scene = Scene(look.state, it, foe, move, (foe.id,), ticks)
        for gain in plan.gains:
            if scene.holds(gain.when):
                times = it.focus if gain.per_focus else 1
                attack += gain.attack * times
                damage += gain.damage * times
                harm += gain.harm.to(punch)
    if ticks:
        attack += 1 if ticks == _CHARGE else 2
    odds = _odds(block.defense_values[how.attack.vs] - attack)
    if how.damage and modifiers.feels(foe, how.damage.element):
        damage = _resisted(plan, foe, damage)
    if harm > 0 and foe.lasting and any(each.name == move.name for each in foe.lasting):
        harm /= 3
    left, blow = foe.vitals.hp + foe.vitals.temp, it.block.repertoire.blow
    # Finishing a foe is worth a whole blow, however little it has left.
    most = left if left > blow else blow
    landed = (
        most if damage >= left else damage + harm * (left - damage) / (left - damage + blow / 2)
    )
    worth = odds * landed * how.strikes
    if how.damage and how.damage.half_on_miss and not block.minion:
        worth += (1 - odds) * min(damage / 2, left)
    return worth if worth < most else most


@lru_cache(maxsize=128)
def _odds(needed: int) -> float:
    return float(ATTACK.chance(0, needed))


def _resisted(plan: Plan, foe: Combatant, damage: float) -> float:
    """Negative if it would heal."""
    dealing = plan.move.how.damage
    assert dealing, "only damage is resisted"
    parts = modifiers.resistances(foe, dealing.element, int(damage), pierce=dealing.pierce)
    if parts and parts[0].label == modifiers.ABSORBED:
        return -damage
    return max(damage + modifiers.total_of(parts), damage / 10)
