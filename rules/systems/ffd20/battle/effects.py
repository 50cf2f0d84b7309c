"""Damage, healing and every other effect, as they land on a combatant."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.dice import Face, roll
from rules.shapes.events import Rolled
from rules.shapes.stats import Part, Stat
from rules.shapes.words import counted
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import modifiers
from rules.systems.ffd20.battle.fight import Fight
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
    for each in fight[who].block.reactions:
        fits = each.trigger.on == on and (how is None or how.is_style(each.trigger.only))
        if fits and not fight[who].inert:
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
            paid = max(min(effect.amount, vitals.hp - 1), 0)
            fight.say(who, f"gives up {counted(effect.amount, 'hit point')}", "hit")
            set_vitals(fight, who, replace(vitals, wounds=vitals.wounds + paid))
        case fx.Steal():
            fight.say(who, f"steals {effect.amount} gil")
            set_vitals(fight, who, replace(vitals, gil=vitals.gil + effect.amount))
        case fx.Cleanse():
            ongoing, conditions = effect.ongoing, effect.conditions
            fight.end_effects(
                who, lambda it: it.is_(*conditions) or (ongoing and it.effect.do == "ongoing")
            )
        case fx.Hasten():
            _hasten(fight, who, effect, cause)
        case fx.Shove():
            fight.say(who, describe.shove(effect))
        case fx.Plain():
            _plain(fight, who, effect, cause)
        case _:
            attach(fight, who, Lasting(cause.name, effect, cause.user, cause.stance))


def _plain(fight: Fight, who: str, effect: fx.Plain, cause: Cause) -> None:
    match effect.do:
        case "drain":
            heal(fight, who, 0 if fight[who].vitals.down else cause.dealt // 2)
        case "save":
            saving_throws(fight, who)
        case "scan":
            fight.put(replace(fight[who], known=True))
            fight.say(who, "has its numbers laid bare")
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
        fight.put(replace(it, budget=(*it.budget, effect.action), acted=it.acted - 1))
        fight.say(who, f"gains a {effect.action} action", "good")
    else:
        fight.put(replace(it, promised=(*it.promised, effect.action)))
        fight.say(who, f"will have one more {effect.action} action next turn", "good")


def _heal(fight: Fight, who: str, effect: fx.Heal, cause: Cause) -> None:
    vitals = fight[who].vitals
    spends = effect.surge == "spend" and vitals.surges > 0
    # Monsters and companions have no surges to spend, and get the value of one all the same.
    surge = spends or effect.surge == "free" or (effect.surge == "spend" and vitals.mortal)
    parts = [Part("Healing surge", vitals.surge_value)] * surge
    parts += [Part(cause.name, effect.amount)] * bool(effect.amount)
    thrown = roll(effect.dice or "0", fight.dice)
    total = thrown.total + sum(part.value for part in parts)
    fight.put(
        replace(fight[who], vitals=replace(vitals, surges_spent=vitals.surges_spent + spends))
    )
    detail = Rolled(f"{cause.name} healing", total, thrown.faces, tuple(parts), fight[who].secret)
    heal(fight, who, total, detail)


def heal(fight: Fight, who: str, amount: int, *rolls: Rolled) -> None:
    """The log gives the amount offered, since the amount gained would tell a monster's wounds."""
    if amount > 0:
        fight.say(who, f"heals {amount}", "good", *rolls)
        set_vitals(fight, who, fight[who].vitals.healed(amount))


def bolster(fight: Fight, who: str, amount: int) -> None:
    if amount > 0:
        fight.say(who, f"gains {counted(amount, 'temporary hit point')}", "good")
        set_vitals(fight, who, fight[who].vitals.bolstered(amount))


def harm(fight: Fight, who: str, amount: int, element: Element | None, source: str = "") -> None:
    """Damage with no attack. With no element it is the table's own figure, and is not resisted."""
    if amount <= 0:
        return
    changes = modifiers.resistances(fight[who], element) if element else []
    parts = (Part(source or "Damage", amount), *changes)
    total = max(Stat(parts).value, 0)
    words = f"takes {total} {describe.typed_damage(element)}" + f" from {source}" * bool(source)
    fight.say(who, words, "hit", *[Rolled("Damage", total, (), parts)] * bool(changes))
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
    fight.end_effects(who, lambda each: dead or each.is_(Condition.AIRBORNE), quietly=True)
    release(fight, who)


def release(fight: Fight, who: str) -> None:
    for other in fight.all:
        fight.end_effects(other, lambda it: it.source == who and it.is_(*_NEED_THEIR_SOURCE))


def attach(fight: Fight, who: str, new: Lasting) -> None:
    if isinstance(new.effect, fx.Measured) and not new.effect.amount:
        return
    if new.is_(Condition.QUARRY):
        for other in fight.all.keys() - {who}:
            fight.end_effects(
                other, lambda it: it.is_(Condition.QUARRY) and it.source == new.source, quietly=True
            )
    new = _stacked(fight[who].lasting, new)
    kept = tuple(each for each in fight[who].lasting if not _replaces(new, each))
    fight.put(replace(fight[who], lasting=(*kept, new)))
    user = fight.all.get(new.source)
    words = describe.lasting(new.effect, f"{user.name}'s" if user and new.source != who else "its")
    fight.say(who, f"{describe.verb(new.effect)} {words}", "effect")


def _replaces(new: Lasting, old: Lasting) -> bool:
    """The same effect of the same power is renewed, not doubled."""
    if any(new.is_(each) and old.is_(each) for each in _ONE_AT_A_TIME):
        return True
    if isinstance(new.effect, fx.Inflict):
        return (new.effect, new.source) == (old.effect, old.source)
    return new.name == old.name and _kind(new.effect) == _kind(old.effect)


def _kind(effect: fx.Lingering) -> tuple[object, ...]:
    if isinstance(effect, fx.Modify):
        return effect.do, effect.stat, effect.amount > 0
    return effect.do, getattr(effect, "element", None)


def _stacked(held: tuple[Lasting, ...], new: Lasting) -> Lasting:
    effect = new.effect
    old = next((each.effect for each in held if _replaces(new, each)), None)
    if isinstance(effect, fx.Modify) and isinstance(old, fx.Modify) and effect.stacks > 1:
        amount = min(old.amount + effect.amount, effect.amount * effect.stacks, key=abs)
        return replace(new, effect=effect.model_copy(update={"amount": amount}))
    if (
        isinstance(effect, fx.Ongoing)
        and isinstance(old, fx.Ongoing)
        and old.amount > effect.amount
    ):
        return replace(new, effect=old)
    return new


def saving_throws(fight: Fight, who: str) -> None:
    for each in fight[who].lasting:
        if each.effect.until is not Until.SAVE:
            continue
        throw = d20(fight, who, "Saving throw", fight[who].block.saves, "saves")
        label = describe.lingering(each.effect)
        if throw.total < SAVE_DC:
            fight.say(who, f"fails to shake off {label}", "miss", throw)
        else:
            fight.say(who, f"shakes off {label}", "good", throw)
            fight.end_effects(who, each.__eq__, quietly=True)


def d20(fight: Fight, who: str, label: str, base: Stat, *stats: str) -> Rolled:
    stat = base.plus(*modifiers.effects_on(fight[who], *stats))
    face = fight.dice.roll(20)
    return Rolled(label, face + stat.value, (Face(20, face),), stat.parts, fight[who].secret)
