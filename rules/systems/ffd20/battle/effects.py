"""Damage, healing and every other effect, as they land on a combatant."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.dice import Face, roll
from rules.shapes.events import Rolled
from rules.shapes.stats import Part, Stat
from rules.shapes.words import counted
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import economy, modifiers
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.modifiers import never_below_zero
from rules.systems.ffd20.battle.state import Lasting
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Condition, Element, Until
from rules.systems.ffd20.vitals import Vitals

SAVE_DC = 10
# A new one of these replaces the old, whoever it came from.
_ONE_AT_A_TIME = (Condition.MARKED, Condition.COVERED, Condition.PRONE)
# These end when their source falls.
_NEED_THEIR_SOURCE = (Condition.MARKED, Condition.COVERED, Condition.QUARRY)


@dataclass(frozen=True, slots=True)
class Cause:
    """The power or trait behind some effects. `dealt` is the damage of the hit, for a drain."""

    name: str
    user: str
    target: str = ""
    ally: str = ""
    stance: str = ""
    dealt: int = 0


def apply_all(fight: Fight, effects: Iterable[fx.Effect], cause: Cause) -> None:
    for effect in effects:
        for who in _recipients(fight, effect, cause):
            if not fight[who].vitals.dead:
                _apply(fight, who, effect, cause)


def react(
    fight: Fight, who: str, on: str, target: str = "", how: Technique | None = None, dealt: int = 0
) -> None:
    """Being bloodied takes no effort, so that alone sets a trigger off in one who cannot act."""
    for each in fight[who].block.reactions:
        fits = each.trigger.on == on and (how is None or how.is_style(each.trigger.only))
        if fits and (on == "bloodied" or not fight[who].inert):
            apply_all(fight, each.trigger.effects, Cause(each.name, who, target, dealt=dealt))


def _recipients(fight: Fight, effect: fx.Effect, cause: Cause) -> list[str]:
    """Effects on a side never cross between the hidden and the seen, which would betray them."""
    if effect.do in ("drain", "steal") or effect.to == "self":
        return [cause.user]
    if effect.to in ("target", "ally"):
        return [(cause.target if effect.to == "target" else cause.ally) or cause.user]
    user = fight[cause.user]
    return [
        each.id
        for each in fight.all.values()
        if (each.friendly, each.hidden) == (user.friendly, user.hidden)
        and (effect.to == "party" if each.id == user.id else not each.vitals.down)
    ]


def _apply(fight: Fight, who: str, effect: fx.Effect, cause: Cause) -> None:
    vitals = fight[who].vitals
    match effect:
        case fx.Harm():
            harm(fight, who, effect.amount, effect.element, cause.name)
        case fx.Heal():
            _heal(fight, who, effect, cause)
        case fx.Bolster():
            bolster(fight, who, effect.amount)
        case fx.Pay():
            _pay(fight, who, effect.amount)
        case fx.Steal():
            fight.say(who, f"steals {effect.amount} gil")
            set_vitals(fight, who, replace(vitals, gil=vitals.gil + effect.amount))
        case fx.Cleanse():
            fight.end_effects(who, lambda each: _cleansed(each, effect))
        case fx.Hasten():
            _hasten(fight, who, effect, cause)
        case fx.Shove():
            fight.say(who, describe.shove(effect))
        case fx.Plain():
            _plain(fight, who, effect, cause)
        case _:
            attach(fight, who, Lasting(cause.name, effect, cause.user, cause.stance))


def _pay(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    paid = max(min(amount, it.vitals.hp - 1), 0)
    if told := amount if it.secret else paid:
        fight.say(who, f"gives up {counted(told, 'hit point')}", "hit")
    set_vitals(fight, who, replace(it.vitals, wounds=it.vitals.wounds + paid))


def _cleansed(each: Lasting, cleanse: fx.Cleanse) -> bool:
    return each.is_(*cleanse.conditions) or (cleanse.ongoing and each.effect.do == "ongoing")


def _plain(fight: Fight, who: str, effect: fx.Plain, cause: Cause) -> None:
    match effect.do:
        case "drain" if not fight[who].vitals.down:
            heal(fight, who, cause.dealt // 2)
        case "save":
            saving_throws(fight, who)
        case "scan" if fight[who].secret:
            fight.put(replace(fight[who], known=True))
            fight.say(who, "has its numbers revealed")
        case "dispel":
            fight.end_effects(who, lambda each: _helps(each.effect))
        case "fall":
            vitals = fight[who].vitals
            set_vitals(fight, who, replace(vitals, temp=0).hurt(max(vitals.hp, 0)))


def _helps(effect: fx.Lingering) -> bool:
    boost = isinstance(effect, fx.Modify) and effect.amount > 0
    return boost or effect.do in ("resist", "regenerate", "thorns")


def _hasten(fight: Fight, who: str, effect: fx.Hasten, cause: Cause) -> None:
    it = fight[who]
    if who == cause.user and (who == fight.turn or it.cutting_in):
        fight.put(economy.gain(it, effect.action))
        fight.say(who, f"gains a {effect.action} action", "good")
    else:
        fight.put(replace(it, promised=(*it.promised, effect.action)))
        fight.say(who, f"will have one more {effect.action} action next turn", "good")


def _heal(fight: Fight, who: str, effect: fx.Heal, cause: Cause) -> None:
    vitals = fight[who].vitals
    # Monsters and companions have no surges to spend, and get the value of one all the same.
    free = effect.surge == "free" or (effect.surge == "spend" and vitals.mortal)
    spends = effect.surge == "spend" and not free and vitals.surges > 0
    parts = [Part("Healing surge", vitals.surge_value)] if free or spends else []
    parts += [Part(cause.name, effect.amount)] if effect.amount else []
    thrown = roll(effect.dice or "0", fight.dice)
    total = thrown.total + sum(part.value for part in parts)
    detail = Rolled(f"{cause.name} healing", total, thrown.faces, tuple(parts), fight[who].secret)
    rolls = [detail] if thrown.faces or len(parts) > 1 else []
    if spends:
        fight.say(who, f"spends a surge and heals {total}", "good", *rolls)
        set_vitals(fight, who, vitals.surged(total - vitals.surge_value))
        return
    if effect.surge == "spend" and not free:
        fight.say(who, "has no surge left to spend", "miss")
    heal(fight, who, total, *rolls)


def heal(fight: Fight, who: str, amount: int, *rolls: Rolled) -> None:
    """The log gives the amount offered, since the amount gained would tell a monster's wounds."""
    if amount > 0:
        fight.say(who, f"heals {amount}", "good", *rolls)
        set_vitals(fight, who, fight[who].vitals.healed(amount))


def bolster(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    if amount <= 0:
        return
    if amount <= it.vitals.temp and not it.secret:
        fight.say(who, f"has {counted(it.vitals.temp, 'temporary hit point')} already", "quiet")
    else:
        fight.say(who, f"gains {counted(amount, 'temporary hit point')}", "good")
        set_vitals(fight, who, it.vitals.bolstered(amount))


def harm(
    fight: Fight,
    who: str,
    amount: int,
    element: Element | None,
    source: str = "",
    *,
    ongoing: bool = False,
) -> None:
    """Damage with no attack. With no element it is the table's own figure, and is not resisted."""
    if amount <= 0:
        return
    changes = modifiers.resistances(fight[who], element) if element else []
    parts = never_below_zero([Part(source or "Damage", amount), *changes])
    total = Stat(parts).value
    words = f"takes {total} {'ongoing ' if ongoing else ''}{describe.typed_damage(element)}"
    rolls = [Rolled("Damage", total, (), parts)] if changes else []
    fight.say(who, f"{words} from {source}" if source else words, "hit", *rolls)
    wound(fight, who, total)


def wound(fight: Fight, who: str, amount: int) -> None:
    if amount > 0:
        fight.end_effects(who, lambda each: each.is_(Condition.ASLEEP))
        set_vitals(fight, who, fight[who].vitals.hurt(amount))


def set_vitals(fight: Fight, who: str, vitals: Vitals) -> None:
    """Every change to hit points ends here, so that falling and bloodying are never missed."""
    before = fight[who].vitals
    fight.put(replace(fight[who], vitals=vitals))
    if vitals.status == before.status:
        return
    if vitals.down:
        fight.say(who, f"is {vitals.status}", "down")
        _fall(fight, who)
    elif before.down:
        fight.say(who, "is back in the fight", "good")
    elif vitals.bloodied:
        fight.say(who, "is bloodied", "hit")
        if "bloodied" not in fight[who].this_battle:
            fight.put(replace(fight[who], this_battle=(*fight[who].this_battle, "bloodied")))
            react(fight, who, "bloodied")


def _fall(fight: Fight, who: str) -> None:
    dead = fight[who].vitals.dead
    fight.drop_effects(who, lambda each: dead or each.is_(Condition.AIRBORNE))
    release(fight, who)


def release(fight: Fight, who: str) -> None:
    for other in fight.all:
        fight.end_effects(other, lambda it: it.source == who and it.is_(*_NEED_THEIR_SOURCE))


def attach(fight: Fight, who: str, new: Lasting) -> None:
    if isinstance(new.effect, fx.Measured) and not new.effect.amount:
        return
    if new.is_(Condition.QUARRY):
        for other in fight.all.keys() - {who}:
            fight.drop_effects(
                other, lambda it: it.is_(Condition.QUARRY) and it.source == new.source
            )
    replaced = fight.drop_effects(who, lambda old: _replaces(new, old))
    gained = _stacked(new, replaced[0]) if replaced else new
    fight.put(replace(fight[who], lasting=(*fight[who].lasting, gained)))
    # An effect that is only renewed is not news.
    if all((old.effect, old.source) != (gained.effect, gained.source) for old in replaced):
        fight.say_gained(who, gained)


def _replaces(new: Lasting, old: Lasting) -> bool:
    """The same effect of the same power is renewed, not doubled, and so is the same condition."""
    if not isinstance(new.effect, fx.Inflict):
        return new.name == old.name and _kind(new.effect) == _kind(old.effect)
    if not old.is_(new.effect.condition):
        return False
    if new.is_(*_ONE_AT_A_TIME):
        return True
    personal = new.is_(Condition.QUARRY) or new.waits_for_user
    return new.effect.until is old.effect.until and (new.source == old.source or not personal)


def _kind(effect: fx.Lingering) -> tuple[object, ...]:
    if isinstance(effect, fx.Modify):
        return effect.do, effect.stat, effect.amount > 0, effect.until
    return effect.do, getattr(effect, "element", None)


def _stacked(new: Lasting, old: Lasting) -> Lasting:
    match new.effect, old.effect:
        case fx.Modify() as more, fx.Modify() as held if more.stacks > 1:
            amount = min(held.amount + more.amount, more.amount * more.stacks, key=abs)
            return replace(new, effect=more.model_copy(update={"amount": amount}))
        case fx.Ongoing() as fresh, fx.Ongoing() as worse if worse.amount > fresh.amount:
            return replace(new, effect=worse)
    return new


def saving_throws(fight: Fight, who: str) -> None:
    for each in fight[who].lasting:
        if each.effect.until is Until.SAVE:
            _saving_throw(fight, who, each)


def _saving_throw(fight: Fight, who: str, against: Lasting) -> None:
    throw = d20(fight, who, "Saving throw", fight[who].block.saves, "saves")
    label = describe.affliction(against.effect)
    if throw.total < SAVE_DC:
        fight.say(who, f"fails to save against {label}", "miss", throw)
    else:
        fight.say(who, f"saves against {label}", "good", throw)
        fight.drop_effects(who, lambda each: each == against)


def d20(fight: Fight, who: str, label: str, base: Stat, *stats: str) -> Rolled:
    stat = base.plus(*modifiers.effects_on(fight[who], *stats))
    face = fight.dice.roll(20)
    return Rolled(label, face + stat.value, (Face(20, face),), stat.parts, fight[who].secret)
