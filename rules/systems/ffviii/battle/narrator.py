"""The log's sentences for this game's events."""

from dataclasses import replace

from rules.core import amounts
from rules.core.checks import Outcome
from rules.core.combat import events as shared
from rules.core.combat import narrator
from rules.core.combat.narrator import Sentence
from rules.core.log import Rolled
from rules.core.words import counted
from rules.systems.ffviii.battle import events
from rules.systems.ffviii.describe import figure
from rules.systems.ffviii.terms import Menu, Status

ENDINGS = {
    "victory": "Victory!",
    "defeat": "The party has fallen.",
    "escape": "The party has escaped.",
    "over": "The battle is over.",
}
_TONES = {
    Outcome.CRITICAL_SUCCESS: "critical",
    Outcome.FAILURE: "miss",
    Outcome.CRITICAL_FAILURE: "miss",
}
_VERBS = {Menu.MAGIC: "casts", Menu.GF: "summons", Menu.LIMIT: "unleashes"}
_LOST_TURNS = {None: "passes", Status.SLEEP: "sleeps on", Status.SLOW: "loses a turn to Slow"}


class Narrator(narrator.Narrator):
    ENDINGS = ENDINGS

    def tell(self, event: shared.Event) -> Sentence | None:
        match event:
            case shared.Fled() | events.Perished() | events.EffectDropped():
                return None
            case events.MoveUsed():
                return _use(event)
        own = _of_order(event) or _of_rolls(event) or _of_health(event) or _of_effects(event)
        return own or super().tell(event)


def _use(event: events.MoveUsed) -> Sentence | None:
    """The lines for a rolled move's strikes name its targets, and a plain attack's name it."""
    if event.menu == Menu.ATTACK and event.rolled:
        return None
    words = f"{_VERBS.get(event.menu, 'uses')} {event.name}"
    match event.targets:
        case (target,) if target.id != event.who.id and not event.rolled:
            words += f" on {target.name}"
    return Sentence(event.who, words, "act")


def _of_order(event: shared.Event) -> Sentence | None:
    match event:
        case events.Surprised(surprise):
            return Sentence(None, f"{surprise.label}! {surprise.meaning}", "turn")
        case events.OrderRolled(((who, total),), rolls, note):
            return Sentence(who, f"rolls {figure(total)} for turn order", "quiet", rolls, note=note)
        case events.OrderRolled(totals, rolls):
            each = ", ".join(f"{who.name} ({figure(total)})" for who, total in totals)
            return Sentence(None, f"Speed rolls: {each}.", "quiet", tuple(map(_folded, rolls)))
        case events.TurnLost(who, status):
            return Sentence(who, _LOST_TURNS[status], "quiet")
        case events.TurnGiven(who):
            return Sentence(who, "is given the turn", "turn")
        case events.Returned(who):
            return Sentence(who, "comes back", "turn")
        case events.Guarded(who):
            return Sentence(who, "guards", "act")
        case events.UseRefunded(who, name):
            return Sentence(who, f"gets back a use of {name}", "quiet")
    return None


def _folded(roll: Rolled) -> Rolled:
    """Everyone's dice at once would fill a phone."""
    return replace(roll, faces=tuple(face._replace(upfront=False) for face in roll.faces))


def _of_rolls(event: shared.Event) -> Sentence | None:
    match event:
        case events.Struck(target=target, name=name, outcome=outcome):
            verb = "hits" if outcome.succeeded else "misses"
            return _rolled(event, f"{verb} {target.name} with {name}", "hit")
        case events.FlewClear(who, name):
            return Sentence(who, f"flies clear of {name}", "miss")
        case events.TriedToFlee(outcome=outcome):
            return _rolled(event, "flees" if outcome.succeeded else "cannot get away", "act")
        case events.TriedToDraw(source=source, spell=""):
            return _rolled(event, f"fails to draw from {source.name}", "good")
        case events.TriedToDraw(source=source, spell=spell, stocked=stocked):
            drawn = spell if stocked is None else f"{stocked} {spell}"
            return _rolled(event, f"draws {drawn} from {source.name}", "good")
        case events.RanDry(who):
            return Sentence(who, "has no magic left to draw", "effect")
    return None


def _rolled(event: events.Struck | events.Tried, words: str, usual_tone: str) -> Sentence:
    tone = _TONES.get(event.outcome, usual_tone)
    return Sentence(event.who, words, tone, event.rolls, note=event.note)


def _of_health(event: shared.Event) -> Sentence | None:
    match event:
        case events.Crushed(who, amount):
            return _amount(who, amount, "is crushed for {} damage", "is crushed", "hit")
        case events.Poisoned(who, amount):
            return _amount(who, amount, "loses {} HP to Poison", "is hurt by Poison", "hit")
        case shared.Healed(who, amount):
            return _amount(who, amount, "regains {} HP", "regains some HP", "good")
        case shared.Damaged():
            return _damage(event)
        case events.Shielded(who, amount, by):
            return Sentence(who, f"is shielded from {amount} damage by {by}", "good")
        case shared.Fell(who):
            return Sentence(who, "is knocked out" if who.hero else "is defeated", "down")
        case shared.GotUp(who):
            return Sentence(who, "gets up", "good")
        case events.LimitOpened(who):
            return Sentence(who, "can use a Limit Break", "critical")
    return None


def _amount(who: shared.Who, hp: int | None, exactly: str, vaguely: str, tone: str) -> Sentence:
    if who.secret:
        return Sentence(who, vaguely, tone, aside=f"{hp} HP")
    return Sentence(who, exactly.format(hp), tone)


def _damage(event: shared.Damaged) -> Sentence:
    who = event.who
    lost, aside = amounts.loss(event.blow or 0, event.amount or 0, secret=who.secret)
    if isinstance(event, events.Wounded):
        words = f"for {lost} {event.element} damage" if event.element else f"for {lost} damage"
        return Sentence(who, words, "hit", event.rolls, aside, continues=True)
    return Sentence(who, f"takes {lost or 'no'} damage", "hit", aside=aside)


def _of_effects(event: shared.Event) -> Sentence | None:
    match event:
        case events.EffectAdded(who, name, turns):
            return Sentence(who, f"has {name} for {counted(turns, 'turn')}", "effect")
        case shared.EffectEnded(who, name):
            return Sentence(who, f"no longer has {name}", "quiet")
        case events.WasImmune(who, name):
            return Sentence(who, f"is immune to {name}", "quiet")
        case events.Scanned(who):
            return Sentence(who, "has its numbers and spells revealed", "effect")
        case events.StockLost(who, spell, count):
            return Sentence(who, f"loses {count} {spell} from stock", "effect")
        case events.StockSet(who, spell, count):
            return Sentence(who, f"now has {count} {spell} in stock", "quiet")
        case events.JunctionChanged(who, attribute, change, score, spell, count):
            moved = f"{attribute.capitalize()} {'rises' if change > 0 else 'falls'} to {score}"
            words = f"{who.name}'s {moved}, with {count} {spell} junctioned."
            return Sentence(None, words, "effect")
    return None
