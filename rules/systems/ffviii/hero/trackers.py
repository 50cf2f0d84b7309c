"""Hit points, stock, junctions, items and gil between battles."""

from collections.abc import Iterator

from rules.core.actions import Action, Choice, Command, Field, Refusal, Viewer, menu
from rules.core.amounts import heals
from rules.core.character.belongings import MAX_COIN
from rules.core.character.stored import Changed
from rules.core.character.tracking import (
    HEAL,
    NOT_ON_THE_SHEET,
    TAKE_DAMAGE,
    announced,
    gains_or_spends,
    signed_amount,
    takes,
)
from rules.core.combat.referee import unoffered
from rules.systems.ffviii.hero import limits, picks, spending
from rules.systems.ffviii.hero.hero import Hero
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.numbers import Junction, total
from rules.systems.ffviii.terms import MAX_STOCK, Attribute

COUNT = Field("count", "How many now", "number", least=0, most=MAX_STOCK)
_GIL = signed_amount("Gil (with a minus if spent)")


# The hero afterwards and what the log says, or the reason for refusing.
Outcome = tuple[Hero, str] | str


def any_spell(library: Library) -> Field:
    return menu("spell", "Spell", {key: it.name for key, it in library.spells.items()})


def _links(hero: Hero, attribute: Attribute) -> Iterator[Choice]:
    for key, count in hero.stock.items():
        spell = hero.library.spells[key]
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


def offers(hero: Hero, viewer: Viewer) -> tuple[Action, ...]:
    if hero.unscored:
        return ()
    recall = [Action("recall", "Let the Guardian Force answer again")]
    return (
        TAKE_DAMAGE,
        HEAL,
        spending.offer(hero, "cast", "Cast a spell", spending.spells_of(hero)),
        spending.offer(hero, "use", "Use an item", spending.items_of(hero)),
        _rejunction(hero),
        Action(
            "stock",
            "Set a stock",
            lines=("For a draw point or a trade.",),
            fields=(any_spell(hero.library), COUNT),
        ),
        Action("gil", "Gain or spend gil", fields=(_GIL,)),
        *(recall if viewer.gm and hero.play.summoned else ()),
    )


def track(hero: Hero, command: Command) -> Changed | Refusal:
    if refusal := unoffered(offers(hero, command.by), command, NOT_ON_THE_SHEET):
        return refusal
    result = _tracked(hero, command)
    if isinstance(result, str):
        return Refusal(result)
    hero, words = result
    return announced(hero.character, words)


def _tracked(hero: Hero, command: Command) -> Outcome:
    amount, spell = command.number("amount"), command.one("spell")
    match command.action:
        case "damage":
            return hero.at_hp(hero.hp - amount), takes(amount, hero.hp)
        case "heal":
            return hero.at_hp(hero.hp + amount), heals(min(amount, hero.most_hp - hero.hp))
        case "cast" | "use":
            return spending.spend(hero, command)
        case "junction":
            return _junction(hero, *command.one("link").split(":"))
        case "stock":
            count, name = command.number("count"), hero.library.spells[spell].name
            return hero.stocking({spell: count}), f"now has {count} {name} in stock"
        case "gil":
            return _pay(hero, amount)
    return hero.playing(summoned=False), "can summon again"


def _pay(hero: Hero, amount: int) -> Outcome:
    if amount < 0 and hero.gil < -amount:
        return f"That is {-amount:,} gil and the purse holds {hero.gil:,}."
    if amount > 0 and max(hero.gil, hero.play.gil) + amount > MAX_COIN:
        return f"A purse holds {MAX_COIN:,} gil at most."
    return hero.playing(gil=hero.play.gil + amount), gains_or_spends(amount, "gil")


def _junction(hero: Hero, attribute: str, spell: str) -> Outcome:
    after = (
        picks.junction(hero, f"{attribute}:{spell}") if spell else picks.unjunction(hero, attribute)
    )
    if isinstance(after, str):
        return after
    name = hero.library.spells[spell].name if spell else "nothing"
    score = total(after.numbers.of(Attribute(attribute)))
    return after, f"junctions {name} to {attribute.capitalize()}, which is now {score}"
