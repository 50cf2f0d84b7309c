"""One hero's roll for a check that the GM has called, in words that keep the GM's secrets."""

from fftable.campaigns.models import Call
from fftable.characters.models import Hero
from rules.core.checks import Check, Outcome, Result
from rules.core.log import LogLine, Rolled
from rules.core.stats import Stat, signed
from rules.dice import TableDice


def numbers(check: Check, stat: Stat, call: Call) -> tuple[int, int]:
    """Where there is no number to beat, as in a roll-under, the GM's is a bonus or penalty."""
    return (stat.value, call.dc or 0) if check.needs_vs else (stat.value + (call.dc or 0), 0)


def terms(check: Check, call: Call) -> str:
    if check.needs_vs:
        return check.against.format(call.dc)
    return f"at {signed(call.dc)}" if call.dc else "unmodified"


def attempt(check: Check, call: Call, hero: Hero, dice: TableDice) -> LogLine:
    stat = hero.sheet.stats[call.stat]
    value, vs = numbers(check, stat, call)
    result = check.roll(value, vs, dice.named(stat.label))
    rolls = _sides(check, stat, result, secret=call.shown != Call.Secrecy.ALL)
    text = f"{hero} rolls {rolls[0].words}"
    needed = terms(check, call) if check.needs_vs else f"needing {value} or less"
    outcome = f"{result.outcome.words}. {result.note}".strip()
    if call.shown == Call.Secrecy.NOTHING:
        return LogLine(f"{text}.", True, "roll", rolls, f"{result.outcome.words}, {needed}")
    tone = "roll" if result.outcome == Outcome.TIE else "miss"
    tone = "good" if result.outcome.succeeded else tone
    if call.shown == Call.Secrecy.ALL:
        return LogLine(f"{text}, {needed}: {outcome}", True, tone, rolls)
    return LogLine(f"{text}: {outcome}", True, tone, rolls, needed)


def _sides(check: Check, stat: Stat, result: Result, *, secret: bool) -> tuple[Rolled, ...]:
    """The opposition's dice would tell the number to beat, so they are a roll of their own."""
    if not check.two_sided:
        parts = stat.parts if check.needs_vs else ()
        return (Rolled(stat.label, result.total, result.faces, parts, pool=check.pool),)
    at, theirs = len(result.faces) - result.theirs, result.their_total
    ours = Rolled(stat.label, result.total, result.faces[:at], stat.parts)
    if check.pool:
        ours = Rolled(stat.label, result.total + theirs, result.faces[:at], pool=True)
    return ours, Rolled("The opposition", theirs, result.faces[at:], secret=secret, pool=check.pool)
