"""Carries out the one action that a combatant takes when its token is next."""

from dataclasses import replace

from rules.core.actions import Command, Refusal
from rules.core.character.heroes import one_more
from rules.core.combat.referee import unoffered
from rules.systems.destiny.battle import board, effects, offers, orders, plans, timing, track
from rules.systems.destiny.battle.aiming import Aiming
from rules.systems.destiny.battle.attacks import Use
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.orders import USE, Order
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.schema.effects import Boost
from rules.systems.destiny.terms import Ailment

_GUARD = (
    Boost(do="boost", stat="defense", amount=orders.GUARD_DICE, ticks=8),
    Boost(do="boost", stat="ward", amount=orders.GUARD_DICE, ticks=8),
)


def take(fight: Fight, state: State, it: Combatant, command: Command) -> Refusal | None:
    """A command's form is made only if it breaks a rule, to say which."""
    if command.action == "initiative":
        return _initiative(fight, it)
    if not state.is_up(it):
        return Refusal(f"It is not {it.name}'s turn.")
    if it.ailments and Ailment.SLEEP in it.ailments and command.action != "stir":
        return Refusal(f"{it.name} is asleep, and can only stir.")
    key = command.action.removeprefix(USE)
    if key != command.action and (deed := it.block.deeds_by_id.get(key)):
        order = orders.order_of(it, deed, command, fight.all)
        if not order:
            return _objection(state, it, deed, command)
        _use(fight, it, order, command)
    elif orders.is_plain_order(state, it, command):
        _plain(fight, it, command)
    else:
        absent = f"{it.name} cannot do that now."
        return unoffered(offers.plain_offers(state, it), command, absent) or Refusal(absent)
    track.after_action(fight, it.id, it.ailments)
    return None


def _initiative(fight: Fight, it: Combatant) -> Refusal | None:
    if fight.base.begun or it.tick is not None or not it.present:
        return Refusal(f"{it.name} has no initiative to roll.")
    track.roll_initiative(fight, it.id)
    return None


def _objection(state: State, it: Combatant, deed: Deed, command: Command) -> Refusal:
    aiming = Aiming(state, it, deed, command.by, command)
    if found := aiming.action().refusal(command):
        return found
    if command.many("mod") and aiming.deed is deed:
        return Refusal("Only a basic attack can be modified, and only by a node that is held.")
    art, bought = aiming.deed.art, max(command.number("focus"), 0) if deed.pool else 0
    unpaid = orders.why_not_pay(it, art.mp, art.focus + bought)
    return Refusal(unpaid or f"{it.name} has no Focus to buy dice with.")


def _use(fight: Fight, it: Combatant, order: Order, command: Command) -> None:
    """Its token moves on first, so that an effect which moves it starts from there."""
    deed, art = order.deed, order.deed.art
    tick = fight.now + plans.recovery(it, art.recovery, order.advance)
    if order.advance or order.focus or art.mp or art.focus:
        mp, focus = it.mp - art.mp, it.focus - art.focus - order.focus
        it = replace(it, tick=tick, square=order.square, mp=mp, focus=focus)
    else:
        it = replace(it, tick=tick)
    if deed.owned:
        it = replace(it, used=one_more(it.used, deed.id))
    if it.yielding or it.truce:
        it = replace(it, yielding=False, truce=it.truce and art.aim != "foe")
    fight.put(it)
    theirs = fight.dice if command.by.gm else fight.dice.aside
    Use(fight, it.id, deed, theirs, order.focus).on(order.target)
    if (occasion := timing.OCCASIONS.get(deed.sort, "")) in it.block.reactions_on:
        effects.react(fight, it.id, occasion)


def _plain(fight: Fight, it: Combatant, command: Command) -> None:
    tick = fight.now + plans.recovery(it, orders.RECOVERIES[command.action])
    fight.put(it := replace(it, tick=tick, yielding=False))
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
            for boost in _GUARD:
                effects.apply(fight, boost, Cause("Guard", it.id))
            effects.react(fight, it.id, "guard")
        case "gather":
            effects.gain_focus(fight, it, 1)
        case "stir":
            fight.say(it.id, "stirs", "quiet")
        case "flee":
            fight.say(it.id, "flees", "down")
            effects.leave(fight, it.id, "fled")
        case "surrender":
            fight.put(replace(it, yielding=True))
            fight.say(it.id, "offers to surrender", "turn")
