"""What a move with no attack roll is worth: healing, boons, curses and interrupts."""

from collections.abc import Sequence

from rules.systems.ffd20.battle import effects, melee, modifiers, offers, worth
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.battle.openings import STRIKE, Chance
from rules.systems.ffd20.battle.repertoire import Gift, Plan
from rules.systems.ffd20.battle.state import Combatant, Opening
from rules.systems.ffd20.policy.outlook import Option, Outlook
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import Condition, Until

# Getting someone back on their feet, in turns of theirs.
_RESCUE = 3.0
# How much better a stance must be than the one held.
_BETTER_STANCE = 1.3


def appraise(look: Outlook, plan: Plan, chance: Chance | None = None) -> Option | None:
    move, it = plan.move, look.it
    forgone = look.forgone(move.how.stance) if move.how.stance else 0.0
    if forgone and plan.lasting <= forgone * _BETTER_STANCE:
        return None
    aims = _aims(look, plan, chance) if move.how.targets else []
    if move.how.targets and not aims:
        return None
    total, targets = sum(gain for gain, _ in aims) - plan.price, tuple(e.id for _, e in aims)
    scene = Scene(look.state, it, aims[0][1] if aims else it, move, targets)
    ally = best_ally(look, plan) if move.chooses_ally else it
    for gift in plan.gifts:
        if gift.to == "target" or not scene.holds(gift.effect.when):
            continue
        if gift.effect.do == "blunt":
            hit = chance.taken((*targets, ally.id)) if chance else None
            total += _spared(look, gift.effect, hit) if hit else 0.0
            continue
        for each in _recipients(look, gift.to, ally):
            gain = _gain(look, plan, gift, each)
            total += gain if each.friendly == it.friendly else -gain
    return Option(total, plan, targets, ally.id if move.chooses_ally else "")


def _aims(look: Outlook, plan: Plan, chance: Chance | None) -> list[tuple[float, Combatant]]:
    """The best targets, each with the worth of what is aimed at it.

    A curse goes on whoever is to be attacked next, unless it is there to blunt a foe's attacks.
    """
    move, it, how = plan.move, look.it, plan.move.how
    hostile = how.side == "foe"
    if hostile:
        fitting = [foe for _, foe in look.ranked()]
    else:
        others = (each for each in look.friends if each is not it or how.side == "friend")
        fitting = [each for each in others if not each.vitals.dead or move.revives]
        if plan.remedy:
            fitting = [each for each in fitting if each.afflicted or each.vitals.bloodied]
    if chance or how.requires != "nothing":
        fitting = [each for each in fitting if _allowed(look, plan, each, chance)]
    aims = []
    for each in fitting[: plan.catches] if hostile and not plan.disarms else fitting:
        gain = 0.0
        for gift in plan.gifts:
            when = gift.effect.when
            if gift.to == "target" and (
                when == "always" or Scene(look.state, it, each, move, (each.id,)).holds(when)
            ):
                gain += _gain(look, plan, gift, each)
        aims.append((-gain * _staying_power(look, plan, each) if hostile else gain, each))
    aims.sort(key=lambda aim: -aim[0])
    return aims[:1] if how.requires == "lone-target" else aims[: plan.catches]


def _staying_power(look: Outlook, plan: Plan, foe: Combatant) -> float:
    """A curse is wasted on a foe that any blow would fell."""
    return 1.0 if plan.hurts or foe.vitals.hp > look.it.block.repertoire.blow / 2 else 0.0


def _allowed(look: Outlook, plan: Plan, target: Combatant, chance: Chance | None) -> bool:
    move = plan.move
    if chance and not chance.concerns(target.id):
        return False
    if move.how.requires == "nothing":
        return True
    covered = move.how.side == "foe" and target.has(Condition.COVERED)
    scene = Scene(look.state, look.it, target, move, (target.id,))
    return not (covered or offers.why_not_target(scene, move, target))


def best_ally(look: Outlook, plan: Plan) -> Combatant:
    """Whoever gains most, and of equals the one who is worst hurt."""
    gifts = [each for each in plan.gifts if each.to == "ally"]
    return max(
        (each for each in look.friends if not each.vitals.dead or plan.move.revives),
        key=lambda it: (
            sum(_gain(look, plan, each, it) for each in gifts),
            not it.vitals.dead and (plan.heals or not it.down),
            it.vitals.wounds / it.vitals.most_hp,
        ),
    )


def _recipients(look: Outlook, to: str, ally: Combatant) -> Sequence[Combatant]:
    it = look.it
    match to:
        case "self":
            return (it,)
        case "ally":
            return (ally,)
        case "foes":
            return look.foes
        case "near":
            return melee.near(look.state.all, it)
        case "companion":
            return [each for each in look.friends if each.master == it.id != each.id]
    return [each for each in look.friends if not each.down and (to == "party" or each is not it)]


def _gain(look: Outlook, plan: Plan, gift: Gift, who: Combatant) -> float:
    """What one recipient gains, as things stand."""
    effect, vitals = gift.effect, who.vitals
    if effect.do == "heal":
        return healing(effect, who)
    if who.down:
        return 0.0
    usual = gift.worth.to(who.block.repertoire.punch)
    match effect.do:
        case "condition":
            return usual * _need_of(look, effect.condition, who)
        case "temp-hp":
            return max(effect.amount - vitals.temp * 2, 0) * (0.8 if vitals.bloodied else 0.4)
        case "damage":
            changes = modifiers.resistances(
                who, effect.element, effect.amount, pierce=effect.pierce
            )
            dealt = max(effect.amount + sum(it.value for it in changes if not it.struck), 0)
            return -max(dealt, usual / -10)
        case "pay":
            return -effect.amount * (0.4 if vitals.wounds * 4 < vitals.most_hp else 2.0)
        case "cleanse" | "save":
            return _relief(effect, who)
        case "recover":
            spent = (it for it in who.block.moves if it.id in vitals.spent and it is not plan.move)
            return usual if any(each.how.usage == effect.usage for each in spent) else 0.0
        case "focus":
            return usual if who.focus < fx.MOST_FOCUS or effect.amount < 0 else 0.0
        case "strike":
            return 0.0 if who.inert or STRIKE in who.this_turn else usual
    name = plan.move.name
    return 0.0 if any(each.name == name and not each.due for each in who.lasting) else usual


def _need_of(look: Outlook, condition: Condition, who: Combatant) -> float:
    """From 0 for a condition that would be wasted, to 1."""
    if condition in who.conditions or condition in who.block.immune:
        return 0.0
    if condition is Condition.COVERED:
        return float(who.vitals.hp < look.it.vitals.hp * 0.8)
    return 1.0


def healing(effect: fx.Heal, who: Combatant) -> float:
    """Nothing for one who is not bloodied, and more the nearer they are to falling."""
    vitals = who.vitals
    if not vitals.bloodied or (vitals.dead and not effect.revive) or who.has(Condition.CURSED):
        return 0.0
    amount = effect.amount + worth.mean(effect.dice)
    if effect.surge == "free" or (effect.surge == "spend" and (vitals.mortal or vitals.surges)):
        amount += vitals.surge_value
    if who.down and amount > 0:
        return amount + _RESCUE * who.block.repertoire.punch
    return min(amount, vitals.wounds) * (1.4 - 1.8 * vitals.hp / vitals.most_hp)


def _relief(effect: fx.Effect, who: Combatant) -> float:
    if effect.do == "cleanse":
        cured = [each for each in who.lasting if effects.cleanses(effect, each)]
    else:
        cured = [each for each in who.lasting if each.effect.until is Until.SAVE]
    harm = sum(worth.of(each.effect).to(who.block.repertoire.punch) for each in cured)
    return -harm * (0.8 if effect.do == "cleanse" else 0.4)


def _spared(look: Outlook, effect: fx.Blunt, hit: Opening) -> float:
    victim = look.state.find(hit.ally or look.it.id)
    if not victim or victim.vitals.dead:
        return 0.0
    share = {"none": 0, "half": hit.dealt // 2, "all": hit.dealt}[effect.share]
    spared = min(share + effect.amount, hit.dealt)
    saved = victim.down and victim.vitals.hp + spared > 0
    return spared + (_RESCUE * victim.block.repertoire.punch if saved else 0.0)
