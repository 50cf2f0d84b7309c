"""Carries out the one action that a combatant takes when its token is next."""

from rules.shapes.actions import Command, Refusal
from rules.shapes.records import replace
from rules.systems.destiny.battle import board, effects, offers, plans, timing, track
from rules.systems.destiny.battle.aiming import USE, Aiming, why_not_pay
from rules.systems.destiny.battle.attacks import Use
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.schema.effects import Boost
from rules.systems.destiny.terms import Ailment

_GUARD = (
    Boost(do="boost", stat="defense", amount=2, ticks=8),
    Boost(do="boost", stat="ward", amount=2, ticks=8),
)


def _aiming(state: State, it: Combatant, command: Command) -> Aiming | None:
    deed = next((each for each in it.block.deeds if USE + each.id == command.action), None)
    return Aiming(state, it, deed, command.by, command) if deed else None


def refusal(state: State, it: Combatant, command: Command) -> Refusal | None:
    if command.action == "initiative":
        late = state.begun or it.tick is not None or not it.present
        return Refusal(f"{it.name} has no initiative to roll.") if late else None
    if it not in state.up:
        return Refusal(f"It is not {it.name}'s turn.")
    if Ailment.SLEEP in it.ailments and command.action != "stir":
        return Refusal(f"{it.name} is asleep, and can only stir.")
    if aiming := _aiming(state, it, command):
        return aiming.action().refusal(command) or _unpaid(aiming, command)
    action = next(
        (each for each in offers.plain_offers(state, it) if each.key == command.action), None
    )
    return action.refusal(command) if action else Refusal(f"{it.name} cannot do that now.")


def _unpaid(aiming: Aiming, command: Command) -> Refusal | None:
    it, art = aiming.user, aiming.deed.art
    if command.many("mod") and aiming.deed is aiming.plain:
        return Refusal("Only a basic attack can be modified, and only by a node that is held.")
    bought = max(command.number("focus"), 0) if aiming.plain.pool else 0
    reason = why_not_pay(it, art.mp, art.focus + bought)
    return Refusal(reason) if reason else None


def perform(fight: Fight, state: State, who: str, command: Command) -> None:
    if command.action == "initiative":
        track.roll_initiative(fight, who)
        return
    it = fight[who]
    if aiming := _aiming(state, it, command):
        _use(fight, aiming, command)
    else:
        track.recover(fight, who, offers.RECOVERIES[command.action])
        _plain(fight, fight[who], command)
    track.after_action(fight, who, tuple(it.ailments))


def _use(fight: Fight, aiming: Aiming, command: Command) -> None:
    it, deed = aiming.user, aiming.deed
    target = it if deed.art.aim == "self" else fight[command.one("target")]
    found = plans.approach(it, deed, target, fight.present)
    assert not isinstance(found, str), "the target was checked"
    used = it.used | {deed.id: it.used.get(deed.id, 0) + 1} if deed.owned else it.used
    focus = it.focus - deed.art.focus - aiming.focus
    truce = it.truce and deed.art.aim != "foe"
    fight.put(
        replace(it, square=found[0], mp=it.mp - deed.art.mp, focus=focus, used=used, truce=truce)
    )
    track.recover(fight, it.id, deed.art.recovery, found[1])
    theirs = fight.dice if command.by.gm else fight.dice.aside
    Use(fight, it.id, deed, theirs, aiming.focus).on(target.id)
    if occasion := timing.OCCASIONS.get(deed.sort):
        effects.react(fight, it.id, occasion)


def _plain(fight: Fight, it: Combatant, command: Command) -> None:
    match command.action:
        case "step":
            square = board.SQUARES[command.one("square")]
            fight.put(replace(it, square=square))
            fight.say(it.id, f"steps to {square.name}", "quiet")
            effects.react(fight, it.id, "step")
        case "flip":
            fight.put(replace(it, facing=-it.facing))
            fight.say(it.id, "turns round", "quiet")
        case "guard":
            fight.say(it.id, "guards", "act")
            effects.apply_all(fight, _GUARD, Cause("Guard", it.id))
            effects.react(fight, it.id, "guard")
        case "gather":
            effects.gain(fight, it.id, "focus", 1)
        case "stir":
            fight.say(it.id, "stirs", "quiet")
        case "flee":
            fight.say(it.id, "flees", "down")
            effects.leave(fight, it.id, "fled")
        case "surrender":
            fight.put(replace(it, yielding=True))
            fight.say(it.id, "offers to surrender", "turn")
