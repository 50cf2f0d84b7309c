"""The content as the reference pages and the command line list it."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.character.stored import JsonObject
from rules.core.content import listings
from rules.core.content.entries import Listing, card_of
from rules.core.stats import as_fraction, percent
from rules.systems.ffviii import cards, rolls
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.schema import Item
from rules.systems.ffviii.terms import Status

# Action Values and difficulties, for the rulings whose cards work out their odds.
_EXAMPLES = {"odds-even": (15, 15), "odds-long": (5, 10)}


def _odds(key: str) -> tuple[str, ...]:
    chances = rolls.odds(*_EXAMPLES[key]) if key in _EXAMPLES else {}
    return tuple(
        f"{outcome.words.capitalize()}: {as_fraction(chance)} ({percent(chance)})"
        for outcome, chance in chances.items()
    )


def _rulings(library: Library) -> Iterator[Listing]:
    for it in library.rulings.values():
        yield Listing(it, card_of(it, lines=_odds(it.id)), it.topic)
    yield from listings.of_terms("status", "Statuses", {it: it.meaning for it in Status})


def _item(library: Library, it: Item) -> Listing:
    facts: JsonObject = {"kind": it.kind, "price": it.price}
    return Listing(it, cards.item(library, it), cards.SHELVES[it.kind], facts)


def content(library: Library) -> Mapping[str, Sequence[Listing]]:
    ready = library.encounters.values()
    return {
        "rulings": list(_rulings(library)),
        "classes": [
            Listing(it, cards.package(library, it), "Starting packages", {"role": it.role})
            for it in library.packages.values()
        ],
        "skills": [
            Listing(it, card_of(it), it.attribute.capitalize(), {"attribute": it.attribute.value})
            for it in library.skills.values()
        ],
        "spells": [
            Listing(it, cards.spell(it), f"Tier {it.tier}", {"tier": it.tier})
            for it in library.spells.values()
        ],
        "guardians": [Listing(it, cards.guardian(it)) for it in library.guardians.values()],
        "limits": [Listing(it, cards.limit(it)) for it in library.limits.values()],
        "items": [_item(library, it) for it in library.items.values()],
        "monsters": [
            Listing(it, cards.monster(library, it), facts={"level": it.level})
            for it in sorted(library.monsters.values(), key=lambda each: each.level)
        ],
        "encounters": [listings.of_encounter(it, cards.encounter(library, it)) for it in ready],
    }
