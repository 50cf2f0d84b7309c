"""The log's sentences, from this game's events."""

from dataclasses import replace

from rules.core import amounts
from rules.core.checks import Outcome
from rules.core.combat import events as shared
from rules.core.combat import narrator
from rules.core.combat.narrator import Sentence
from rules.core.words import counted, listed
from rules.systems.destiny import cards, describe
from rules.systems.destiny.battle import board, events

ENDINGS = {
    "victory": "Victory!",
    "defeat": "The whole party has fallen.",
    "retreat": "The party has left the field.",
    "surrender": "The party has surrendered.",
    "truce": "A truce is agreed.",
    "over": "The battle is over.",
}
# The words and tone of the events that always read the same.
_FIXED: dict[type[shared.Event], tuple[str, str]] = {
    shared.Fell: ("is defeated", "down"),
    shared.GotUp: ("is back in the fight", "good"),
    events.DrawnFromBag: ("is drawn from the bag", "turn"),
    events.RecoveredSooner: ("recovers a tick sooner", "quiet"),
    events.Guarded: ("guards", "act"),
    events.Stirred: ("stirs", "quiet"),
    events.Reflected: ("turns the spell back", "good"),
    events.RoseAgain: ("falls, and rises again", "good"),
    events.Scanned: ("has its numbers revealed", "effect"),
    events.Dispelled: ("loses every helpful effect", "effect"),
    events.OfferedSurrender: ("offers to surrender", "turn"),
    events.Surrendered: ("surrenders", "down"),
    events.Died: ("dies, and the story goes on without them", "down"),
}
# These, but not their subclasses, go without saying or are covered by another event's sentence.
_UNTOLD = (shared.Moved, shared.EffectEnded, events.Revived)
_TURNS = {
    "itself": ("turns round", "quiet"),
    "effect": ("is turned round", "effect"),
    "gm": ("is turned round", "quiet"),
}
_TRUCES = {
    "proposed": "is willing to call a truce",
    "agreed": "agrees to a truce",
    "withdrawn": "fights on",
}


class Narrator(narrator.Narrator):
    ENDINGS = ENDINGS

    def tell(self, event: shared.Event) -> Sentence | None:
        match event:
            case _ if type(event) in _UNTOLD:
                return None
            case shared.CombatantEvent(who) if type(event) in _FIXED:
                return Sentence(who, *_FIXED[type(event)])
            case shared.Damaged():
                return _damage(event)
            case events.UsedAbility():
                return _use(event)
            case events.Struck():
                return _strike(event)
        told = _whole_battle(event) or _position(event) or _gain(event) or _effect(event)
        return told or super().tell(event)


def _whole_battle(event: shared.Event) -> Sentence | None:
    match event:
        case events.BattleBegan():
            return Sentence(None, "The battle begins.", "round")
        case events.SetupChanged(setup):
            return Sentence(None, f"The set-up is now: {cards.SETUPS[setup].lower()}.", "quiet")
        case events.StoryHappened(name, text):
            return Sentence(None, f"{name}: {text}" if text else f"{name}!", "round")
        case events.StoryChanged(name, "scheduled", tick):
            return Sentence(None, f"{name} is coming, at tick {describe.tick(tick)}.", "turn")
        case events.StoryChanged(name, "cancelled"):
            return Sentence(None, f"{name} is off the track.", "quiet")
        case events.StoryChanged(name, "passed"):
            return Sentence(None, f"{name}: nothing comes of it this time.", "quiet")
        case events.TruceChanged(who, how):
            return Sentence(who, _TRUCES[how], "turn")
    return None


def _position(event: shared.Event) -> Sentence | None:
    """On the track or the board."""
    match event:
        case events.InitiativeRolled(who, tick, rolls=rolls):
            return Sentence(who, f"starts at tick {describe.tick(tick)}", "quiet", rolls)
        case events.Delayed(who, tick, later):
            how = "delayed" if later else "hastened"
            return Sentence(who, f"is {how} to tick {describe.tick(tick)}", "effect")
        case events.Stepped(who, to):
            return Sentence(who, f"steps to {board.SQUARES[to].name}", "quiet")
        case events.Placed(who, to):
            return Sentence(who, f"is placed at {board.SQUARES[to].name}", "quiet")
        case events.Pushed(who, _, squares, pulled):
            how = "pulled" if pulled else "pushed"
            return Sentence(who, f"is {how} {counted(squares, 'square')}", "effect")
        case events.Turned(who, by):
            return Sentence(who, *_TURNS[by])
        case events.Covered(who, friend):
            return Sentence(who, f"covers {friend.name}", "good")
    return None


def _gain(event: shared.Event) -> Sentence | None:
    match event:
        case shared.Healed(who, amount):
            words, aside = amounts.healing(amount or 0, "hp", secret=who.secret)
            return Sentence(who, words, "good", aside=aside)
        case events.PointsChanged(who, points, amount, loss):
            words, aside = amounts.change(-1 if loss else 1, amount or 0, points, secret=who.secret)
            return Sentence(who, words, "quiet", aside=aside)
        case events.Repaid(who, hp, mp):
            return Sentence(who, f"gives back the borrowed {describe.points(hp, mp)}", "quiet")
        case events.Stole(who, 0):
            return Sentence(who, "finds nothing left to steal", "miss")
        case events.Stole(who, gil):
            return Sentence(who, f"steals {gil} gil", "good")
        case shared.NumberSet(who, "tick", label, tick):
            return Sentence(who, f"has {label} set to {describe.tick(tick)}", "quiet")
    return None


def _effect(event: shared.Event) -> Sentence | None:
    match event:
        case events.GainedEffect(who, _, effect):
            return Sentence(who, describe.gaining(effect), "effect")
        case events.EffectRemoved(who, effect):
            return Sentence(who, describe.losing(effect), "quiet")
        case events.Afflicted(who, _, ailment):
            return Sentence(who, f"is {ailment.suffered}", "effect")
        case events.WasImmune(who, ailment):
            return Sentence(who, f"is immune to {ailment.capitalize()}", "quiet")
        case events.Cured(who, ailments):
            return Sentence(who, f"is free of {describe.ailments(ailments)}", "good")
        case events.Resisted(who, ailment, succeeded, rolls=rolls):
            words, tone = ("shakes off", "good") if succeeded else ("fails to shake off", "miss")
            return Sentence(who, f"{words} {ailment.capitalize()}", tone, rolls)
    return None


def _use(event: events.UsedAbility) -> Sentence | None:
    if event.rolled and len(event.targets) == 1:
        return None
    names = listed(each.name for each in event.targets if each.id != event.who.id)
    words = f"{'casts' if event.spell else 'uses'} {event.name}"
    return Sentence(event.who, f"{words} on {names}" if names else words, "act")


def _strike(event: events.Struck) -> Sentence:
    target = event.target.name
    if event.outcome.succeeded:
        words = f"hits {target}{' from behind' if event.behind else ''}"
    else:
        words = f"breaks {target}'s barrier" if event.barrier else f"misses {target}"
    tone = {Outcome.CRITICAL_SUCCESS: "critical", Outcome.SUCCESS: "hit"}.get(event.outcome, "miss")
    return Sentence(event.who, f"{words} with {event.name}", tone, event.rolls)


def _damage(event: shared.Damaged) -> Sentence | None:
    blow = event.blow or 0
    left = blow if event.amount is None else event.amount
    lost, aside = amounts.loss(blow, left, secret=event.who.secret)
    told = Sentence(event.who, "", "hit", event.rolls, aside)
    match event:
        case events.HitFor(element=element):
            words = f"for {lost}{f' {element}' if element else ''} damage"
            return replace(told, words=words, continues=True)
        case events.Harmed(source=source):
            return replace(told, words=f"takes {lost} damage{f' from {source}' if source else ''}")
        case events.PaidHp():
            return replace(told, words=f"gives up {lost or 'no'} hp")
        case events.LostPart(parts=parts) if parts > 1:
            share = "half" if parts == 2 else "an eighth"
            return replace(told, words=f"loses {share} of the hp that is left")
    return None
