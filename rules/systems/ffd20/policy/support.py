"""What a move with no attack roll is worth: healing, boons, curses and interrupts."""

from collections.abc import Iterator
from math import fsum
from operator import itemgetter

from rules.core.actions import GM
from rules.systems.ffd20.battle import aiming, hit_points, instants, modifiers, worth
from rules.systems.ffd20.battle.circumstances import Situation
from rules.systems.ffd20.battle.openings import STRIKE, Chance
from rules.systems.ffd20.battle.recipients import Cause, recipients
from rules.systems.ffd20.battle.repertoire import Tactic, ValuedEffect
from rules.systems.ffd20.battle.state import Combatant, Opening
from rules.systems.ffd20.policy.outlook import Option, Outlook
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import Condition

# Getting someone back on their feet, in turns of theirs.
_RESCUE = 3.0
# How much better a stance must be than the one held.
_BETTER_STANCE = 1.3


def appraise(look: Outlook, tactic: Tactic, chance: Chance) -> Option | None:
    move = tactic.move
    forgone = look.forgone(move.how.stance)
    if forgone and tactic.lasting <= forgone * _BETTER_STANCE:
        return None
    aims = _aims(look, tactic, chance) if move.how.targets else []
    if move.how.targets and not aims:
        return None
    targets = tuple(each.id for _, each in aims)
    ally = best_ally(look, tactic).id if move.chooses_ally else ""
    gains = (*(gain for gain, _ in aims), *_besides(look, tactic, chance, targets, ally))
    return Option(fsum(gains) - tactic.price, tactic, targets, ally)


def _besides(
    look: Outlook, tactic: Tactic, chance: Chance, targets: tuple[str, ...], ally: str
) -> Iterator[float]:
    """The worth of each effect that is not aimed at the targets, for each recipient."""
    state, it = look.state, look.it
    situation = Situation(state, it, state.all[targets[0]] if targets else it, tactic.move, targets)
    for valued in (each for each in tactic.others if situation.holds(each.effect.when)):
        if valued.effect.do == "blunt":
            hit = chance.taken((*targets, ally or it.id))
            yield _spared(look, valued.effect, hit) if hit else 0.0
            continue
        for who in recipients(state, valued.to, Cause(tactic.move.name, it.id, ally=ally)):
            gain = _gain(look, tactic, valued, state.all[who])
            yield gain if state.all[who].friendly == it.friendly else -gain


def _candidates(look: Outlook, tactic: Tactic, chance: Chance) -> list[Combatant]:
    """A curse goes on whoever is to be attacked next, unless it is to blunt a foe's attacks."""
    if not tactic.move.hostile:
        friends = look.ailing if tactic.remedy else look.friends
        return [each for each in friends if _allowed(look, chance, each)]
    foes = [each for _, each in look.ranked if _allowed(look, chance, each)]
    return foes if tactic.disarms else foes[: tactic.catches]


def _allowed(look: Outlook, chance: Chance, target: Combatant) -> bool:
    """A protector who steps in may not meet what the move requires."""
    move, target = chance.move, chance.met(target)
    in_doubt = move.requires and move.hostile and target.has(Condition.COVERED)
    situation = Situation(look.state, look.it, target, move, (target.id,))
    listed = aiming.may_aim_at(look.it, chance, target, GM)
    return listed and not (in_doubt or aiming.why_not_target(situation, move, target))


def _aims(look: Outlook, tactic: Tactic, chance: Chance) -> list[tuple[float, Combatant]]:
    """The best targets, each with the worth of what is aimed at it."""
    aims = [(aimed_at(look, tactic, each), each) for each in _candidates(look, tactic, chance)]
    aims.sort(key=itemgetter(0), reverse=True)
    return aims[: 1 if tactic.move.requires == "lone-target" else tactic.catches]


def aimed_at(look: Outlook, tactic: Tactic, who: Combatant) -> float:
    """A curse is wasted on a foe that any hit would fell."""
    situation = Situation(look.state, look.it, who, tactic.move, (who.id,))
    due = (each for each in tactic.aimed if situation.holds(each.effect.when))
    gain = fsum(_gain(look, tactic, each, who) for each in due)
    if not tactic.move.hostile:
        return gain
    return -gain if tactic.hurts or who.vitals.hp > look.usual_hit / 2 else 0.0


def best_ally(look: Outlook, tactic: Tactic) -> Combatant:
    """Whoever gains most, and of equals the one who is worst hurt."""

    def claim(who: Combatant) -> tuple[float, bool, float]:
        gain = fsum(_gain(look, tactic, each, who) for each in tactic.others if each.to == "ally")
        able = not who.vitals.dead and (tactic.heals or not who.down)
        return gain, able, who.vitals.wounds / who.vitals.most_hp

    allies = (each for each in look.friends if aiming.may_be_ally(look.it, tactic.move, each, GM))
    near = (it for it in allies if not aiming.why_not_ally(look.state, look.it, tactic.move, it))
    return max(near, key=claim, default=look.it)


def _gain(look: Outlook, tactic: Tactic, valued: ValuedEffect, who: Combatant) -> float:
    """What one recipient gains, as things stand."""
    effect, vitals = valued.effect, who.vitals
    if effect.do == "heal":
        return healing(effect, who)
    if who.down:
        return 0.0
    usual = valued.worth.to(who.block.repertoire.usual_turn)
    match effect.do:
        case "cleanse" | "save":
            return _relief(effect, who)
        case "temp-hp":
            return max(effect.amount - vitals.temp * 2, 0) * (0.8 if who.bloodied else 0.4)
        case "damage":
            parts = modifiers.resistances(who, effect.element, effect.amount, pierce=effect.pierce)
            return -max(effect.amount + modifiers.total_of(parts), 0, usual / -10)
        case "pay":
            return -effect.amount * (0.4 if vitals.wounds * 4 < vitals.most_hp else 2.0)
    return usual if _is_of_use(look, tactic, effect, who) else 0.0


def _is_of_use(look: Outlook, tactic: Tactic, effect: fx.Effect, who: Combatant) -> bool:
    match effect.do:
        case "condition" if who.has(effect.condition) or effect.condition in who.block.immune:
            return False
        case "condition":
            frailer = who.vitals.hp < look.it.vitals.hp * 0.8
            return frailer or effect.condition is not Condition.COVERED
        case "recover":
            spent = (it for it in who.block.moves if it.id in who.vitals.spent)
            return any(it is not tactic.move and it.how.usage == effect.usage for it in spent)
        case "focus":
            return who.focus < fx.MOST_FOCUS or effect.amount < 0
        case "strike":
            return not (who.inert or STRIKE in who.this_turn)
    return not any(each.name == tactic.move.name and not each.due for each in who.effects)


def healing(effect: fx.Heal, who: Combatant) -> float:
    """Nothing for one who is not bloodied, and more the nearer they are to falling."""
    vitals = who.vitals
    if not who.bloodied or (vitals.dead and not effect.revive) or who.has(Condition.CURSED):
        return 0.0
    if vitals.out_of_reserves(effect.surge):
        return 0.0
    amount, surge = effect.amount + worth.mean(effect.dice), effect.surge
    if surge == "free" or (surge == "spend" and (vitals.mortal or vitals.surges)):
        amount += vitals.surge_value
    if who.down and amount > 0:
        return amount + _RESCUE * who.block.repertoire.usual_turn
    return min(amount, vitals.wounds) * (1.4 - 1.8 * vitals.hp / vitals.most_hp)


def _relief(effect: fx.Effect, who: Combatant) -> float:
    if effect.do == "cleanse":
        ills, share = [each for each in who.effects if instants.cleanses(effect, each)], 0.8
    else:
        ills, share = who.saves_against, 0.4
    return -fsum(worth.of(each.effect).to(who.block.repertoire.usual_turn) for each in ills) * share


def _spared(look: Outlook, effect: fx.ReduceDamage, hit: Opening) -> float:
    victim = look.state.find(hit.ally or look.it.id)
    if not victim or victim.vitals.dead:
        return 0.0
    spared = hit_points.spared_by(effect, hit)
    saved = victim.down and victim.vitals.hp + spared > 0
    return spared + (_RESCUE * victim.block.repertoire.usual_turn if saved else 0.0)
