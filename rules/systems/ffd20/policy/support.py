"""What a move with no attack roll is worth: healing, boons, curses and interrupts."""

from collections.abc import Sequence
from operator import itemgetter

from rules.systems.ffd20.battle import aiming, effects, melee, modifiers, worth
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
_COVERED, _CURSED, _SAVE = Condition.COVERED, Condition.CURSED, Until.SAVE
# What these are worth depends on more than whether the recipient has them already.
_VARYING = frozenset(("temp-hp", "damage", "pay", "recover", "focus", "strike"))
_BY_GAIN = itemgetter(0)


def appraise(
    look: Outlook, plan: Plan, to_beat: float, chance: Chance | None = None
) -> Option | None:
    move, it = plan.move, look.it
    forgone = look.forgone(move.stance) if move.stance else 0.0
    if forgone and plan.lasting <= forgone * _BETTER_STANCE:
        return None
    total = 0.0
    targets: tuple[str, ...] = ()
    if move.targets:
        for gain, each in _aims(look, plan, chance):
            total += gain
            targets += (each.id,)
        if not targets:
            return None
    total -= plan.price
    ally = best_ally(look, plan) if move.chooses_ally else it
    for gift in plan.others:
        if gift.when != "always":
            first = look.state.all[targets[0]] if targets else it
            if not Scene(look.state, it, first, move, targets).holds(gift.when):
                continue
        if type(gift.effect) is fx.Blunt:
            hit = chance.taken((*targets, ally.id)) if chance else None
            total += _spared(look, gift.effect, hit) if hit else 0.0
            continue
        for each in (it,) if gift.to == "self" else _recipients(look, gift.to, ally):
            gain = _gain(look, plan, gift, each)
            total += gain if each.friendly == it.friendly else -gain
    if total <= to_beat:
        return None
    return Option(total, plan, targets, ally.id if move.chooses_ally else "")


def _candidates(look: Outlook, plan: Plan, chance: Chance | None) -> list[Combatant]:
    """A curse goes on whoever is to be attacked next, unless it is to blunt a foe's attacks."""
    move, found = plan.move, []
    if move.hostile:
        for _, foe in look.ranked():
            found.append(foe)
    else:
        for each in look.ailing if plan.remedy else look.friends:
            if (move.revives or not each.vitals.dead) and (
                each is not look.it or move.how.side == "friend"
            ):
                found.append(each)
    if chance or move.requires:
        found = _allowed_of(look, plan, found, chance)
    return found[: plan.catches] if move.hostile and not plan.disarms else found


def _allowed_of(
    look: Outlook, plan: Plan, targets: list[Combatant], chance: Chance | None
) -> list[Combatant]:
    return [each for each in targets if _allowed(look, plan, each, chance)]


def _aims(look: Outlook, plan: Plan, chance: Chance | None) -> list[tuple[float, Combatant]]:
    """The best targets, each with the worth of what is aimed at it."""
    move, aims = plan.move, []
    for each in _candidates(look, plan, chance):
        gain = 0.0
        for gift in plan.aimed:
            when = gift.when
            if when == "always" or Scene(look.state, look.it, each, move, (each.id,)).holds(when):
                gain += _gain(look, plan, gift, each)
        aims.append((-gain * _staying_power(look, plan, each) if move.hostile else gain, each))
    if len(aims) < 2:
        return aims
    aims.sort(key=_BY_GAIN, reverse=True)
    return aims[: 1 if move.requires == "lone-target" else plan.catches]


def _staying_power(look: Outlook, plan: Plan, foe: Combatant) -> float:
    """A curse is wasted on a foe that any blow would fell."""
    return 1.0 if plan.hurts or foe.vitals.hp > look.blow / 2 else 0.0


def _allowed(look: Outlook, plan: Plan, target: Combatant, chance: Chance | None) -> bool:
    move = plan.move
    if chance and not chance.concerns(target.id):
        return False
    if not move.requires:
        return True
    covered = move.hostile and _COVERED in target.conditions
    scene = Scene(look.state, look.it, target, move, (target.id,))
    return not (covered or aiming.why_not_target(scene, move, target))


def best_ally(look: Outlook, plan: Plan) -> Combatant:
    """Whoever gains most, and of equals the one who is worst hurt."""
    best, highest = look.it, None
    for each in look.friends:
        vitals, gain = each.vitals, 0.0
        if vitals.dead and not plan.move.revives:
            continue
        for gift in plan.others:
            if gift.to == "ally":
                gain += _gain(look, plan, gift, each)
        able = not vitals.dead and (plan.heals or not each.down)
        claim = gain, able, vitals.wounds / vitals.most_hp
        if highest is None or claim > highest:
            best, highest = each, claim
    return best


def _recipients(look: Outlook, to: str, ally: Combatant) -> Sequence[Combatant]:
    it = look.it
    match to:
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
    effect = gift.effect
    if type(effect) is fx.Heal:
        return healing(effect, who) if who.bloodied else 0.0
    if who.down:
        return 0.0
    if gift.do == "cleanse" or gift.do == "save":
        return _relief(effect, who) if who.lasting else 0.0
    hp, turns = gift.worth
    usual = hp + turns * who.block.repertoire.punch
    if type(effect) is fx.Inflict:
        return usual * _need_of(look, effect.condition, who)
    if gift.do in _VARYING:
        return _as_things_stand(plan, effect, who, usual)
    for each in who.lasting:
        if each.name == plan.move.name and not each.due:
            return 0.0
    return usual


def _as_things_stand(plan: Plan, effect: fx.Effect, who: Combatant, usual: float) -> float:
    vitals = who.vitals
    match effect.do:
        case "temp-hp":
            return max(effect.amount - vitals.temp * 2, 0) * (0.8 if who.bloodied else 0.4)
        case "damage":
            changes = modifiers.resistances(
                who, effect.element, effect.amount, pierce=effect.pierce
            )
            return -max(effect.amount + modifiers.total_of(changes), 0, usual / -10)
        case "pay":
            return -effect.amount * (0.4 if vitals.wounds * 4 < vitals.most_hp else 2.0)
        case "recover":
            spent = (it for it in who.block.moves if it.id in vitals.spent and it is not plan.move)
            return usual if any(each.usage == effect.usage for each in spent) else 0.0
        case "focus":
            return usual if who.focus < fx.MOST_FOCUS or effect.amount < 0 else 0.0
    return 0.0 if who.inert or STRIKE in who.this_turn else usual


def _need_of(look: Outlook, condition: Condition, who: Combatant) -> float:
    """From 0 for a condition that would be wasted, to 1."""
    if condition in who.conditions or condition in who.block.immune:
        return 0.0
    if condition is _COVERED:
        return float(who.vitals.hp < look.it.vitals.hp * 0.8)
    return 1.0


def healing(effect: fx.Heal, who: Combatant) -> float:
    """Nothing for one who is not bloodied, and more the nearer they are to falling."""
    vitals = who.vitals
    if not who.bloodied or (vitals.dead and not effect.revive) or _CURSED in who.conditions:
        return 0.0
    amount, surge = effect.amount + worth.mean(effect.dice), effect.surge
    if surge == "free" or (surge == "spend" and (vitals.mortal or vitals.surges)):
        amount += vitals.surge_value
    if who.down and amount > 0:
        return amount + _RESCUE * who.block.repertoire.punch
    need = 1.4 - 1.8 * (vitals.most_hp - vitals.wounds) / vitals.most_hp
    return (amount if amount < vitals.wounds else vitals.wounds) * need


def _relief(effect: fx.Effect, who: Combatant) -> float:
    harm = 0.0
    for each in who.lasting:
        if (
            effects.cleanses(effect, each)
            if type(effect) is fx.Cleanse
            else each.effect.until is _SAVE
        ):
            harm += worth.of(each.effect).to(who.block.repertoire.punch)
    return -harm * (0.8 if type(effect) is fx.Cleanse else 0.4)


def _spared(look: Outlook, effect: fx.Blunt, hit: Opening) -> float:
    victim = look.state.find(hit.ally or look.it.id)
    if not victim or victim.vitals.dead:
        return 0.0
    share = {"none": 0, "half": hit.dealt // 2, "all": hit.dealt}[effect.share]
    spared = min(share + effect.amount, hit.dealt)
    saved = victim.down and victim.vitals.hp + spared > 0
    return spared + (_RESCUE * victim.block.repertoire.punch if saved else 0.0)
