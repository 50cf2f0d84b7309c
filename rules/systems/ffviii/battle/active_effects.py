"""Statuses, shields, bonuses and penalties beginning and ending."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.combat.bounds import newest
from rules.core.combat.events import EffectEnded
from rules.systems.ffviii.battle import events
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import ActiveEffect

# The name of an effect that the GM adds by hand.
GM = "The GM"


def attach(fight: Fight, who: str, new: ActiveEffect) -> None:
    """A status renews itself, and so does any other effect of the same name but the GM's."""
    it = fight[who]
    # The turn that is under way does not count.
    held = replace(new, turns=new.turns + 1) if fight.turn == who else new
    kept = newest([*(old for old in it.effects if not _renews(new, old)), held])
    end(fight, who, lambda old: not any(old is each for each in kept), events.EffectDropped)
    fight.record(events.EffectAdded(it.who, new.label, new.turns))
    fight.put(replace(it, effects=kept))


def _renews(new: ActiveEffect, old: ActiveEffect) -> bool:
    return old.what == new.what and (not old.amount or old.name == new.name != GM)


def end(
    fight: Fight,
    who: str,
    ends: Callable[[ActiveEffect], bool],
    kind: type[EffectEnded] = EffectEnded,
) -> None:
    for gone in filter(ends, fight[who].effects):
        it = fight[who]
        fight.record(kind(it.who, gone.label))
        fight.put(replace(it, effects=tuple(each for each in it.effects if each is not gone)))


def drop_all(fight: Fight, who: str) -> None:
    end(fight, who, lambda each: True, events.EffectDropped)
