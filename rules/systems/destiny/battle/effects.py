"""Damage, healing and every other effect as it lands, with the triggers that it sets off."""

from dataclasses import dataclass, replace

from rules.core.combat.battle import MAX_COMBATANTS
from rules.core.combat.events import Damaged, Fell, GotUp, Healed
from rules.core.stats import Part, Stat
from rules.systems.destiny import pools
from rules.systems.destiny.battle import (
    board,
    borrowing,
    conditions,
    events,
    real_dice,
    roster,
    timing,
)
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import ActiveEffect, Combatant, taken
from rules.systems.destiny.schema import effects as fx
from rules.systems.destiny.terms import Ailment

# Of triggers that each set off the next. It lets everyone on the board have a part.
LONGEST_CHAIN = MAX_COMBATANTS


@dataclass(frozen=True, slots=True)
class Cause:
    """The ability or trait behind some effects. `dealt` is the damage of the hit, for a drain.

    `lasting` names what it gives for good, of `hp` and `mp`. The rest is borrowed.
    """

    name: str
    user: str
    target: str = ""
    dealt: int = 0
    lasting: tuple[str, ...] = ()


def apply(fight: Fight, effect: fx.Effect, cause: Cause) -> None:
    for who in _recipients(fight, effect, cause):
        it = fight[who]
        fit = it.can_be_revived if effect.do == "revive" else not it.out
        if fit and fight.allowance.allows():
            _land(fight, it, effect, cause)


def _recipients(fight: Fight, effect: fx.Effect, cause: Cause) -> list[str]:
    if effect.to == "self" or effect.do in ("drain", "steal"):
        return [cause.user]
    if effect.to == "target":
        return [cause.target or cause.user]
    side = (it for it in fight.all.values() if it.hero == fight[cause.user].hero and not it.hidden)
    return [each.id for each in side if effect.to == "party" or each.id != cause.user]


def react(fight: Fight, who: str, on: str, target: str = "", dealt: int = 0) -> None:
    for at, each in enumerate(fight[who].block.reactions):
        if each.trigger.on != on or (who, at) in fight.fired or not fight[who].present:
            continue
        if fight.chain >= LONGEST_CHAIN:
            fight.allowance.cut_short = True
        elif fight.allowance.allows():
            fight.fired.add((who, at))
            fight.chain += 1
            for effect in each.trigger.effects:
                apply(fight, effect, Cause(each.name, who, target, dealt))
            fight.chain -= 1


def _land(fight: Fight, it: Combatant, effect: fx.Effect, cause: Cause) -> None:
    match effect:
        case fx.Amount():
            _amount(fight, it, effect, cause)
        case fx.Afflict():
            conditions.afflict(fight, it.id, effect.ailment, effect.potency)
        case fx.Plain():
            _plain(fight, it, effect, cause)
        case fx.Cure():
            conditions.cure(fight, it.id, effect.ailments or Ailment)
        case _:
            until = fight.now + effect.ticks
            conditions.attach(fight, it.id, ActiveEffect(cause.name, effect, cause.user, until))


def _amount(fight: Fight, it: Combatant, effect: fx.Amount, cause: Cause) -> None:
    who, amount = it.id, effect.amount
    match effect.do:
        case "focus":
            gain_focus(fight, it, amount)
        case "mp":
            mp = min(max(it.mp + amount, 0), it.most("mp"))
            fight.put(borrowing.with_mp(it, mp, borrowed="mp" not in cause.lasting))
            fight.record(events.PointsChanged(it.who, "mp", mp - it.mp, loss=amount < 0))
        case "heal":
            heal(fight, who, amount, borrowed="hp" not in cause.lasting)
            if who != cause.user:
                react(fight, cause.user, "heal", who)
        case "revive":
            rise(fight, who, min(amount, it.most("hp")), borrowed="hp" not in cause.lasting)
        case "damage":
            harm(fight, who, amount, cause.name)
        case "pay" if amount > 0:
            _lose_hp(fight, events.PaidHp(it.who, min(amount, it.hp - 1), amount))
        case "delay":
            _delay(fight, it, amount)
        case "push":
            _push(fight, it, amount, fight[cause.user])
        case "steal":
            _steal(fight, it, amount, cause.target)


def _steal(fight: Fight, thief: Combatant, amount: int, target: str) -> None:
    """With no foe for a target, it is from the fullest purse in sight."""
    foes = [it for it in fight.all.values() if it.hero != thief.hero and not it.hidden]
    marks = [it for it in foes if it.id == target] or [it for it in foes if it.present]
    if victim := max(marks, key=lambda it: it.purse, default=None):
        gil = min(amount, victim.purse)
        fight.put(replace(victim, robbed=victim.robbed + gil))
        fight.put(replace(thief, gil=thief.gil + gil))
        fight.record(events.Stole(thief.who, gil))


def _delay(fight: Fight, it: Combatant, ticks: int) -> None:
    """Before initiative is rolled there is no token to move."""
    if it.tick is not None and (tick := timing.delayed(it.tick, ticks, fight.now)) != it.tick:
        fight.put(replace(it, tick=tick))
        fight.record(events.Delayed(it.who, tick, later=ticks > 0))


def _push(fight: Fight, it: Combatant, squares: int, user: Combatant) -> None:
    gap = it.square.column - user.square.column
    way, most = (board.RIGHT if gap > 0 else board.LEFT) if gap else -it.facing, squares
    if squares < 0:
        way, most = -way, min(-squares, abs(gap) - 1)
    if path := board.ahead(it.square, way, taken(fight.all.values()), most):
        fight.put(replace(it, square=path[-1]))
        fight.record(events.Pushed(it.who, path[-1].key, len(path), pulled=squares < 0))


def _plain(fight: Fight, it: Combatant, effect: fx.Plain, cause: Cause) -> None:
    match effect.do:
        case "drain":
            heal(fight, it.id, cause.dealt // 2, borrowed="hp" not in cause.lasting)
        case "spin":
            fight.put(replace(it, facing=-it.facing))
            fight.record(events.Turned(it.who, "effect"))
        case "scan":
            fight.put(replace(it, known=True))
            fight.record(events.Scanned(fight[it.id].who, shown=True))
        case "dispel" if helpful := [each for each in it.effects if _helps(each.effect)]:
            fight.record(events.Dispelled(it.who))
            conditions.end_effects(fight, it.id, *helpful)
        case "halve":
            parts = 8 if it.block.boss else 2
            wound(fight, events.LostPart(it.who, it.hp // parts, it.hp // parts, parts=parts))
        case "counter":
            fight.counters.append((cause.user, it.id))
        case "fall":
            _lose_hp(fight, events.LostPart(it.who, it.hp, it.hp))


def _helps(effect: fx.TimedEffect) -> bool:
    return effect.do != "boost" or (effect.amount > 0) != (effect.stat == "recovery")


def gain_focus(fight: Fight, it: Combatant, amount: int) -> None:
    focus = min(max(it.focus + amount, 0), it.most("focus"))
    fight.put(replace(it, focus=focus))
    fight.record(events.PointsChanged(it.who, "Focus", focus - it.focus, loss=amount < 0))


def heal(fight: Fight, who: str, amount: int, *, borrowed: bool = False) -> None:
    it = fight[who]
    if amount > 0:
        gained = min(amount, it.most("hp") - it.hp)
        fight.put(borrowing.with_hp(it, it.hp + gained, borrowed=borrowed))
        fight.record(Healed(it.who, gained))


def harm(fight: Fight, who: str, amount: int, source: str = "") -> None:
    it = fight[who]
    if amount > 0:
        wound(fight, events.Harmed(it.who, min(amount, it.hp), amount, source=source))


def wound(fight: Fight, damage: Damaged) -> None:
    """Damage wakes a sleeper, as hp that is given up does not."""
    _lose_hp(fight, damage)
    if damage.blow:
        conditions.cure(fight, damage.who.id, (Ailment.SLEEP,))


def _lose_hp(fight: Fight, damage: Damaged) -> None:
    """Every loss of hp ends here, so that defeat is never missed."""
    who, lost = damage.who.id, damage.amount or 0
    fight.record(damage)
    fight.put(it := borrowing.with_hp(fight[who], fight[who].hp - lost))
    if lost and not it.hp:
        _fall(fight, it)
    elif lost and it.hp <= it.most("hp") // 4 and not it.was_low:
        fight.put(replace(it, was_low=True))
        react(fight, who, "low")


def _fall(fight: Fight, it: Combatant) -> None:
    if second_life := it.under("reraise"):
        hp = max(it.most("hp") // 4, 1)
        fight.put(borrowing.with_hp(it, hp, borrowed=True))
        conditions.end_effects(fight, it.id, second_life)
        fight.record(events.RoseAgain(it.who, hp))
        return
    defeat(fight, it.id)
    for ally in fight.present if not it.hidden else ():
        if ally.hero == it.hero:
            react(fight, ally.id, "ally-falls")


def defeat(fight: Fight, who: str) -> None:
    fight.record(Fell(fight[who].who))
    conditions.clear(fight, who, "defeated")


def rise(fight: Fight, who: str, hp: int = 1, *, borrowed: bool = False) -> None:
    """One that has no hp gets up with this many."""
    it = fight[who]
    if not it.hp:
        fight.put(borrowing.with_hp(it, max(hp, 1), borrowed=borrowed))
        fight.record(events.Revived(it.who, fight[who].hp))
    roster.come_back(fight, who)
    fight.record(GotUp(it.who))


def shake_off(fight: Fight, who: str, ailment: Ailment) -> None:
    it = fight[who]
    if ailment not in it.ailments:
        return
    ward = real_dice.ward_pool(it)
    potency = Stat((Part("Potency", it.ailments[ailment]),), label=ailment.capitalize())
    ours = pools.throw(pools.count(ward), fight.dice.named(real_dice.ward_name(ailment)))
    theirs = pools.throw(pools.count(potency), fight.dice.aside)
    rolls = pools.shown(ward, ours, secret=it.secret), pools.shown(potency, theirs)
    free = rolls[0].total > rolls[1].total
    fight.record(events.Resisted(it.who, ailment, free, rolls=rolls))
    if free:
        conditions.end_ailments(fight, who, ailment)
        react(fight, who, "shake-off")
