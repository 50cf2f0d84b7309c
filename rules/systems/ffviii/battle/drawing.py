"""Drawing a spell from a monster, to stock it or to cast it at once."""

from rules.systems.ffviii.battle import effects, telling
from rules.systems.ffviii.battle.attacks import Use
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import Combatant
from rules.systems.ffviii.rolls import CRITICAL_SUCCESS, SUCCESSES, Throw
from rules.systems.ffviii.terms import MAX_STOCK, draw_difficulty

FEWEST, MOST = 2, 6
# The names of the two rolls of a spell that is drawn and cast.
DRAWING, CASTING = "Draw", "Spell"


def yield_of(margin: int) -> int:
    return min(FEWEST + margin // 2, MOST)


def _attempt(fight: Fight, source: Combatant, difficulty: int, throw: Throw) -> int:
    """How many spells it yields. Success shows what the source's kind holds."""
    total, outcome, _, _ = throw.read(difficulty, fight.base.harsh)
    if outcome not in SUCCESSES:
        return 0
    fight.tap(source)
    return MAX_STOCK if outcome is CRITICAL_SUCCESS else yield_of(total - difficulty)


def stock(fight: Fight, it: Combatant, source: Combatant, key: str) -> None:
    """With no spell named, the first that the monster holds and the hero has room for."""
    room = (each for each in source.block.holds if it.stock.get(each, 0) < MAX_STOCK)
    key = key or next(room, source.block.holds[0])
    spell, held = fight.base.spells[key], it.stock.get(key, 0)
    difficulty, throw = draw_difficulty(spell.tier), Throw(it.stance.drawing, fight.dice)
    kept = min(_attempt(fight, source, difficulty, throw), MAX_STOCK - held)
    if fight.told:
        result = throw.against(difficulty, fight.base.harsh)
        telling.draw(fight, it.id, source, result, f"{kept} {spell.name}")
    if kept:
        effects.restock(fight, it.id, key, held + kept)


def cast(fight: Fight, it: Combatant, source: Combatant, key: str, targets: list[str]) -> None:
    spell = fight.base.spells[key]
    difficulty = draw_difficulty(spell.tier)
    throw = Throw(it.stance.drawing, fight.dice.named(DRAWING))
    use = Use(fight, it.id, spell, fight.dice.named(CASTING))
    drawn = _attempt(fight, source, difficulty, throw)
    if fight.told:
        telling.draw(fight, it.id, source, throw.against(difficulty, fight.base.harsh), spell.name)
    if drawn:
        use.on(targets)
    else:
        fight.dice.named(CASTING).uncounted()
