"""Chains of events: an effect wounds, a wound sets off a trigger, and that has effects."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from rules.core.combat.events import Damaged
from rules.core.log import Rolled
from rules.core.stats import Part
from rules.systems.ffd20.battle import (
    active_effects,
    events,
    hit_points,
    instants,
    modifiers,
    openings,
    saves,
)
from rules.systems.ffd20.battle.circumstances import Situation
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import areas
from rules.systems.ffd20.battle.mapped.movement import Movement
from rules.systems.ffd20.battle.recipients import Cause, recipients
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant, Opening
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.powers import Technique
from rules.systems.ffd20.terms import Condition, Element
from rules.systems.ffd20.vitals import Vitals

# These triggers work even while their owner can take no actions.
_EFFORTLESS = ("bloodied", "falls")


def apply_all(fight: Fight, effects: Iterable[fx.Effect], cause: Cause) -> list[str]:
    """Returns those to whom it gave healing."""
    healed: list[str] = []
    for effect in effects:
        if effect.when == "target-down" and not fight[cause.target or cause.user].down:
            continue
        for who in recipients(fight, fx.recipient(effect), cause):
            reached = not fight[who].vitals.dead or (effect.do == "heal" and effect.revive)
            if reached and fight.allowance.allows():
                _apply(fight, fight[who], effect, cause)
                healed += [who] if effect.do == "heal" else []
    return healed


def _apply(fight: Fight, it: Combatant, effect: fx.Effect, cause: Cause) -> None:
    if isinstance(effect, fx.Lingering):
        new = ActiveEffect(cause.name, effect, cause.user, cause.stance)
        if fight.board and isinstance(effect, fx.Zone) and effect.do != "aura":
            placement = cause.placement or areas.Placement(it.space, ())
            new = replace(new, squares=areas.laid(fight.field, it, effect, placement))
        active_effects.inflict(fight, it.id, new)
        return
    if fight.board and isinstance(effect, fx.ForcedMove):
        movement(fight).shove(it, effect, fight[cause.user])
        return
    match effect.do:
        case "damage":
            harm(fight, it.id, effect.amount, effect.element, cause.name, pierce=effect.pierce)
        case "pay" | "gravity":
            _pay(fight, it, effect)
        case "fall":
            left = max(it.vitals.hp, 0)
            fight.record(Damaged(it.who, left, None if it.secret else left))
            _lose(fight, it.id, replace(it.vitals, temp=0).hurt(left))
        case "save":
            saving_throws(fight, it.id)
        case _:
            instants.apply(fight, it, effect, cause)


def movement(fight: Fight) -> Movement:
    return Movement(fight, apply_all)


def saving_throws(fight: Fight, who: str) -> None:
    for each in fight[who].saves_against:
        if any(it is each for it in fight[who].effects) and saves.saving_throw(fight, who, each):
            react(fight, fight[who], "saved")


def react(
    fight: Fight,
    owner: Combatant,
    on: str,
    situation: Situation | None = None,
    how: Technique | None = None,
    dealt: int = 0,
) -> None:
    """Set off the triggers that `owner` had at some moment. `how` is the attack concerned.

    One that another lent it works even while it cannot act.
    """
    for name, trigger, loan in owner.triggers(on):
        it = fight[owner.id]
        able = not it.inert or on in _EFFORTLESS or (loan and loan.source != it.id)
        if able and (how is None or how.suits(trigger)) and fight.allowance.allows():
            seen = situation or Situation(fight, it, it)
            if (due := seen.due(trigger.effects)) and (it.id, name, on) not in fight.firing:
                _fire(fight, trigger, due, loan, Cause(name, it.id, seen.target.id, dealt=dealt))


def _fire(
    fight: Fight,
    trigger: fx.Trigger,
    due: Iterable[fx.Effect],
    loan: ActiveEffect | None,
    cause: Cause,
) -> None:
    owner, key = fight[cause.user], f"{cause.name}/{trigger.on}"
    if not loan and key in owner.this_battle:
        return
    if trigger.once and loan:
        fight.drop_effects(owner.id, lambda it: it.name == loan.name and it.effect == loan.effect)
    elif trigger.once:
        fight.put(replace(owner, this_battle=(*owner.this_battle, key)))
    fight.firing.add((owner.id, cause.name, trigger.on))
    apply_all(fight, due, cause)
    if not trigger.once:
        fight.firing.remove((owner.id, cause.name, trigger.on))


def _pay(fight: Fight, it: Combatant, effect: fx.Pay) -> None:
    hp = it.vitals.hp
    kind, most = (events.Halved, hp // 2) if effect.do == "gravity" else (events.Paid, hp - 1)
    paid = max(min(effect.amount, most), 0)
    fight.record(kind(it.who, paid, effect.amount))
    _lose(fight, it.id, replace(it.vitals, wounds=it.vitals.wounds + paid))


def harm(
    fight: Fight,
    who: str,
    amount: int,
    element: Element | None,
    source: str = "",
    cause: Literal["effect", "ongoing"] = "effect",
    *,
    pierce: bool = False,
) -> None:
    """Damage with no attack. With no element it is the table's own figure, and is not resisted."""
    it = fight[who]
    if amount <= 0:
        return
    changes = modifiers.resistances(it, element, amount, pierce=pierce) if element else []
    parts = modifiers.never_below_zero([Part(source or "Damage", amount), *changes])
    total = modifiers.total_of(parts)
    rolls = (Rolled("Damage", total, (), parts),) if changes else ()
    wound(fight, replace(wound_from(it, total, element, rolls), cause=cause, source=source))
    if element and modifiers.absorbs(it, element, pierce=pierce):
        hit_points.heal(fight, who, amount)


def wound_from(
    it: Combatant, blow: int, element: Element | None, rolls: tuple[Rolled, ...]
) -> events.Wounded:
    """What a blow would do, once resistance is taken off."""
    absorbed = min(it.vitals.temp, blow)
    lost = it.vitals.most_lost_to(blow) - absorbed
    return events.Wounded(it.who, lost, blow, element or "", rolls, absorbed)


def wound(fight: Fight, event: events.Wounded) -> None:
    who = event.who.id
    fight.record(event)
    if event.blow:
        fight.end_effects(who, lambda each: each.is_(Condition.ASLEEP))
        _lose(fight, who, fight[who].vitals.hurt(event.blow))


def _lose(fight: Fight, who: str, vitals: Vitals) -> None:
    """Every loss of hit points ends here, so that nothing that it sets off is missed."""
    before = fight[who]
    hit_points.change_vitals(fight, who, vitals)
    # Once in a command, or those that get up again could fell one another without end.
    if vitals.down and not before.down and who not in fight.fallen:
        fight.fallen.add(who)
        react(fight, fight[who], "falls")
    if fight[who].down:
        hit_points.fall(fight, who)
    elif vitals.status == "bloodied" and not before.bloodied:
        _bloodied(fight, fight[who])


def _bloodied(fight: Fight, it: Combatant) -> None:
    if "bloodied" not in it.this_battle:
        fight.put(replace(it, this_battle=(*it.this_battle, "bloodied")))
        react(fight, it, "bloodied")
    openings.notice(fight, fight[it.id], Opening("bloodied"))
