"""Equipping a ware, and how it compares with what a hero has."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.adventures import events
from rules.adventures.lots import Lot
from rules.adventures.moment import Moment, Play, belongings_of, sheet_of
from rules.core import trading
from rules.core.actions import Action, Choice, Field, Refusal
from rules.core.character import wounds
from rules.core.character.preview import Shift, preview
from rules.core.character.sheet import Card, Sheet
from rules.core.character.stored import Character
from rules.core.game import Game
from rules.core.stats import Stat
from rules.core.words import listed
from rules.dice import RandomDice

EQUIP = "equip"
_MOST_SHIFTS = 4
# What a point of each counts for, where that is not 1.
_WEIGHTS = {"hp": 0.2, "mp": 0.2, "surge_value": 0.0}
_FAR_WORSE = -3


@dataclass(frozen=True, slots=True)
class Comparison:
    """What having one more would do. `gain` is a rough sum of it, and is 0 for all but gear.

    A `step_down` is cursed, or far worse, or no better than its like in use that is as dear.
    """

    held: int
    closed: str = ""
    replaces: tuple[str, ...] = ()
    shifts: tuple[Shift, ...] = ()
    gain: float = 0
    cursed: bool = False
    step_down: bool = False

    @property
    def sign(self) -> int:
        """1 if it is better, -1 if it is worse, and otherwise 0."""
        return (self.gain > 0) - (self.gain < 0)

    def __str__(self) -> str:
        changes = [f"{it.label} {it.before} → {it.after}" for it in self.shifts[:_MOST_SHIFTS]]
        parts = (
            "Cursed: it will not come off" if self.cursed else "",
            f"Has {self.held}" if self.held else "",
            f"In place of {listed(self.replaces)}" if self.replaces else "",
            ", ".join(changes),
        )
        return ". ".join(filter(None, parts))


def equipped(game: Game, character: Character, key: str) -> Character | Refusal:
    """With gear from its pack put to use."""
    pick = game.adventuring.equipping(character, key)
    result = game.builder.choose(character, pick, RandomDice(0))
    if isinstance(result, Refusal):
        return result
    if not wounds.wounds(character):
        return result.character
    return wounds.fitted(result.character, game.sheet(character), game.sheet(result.character))


# Saves three sheets for each ware, for each hero, each time that a shop is drawn.
@lru_cache(maxsize=1024)
def compared(game: Game, character: Character, key: str) -> Comparison:
    rules, held = game.adventuring, belongings_of(game, character).items.get(key, 0)
    if not rules.is_gear(key):
        return Comparison(held)
    given = character if held else trading.handed(game, character, key, 1)
    after = given if isinstance(given, Refusal) else equipped(game, given, key)
    if isinstance(after, Refusal):
        return Comparison(held, after.reason)
    old, new, using = sheet_of(game, character), game.sheet(after), rules.in_use(after)
    wares = game.inventory.wares()
    gone = [wares[it] for it in rules.in_use(character) if it not in using]
    had, has = rules.damage_table(character), rules.damage_table(after)
    tables = ("/".join(map(str, had)), "/".join(map(str, has)))
    shifts = [Shift("Damage by row", *tables, headline=True)] if had != has else []
    shifts += (*_weapon_shifts(old, new), *(it for it in preview(old, new).shifts if it.before))
    shifts.sort(key=lambda it: not it.headline)
    cursed = bool(rules.delving and key in rules.delving.curses(after))
    gain = -1 if cursed else _strength(game, new, has) - _strength(game, old, had)
    alike = (wares[it] for it in rules.in_use(character) if wares[it].shelf == wares[key].shelf)
    outdone = gain <= 0 and any(each.price >= wares[key].price for each in alike)
    step_down = cursed or outdone or gain <= _FAR_WORSE
    return Comparison(
        held, "", tuple(it.name for it in gone), tuple(shifts), gain, cursed, step_down
    )


def _first(sheet: Sheet, family: str) -> Stat | None:
    return next((it for key, it in sheet.stats.items() if key.startswith(f"{family}.")), None)


def _weapon_shifts(old: Sheet, new: Sheet) -> Iterator[Shift]:
    """A weapon with numbers of its own is set beside the one that came first before."""
    for family in ("attack", "damage"):
        had, has = _first(old, family), _first(new, family)
        if had and has and had.key != has.key and had.text != has.text:
            yield Shift(family.capitalize(), had.text, has.text, True)


def _strength(game: Game, sheet: Sheet, table: Sequence[int]) -> float:
    shown = (stat for section in sheet.sections if section.tiles for stat in section.stats)
    firsts = (_first(sheet, each) for each in ("attack", "damage"))
    offence = sum(each.value for each in firsts if each) + sum(table) / (len(table) or 1)
    others = game.adventuring.WORTH.items()
    defence = sum(sheet.stats[key].value * worth for key, worth in others if key in sheet.stats)
    return offence + defence + sum(it.value * _WEIGHTS.get(it.key, 1) for it in shown)


def choice(at: Moment, hero: str, key: str, label: str, closed: str = "") -> Choice:
    """Of a ware that a hero could have, with how it compares."""
    if not at.explains:
        return Choice(key, label, closed=closed)
    found = compared(at.game, at.party.heroes[hero], key)
    return Choice(key, label, str(found), closed or found.closed)


# Wizardry and FFVIII write all their cards again each time that they are asked.
@lru_cache(maxsize=32)
def _cards(game: Game) -> dict[str, Card]:
    return {each.entry.id: each.card for each in game.content()["items"]}


def lot(game: Game, key: str, left: int | None, price: int | None = None) -> Lot:
    ware = game.inventory.wares()[key]
    card = replace(_cards(game)[ware.entry], name=ware.name)
    return Lot(key, card, left, price, game.adventuring.is_gear(key))


def offer(at: Moment, hero: str) -> list[Action]:
    rules, wares = at.game.adventuring, at.game.inventory.wares()
    using = rules.in_use(at.party.heroes[hero])
    spare = (it for it in at.belongings(hero).items if rules.is_gear(it) and it not in using)
    choices = tuple(choice(at, hero, key, wares[key].name) for key in spare)
    which = Field("item", "Item", "pick", choices)
    return [Action(EQUIP, "Equip", fields=(which,), timeless=True)] if choices else []


def equip(play: Play, hero: str, key: str) -> Refusal | None:
    """What is not gear is only carried."""
    if not play.game.adventuring.is_gear(key):
        return None
    after = equipped(play.game, play.party.heroes[hero], key)
    if isinstance(after, Refusal):
        return after
    play.put(hero, after)
    name = play.game.inventory.wares()[key].name
    play.record(events.Equipped(hero, play.party.name(hero), name))
    if (delving := play.game.adventuring.delving) and key in delving.curses(after):
        play.tell(f"The curse takes hold. {after.called} cannot take it off!", "miss")
    return None


def takers(at: Moment, key: str) -> list[tuple[str, Comparison]]:
    """Those who could have one, with whoever it would do most for first."""
    found = ((it, compared(at.game, at.party.heroes[it], key)) for it in at.party.members)
    able = (each for each in found if not each[1].closed)
    return sorted(able, key=lambda it: (-it[1].gain, it[1].held))


def keenest(at: Moment, key: str) -> str:
    """Whoever has room for one and would be the better for it, if anyone would."""
    for hero, found in takers(at, key):
        fits = not isinstance(trading.handed(at.game, at.party.heroes[hero], key, 1), Refusal)
        if fits and (found.gain > 0 or not at.game.adventuring.is_gear(key)):
            return hero
    return ""
