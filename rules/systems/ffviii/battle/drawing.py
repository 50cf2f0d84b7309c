"""Drawing a spell from a monster, to stock it or to cast it at once."""

from dataclasses import replace

from rules.core.checks import Outcome, Result
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects, events
from rules.systems.ffviii.battle.attacks import Use
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant
from rules.systems.ffviii.moves import Move
from rules.systems.ffviii.terms import MAX_STOCK, draw_difficulty

FEWEST, MOST = 2, 6
# The names of the two rolls of a spell that is drawn and cast.
DRAWING, CASTING = "Draw", "Spell"


def yield_of(margin: int) -> int:
    return min(FEWEST + margin // 2, MOST)


def _tap(fight: Fight, source: Combatant) -> None:
    """A success uses up one of the source's draws, and shows what its kind holds."""
    fight.put(source := replace(source, drawn=source.drawn + 1))
    fight.show_spells(source)
    if not source.draws_left:
        fight.record(events.RanDry(source.who))


def _yield(spell: Move, result: Result) -> int:
    """How many spells a roll draws."""
    if not result.outcome.succeeded:
        return 0
    if result.outcome == Outcome.CRITICAL_SUCCESS:
        return MAX_STOCK
    return yield_of(result.total - draw_difficulty(spell.tier))


def _tried(
    it: Combatant, source: Combatant, spell: Move, result: Result, stocked: int | None = None
) -> events.TriedToDraw:
    shown = (rolls.shown(it.stats.drawing, result, "Draw"),)
    name = spell.name if result.outcome.succeeded else ""
    return events.TriedToDraw(
        it.who, result.outcome, result.note, source.who, name, stocked, rolls=shown
    )


def stock(fight: Fight, it: Combatant, source: Combatant, key: str) -> None:
    """With no spell named, the first that the monster holds and the hero has room for."""
    room = (each for each in source.block.holds if it.stock.get(each, 0) < MAX_STOCK)
    key = key or next(room, source.block.holds[0])
    spell, held = fight.base.spells[key], it.stock.get(key, 0)
    throw = rolls.Throw(it.stats.drawing.value, fight.dice)
    result = throw.against(draw_difficulty(spell.tier), fight.base.harsh)
    kept = min(_yield(spell, result), MAX_STOCK - held)
    fight.record(_tried(it, source, spell, result, kept))
    if kept:
        effects.restock(fight, it.id, key, held + kept)
    if result.outcome.succeeded:
        _tap(fight, source)


def cast(fight: Fight, it: Combatant, source: Combatant, key: str, targets: list[str]) -> None:
    spell = fight.base.spells[key]
    throw = rolls.Throw(it.stats.drawing.value, fight.dice.named(DRAWING))
    use = Use(fight, it.id, spell, fight.dice.named(CASTING))
    result = throw.against(draw_difficulty(spell.tier), fight.base.harsh)
    fight.record(_tried(it, source, spell, result))
    if result.outcome.succeeded:
        _tap(fight, source)
        use.on(targets)
    else:
        fight.dice.named(CASTING).uncounted()
