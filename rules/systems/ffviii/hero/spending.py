"""Casting spells and using items outside a battle."""

from collections.abc import Iterator

from rules.core.actions import Action, Choice, Command, Field
from rules.core.character.heroes import one_more
from rules.systems.ffviii.deeds import Deed, casting
from rules.systems.ffviii.hero import arsenal
from rules.systems.ffviii.hero.hero import Hero
from rules.systems.ffviii.numbers import total
from rules.systems.ffviii.schema import Amount, Share
from rules.systems.ffviii.terms import Attribute, Menu

_ON_AN_ALLY = ":ally"


def spells_of(hero: Hero) -> Iterator[tuple[Deed, int]]:
    return ((casting(hero.library.spells[key]), count) for key, count in hero.stock.items())


def items_of(hero: Hero) -> Iterator[tuple[Deed, int]]:
    return ((it, hero.left(it.id)) for it in arsenal.consumables(hero))


def _ways(hero: Hero, deed: Deed, left: int) -> Iterator[Choice]:
    """A sheet changes only its own hero, so an ally who is healed adds it on theirs."""
    note, none = f"{left} left", "" if left else f"There is no {deed.name} in stock."
    points, share = healing_of(hero, deed)
    if deed.art.aim == "allies" or not (points or share):
        yield Choice(deed.id, deed.name, note, none)
        return
    wasted = _wasted(hero, deed, revives=bool(share))
    yield Choice(deed.id, f"{deed.name} on yourself", note, none or wasted)
    yield Choice(deed.id + _ON_AN_ALLY, f"{deed.name} on an ally", note, none)


def offer(hero: Hero, key: str, name: str, held: Iterator[tuple[Deed, int]]) -> Action:
    choices = tuple(way for deed, left in held for way in _ways(hero, deed, left))
    which = Field("which", "Which", "pick", choices, unknown="There is none of that left.")
    closed = "Nothing is left." if all(each.closed for each in choices) else ""
    if key == "cast" and not hero.hp:
        closed = f"{hero.character.called} is knocked out."
    return Action(key, name, fields=(which,), closed=closed)


def healing_of(hero: Hero, deed: Deed) -> tuple[int, int]:
    """The hit points that it restores, and the percentage with which it revives."""
    magic = total(hero.numbers.of(Attribute.MAGIC))
    bonus = {"heal": 0, "mend": magic}
    effects = deed.art.effects
    points = (
        it.amount + bonus[it.do] for it in effects if isinstance(it, Amount) and it.do in bonus
    )
    shares = (it.percent for it in effects if isinstance(it, Share) and it.do == "revive")
    return sum(points), sum(shares)


def without_one(hero: Hero, deed: Deed) -> Hero:
    if deed.menu == Menu.MAGIC:
        return hero.stocking({deed.id: hero.stock[deed.id] - 1})
    return hero.playing(used=one_more(hero.play.used, deed.id))


def spend(hero: Hero, command: Command) -> tuple[Hero, str]:
    """Only healing has a rule outside battle. Anything else is spent, and the GM tells the rest."""
    held = spells_of(hero) if command.action == "cast" else items_of(hero)
    which = command.one("which")
    deed = next(it for it, _ in held if it.id == which.removesuffix(_ON_AN_ALLY))
    points, share = healing_of(hero, deed)
    after = without_one(hero, deed)
    words = f"{'casts' if deed.menu == Menu.MAGIC else 'uses'} {deed.name}"
    if not (points or share):
        return after, words
    if deed.art.aim == "allies":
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


def _wasted(hero: Hero, deed: Deed, *, revives: bool) -> str:
    if revives:
        return f"{deed.name} is only for someone who is knocked out." if hero.hp else ""
    if not hero.hp:
        return f"{deed.name} does nothing for someone who is knocked out."
    return f"{hero.character.called} is not hurt." if hero.hp == hero.most_hp else ""
