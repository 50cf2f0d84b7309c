"""Giving a combatant an effect that lasts, and how it sits with those that it has."""

from dataclasses import replace

from rules.core.combat.bounds import newest
from rules.core.combat.events import EffectEnded
from rules.systems.ffd20.battle import events
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import ActiveEffect
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import SELF_ENDING, Condition, Until

# The name of an effect that the GM adds by hand.
GM = "GM"
# A new one of these replaces the old, whoever it came from.
_ONE_AT_A_TIME = (Condition.MARKED, Condition.COVERED, Condition.PRONE)
# These end when their source falls.
_NEED_THEIR_SOURCE = (Condition.MARKED, Condition.COVERED, Condition.QUARRY)


def condition(name: Condition, until: Until) -> fx.Inflict:
    until = Until.ENCOUNTER if name in SELF_ENDING else until
    return fx.Inflict(do="condition", condition=name, until=until)


def release(fight: Fight, who: str) -> None:
    """End whatever needs it to be in the fight."""

    def needs_it(each: ActiveEffect) -> bool:
        return each.source == who and (
            each.effect.until is Until.SUSTAINED or each.is_(*_NEED_THEIR_SOURCE)
        )

    for bearer in fight.bearers(needs_it):
        fight.end_effects(bearer, needs_it)


def end_stance(fight: Fight, who: str, stance: str) -> None:
    def of_the_stance(each: ActiveEffect) -> bool:
        return each.stance == stance and each.source == who

    for bearer in fight.bearers(of_the_stance):
        fight.drop_effects(bearer, of_the_stance)


def spend_focus(fight: Fight, who: str, amount: int) -> None:
    for held in fight[who].effects:
        if held.effect.do == "focus" and held.effect.amount > amount:
            left = held.effect.model_copy(update={"amount": held.effect.amount - amount})
            others = (each for each in fight[who].effects if each is not held)
            fight.put(replace(fight[who], effects=(*others, replace(held, effect=left))))
            return
    fight.drop_effects(who, lambda each: each.effect.do == "focus")


def inflict(fight: Fight, who: str, new: ActiveEffect) -> None:
    """As `attach`, which is the GM's way past an immunity."""
    if new.effect.do == "condition" and fight[who].is_immune(new.effect.condition):
        fight.record(events.WasImmune(fight[who].who, new.effect.condition))
    else:
        attach(fight, who, new)


def attach(fight: Fight, who: str, new: ActiveEffect) -> None:
    effect = new.effect
    if isinstance(effect, fx.WithAmount) and not effect.amount:
        return
    if new.is_(Condition.QUARRY):
        _call_off_hunt(fight, new.source, but=who)
    if (
        effect.do == "condition"
        and effect.condition in SELF_ENDING
        and effect.until != Until.ENCOUNTER
    ):
        new = replace(new, effect=condition(effect.condition, effect.until))
    bearer, source = fight[who], fight.all.get(new.source)
    replaced = [each for each in bearer.effects if _replaces(new, each)]
    gained = _stacked(new, replaced[0]) if replaced else new
    held = newest([*(each for each in bearer.effects if each not in replaced), gained])
    fight.put(replace(bearer, effects=held))
    if any((gained.source, gained.effect) == (each.source, each.effect) for each in replaced):
        return  # It was only renewed.
    for each in bearer.effects:
        if each not in held:
            fight.record(EffectEnded(bearer.who, each.label))
    by = source.who if source else None
    fight.record(events.EffectGained(bearer.who, gained.label, gained.effect, gained.name, by))


def _call_off_hunt(fight: Fight, hunter: str, but: str) -> None:
    for other in fight.all:
        if other != but:
            fight.drop_effects(other, lambda it: it.source == hunter and it.is_(Condition.QUARRY))


def _replaces(new: ActiveEffect, old: ActiveEffect) -> bool:
    """The same effect of the same power is renewed, not doubled, and so is the same condition.

    The GM's bonuses and penalties each have a cause of their own, so they add.
    """
    effect, held = new.effect, old.effect
    if effect.do != held.do or (new.name == GM and effect.do == "modifier"):
        return False
    if effect.do != "condition":
        return effect.do == "focus" or (new.name == old.name and _kind(effect) == _kind(held))
    if not old.is_(effect.condition):
        return False
    if effect.condition in _ONE_AT_A_TIME:
        return True
    personal = effect.condition is Condition.QUARRY or new.waits_for_user
    return effect.until is held.until and (new.source == old.source or not personal)


def _kind(effect: fx.Lingering) -> object:
    """What tells two effects with the same `do` apart."""
    match effect:
        case fx.Modify():
            return effect.stat, effect.amount > 0, effect.until
        case fx.Ongoing() | fx.Resist() | fx.Thorns():
            return effect.element
        case fx.Regenerate():
            return None
    return effect


def _stacked(new: ActiveEffect, old: ActiveEffect) -> ActiveEffect:
    match new.effect, old.effect:
        case fx.Modify() as more, fx.Modify() as held if more.stacks > 1:
            amount = min(held.amount + more.amount, more.amount * more.stacks, key=abs)
        case fx.Focus(amount=gained), fx.Focus(amount=had):
            amount = max(min(had + gained, fx.MOST_FOCUS), 0)
        case fx.Ongoing(amount=weaker), fx.Ongoing(amount=stronger) if stronger > weaker:
            return replace(new, effect=old.effect)
        case _:
            return new
    return replace(new, effect=new.effect.model_copy(update={"amount": amount}))
