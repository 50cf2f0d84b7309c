"""Carries out the one action that a combatant takes when its token is next."""

from dataclasses import replace

from rules.core.actions import Command, Refusal
from rules.core.character.heroes import one_more
from rules.core.combat.events import Fled
from rules.systems.destiny.battle import (
    board,
    borrowing,
    conditions,
    effects,
    events,
    legality,
    timing,
    track,
)
from rules.systems.destiny.battle.attacks import AbilityUse
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.legality import GUARD_DICE, GUARD_TICKS, RECOVERIES, USE, Attempt
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.schema.effects import Boost

_GUARD = (
    Boost(do="boost", stat="defense", amount=GUARD_DICE, ticks=GUARD_TICKS),
    Boost(do="boost", stat="ward", amount=GUARD_DICE, ticks=GUARD_TICKS),
)


def take(fight: Fight, state: State, it: Combatant, command: Command) -> Refusal | None:
    key = command.action
    if key == "initiative":
        if not legality.may_roll_initiative(state, it):
            return Refusal(f"{it.name} has no initiative to roll.")
        track.roll_initiative(fight, it.id)
        return None
    if reason := legality.why_not_act(state, it, key):
        return Refusal(reason)
    ability = None if key in RECOVERIES else it.block.ability(key.removeprefix(USE))
    attempt = Attempt(state, it, ability, command) if ability else None
    refusal = attempt.refusal() if attempt else legality.plain_form(state, it, key).refusal(command)
    if refusal:
        return refusal
    if attempt:
        _use(fight, attempt)
    else:
        _plain(fight, it, command)
    track.after_action(fight, it.id, it.ailments)
    return None


def _use(fight: Fight, attempt: Attempt) -> None:
    """Its token moves on first, so that an effect which moves it starts from there."""
    it, ability, art, way = (
        attempt.user,
        attempt.ability,
        attempt.ability.art,
        attempt.ways[attempt.aimed],
    )
    paid = replace(
        borrowing.with_mp(it, it.mp - art.mp),
        tick=fight.now + timing.recovery(it, art.recovery, way.advance),
        focus=it.focus - art.focus - attempt.focus,
        used=one_more(it.used, ability.id) if ability.owned else it.used,
        yielding=False,
        truce=it.truce and art.aim != "foe",
    )
    fight.put(paid)
    fight.move(it.id, way.square)
    theirs = fight.dice if attempt.command.by.gm else fight.dice.aside
    lasting = borrowing.lasting(it, ability)
    AbilityUse(fight, it.id, ability, theirs, attempt.focus, lasting).on(attempt.aimed)
    if ability.sort in timing.OCCASIONS:
        effects.react(fight, it.id, timing.OCCASIONS[ability.sort])


def _plain(fight: Fight, it: Combatant, command: Command) -> None:
    tick = fight.now + timing.recovery(it, RECOVERIES[command.action])
    fight.put(it := replace(it, tick=tick, yielding=command.action == "surrender"))
    match command.action:
        case "step":
            fight.put(replace(it, square=board.SQUARES[command.one("square")]))
            fight.record(events.Stepped(it.who, command.one("square")))
            effects.react(fight, it.id, "step")
        case "flip":
            fight.put(replace(it, facing=-it.facing))
            fight.record(events.Turned(it.who, "itself"))
        case "guard":
            fight.record(events.Guarded(it.who, "Guard"))
            for boost in _GUARD:
                effects.apply(fight, boost, Cause("Guard", it.id))
            effects.react(fight, it.id, "guard")
        case "gather":
            effects.gain_focus(fight, it, 1)
        case "stir":
            fight.record(events.Stirred(it.who, "Stir"))
        case "flee":
            fight.record(Fled(it.who))
            conditions.clear(fight, it.id, "fled")
        case "surrender":
            fight.record(events.OfferedSurrender(it.who))
