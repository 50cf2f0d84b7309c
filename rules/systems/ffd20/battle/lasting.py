"""Giving a combatant an effect that lasts, and how it sits with those that it has."""

from rules.shapes.records import replace
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.state import Lasting, changed
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import Condition, Until

# The name of an effect that the GM adds by hand.
GM = "GM"
_QUARRY = Condition.QUARRY
# A new one of these replaces the old, whoever it came from.
_ONE_AT_A_TIME = (Condition.MARKED, Condition.COVERED, Condition.PRONE)
# These end when their source falls.
_NEED_THEIR_SOURCE = (Condition.MARKED, Condition.COVERED, Condition.QUARRY)


def release(fight: Fight, who: str) -> None:
    for other in fight.all.values():
        if other.lasting:
            fight.end_effects(other.id, lambda it: it.source == who and _needs_its_source(it))


def _needs_its_source(each: Lasting) -> bool:
    return each.effect.until is Until.SUSTAINED or each.is_(*_NEED_THEIR_SOURCE)


def inflict(fight: Fight, who: str, new: Lasting) -> None:
    """As `attach`, which is the GM's way past an immunity."""
    if new.effect.do == "condition" and fight[who].is_immune(new.effect.condition):
        fight.say(who, f"cannot be {new.effect.condition}", "quiet")
    else:
        attach(fight, who, new)


def spend_focus(fight: Fight, who: str, amount: int) -> None:
    for held in fight.drop_effects(who, lambda each: each.effect.do == "focus"):
        assert held.effect.do == "focus"
        if held.effect.amount > amount:
            left = held.effect.model_copy(update={"amount": held.effect.amount - amount})
            fight.put(
                changed(fight[who], lasting=(*fight[who].lasting, replace(held, effect=left)))
            )


def attach(fight: Fight, who: str, new: Lasting) -> None:
    if vars(new.effect).get("amount") == 0:
        return
    if new.is_(_QUARRY):
        for other in fight.all.keys() - {who}:
            fight.drop_effects(
                other, lambda it: it.is_(Condition.QUARRY) and it.source == new.source
            )
    bearer, gained, news = fight[who], new, True
    kept = bearer.lasting
    if new.effect.do in bearer.kinds and (replaced := [it for it in kept if _replaces(new, it)]):
        gained = _stacked(new, replaced[0])
        kept = tuple([it for it in kept if it not in replaced])
        # An effect that is only renewed is not news.
        news = (gained.source, gained.effect) not in [(it.source, it.effect) for it in replaced]
    fight.put(changed(bearer, lasting=(*kept, gained)))
    if news:
        fight.say_gained(who, gained)


def _replaces(new: Lasting, old: Lasting) -> bool:
    """The same effect of the same power is renewed, not doubled, and so is the same condition."""
    if new.effect.do == "focus":
        return old.effect.do == "focus"
    if new.effect.do != "condition":
        return new.name == old.name and _kind(new.effect) == _kind(old.effect)
    if not old.is_(new.effect.condition):
        return False
    if new.is_(*_ONE_AT_A_TIME):
        return True
    personal = new.is_(_QUARRY) or new.waits_for_user
    return new.effect.until is old.effect.until and (new.source == old.source or not personal)


def _kind(effect: fx.Lingering) -> tuple[object, ...]:
    if effect.do == "modifier":
        return effect.do, effect.stat, effect.amount > 0, effect.until
    if effect.do in ("rider", "trigger", "immune"):
        return (effect,)
    return effect.do, vars(effect).get("element")


def _stacked(new: Lasting, old: Lasting) -> Lasting:
    more, held = new.effect, old.effect
    if more.do == "modifier" and held.do == "modifier" and more.stacks > 1:
        amount = min(held.amount + more.amount, more.amount * more.stacks, key=abs)
        return replace(new, effect=more.model_copy(update={"amount": amount}))
    if more.do == "focus" and held.do == "focus":
        amount = max(min(held.amount + more.amount, fx.MOST_FOCUS), 0)
        return replace(new, effect=more.model_copy(update={"amount": amount}))
    if more.do == "ongoing" and held.do == "ongoing" and held.amount > more.amount:
        return replace(new, effect=held)
    return new


def condition(name: Condition, until: Until) -> fx.Inflict:
    """Prone lasts until its bearer stands up, whatever is asked."""
    until = Until.ENCOUNTER if name is Condition.PRONE else until
    return fx.Inflict(do="condition", condition=name, until=until)
