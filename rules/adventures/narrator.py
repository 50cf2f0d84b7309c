"""The log's lines for what happens in a run."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeAlias

from rules.adventures import events
from rules.core.amounts import heals
from rules.core.character.purse import so_many
from rules.core.combat.events import Event
from rules.core.log import LogLine
from rules.core.phrases import ended
from rules.core.words import listed

# A sentence, and its tone.
_Words: TypeAlias = tuple[str, str] | None

_ENDINGS = {
    "success": ("{}: success!", "good"),
    "failure": ("{}: failure.", "miss"),
    "disarmed": ("{}: the trap is disarmed.", "good"),
    "sprung": ("{}: the trap has sprung.", "miss"),
    "skipped": ("The party presses on without resting.", ""),
    "disturbed": ("The party's rest is disturbed, and does no good.", "miss"),
    "won": ("{}: the party has won.", "good"),
    "lost": ("{}: the party is beaten.", "down"),
    "fled": ("{}: the party gets away.", ""),
}
_QUESTS = {
    "open": ("New quest: {}", "act"),
    "done": ("Quest complete: {}", "good"),
    "failed": ("Quest failed: {}", "miss"),
}


def narrated(happened: Iterable[Event]) -> tuple[LogLine, ...]:
    return tuple(filter(None, map(_line, happened)))


def _line(event: Event) -> LogLine | None:
    if isinstance(event, events.Tried | events.Told):
        return event.line
    words = _of_the_story(event) or _of_play(event) or _of_goods(event) or _of_the_gm(event)
    if not words:
        return None
    line = LogLine(ended(words[0]), bool(event.for_players()), words[1])
    return (
        replace(line, rolls=event.rolls) if isinstance(event, events.Hurt | events.Healed) else line
    )


def _of_the_story(event: Event) -> _Words:
    match event:
        case events.Began(adventure):
            return f"The adventure begins: {adventure}", "act"
        case events.Ended(adventure, good):
            return f"So ends {adventure}", "good" if good else "down"
        case events.Arrived(title):
            return title, "act"
        case events.Said(speaker, text):
            return f"{speaker}: “{ended(text)}”" if speaker else text, ""
        case events.HandedOut(title):
            return f"A handout: {title}", ""
        case events.Voted(_, name, label):
            return f"{name} votes: {label}", "quiet"
        case events.Chosen(label):
            return f"The party decides: {label}", "act"
        case events.StepEnded(title, ending) if ending in _ENDINGS:
            return _ENDINGS[ending][0].format(title), _ENDINGS[ending][1]
        case events.QuestChanged(quest, progress):
            return _QUESTS[progress][0].format(quest), _QUESTS[progress][1]
    return None


def _of_play(event: Event) -> _Words:
    match event:
        case events.GroupRolled(successes, heroes, well):
            verdict = "enough" if well else "not enough"
            return (
                f"{successes} of {heroes} made it, which is {verdict}",
                "good" if well else "miss",
            )
        case events.TrapFound(title):
            return f"A trap! {title}", "act"
        case events.Hurt(_, name, amount):
            return f"{name} takes {amount} damage", "miss"
        case events.Healed(_, name, amount):
            return f"{name} {heals(amount)}", "good"
        case events.Tended(text=text):
            return text, "good"
        case events.Fell(_, name):
            return f"{name} is down", "down"
        case events.Raised(_, name):
            return f"{name} is brought back", "good"
        case events.CameRound():
            return "Some time later the party comes round, battered but alive", ""
        case events.Rested(rest):
            return f"The party finishes its {rest.lower()}", "good"
        case events.BattleCalled():
            return "To arms!", "act"
        case events.Walked(path) if path[1:]:
            return "The party moves on", "quiet"
        case events.DoorOpened():
            return "A door opens", "quiet"
    return None


def _of_goods(event: Event) -> _Words:
    match event:
        case events.CoinChanged(amount, coin, name):
            verb, tone = ("gains", "good") if amount > 0 else ("parts with", "")
            return f"{name or 'The party'} {verb} {abs(amount):,} {coin}", tone
        case events.ItemChanged(who, name, item, count) if count > 0:
            return f"For {name if who else 'the stash'}: {so_many(item, count)}", "good"
        case events.ItemChanged(who, name, item, count):
            return f"{name if who else 'The stash'} gives up {so_many(item, -count)}", ""
        case events.Traded(_, name, item, count, price, coin):
            verb = "buys" if count > 0 else "sells"
            return f"{name} {verb} {so_many(item, abs(count))} for {price:,} {coin}", ""
        case events.Equipped(_, name, item):
            return f"{name} equips {item}", ""
        case events.KeyItemChanged(item, held):
            return (f"Key item: {item}", "good") if held else (f"The party parts with {item}", "")
        case events.ChestOpened(_, name, wares):
            return f"{name} opens the chest{f': {listed(wares)}' if wares else ''}", "good"
        case events.XpGained(amount):
            return f"Each hero gains {amount:,} XP", "good"
        case events.LevelReached(_, name, level):
            return f"{name} reaches level {level}!", "good"
    return None


def _of_the_gm(event: Event) -> _Words:
    match event:
        case events.FlagChanged(flag, on):
            return f"The flag “{flag}” is {'set' if on else 'cleared'}", "quiet"
        case events.Directed(text):
            return text, "quiet"
        case events.LoopStopped(title):
            return f"The steps from “{title}” go round in a loop. Jump to another", "miss"
    return None
