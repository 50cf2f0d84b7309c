"""The effects that happen at once and set off no trigger."""

from dataclasses import replace
from functools import partial

from rules.systems.ffd20.battle import economy, events, hit_points, openings
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.recipients import Cause
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant, Opening
from rules.systems.ffd20.schema import effects as fx

MOST_ACTIONS = 10


def apply(fight: Fight, it: Combatant, effect: fx.Instant, cause: Cause) -> None:
    match effect.do:
        case "heal":
            hit_points.heal_by(fight, it.id, effect, cause.name)
        case "temp-hp":
            hit_points.bolster(fight, it.id, effect.amount)
        case "drain" if not it.down:
            hit_points.heal(fight, it.id, cause.dealt // 2)
        case "steal":
            _steal(fight, it, effect.amount, cause)
        case "cleanse":
            fight.end_effects(it.id, partial(cleanses, effect))
        case "dispel":
            fight.end_effects(it.id, partial(_helps, fight, it))
        case "action":
            _hasten(fight, it, effect, cause)
        case "recover":
            _recover(fight, it, effect)
        case "push" | "pull" | "slide" | "shift" | "teleport":
            _shove(fight, it, effect)
        case "scan" if it.secret:
            fight.put(replace(it, known=True))
            fight.record(events.Scanned(fight[it.id].who))
        case "strike" if not it.inert and openings.STRIKE not in it.this_turn:
            openings.give(fight, it.id, Opening(openings.STRIKE))
            fight.record(events.StrikeOffered(it.who))


def cleanses(cleanse: fx.Cleanse, each: ActiveEffect) -> bool:
    return each.is_(*cleanse.conditions) or (cleanse.ongoing and each.effect.do == "ongoing")


def _helps(fight: Fight, bearer: Combatant, each: ActiveEffect) -> bool:
    if each.effect.do in ("rider", "trigger"):
        return fight.all.get(each.source, bearer).friendly == bearer.friendly
    boost = each.effect.do == "modifier" and each.effect.amount > 0
    boons = ("resist", "regenerate", "thorns", "immune", "focus", "aura")
    return boost or each.effect.do in boons


def _steal(fight: Fight, it: Combatant, gil: int, cause: Cause) -> None:
    """Each power robs a foe once. What follows a kill has no target, and no need of a limit."""
    victim, theft = fight[cause.target or it.id], f"{cause.name}/robbed by {it.id}"
    if theft in victim.this_battle:
        return
    if victim.id != it.id:
        fight.put(replace(victim, this_battle=(*victim.this_battle, theft)))
    fight.record(events.Stole(it.who, gil))
    fight.put(replace(it, vitals=replace(it.vitals, gil=it.vitals.gil + gil)))


def _hasten(fight: Fight, it: Combatant, effect: fx.ExtraAction, cause: Cause) -> None:
    if len(it.budget) + len(it.promised) >= MOST_ACTIONS:
        fight.record(events.ActionGained(it.who, effect.action, "never"))
    elif it.id == cause.user and (it.id == fight.turn or it.cutting_in):
        fight.put(economy.gain(it, effect.action))
        fight.record(events.ActionGained(it.who, effect.action, "now"))
    else:
        fight.put(replace(it, promised=(*it.promised, effect.action)))
        fight.record(events.ActionGained(it.who, effect.action, "next-turn"))


def _recover(fight: Fight, it: Combatant, effect: fx.Recover) -> None:
    """A power that gives powers back is never given back, or two could do so for ever."""
    names = {
        move.id: move.name
        for move in it.block.moves
        if move.how.usage == effect.usage and all(each.do != "recover" for each in move.how.effects)
    }
    if last := next((each for each in reversed(it.vitals.spent) if each in names), ""):
        fight.put(replace(it, vitals=it.vitals.regaining_once(last)))
        fight.record(events.PowerRegained(it.who, names[last], private=not it.friendly))


def _shove(fight: Fight, it: Combatant, effect: fx.ForcedMove) -> None:
    fight.record(events.Shoved(it.who, "", effect))
    if effect.do != "pull":
        fight.move_away(it.id)
