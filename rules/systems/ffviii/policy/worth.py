"""What a move is worth to the side that does it, in hit points taken from a foe."""

from math import fsum

from rules.systems.ffviii.battle.order import tenth
from rules.systems.ffviii.battle.state import SHIELD, Combatant
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.policy.forecast import strike
from rules.systems.ffviii.policy.situation import HURT, Situation
from rules.systems.ffviii.schema import Amount, Effect, Share
from rules.systems.ffviii.terms import Attribute, Menu

# Nothing is planned further ahead than this many turns.
HORIZON = 3
# Damage to a foe that is not the focus ends no turns soon.
OFF_FOCUS = 0.75
# The share of its hit points at which a friend is in danger.
DANGER = 0.35
# For a turn: a point of a stat. Once: a spell in stock, and drawing a counter.
POINT, SPELL, COUNTER = 0.8, 1.0, 4.0
# The share of its bearer's usual turn that a status adds, for each turn that it lasts.
_TURNS = {"sleep": -0.9, "slow": -0.5, "haste": 0.8}
_WARDED = {"protect": "physical", "shell": "magic"}


def of_attack(situation: Situation, move: Move, foe: Combatant) -> float:
    landed, dealt, worth = 1.0, 0.0, 0.0
    if move.rolled:
        landed, hit = strike(situation.it.stats, move, foe.stats)
        dealt = landed * hit * move.art.strikes
        landed = 1 - (1 - landed) ** move.art.strikes
        if dealt >= foe.hp * landed:
            return landed * _knock_out(situation, foe)
        worth = dealt if foe is situation.focus else dealt * OFF_FOCUS
        if foe.block.counters and move.close:
            worth -= min(COUNTER, worth / 2)
    for effect in move.on_target:
        if effect.do == "drain":
            worth += _healing(situation.it, dealt * effect.percent / 100)
        else:
            worth -= landed * gain(situation, move, effect, foe)
    return worth


def of_aid(situation: Situation, move: Move, friend: Combatant) -> float:
    return fsum(gain(situation, move, effect, friend) for effect in move.on_target)


def suits_the_strong(effect: Effect) -> bool:
    """Whether it is best given to the strong, where a ward is best given to the weak."""
    return effect.do == "boost" or (effect.do == "status" and effect.status in ("haste", "aura"))


def _knock_out(situation: Situation, who: Combatant) -> float:
    return who.hp + situation.threat(who).damage


def _losing(situation: Situation, who: Combatant, lost: float) -> float:
    if lost >= who.hp:
        return -_knock_out(situation, who)
    return -lost if who is situation.focus else -lost * OFF_FOCUS


def _healing(who: Combatant, amount: float) -> float:
    """Hit points matter as a knock-out comes near."""
    most = who.most_hp
    gained = min(amount, most - who.hp)
    if who.hp <= most * DANGER:
        return gained * 1.25
    return gained * (0.6 if who.hp <= most * HURT else 0.2)


def gain(situation: Situation, move: Move, effect: Effect, who: Combatant) -> float:
    """What the effect is worth to the one that it lands on."""
    match effect.do:
        case "revive" | "gravity" | "drain":
            return _share(situation, effect, who)
        case _ if not who.hp:
            return 0.0
        case "status":
            status = effect.status
            if status in who.block.traits.immune or who.under(status):
                return 0.0
            return _status(situation, status, who) * _span(situation, who, effect.turns)
        case "boost" if any(each.name == move.name for each in who.effects):
            return 0.0
        case "boost":
            return effect.amount * POINT * _span(situation, who, effect.turns)
        case "cure":
            held = [it for it in who.effects if it.what in effect.statuses]
            return -fsum(_status(situation, it.what, who) * min(it.turns, HORIZON) for it in held)
        case "perish":
            return -_knock_out(situation, who)
        case "scan":
            return 0.0
    return _amount(situation, effect, who)


def _span(situation: Situation, who: Combatant, turns: int) -> float:
    """The focus may not live to feel all of an effect."""
    span = min(turns, HORIZON)
    return min(span, who.hp / situation.pace) if who is situation.focus else span


def _share(situation: Situation, effect: Share, who: Combatant) -> float:
    if effect.do == "revive" and not who.hp:
        return who.most_hp * effect.percent / 100 + 1.5 * situation.threat(who).damage
    if effect.do == "gravity" and who.hp:
        return _losing(situation, who, who.hp * effect.percent / (200 if who.block.boss else 100))
    return 0.0


def _amount(situation: Situation, effect: Amount, who: Combatant) -> float:
    match effect.do:
        case "heal":
            return _healing(who, effect.amount)
        case "mend":
            return _healing(who, effect.amount + total(situation.it.numbers.of(Attribute.MAGIC)))
        case "damage":
            return _losing(situation, who, effect.amount)
        case "shield":
            return 0.0 if who.under(SHIELD) else effect.amount * 0.3
    return -2 * SPELL * min(effect.amount, max(who.stock.values(), default=0))


def _status(situation: Situation, status: str, who: Combatant) -> float:
    """For each turn that it lasts."""
    if status in ("poison", "regen"):
        return tenth(who) * (-0.9 if status == "poison" else 0.4)
    if status == "aura" and not (who.block.limit and who.block.limit.art.hostile):
        return 0.0
    if status in _WARDED:
        return situation.pressure(_WARDED[status]) / len(situation.friends) / 2
    damage, roll = situation.threat(who)
    if status == "sleep" and who is situation.focus:
        return -0.2 * damage
    if status in _TURNS:
        return _TURNS[status] * damage
    if status == "blind":
        return -0.5 * damage if roll == "physical" else 0.0
    if status == "silence":
        voiced = who.hero or any(each.menu == Menu.MAGIC for each in who.block.moves)
        return -damage * (0.5 if roll == "magic" else 0.1) if voiced else 0.0
    return 0.0 if who.at_limit else 0.7 * damage
