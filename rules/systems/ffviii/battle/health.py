"""Losing and regaining hit points."""

from dataclasses import replace

from rules.core.combat.events import Damaged, Fell, GotUp, Healed
from rules.core.log import Rolled
from rules.systems.ffviii.battle import active_effects, events
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import SHIELD, ActiveEffect, Combatant
from rules.systems.ffviii.terms import Status


def set_hp(fight: Fight, who: str, hp: int) -> None:
    """The caller has recorded the change itself. This records what follows from it."""
    before = fight[who]
    fight.put(it := replace(before, hp=hp))
    if before.hp and not hp:
        fight.record(Fell(it.who))
        active_effects.drop_all(fight, who)
    elif hp and not before.hp:
        fight.record(GotUp(it.who))
    elif it.block.limit and it.at_limit and not before.at_limit:
        fight.record(events.LimitOpened(it.who))


def heal(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    gained = min(max(amount, 0), it.most_hp - it.hp)
    fight.record(Healed(it.who, gained))
    set_hp(fight, who, it.hp + gained)


def past_shields(it: Combatant, blow: int) -> int:
    return max(blow - sum(each.amount for each in it.effects if each.what == SHIELD), 0)


def harm(
    fight: Fight,
    who: str,
    blow: int,
    kind: type[Damaged] = Damaged,
    element: str = "",
    rolls: tuple[Rolled, ...] = (),
) -> None:
    """Shields take it first, and what gets past them wakes a sleeper."""
    it = fight[who]
    felt = past_shields(it, blow)
    lost = min(felt, it.hp)
    fight.record(kind(it.who, lost, felt, element, rolls))
    for each in it.effects:
        if each.what == SHIELD and blow:
            blow -= _soak(fight, fight[who], each, blow)
    if felt:
        set_hp(fight, who, it.hp - lost)
        active_effects.end(fight, who, lambda each: each.what == Status.SLEEP)


def lose(fight: Fight, who: str, blow: int, kind: type[Damaged]) -> None:
    """A loss that no shield stops and that wakes nobody."""
    it = fight[who]
    lost = min(blow, it.hp)
    fight.record(kind(it.who, lost, blow))
    set_hp(fight, who, it.hp - lost)


def _soak(fight: Fight, it: Combatant, shield: ActiveEffect, blow: int) -> int:
    """How much of the blow the shield takes."""
    soaked = min(shield.amount, blow)
    fight.record(events.Shielded(it.who, soaked, shield.name))
    kept = [each for each in it.effects if each is not shield]
    if soaked < shield.amount:
        kept.append(replace(shield, amount=shield.amount - soaked))
    else:
        fight.record(events.EffectDropped(it.who, shield.label))
    fight.put(replace(it, effects=tuple(kept)))
    return soaked
