"""The GM's adjustments to a sheet: further parts for a stat, and waived problems."""

from collections.abc import Iterator
from dataclasses import replace
from hashlib import sha256

from fftable.characters.models import Consent, Hero
from rules.core.actions import Action, Choice, Command, Field
from rules.core.character.absent import name_of
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Adjustment, Changed, Character
from rules.core.levels import first_level
from rules.core.log import LogLine
from rules.core.stats import signed
from rules.core.words import counted, listed
from rules.files.characters import MAX_ADJUSTMENTS

PREFIX = "gm:"
_RECORD_LINES = 5


def _key(value: object) -> str:
    """By content and not by position, so that an old page cannot hit the wrong one."""
    return sha256(ascii(value).encode()).hexdigest()[:8]


def _described(character: Character, sheet: Sheet, each: Adjustment) -> str:
    stat = sheet.stats.get(each.stat)
    label = stat.label if stat else name_of(character, each.stat)
    return f"{signed(each.value)} to {label} ({each.label})"


def worth_knowing(hero: Hero) -> Iterator[str]:
    """What a new GM did not grant or see. Anything can be written into a character file."""
    character, sheet = hero.character, hero.sheet
    if character.adjustments:
        described = (_described(character, sheet, it) for it in character.adjustments)
        yield f"Comes with {listed(described)}."
    if character.began_at and character.began_at > character.level:
        yield f"Is level {character.level} but was finished at level {character.began_at}."
    if hero.consent == Consent.UNSEEN:
        yield "Was changed after being finished, away from any table."
    first = first_level(character.house)
    if first and character.level != first:
        yield f"Is level {character.level}, and heroes start at level {first} here."
    if character.xp:
        yield f"Comes with {character.xp:,} XP."
    unplayed = {it.key: it for it in hero.game.sheet(replace(character, play={})).gauges}
    for gauge in sheet.gauges:
        usual = unplayed.get(gauge.key, gauge)
        if gauge.value > usual.value:
            yield f"{gauge.label} {gauge.value:,} (a new hero would have {usual.value:,})."
        if gauge.note != usual.note:
            yield f"{gauge.label}: {gauge.note}."
    yield from (each.message for each in sheet.flags)
    yield from hero.record[:_RECORD_LINES]
    if more := hero.record[_RECORD_LINES:]:
        yield f"The sheet has {counted(len(more), 'more line')} on record."


def offers(character: Character, sheet: Sheet) -> Iterator[Action]:
    full = f"A hero can have {MAX_ADJUSTMENTS} of these."
    fields = (
        Field(
            "stat",
            "Number",
            "menu",
            tuple(Choice(key, it.label) for key, it in sheet.stats.items()),
        ),
        Field("value", "Bonus or penalty", "number", least=-9999, most=9999),
        Field("label", "Reason", "text", most=60),
    )
    closed = full if len(character.adjustments) >= MAX_ADJUSTMENTS else ""
    yield Action(f"{PREFIX}adjust", "Adjust a number", fields=fields, closed=closed)
    for key, name, choices in (
        (
            "unadjust",
            "Remove an adjustment",
            {_key(it): _described(character, sheet, it) for it in character.adjustments},
        ),
        ("waive", "Waive a problem", {_key(it.message): it.message for it in sheet.problems}),
        ("unwaive", "Withdraw a waiver", {_key(it.message): it.message for it in sheet.waived}),
    ):
        if choices:
            which = Field(
                "which", "Which", "pick", tuple(Choice(*each) for each in choices.items())
            )
            closed = full if key == "waive" and len(sheet.waived) >= MAX_ADJUSTMENTS else ""
            yield Action(PREFIX + key, name, fields=(which,), closed=closed)


def rule(character: Character, sheet: Sheet, command: Command) -> Changed:
    which, held = command.one("which"), list(character.adjustments)
    waivers = [each.message for each in sheet.waived]
    match command.action.removeprefix(PREFIX):
        case "adjust":
            held.append(
                Adjustment(command.one("stat"), command.one("label"), command.number("value"))
            )
            words = f"gets {_described(character, sheet, held[-1])} from the GM."
        case "unadjust":
            gone = held.pop([_key(each) for each in held].index(which))
            words = f"no longer has {_described(character, sheet, gone)}."
        case "waive":
            waivers.append(next(it.message for it in sheet.problems if _key(it.message) == which))
            words = f"has a problem waived by the GM: {waivers[-1]}"
        case _:
            words = f"has a waiver withdrawn: {waivers.pop([*map(_key, waivers)].index(which))}"
    after = replace(character, adjustments=tuple(held), waivers=tuple(waivers))
    return Changed(after, (LogLine(f"{character.called} {words}", public=True),))
