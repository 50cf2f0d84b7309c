"""The log's lines. A whole turn is one line, with a sentence for each one whom it touched."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.core import amounts
from rules.core.amounts import Told
from rules.core.combat import events as shared
from rules.core.combat.bounds import abridged
from rules.core.combat.events import CombatantEvent, Event, Who
from rules.core.combat.narrator import Narrator, Sentence
from rules.core.log import LogLine
from rules.core.words import listed
from rules.dice.table import spare_faces
from rules.systems.wizardry.battle import events
from rules.systems.wizardry.battle.events import MonsterWho
from rules.systems.wizardry.battle.legality import in_words
from rules.systems.wizardry.battle.state import PARRYING

ENDINGS = {
    "victory": "Victory!",
    "escape": "The party gets away.",
    "defeat": "The party has fallen.",
    "over": "The battle is over.",
}

_ALONE = (
    shared.BattleOpened,
    shared.RoundBegan,
    shared.BattleEnded,
    shared.CutShort,
    shared.NumberSet,
    shared.Vanished,
    shared.Removed,
    events.OrdersGiven,
    events.RanksClosed,
    events.DiceUnused,
)
_WITH_ROLLS = (shared.RollEvent, events.SaveRolled, shared.Attacked, shared.Damaged)
_TIMES = {1: "", 2: " twice"}
_SPARED = {
    "harm": "is unharmed",
    "anything": "is unaffected",
    "ailment": "shrugs it off",
    "ailment of a hit": "shrugs off the rest",
    "death": "clings to life",
}


class WizardryNarrator(Narrator):
    ENDINGS = ENDINGS

    def lines(self, happened: Iterable[Event]) -> tuple[LogLine, ...]:
        return abridged([line for line in map(self._line, _by_line(happened)) if line.text])

    def _line(self, happened: list[Event]) -> LogLine:
        """The players' words come from their own copies of the events, so they hold no secret."""
        whole = self._told(happened)
        public = self._told([seen for each in happened if (seen := each.for_players())])
        return replace(whole, text=public.text, public=True) if public.text else whole

    def _told(self, happened: list[Event]) -> LogLine:
        alone = happened and isinstance(happened[0], _ALONE)
        sentence = self.tell(happened[0]) if alone else None
        return sentence.line if sentence else _run_together(happened)

    def tell(self, event: Event) -> Sentence | None:
        """For an event that has a line to itself."""
        match event:
            case shared.BattleOpened(foes) if foes:
                return Sentence(
                    None, f"A battle with {listed(map(_count, _kinds(foes)))}!", "round"
                )
            case events.OrdersGiven(group, action, target):
                order = f"{action} on {target}" if target else action or "their usual pattern"
                return Sentence(None, f"Orders for the {group}: {order}.", "quiet")
            case events.RanksClosed(heroes):
                whose = "The party's" if heroes else "The monsters'"
                return Sentence(None, f"{whose} back rank comes forward.", "quiet")
            case events.DiceUnused(who, faces):
                spare = spare_faces((name, list(row)) for name, row in faces)
                return Sentence(who, f"has no need of the real dice for {spare}", "quiet")
        return super().tell(event)


def _by_line(happened: Iterable[Event]) -> list[list[Event]]:
    lines: list[list[Event]] = []
    for event in happened:
        if not lines or _starts_line(event, lines[-1][-1]):
            lines.append([])
        lines[-1].append(event)
    return lines


def _starts_line(event: Event, before: Event) -> bool:
    if isinstance(before, _ALONE):
        return True
    if isinstance(event, shared.Appeared):
        return not isinstance(before, shared.Appeared)
    return isinstance(event, (*_ALONE, shared.TurnBegan, events.RoundEnded))


def _run_together(happened: list[Event]) -> LogLine:
    opening, tone = next(filter(None, (_opening(it, happened) for it in happened)), ("", "effect"))
    about = (each for each in happened if isinstance(each, CombatantEvent))
    notes = [(each.who, note) for each in about if (note := _note(each))]
    return LogLine(
        " ".join(filter(None, (opening, *_sentences(notes)))),
        tone=tone,
        rolls=tuple(roll for it in happened if isinstance(it, _WITH_ROLLS) for roll in it.rolls),
        aside="; ".join(f"{who.name}: {note.aside}" for who, note in notes if note.aside),
    )


def _opening(event: Event, line: list[Event]) -> tuple[str, str] | None:
    """The line's first sentence and its tone, if this is the event that sets them."""
    match event:
        case events.AbilityUsed():
            return _use(event, line), _tone(event, line)
        case events.TurnLost(who, effect):
            return f"{who.name} is {effect.lower()}, and does nothing.", "quiet"
        case events.CouldNotUse(who, name, obstacle):
            return f"{who.name} cannot use {name}. {in_words(obstacle, who.name)}", "miss"
        case events.NoTargetLeft(who, name):
            return f"{who.name} has no target left for {name}.", "quiet"
        case events.CutOff(who):
            return f"{who.name} tries to run, and is cut off.", "miss"
        case events.RanAway(who):
            return f"{who.name} runs from the battle.", "effect"
        case events.Parried() | events.ChangedRank():
            return "", "quiet"
        case events.CameRound():
            return "", "good"
    return None


def _use(used: events.AbilityUsed, line: list[Event]) -> str:
    strikes: dict[str, str] = {}
    for event in line:
        match event:
            case events.Swung(target=who):
                strikes[who.id] = f"misses {who.name}"
            case events.Struck(who, hits=hits):
                times = _TIMES.get(hits, f" {hits} times")
                strikes[who.id] = f"hits {who.name}{times} for {_loss(event).figure}"
    if strikes:
        return f"{used.who.name} ({used.name}) {listed(strikes.values())}."
    return f"{used.who.name} {'casts' if used.spell else 'uses'} {used.name}."


def _tone(used: events.AbilityUsed, line: list[Event]) -> str:
    if used.purpose != "attack":
        return "good" if used.purpose == "help" else "effect"
    if not any(isinstance(each, events.Struck | events.Blasted) for each in line):
        return "miss"
    return "act" if used.who.hero else "hit"


def _note(event: CombatantEvent) -> Told | None:
    """What follows the name of the one to whom it happened."""
    match event:
        case events.Capped() | events.Revived():
            return None
        case shared.Damaged():
            return _damage(event)
        case events.HealedByEffect(who, amount):
            return _by_effect("regains", amount, who)
        case shared.Healed(who, amount):
            return amounts.healing(amount or 0, secret=who.secret)
        case events.MpRestored(who, amount):
            return amounts.change(amount or 0, amount or 0, "mp", secret=who.secret)
    return Told(words) if (words := _effect_words(event) or _plain_words(event)) else None


def _loss(event: shared.Damaged) -> amounts.Loss:
    blow = event.blow or 0
    return amounts.loss(blow, event.amount or blow, secret=event.who.secret)


def _damage(event: shared.Damaged) -> Told:
    lost, aside = _loss(event)
    match event:
        case events.HurtByEffect(who, amount):
            return _by_effect("loses", amount, who)
        case events.Slain():
            return Told("is struck down")
        case events.Struck():
            return Told("", aside)
        case events.Blasted(missed=missed):
            return Told(f"is grazed for {lost}" if missed else f"takes {lost}", aside)
    return Told(f"takes {lost} damage", aside)


def _by_effect(verb: str, amount: int | None, who: Who) -> Told:
    return Told(f"{verb} some hp", f"{amount} hp") if who.secret else Told(f"{verb} {amount} hp")


def _effect_words(event: CombatantEvent) -> str:
    match event:
        case events.EffectGained(name=name, again=True):
            return f"is {name.lower()} again, which counts once"
        case shared.EffectBegan(name=name):
            return f"is {name.lower()}"
        case events.EffectLost(_, name, key, by):
            is_news = by == "removal" or (by == "time" and key != PARRYING)
            return f"is no longer {name.lower()}" if is_news else ""
        case events.Spared(of=what):
            return _SPARED[what]
    return ""


def _plain_words(event: CombatantEvent) -> str:
    match event:
        case shared.Fell():
            return "falls"
        case events.CameRound():
            return "comes round with 1 hp"
        case shared.GotUp():
            return "is back in the fight"
        case shared.Moved(to=rank) if not isinstance(event, events.Regrouped):
            return f"moves to the {rank} rank"
        case shared.Joined():
            return "joins the battle"
        case shared.Appeared():
            return "appears"
        case shared.NumbersShown(shown=shown):
            return "is laid bare" if shown else "is a mystery again"
    return ""


def _sentences(notes: list[tuple[Who, Told]]) -> list[str]:
    """Those to whom the same things happened share one."""
    latest = {who.id: who for who, _ in notes}
    own: dict[str, list[str]] = {}
    for who, note in notes:
        if note.words:
            own.setdefault(who.id, []).append(note.words)
    alike: dict[tuple[str, ...], list[Who]] = {}
    for key, words in own.items():
        alike.setdefault(tuple(words), []).append(latest[key])
    return [
        f"{listed(map(_names, _kinds(those)))} {listed(map(_plural, said) if those[1:] else said)}."
        for said, those in alike.items()
    ]


def _plural(words: str) -> str:
    verb, space, rest = words.partition(" ")
    return ("are" if verb == "is" else verb.removesuffix("s")) + space + rest


def _kinds(those: Iterable[Who]) -> Iterable[list[Who]]:
    """Monsters of one kind together, and each hero alone."""
    kinds: dict[str | Who, list[Who]] = {}
    for each in those:
        kinds.setdefault(each.kind if isinstance(each, MonsterWho) else each, []).append(each)
    return kinds.values()


def _names(kind: Sequence[Who]) -> str:
    """As in “Kobolds 1, 2 and 4”."""
    match kind:
        case [MonsterWho(plural=plural), _, *_]:
            return f"{plural} {listed(each.name.rpartition(' ')[2] for each in kind)}"
    return kind[0].name


def _count(kind: Sequence[Who]) -> str:
    match kind:
        case [MonsterWho(plural=plural), _, *_]:
            return f"{len(kind)} {plural}"
    return f"1 {kind[0].name}"
