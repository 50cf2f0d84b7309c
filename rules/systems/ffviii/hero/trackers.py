"""Hit points, stock, junctions, items and gil between battles, and rest."""

from collections.abc import Iterator

from rules.shapes.actions import Action, Choice, Command, Field, Refusal, Viewer, menu
from rules.shapes.builder import Pick
from rules.shapes.character import Character
from rules.shapes.clock import HOUR, Rest
from rules.shapes.events import Changed, Event
from rules.shapes.packs import per_pack
from rules.shapes.referee import unoffered
from rules.shapes.tools import AMOUNT
from rules.systems.ffviii.deeds import Deed, casting
from rules.systems.ffviii.hero import arsenal, limits
from rules.systems.ffviii.hero.hero import Hero, hero_of
from rules.systems.ffviii.hero.picks import picked
from rules.systems.ffviii.library import library
from rules.systems.ffviii.numbers import Junction, total
from rules.systems.ffviii.schema import Amount, Share
from rules.systems.ffviii.terms import MAX_STOCK, Attribute, Menu

NIGHT = Rest("night", "Night's rest", 8 * HOUR)
MAX_GIL = 9_999_999

COUNT = Field("count", "How many now", "number", least=0, most=MAX_STOCK)
_GIL = Field("amount", "Gil (with a minus if spent)", "number", least=-MAX_GIL, most=MAX_GIL)
_ON_AN_ALLY = ":ally"

# The hero afterwards and what the log says, or the reason for refusing.
Outcome = tuple[Hero, str] | str


@per_pack(16)
def any_spell() -> Field:
    return menu("spell", "Spell", {key: it.name for key, it in library().spells.items()})


def spells_of(hero: Hero) -> Iterator[tuple[Deed, int]]:
    return ((casting(library().spells[key]), count) for key, count in hero.stock.items())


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


def _spending(hero: Hero, key: str, name: str, held: Iterator[tuple[Deed, int]]) -> Action:
    choices = tuple(way for deed, left in held for way in _ways(hero, deed, left))
    which = Field("which", "Which", "pick", choices, unknown="There is none of that left.")
    closed = "Nothing is left." if all(each.closed for each in choices) else ""
    if key == "cast" and not hero.hp:
        closed = f"{hero.character.called} is knocked out."
    return Action(key, name, fields=(which,), closed=closed)


def _links(hero: Hero, attribute: Attribute) -> Iterator[Choice]:
    for key, count in hero.stock.items():
        spell = library().spells[key]
        link = Junction(attribute, key, spell.name, spell.potency(attribute))
        closed = limits.new_junction(hero, attribute, key)
        yield Choice(f"{attribute}:{key}", link.words(count), closed=closed)
    if attribute in hero.choices.junctions:
        yield Choice(f"{attribute}:", f"Nothing on {attribute.capitalize()}")


def _rejunction(hero: Hero) -> Action:
    attributes = hero.guardian.junctions if hero.guardian else ()
    choices = tuple(link for each in attributes for link in _links(hero, each))
    stuck = all(each.closed for each in choices)
    return Action(
        "junction",
        "Junction",
        lines=tuple(f"Now: {it.words(hero.stock.get(it.spell, 0))}." for it in hero.junctions),
        fields=(Field("link", "Change to", "menu", choices),),
        closed="That takes a Guardian Force and a spell in stock." if stuck else "",
    )


def trackers(character: Character, viewer: Viewer) -> tuple[Action, ...]:
    hero = hero_of(character)
    if hero.unscored:
        return ()
    recall = [Action("recall", "Let the Guardian Force answer again")]
    return (
        Action("damage", "Take damage", fields=(AMOUNT,)),
        Action("heal", "Heal", fields=(AMOUNT,)),
        _spending(hero, "cast", "Cast a spell", spells_of(hero)),
        _spending(hero, "use", "Use an item", items_of(hero)),
        _rejunction(hero),
        Action(
            "stock",
            "Set a stock",
            lines=("For a draw point or a trade.",),
            fields=(any_spell(), COUNT),
        ),
        Action("gil", "Gain or spend gil", fields=(_GIL,)),
        *(recall if viewer.gm and hero.play.summoned else ()),
    )


def track(character: Character, command: Command) -> Changed | Refusal:
    offered = trackers(character, command.by)
    if refusal := unoffered(offered, command, "That cannot be done on this sheet."):
        return refusal
    result = _tracked(hero_of(character), command)
    if isinstance(result, str):
        return Refusal(result)
    return Changed(result[0].character, (Event(f"{character.called} {result[1]}.", public=True),))


def _tracked(hero: Hero, command: Command) -> Outcome:
    amount, spell = command.number("amount"), command.one("spell")
    match command.action:
        case "damage":
            return hero.at_hp(hero.hp - amount), f"takes {amount} damage"
        case "heal":
            return hero.at_hp(hero.hp + amount), f"heals {amount}"
        case "cast" | "use":
            held = spells_of(hero) if command.action == "cast" else items_of(hero)
            key = command.one("which").removesuffix(_ON_AN_ALLY)
            deed = next(it for it, _ in held if it.id == key)
            return _spend(hero, deed, on_self=key == command.one("which"))
        case "junction":
            return _junction(hero, *command.one("link").split(":"))
        case "stock":
            count, name = command.number("count"), library().spells[spell].name
            return hero.stocking({spell: count}), f"now has {count} {name} in stock"
        case "gil":
            return _pay(hero, amount)
    return hero.playing(summoned=False), "can summon again"


def _pay(hero: Hero, amount: int) -> Outcome:
    if amount < 0 and hero.gil < -amount:
        return f"That is {-amount:,} gil and the purse holds {hero.gil:,}."
    if amount > 0 and max(hero.gil, hero.play.gil) + amount > MAX_GIL:
        return f"A purse holds {MAX_GIL:,} gil at most."
    words = f"gains {amount:,} gil" if amount >= 0 else f"spends {-amount:,} gil"
    return hero.playing(gil=hero.play.gil + amount), words


def _junction(hero: Hero, attribute: str, spell: str) -> Outcome:
    code = f"junction:{attribute}:{spell}" if spell else f"unjunction:{attribute}"
    after = picked(hero, Pick(code))
    if isinstance(after, str):
        return after
    name = library().spells[spell].name if spell else "nothing"
    score = total(after.numbers.of(Attribute(attribute)))
    return after, f"junctions {name} to {attribute.capitalize()}, which is now {score}"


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
    return hero.playing(used=hero.play.used | {deed.id: hero.play.used.get(deed.id, 0) + 1})


def _spend(hero: Hero, deed: Deed, *, on_self: bool) -> tuple[Hero, str]:
    """Only healing has a rule outside battle. Anything else is spent, and the GM tells the rest."""
    points, share = healing_of(hero, deed)
    after = without_one(hero, deed)
    words = f"{'casts' if deed.menu == Menu.MAGIC else 'uses'} {deed.name}"
    if not (points or share):
        return after, words
    if deed.art.aim == "allies":
        return after.at_hp(
            hero.hp and hero.hp + points
        ), f"{words}, and each ally regains {points} HP"
    if not on_self:
        gain = f"gets up with {share}% of their HP" if share else f"regains {points} HP"
        return after, f"{words} on an ally, who {gain}"
    after = after.at_hp(max(hero.most_hp * share // 100, 1) if share else hero.hp + points)
    return after, f"{words} and regains {after.hp - hero.hp} HP"


def _wasted(hero: Hero, deed: Deed, *, revives: bool) -> str:
    if revives:
        return f"{deed.name} is only for someone who is knocked out." if hero.hp else ""
    if not hero.hp:
        return f"{deed.name} does nothing for someone who is knocked out."
    return f"{hero.character.called} is not hurt." if hero.hp == hero.most_hp else ""


def begin_rest(character: Character, rest: Rest) -> Character:
    return character


def finish_rest(character: Character, rest: Rest) -> Character:
    """Stock is not restored: it comes only from drawing."""
    return hero_of(character).playing(wounds=0, summoned=False).character
