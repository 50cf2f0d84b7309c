"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.core.character.stored import JsonObject
from rules.core.content import listings
from rules.core.content.entries import Listing
from rules.systems.wizardry import cards
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Item, Job, Monster, Race, Spell, Talent


def _race(library: Library, it: Race) -> Listing:
    base: JsonObject = {str(key): score for key, score in it.base.items()}
    return Listing(it, cards.race(library, it.id), facts={"base": base})


def _job(library: Library, it: Job) -> Listing:
    school = it.magic.school if it.magic else None
    return Listing(it, cards.job(library, it.id), facts={"role": it.role, "school": school})


def _talent(library: Library, it: Talent) -> Listing:
    owner, card = (
        library.races.get(it.owner) or library.jobs[it.owner],
        cards.talent(library, it.id),
    )
    return Listing(it, card, owner.name, {"owner": it.owner, "level": it.level})


def _spell(library: Library, it: Spell) -> Listing:
    facts: JsonObject = {"school": it.school, "circle": it.circle, "mp": it.cost}
    return Listing(it, cards.spell(library, it.id), it.school.capitalize(), facts)


def _item(library: Library, it: Item) -> Listing:
    shelf = cards.SHELVES[it.kind]
    return Listing(it, cards.item(library, it.id), shelf, {"kind": it.kind, "price": it.price})


def _monster(library: Library, it: Monster) -> Listing:
    facts: JsonObject = {"level": it.level, "size": it.size, "xp": it.xp}
    return Listing(it, cards.monster(library, it), facts=facts)


# Saves writing every card again for each reference page and search.
@lru_cache(maxsize=8)
def content(library: Library) -> Mapping[str, Sequence[Listing]]:
    return {
        "rulings": listings.of_rulings(library.rulings.values()),
        "races": [_race(library, it) for it in library.races.values()],
        "classes": [_job(library, it) for it in library.jobs.values()],
        "talents": [_talent(library, it) for it in library.talents.values()],
        "spells": [_spell(library, it) for it in library.spells.values()],
        "effects": [
            Listing(it, cards.effect(library, key), "Ailments" if it.save else "Helpful")
            for key, it in library.conditions.items()
        ],
        "items": [_item(library, it) for it in library.items.values()],
        "monsters": [_monster(library, it) for it in library.monsters.values()],
        "traps": [Listing(it, cards.trap(library, it)) for it in library.traps.values()],
        "encounters": [
            listings.of_encounter(it, cards.encounter(library, it))
            for it in library.encounters.values()
        ],
    }
