"""The log's sentences, from this game's events."""

from dataclasses import replace

from rules.core import amounts
from rules.core.checks import Outcome
from rules.core.combat import events as shared
from rules.core.combat.events import Event
from rules.core.combat.narrator import Narrator, Sentence
from rules.core.log import LogLine, Rolled
from rules.core.stats import signed
from rules.core.words import counted, listed
from rules.dice import Face
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import events, joining
from rules.systems.ffd20.battle.joining import EffectSentence
from rules.systems.ffd20.battle.mapped import narration
from rules.systems.ffd20.terms import Element
from rules.systems.ffd20.vitals import FATAL_FAILURES

SURPRISE_ROUND = "Surprise round"
_RESULTS = {
    Outcome.CRITICAL_SUCCESS: ("lands a critical hit on", "critical"),
    Outcome.SUCCESS: ("hits", "hit"),
    Outcome.FAILURE: ("misses", "miss"),
}
_MANOEUVRES = {
    "stand": ("stands up", "quiet"),
    "second-wind": ("takes a second wind", "act"),
    "action-point": ("spends an action point for another standard action", "act"),
    "opportunity": ("makes an opportunity attack", "act"),
    "readied": ("takes a readied action", "act"),
    "front": ("steps into the front row", "quiet"),
    "back": ("steps into the back row", "quiet"),
}
_NO_HEALING = {"cursed": "is cursed and cannot heal", "no-surge": "has no surge left to spend"}
_ACTIONS_GAINED = {
    "now": ("gains a {} action", "good"),
    "next-turn": ("will have one more {} action next turn", "good"),
    "never": ("has all the actions that a turn can hold", "quiet"),
}
# Where these have no sentence of their own, that of another event covers them.
_MAY_GO_UNSAID = (
    shared.Damaged,
    shared.Used,
    shared.EffectBegan,
    shared.EffectEnded,
    *narration.UNSAID,
)


class BattleNarrator(Narrator):
    ENDINGS = {
        "victory": "Victory!",
        "defeat": "The party has fallen.",
        "over": "The battle is over.",
    }

    def tell(self, event: Event) -> Sentence | None:
        topics = (_actions, _losses, _gains, _status, _effects, _boons, _turns, narration.told)
        own = next(filter(None, (topic(event) for topic in topics)), None)
        return own if own or isinstance(event, _MAY_GO_UNSAID) else super().tell(event)

    def joined(self, sentences: list[Sentence]) -> list[LogLine]:
        return joining.lines(sentences)


def _actions(event: Event) -> Sentence | None:
    match event:
        case events.AttackRolled():
            return _attack(event)
        case events.PowerUsed(who, name, targets, charge, single_attack=False):
            words = f"{'charges with' if charge else 'uses'} {name}"
            names = listed(each.name for each in targets if each.id != who.id)
            return Sentence(who, f"{words} on {names}" if names else words, "act")
        case events.Covered(who, ally):
            return Sentence(who, f"covers {ally.name}", "good")
        case events.LeftToTable(rule):
            return Sentence(None, f"For the table to apply: {rule}")
        case events.Manoeuvred(who, kind):
            return Sentence(who, *_MANOEUVRES[kind])
        case events.Improvised(who, cost, what):
            return Sentence(who, f"takes a {cost} action: “{what}”", "act")
        case events.Readied(who, power, when, private):
            words = f"readies {power}: “{when}”" if when else f"readies {power}"
            words, aside = ("readies an action", words) if private else (words, "")
            return Sentence(who, words, "act", aside=aside)
        case events.Walked(who, shift=shift):
            return Sentence(who, "shifts" if shift else "moves", "quiet")
        case events.Shoved(who, shove=shove):
            return Sentence(who, describe.shove(shove))
    return None


def _attack(it: events.AttackRolled) -> Sentence:
    verb, tone = _RESULTS[it.outcome]
    words = f"{verb} {it.target.name}"
    if it.single_attack:
        words += f" with {'bare hands' if it.unarmed else it.name}"
        words = f"charges and {words}" if it.charge else words
    asides = [f"{it.against} {it.defense.value}"] if it.defense else []
    if it.damage:
        loss, link = _loss(it.damage), "for" if it.outcome.succeeded else "but still deals"
        words += f" {link} {loss.figure} {_kind_of(it.damage)}"
        asides += [loss.aside] if loss.aside else []
    changes = listed(f"{signed(each.value)} from {each.label}" for each in it.defense_changes)
    note = f"{it.target.name}'s {it.against} had {changes}." if changes else ""
    rolls = tuple(replace(each, note=note) for each in it.rolls)
    rolls += it.damage.rolls if it.damage else ()
    return Sentence(it.who, words, tone, rolls, ", ".join(asides))


def _loss(it: shared.Damaged) -> amounts.Loss:
    blow, absorbed = it.blow or 0, it.absorbed if isinstance(it, events.Wounded) else 0
    lost = blow if it.amount is None else it.amount + (absorbed or 0)
    return amounts.loss(blow, lost, secret=it.who.secret)


def _kind_of(it: shared.Damaged) -> str:
    return describe.typed_damage(Element(it.element) if it.element else None)


def _losses(event: Event) -> Sentence | None:
    match event:
        case events.Wounded(who, cause="effect" | "ongoing" as cause, source=source):
            lost, aside = _loss(event)
            words = f"takes {lost} {'ongoing ' if cause == 'ongoing' else ''}{_kind_of(event)}"
            words = f"{words} from {source}" if source else words
            return Sentence(who, words, "hit", event.rolls, aside)
        case events.Paid(who) if (loss := _loss(event)).figure > 0:
            words = f"gives up {counted(loss.figure, 'hit point')}"
            return Sentence(who, words, "hit", aside=loss.aside)
        case events.Halved(who, amount, most) if who.secret:
            words = f"loses half its hit points, up to {most}"
            return Sentence(who, words, "hit", aside=f"{amount} hp lost")
        case events.Halved(who, int(amount)):
            return Sentence(who, f"loses {counted(amount, 'hit point')}", "hit")
    return None


def _gains(event: Event) -> Sentence | None:
    match event:
        case events.Regained(who, amount, rolls, below_zero, surge):
            words, aside = amounts.healing((amount or 0) - (below_zero or 0), secret=who.secret)
            words = f"spends a surge and {words}" if surge else words
            words = f"rallies, {words}" if isinstance(event, events.Rallied) else words
            return Sentence(who, words, "good", rolls, aside)
        case events.Spared(who, amount, _, power, offered, temp):
            figure = offered if who.secret else (amount or 0) + (temp or 0)
            words = f"is spared {figure or 'none'} of the damage from {power}"
            return Sentence(who, words, "good", aside=f"{amount} hp gained" if who.secret else "")
        case events.Bolstered(who, int(had), int(offered)) if not who.secret:
            tone = "good" if offered > had else "quiet"
            return Sentence(who, describe.bolstering(had, offered), tone)
        case events.Bolstered(who, had, offered):
            aside = describe.bolstering(had or 0, offered or 0)
            return Sentence(who, "gains temporary hit points", "good", aside=aside)
        case events.HealingFailed(who, reason):
            return Sentence(who, _NO_HEALING[reason], "miss")
    return None


def _status(event: Event) -> Sentence | None:
    match event:
        case events.Dropped(who, status) | events.StatusChanged(who, status):
            return Sentence(who, f"is {status}", "hit" if status == "bloodied" else "down")
        case shared.GotUp(who):
            return Sentence(who, "is back in the fight", "good")
        case events.DeathSaved(who, 0):
            return Sentence(who, "makes a death save and holds on", "quiet", event.rolls)
        case events.DeathSaved(who, failures):
            words = f"fails a death save ({failures} of {FATAL_FAILURES})"
            return Sentence(who, words, "miss", event.rolls)
    return None


def _effects(event: Event) -> Sentence | None:
    match event:
        case events.EffectGained(who, _, effect, power, source):
            words = describe.gaining(effect, power)
            return EffectSentence(who, words, "effect", until=describe.ending(effect), user=source)
        case events.WasImmune(who, condition):
            return Sentence(who, f"cannot be {condition}", "quiet")
        case events.Freed(who, conditions):
            names = listed(map(describe.condition_name, conditions), "or")
            return Sentence(who, f"is no longer {names}", "quiet")
        case events.EffectsRemoved(who, effects):
            names = listed((describe.brief(*each) for each in effects), "or")
            return Sentence(who, f"no longer has {names}", "quiet")
        case events.SaveRolled(who, effect, power, saved):
            verb, tone = ("saves", "good") if saved else ("fails to save", "miss")
            words = f"{verb} against {describe.affliction(effect, power)}"
            return Sentence(who, words, tone, event.rolls)
        case events.Sustained(who, power, kept):
            return Sentence(who, f"sustains {power}" if kept else f"lets {power} end", "quiet")
    return None


def _boons(event: Event) -> Sentence | None:
    match event:
        case events.Stole(who, gil):
            return Sentence(who, f"steals {gil} gil")
        case events.Scanned(who):
            return Sentence(who, "has its numbers revealed")
        case events.ActionGained(who, action, when):
            words, tone = _ACTIONS_GAINED[when]
            return Sentence(who, words.format(action), tone)
        case events.StrikeOffered(who):
            return Sentence(who, "may make a free basic attack", "good")
        case events.PowerRegained(who, power, by_gm=by_gm):
            return Sentence(who, f"regains {power}", "quiet" if by_gm else "good")
        case events.RechargeRolled(who, power, face, needed):
            verb = "recharges" if face >= needed else "fails to recharge"
            roll = Rolled(f"Recharge, needing {needed}", face, (Face(6, face),))
            return Sentence(who, f"{verb} {power}", "quiet", (roll,))
        case events.MilestoneReached(who):
            return Sentence(who, "gains an action point for reaching a milestone", "good")
        case events.XpEarned(xp):
            return Sentence(None, f"The defeated monsters are worth {xp:,} XP.")
    return None


def _turns(event: Event) -> Sentence | None:
    match event:
        case events.InitiativeRolled(who, total):
            return Sentence(who, f"rolls {total} for initiative", "quiet", event.rolls)
        case events.InitiativesRolled(results):
            totals = listed(f"{each.who.name} ({each.total})" for each in results)
            rolls = tuple(roll for each in results for roll in each.rolls)
            return Sentence(None, f"Initiative: {totals}.", "quiet", rolls)
        case events.SurpriseRoundBegan():
            return Sentence(None, SURPRISE_ROUND, "round")
        case events.Delayed(who, after):
            return Sentence(who, f"delays until after {after.name}", "turn")
        case events.LayInWait(who):
            return Sentence(who, "lies in wait, free to act at any time", "turn")
        case events.CutIn(who):
            return Sentence(who, "may take a standard action now", "turn")
    return None
