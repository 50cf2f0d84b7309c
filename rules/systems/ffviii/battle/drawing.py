"""Drawing a spell from a monster, to stock it or to cast it at once."""

from collections.abc import Sequence

from rules.shapes.checks import Outcome, Result
from rules.shapes.stats import Stat
from rules.systems.ffviii import rolls
from rules.systems.ffviii.battle import effects
from rules.systems.ffviii.battle.attacks import Use, report
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant
from rules.systems.ffviii.terms import MAX_STOCK, draw_difficulty

FEWEST, MOST = 2, 6


def action_value(it: Combatant) -> Stat:
    return it.stance.drawing


def yield_of(margin: int) -> int:
    return min(FEWEST + margin // 2, MOST)


def _attempt(fight: Fight, who: str, spell: str, throw: rolls.Throw) -> tuple[Result, int]:
    """The result, and how many spells it yields."""
    difficulty = draw_difficulty(fight.base.spells[spell].tier)
    result = throw.against(difficulty, fight.base.harsh)
    if result.outcome == Outcome.CRITICAL_SUCCESS:
        return result, MAX_STOCK
    return result, yield_of(result.total - difficulty) if result.outcome.succeeded else 0


def _tell(fight: Fight, who: str, source: Combatant, result: Result, gained: str) -> None:
    """A failure names no spell, since what the monster holds may still be a secret."""
    won = result.outcome.succeeded
    words = f"draws {gained} from {source.name}" if won else f"fails to draw from {source.name}"
    shown = rolls.shown(action_value(fight[who]), result, "Draw")
    report(fight, who, words, result, shown, won="good")
    if won:
        fight.tap(source)


def stock(fight: Fight, who: str, source: Combatant, spell: str) -> None:
    """With no `spell` named, the first that the monster holds and the hero has room for."""
    it = fight[who]
    room = (key for key in source.block.holds if it.stock.get(key, 0) < MAX_STOCK)
    spell = spell or next(room, source.block.holds[0])
    result, drawn = _attempt(fight, who, spell, rolls.Throw(action_value(it).value, fight.dice))
    held = it.stock.get(spell, 0)
    kept = min(drawn, MAX_STOCK - held)
    _tell(fight, who, source, result, f"{kept} {fight.base.spells[spell].name}")
    if kept:
        effects.restock(fight, who, spell, held + kept)


def cast(fight: Fight, who: str, source: Combatant, spell: str, targets: Sequence[str]) -> None:
    deed = fight.base.spells[spell]
    throw = rolls.Throw(action_value(fight[who]).value, fight.dice)
    use = Use.thrown(fight, who, deed, fight.dice)
    result, drawn = _attempt(fight, who, spell, throw)
    _tell(fight, who, source, result, deed.name)
    if drawn:
        use.on(targets)
