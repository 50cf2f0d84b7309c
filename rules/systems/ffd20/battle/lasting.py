"""Giving a combatant an effect that lasts, and how it sits with those that it has."""

from dataclasses import replace
from functools import lru_cache

from rules.core.combat.bounds import newest
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Lasting
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import SELF_ENDING, Condition, Until

# The name of an effect that the GM adds by hand.
GM = "GM"
_QUARRY, _SUSTAINED = Condition.QUARRY, Until.SUSTAINED
# A new one of these replaces the old, whoever it came from.
_ONE_AT_A_TIME = (Condition.MARKED, Condition.COVERED, Condition.PRONE)
# These end when their source falls.
_NEED_THEIR_SOURCE = (Condition.MARKED, Condition.COVERED, Condition.QUARRY)


def release(fight: Fight, who: str) -> None:
    for other in fight.all.values():
        for each in other.lasting:
            if each.source == who and _needs_its_source(each):
                fight.end_effects(other.id, lambda it: it.source == who and _needs_its_source(it))
                break


def _needs_its_source(each: Lasting) -> bool:
    return each.effect.until is _SUSTAINED or each.is_(*_NEED_THEIR_SOURCE)


def inflict(fight: Fight, who: str, new: Lasting) -> None:
    """As `attach`, which is the GM's way past an immunity."""
    effect = new.effect
    if type(effect) is fx.Inflict and fight.all[who].is_immune(effect.condition):
        fight.say(who, f"cannot be {effect.condition}", "quiet")
    else:
        attach(fight, who, new)


def end_stance(fight: Fight, who: str, stance: str) -> None:
    for bearer in fight.all.values():
        for each in bearer.lasting:
            if each.stance == stance and each.source == who:
                fight.drop_effects(bearer.id, lambda it: it.stance == stance and it.source == who)
                break


def spend_focus(fight: Fight, who: str, amount: int) -> None:
    for held in fight.drop_effects(who, lambda each: each.effect.do == "focus"):
        assert held.effect.do == "focus"
        if held.effect.amount > amount:
            left = held.effect.model_copy(update={"amount": held.effect.amount - amount})
            it = fight.all[who]
            fight.put(it.with_lasting((*it.lasting, replace(held, effect=left))))


def attach(fight: Fight, who: str, new: Lasting) -> None:
    effect = new.effect
    if type(effect) is fx.Inflict:
        if effect.condition is _QUARRY:
            _call_off_hunt(fight, new.source, but=who)
        elif effect.condition in SELF_ENDING and effect.until is not Until.ENCOUNTER:
            effect = condition(effect.condition, effect.until)
            new = replace(new, effect=effect)
        alike = effect.condition in fight.all[who].conditions
    elif effect.__dict__.get("amount") == 0:
        return
    else:
        alike = effect.do in fight.all[who].kinds
    bearer = fight.all[who]
    kept: list[Lasting] = [] if alike else [*bearer.lasting]
    replaced: list[Lasting] = []
    for each in bearer.lasting if alike else ():
        same = type(each.effect) is type(effect) and _replaces(new, each)
        (replaced if same else kept).append(each)
    gained = _stacked(new, replaced[0]) if replaced else new
    kept.append(gained)
    fight.all[who] = bearer.with_lasting(newest(kept))
    if fight.told and _is_news(gained, replaced):
        fight.say_gained(who, gained)


def _is_news(gained: Lasting, replaced: list[Lasting]) -> bool:
    """An effect that is only renewed is not."""
    return (gained.source, gained.effect) not in [(it.source, it.effect) for it in replaced]


def _call_off_hunt(fight: Fight, hunter: str, but: str) -> None:
    for other in fight.all.values():
        if _QUARRY in other.conditions and other.id != but:
            fight.drop_effects(other.id, lambda it: it.source == hunter and it.is_(_QUARRY))


def _replaces(new: Lasting, old: Lasting) -> bool:
    """The same effect of the same power is renewed, not doubled, and so is the same condition.

    The GM's bonuses and penalties each have a cause of their own, so they add.
    """
    effect, held = new.effect, old.effect
    if new.name == GM and type(effect) is fx.Modify:
        return False
    if type(effect) is fx.Focus:
        return type(held) is fx.Focus
    if type(effect) is not fx.Inflict:
        return new.name == old.name and (effect is held or _kind(effect) == _kind(held))
    if type(held) is not fx.Inflict or held.condition is not effect.condition:
        return False
    if effect.condition in _ONE_AT_A_TIME:
        return True
    personal = effect.condition is _QUARRY or new.waits_for_user
    return effect.until is held.until and (new.source == old.source or not personal)


def _kind(effect: fx.Lingering) -> tuple[object, ...]:
    if effect.do == "modifier":
        return effect.do, effect.stat, effect.amount > 0, effect.until
    if effect.do in ("rider", "trigger", "immune"):
        return (effect,)
    return effect.do, vars(effect).get("element")


def _stacked(new: Lasting, old: Lasting) -> Lasting:
    more, held = new.effect, old.effect
    if type(more) is fx.Modify and type(held) is fx.Modify and more.stacks > 1:
        amount = min(held.amount + more.amount, more.amount * more.stacks, key=abs)
        return replace(new, effect=more.model_copy(update={"amount": amount}))
    if type(more) is fx.Focus and type(held) is fx.Focus:
        amount = max(min(held.amount + more.amount, fx.MOST_FOCUS), 0)
        return replace(new, effect=more.model_copy(update={"amount": amount}))
    if type(more) is fx.Ongoing and type(held) is fx.Ongoing and held.amount > more.amount:
        return replace(new, effect=held)
    return new


@lru_cache(maxsize=256)
def condition(name: Condition, until: Until) -> fx.Inflict:
    until = Until.ENCOUNTER if name in SELF_ENDING else until
    return fx.Inflict(do="condition", condition=name, until=until)
