"""Ailments and timed effects, as they begin and end. Nothing here sets off a trigger."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.combat.bounds import newest
from rules.core.combat.events import EffectEnded
from rules.systems.destiny.battle import events
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import ActiveEffect, Out, TrackMarker
from rules.systems.destiny.schema.effects import TimedEffect
from rules.systems.destiny.schema.entries import TrackStory
from rules.systems.destiny.terms import Ailment

POISON_EVERY = 10
# The name of an effect that the GM adds by hand.
GM = "the GM"


def slot(name: str, effect: TimedEffect) -> tuple[str, ...]:
    """A new effect replaces an old one of the same slot."""
    return (name, effect.stat) if effect.do == "boost" else (effect.do,)


def attach(fight: Fight, who: str, new: ActiveEffect) -> None:
    """The GM's bonuses and penalties each have a cause of their own, so they add."""
    taken = None if new.name == GM else slot(new.name, new.effect)
    others = [each for each in fight[who].effects if slot(each.name, each.effect) != taken]
    _keep_only(fight, who, newest((*others, new)))
    fight.record(events.GainedEffect(fight[who].who, new.name, new.effect))


def end_effects(fight: Fight, who: str, *ended: ActiveEffect) -> None:
    _keep_only(fight, who, _without(fight[who].effects, ended))


def _keep_only(fight: Fight, who: str, kept: tuple[ActiveEffect, ...]) -> None:
    it = fight[who]
    for each in _without(it.effects, kept):
        fight.record(EffectEnded(it.who, each.name))
    fight.put(replace(it, effects=kept))


def _without(
    effects: tuple[ActiveEffect, ...], others: tuple[ActiveEffect, ...]
) -> tuple[ActiveEffect, ...]:
    """By identity, since the GM can give two that are equal."""
    return tuple(each for each in effects if not any(each is other for other in others))


def afflict(fight: Fight, who: str, ailment: Ailment, potency: int) -> None:
    it = fight[who]
    if ailment in it.block.immune:
        fight.record(events.WasImmune(it.who, ailment))
        return
    strongest = max(potency, it.ailments.get(ailment, 0))
    fight.put(replace(it, ailments=it.ailments | {ailment: strongest}))
    fight.record(events.Afflicted(it.who, ailment.capitalize(), ailment))
    schedule_poison(fight, who)


def schedule_poison(fight: Fight, who: str) -> None:
    if Ailment.POISON in fight[who].ailments and (key := f"poison-{who}") not in fight.track:
        story = TrackStory(name="Poison", first=fight.now + POISON_EVERY, every=POISON_EVERY)
        fight.track[key] = TrackMarker(key, story.first, story, who)


def unschedule_poison(fight: Fight, who: str) -> None:
    fight.track.pop(f"poison-{who}", None)


def cure(fight: Fight, who: str, ailments: Iterable[Ailment]) -> None:
    if gone := tuple(each for each in ailments if each in fight[who].ailments):
        fight.record(events.Cured(fight[who].who, gone))
        end_ailments(fight, who, *gone)


def end_ailments(fight: Fight, who: str, *gone: Ailment) -> None:
    it = fight[who]
    for each in gone:
        fight.record(EffectEnded(it.who, each.capitalize()))
    fight.put(replace(it, ailments={k: n for k, n in it.ailments.items() if k not in gone}))
    if Ailment.POISON in gone:
        unschedule_poison(fight, who)


def clear(fight: Fight, who: str, out: Out) -> None:
    """As it leaves the board, or the battle ends."""
    end_ailments(fight, who, *fight[who].ailments)
    end_effects(fight, who, *fight[who].effects)
    fight.put(replace(fight[who], out=out, yielding=False, truce=False))
