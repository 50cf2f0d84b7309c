"""Casting spells and using items outside a battle."""

from collections.abc import Iterator

from rules.core.actions import Action, Choice, Command, Field
from rules.core.character.heroes import one_more
from rules.systems.ffviii.hero import arsenal
from rules.systems.ffviii.hero.hero import Hero
from rules.systems.ffviii.moves import Move, casting
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.schema import Amount, Share
from rules.systems.ffviii.terms import Attribute, Menu

_ON_AN_ALLY = ":ally"


def spells_of(hero: Hero) -> Iterator[tuple[Move, int]]:
    return ((casting(hero.library.spells[key]), count) for key, count in hero.stock.items())


def items_of(hero: Hero) -> Iterator[tuple[Move, int]]:
    return ((it, hero.left(it.id)) for it in arsenal.consumables(hero))


def _targets(hero: Hero, move: Move, left: int) -> Iterator[Choice]:
    """A sheet changes only its own hero, so an ally who is healed adds it on theirs."""
    note, none = f"{left} left", "" if left else f"There is no {move.name} in stock."
    points, share = healing_of(hero, move)
    if move.art.aim == "allies" or not (points or share):
        yield Choice(move.id, move.name, note, none)
        return
    wasted = _wasted(hero, move, revives=bool(share))
    yield Choice(move.id, f"{move.name} on yourself", note, none or wasted)
    yield Choice(move.id + _ON_AN_ALLY, f"{move.name} on an ally", note, none)


def offer(hero: Hero, key: str, name: str, held: Iterator[tuple[Move, int]]) -> Action:
    choices = tuple(way for move, left in held for way in _targets(hero, move, left))
    which = Field("which", "Which", "pick", choices, unknown="There is none of that left.")
    closed = "Nothing is left." if all(each.closed for each in choices) else ""
    if key == "cast" and not hero.hp:
        closed = f"{hero.character.called} is knocked out."
    return Action(key, name, fields=(which,), closed=closed)


def healing_of(hero: Hero, move: Move) -> tuple[int, int]:
    """The hit points that it restores, and the percentage with which it revives."""
    magic = total(hero.numbers.of(Attribute.MAGIC))
    bonus = {"heal": 0, "mend": magic}
    effects = move.art.effects
    points = (
        it.amount + bonus[it.do] for it in effects if isinstance(it, Amount) and it.do in bonus
    )
    shares = (it.percent for it in effects if isinstance(it, Share) and it.do == "revive")
    return sum(points), sum(shares)


def without_one(hero: Hero, move: Move) -> Hero:
    if move.menu == Menu.MAGIC:
        return hero.stocking({move.id: hero.stock[move.id] - 1})
    return hero.playing(used=one_more(hero.play.used, move.id))


def spend(hero: Hero, command: Command) -> tuple[Hero, str]:
    """Only healing has a rule outside battle. Anything else is spent, and the GM tells the rest."""
    held = spells_of(hero) if command.action == "cast" else items_of(hero)
    which = command.one("which")
    move = next(it for it, _ in held if it.id == which.removesuffix(_ON_AN_ALLY))
    points, share = healing_of(hero, move)
    after = without_one(hero, move)
    words = f"{'casts' if move.menu == Menu.MAGIC else 'uses'} {move.name}"
    if not (points or share):
        return after, words
    if move.art.aim == "allies":
        healed = after.at_hp(hero.hp + points if hero.hp else 0)
        return (
            healed,
            f"{words} and regains {healed.hp - hero.hp} HP, and each ally may add up to {points}",
        )
    if which.endswith(_ON_AN_ALLY):
        gain = f"may get up with {share}% of their HP" if share else f"may add up to {points} HP"
        return after, f"{words} on an ally, who {gain}"
    after = after.at_hp(max(hero.most_hp * share // 100, 1) if share else hero.hp + points)
    return after, f"{words} and regains {after.hp - hero.hp} HP"


def _wasted(hero: Hero, move: Move, *, revives: bool) -> str:
    if revives:
        return f"{move.name} is only for someone who is knocked out." if hero.hp else ""
    if not hero.hp:
        return f"{move.name} does nothing for someone who is knocked out."
    return f"{hero.character.called} is not hurt." if hero.hp == hero.most_hp else ""
