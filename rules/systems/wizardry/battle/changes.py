"""Changes to one combatant's hp, mp and effects, each put on record."""

from collections.abc import Callable
from dataclasses import replace

from rules.core.combat.bounds import newest
from rules.core.combat.events import Damaged, Fell, GotUp, Healed
from rules.systems.wizardry.battle import events
from rules.systems.wizardry.battle.events import EndedBy
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import profile_of
from rules.systems.wizardry.stat_blocks import ActiveEffect, EffectRules, with_effect
from rules.systems.wizardry.terms import FRESH_ROUNDS


def hurt(fight: Fight, damage: Damaged) -> None:
    """The event has the blow, and is recorded with the hp that it takes."""
    it = fight[damage.who.id]
    lost = min(damage.blow or 0, it.hp)
    fight.record(replace(damage, amount=lost))
    fight.put(replace(it, hp=it.hp - lost))
    if lost == it.hp:
        fall(fight, it.id)
    else:
        end_effects(fight, it.id, lambda effect: "wakes" in effect.flags)


def fall(fight: Fight, who: str) -> None:
    fight.put(replace(fight[who], hp=0, out="fallen", declared=None))
    fight.record(Fell(fight[who].who))
    set_effects(fight, who, (), "fall")


def heal(fight: Fight, who: str, amount: int, event: type[Healed] = Healed) -> None:
    it = fight[who]
    gained = min(amount, it.most_hp - it.hp)
    fight.put(replace(it, hp=it.hp + gained))
    fight.record(event(it.who, gained))


def winded(fight: Fight, it: Combatant) -> bool:
    """Healing that is free and endless has stopped, so that it does not pay to drag a fight out."""
    return it.hero and fight.base.round > FRESH_ROUNDS


def restore_mp(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    gained = min(amount, it.most_mp - it.mp)
    fight.put(replace(it, mp=it.mp + gained))
    fight.record(events.MpRestored(it.who, gained))


def get_up(fight: Fight, who: str, event: type[GotUp] = GotUp) -> None:
    fight.put(replace(fight[who], out="", declared=None))
    fight.record(event(fight[who].who))


def set_effects(fight: Fight, who: str, effects: tuple[ActiveEffect, ...], by: EndedBy) -> None:
    """`by` is what ends those that it loses. If its full hp or mp drop, what is over is lost."""
    it, profile = fight[who], profile_of(fight[who].block, effects)
    fight.put(
        replace(it, effects=effects, hp=min(it.hp, profile.most_hp), mp=min(it.mp, profile.most_mp))
    )
    kept = {each.effect.id for each in effects}
    for key, name in {each.effect.id: each.effect.name for each in it.effects}.items():
        if key not in kept:
            fight.record(events.EffectLost(it.who, name, key, by))
    if (over := it.hp - profile.most_hp) > 0:
        fight.record(events.Capped(it.who, over, over))


def add_effect(fight: Fight, who: str, new: ActiveEffect) -> None:
    it = fight[who]
    # That a monster has an effect by nature is one of its secrets.
    again = new.effect.id in it.profile.effects and not it.secret
    fight.record(events.EffectGained(it.who, new.effect.name, again))
    set_effects(fight, who, newest(with_effect(it.effects, new)), "newer effects")


def end_effects(
    fight: Fight, who: str, ends: Callable[[EffectRules], bool], by: EndedBy = "removal"
) -> None:
    for ended in (each.effect for each in fight[who].effects if ends(each.effect)):
        rest = tuple(each for each in fight[who].effects if each.effect != ended)
        set_effects(fight, who, rest, by)
