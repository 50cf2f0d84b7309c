"""What an attack is expected to be worth."""

from functools import lru_cache

from rules.systems.ffd20.battle import aiming, modifiers
from rules.systems.ffd20.battle.circumstances import PARTS, Situation, protector
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.repertoire import Tactic
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.checks import ATTACK
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.policy.outlook import Option, Outlook

_CHARGE = ("charge",)


def appraise(look: Outlook, tactic: Tactic, chance: Chance) -> Option | None:
    """Against the most urgent foes that it can harm."""
    move, ranked = tactic.move, look.ranked
    if not (move.hostile and ranked):
        return None
    most = min(tactic.catches, chance.most_targets)
    worth = base(look, tactic)
    targets: tuple[str, ...] = ()
    ticks: tuple[str, ...] = ()
    for _, foe in ranked:
        if move.melee and most == 1 and not chance.openings:
            ticks = _ticks(look, move, foe)
        situation = Situation(look.state, look.it, chance.met(foe), move, (foe.id,), ticks)
        if not (chance.concerns(foe.id) and allowed(look, situation, move, most)):
            continue
        gain = against(look, tactic, situation)
        if gain > 0 or tactic.besides > 0:
            worth += gain * look.weights[foe.id]
            targets += (foe.id,)
            if len(targets) == most:
                break
    return Option(worth, tactic, targets, "", ticks) if targets else None


def base(look: Outlook, tactic: Tactic) -> float:
    """Its worth apart from what it does to its targets."""
    return tactic.besides - tactic.price - look.forgone(tactic.move.how.stance)


def _ticks(look: Outlook, move: Move, foe: Combatant) -> tuple[str, ...]:
    must_charge = move.requires == "charging" and look.can_move and not look.near
    ticks = _CHARGE if must_charge else look.approach(foe)
    return () if ticks == _CHARGE and move.why_no_charge else ticks


def allowed(look: Outlook, situation: Situation, move: Move, most: int) -> bool:
    """A protector may or may not step in for one of several targets, so both must qualify."""
    foe, aimed = situation.target, situation.aimed
    if most > 1 and move.requires == "lone-target" and foe is not look.ranked[0][1]:
        return False
    if aiming.why_not_target(situation, move, foe):
        return False
    struck = protector(look.state, foe, aimed)
    covered = Situation(look.state, look.it, struck, move, aimed, situation.ticks)
    return struck is foe or not aiming.why_not_target(covered, move, foe)


def against(look: Outlook, tactic: Tactic, situation: Situation) -> float:
    """Finishing a foe is worth a whole hit, however little it has left."""
    move, foe = tactic.move, situation.target
    assert move.against, "only an attack is appraised here"
    attack, damage, harm = _with_gains(tactic, situation)
    odds = _odds(foe.block.defense(move.against).value - attack)
    damage = _resisted(move, foe, damage)
    if harm > 0 and any(each.name == move.name for each in foe.effects):
        harm /= 3
    left = foe.vitals.hp + foe.vitals.temp
    most, rest = max(left, look.usual_hit), left - damage
    landed = damage + harm * rest / (rest + look.usual_hit / 2) if rest > 0 else most
    worth = odds * landed * move.how.strikes
    if tactic.grazes and not foe.block.minion:
        worth += (1 - odds) * min(damage / 2, left)
    return min(worth, most)


def _with_gains(tactic: Tactic, situation: Situation) -> tuple[int, float, float]:
    """The attack bonus, the damage, and the worth of the effects that a hit leaves."""
    attack, damage, harm = sum(PARTS[each].value for each in situation.ticks), 0.0, 0.0
    for gain in tactic.gains:
        if situation.holds(gain.when):
            times = situation.user.focus if gain.per_focus else 1
            attack += gain.attack * times
            damage += gain.damage * times
            harm += gain.harm.to(situation.target.block.repertoire.usual_turn)
    return attack, damage, harm


# Saves counting twenty faces in exact fractions for every attack that is appraised.
@lru_cache(maxsize=128)
def _odds(needed: int) -> float:
    return float(ATTACK.chance(0, needed))


def _resisted(move: Move, foe: Combatant, damage: float) -> float:
    """Negative if it would heal."""
    how = move.how.damage
    if not how:
        return damage
    if modifiers.absorbs(foe, how.element, pierce=how.pierce):
        return -damage
    weak, strong = modifiers.extremes(foe, how.element)
    return max(damage + (weak - (0 if how.pierce else strong)), damage / 10)
