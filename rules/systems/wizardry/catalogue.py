"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from rules.core.content import listings
from rules.core.content.entries import Listing
from rules.systems.wizardry import cards
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Item, Job, Spell, Talent


def _job(library: Library, it: Job) -> Listing:
    school = it.magic.school if it.magic else None
    return Listing(it, cards.job(library, it.id), facts={"role": it.role, "school": school})


def _talent(library: Library, it: Talent) -> Listing:
    owner = library.races.get(it.owner) or library.jobs[it.owner]
    return Listing(
        it, cards.talent(library, it.id), owner.name, {"owner": it.owner, "level": it.level}
    )


def _spell(library: Library, it: Spell) -> Listing:
    group = it.school.capitalize()
    return Listing(
        it,
        cards.spell(library, it.id),
        group,
        {"school": it.school, "circle": it.circle, "mp": it.cost},
    )


def _item(library: Library, it: Item) -> Listing:
    shelf = cards.SHELVES[it.kind]
    return Listing(it, cards.item(library, it.id), shelf, {"kind": it.kind, "price": it.price})


# Saves writing every card again for each reference page and search.
@lru_cache(maxsize=8)
def content(library: Library) -> Mapping[str, Sequence[Listing]]:
    return {
        "rulings": listings.of_rulings(library.rulings.values()),
        "races": [
            Listing(
                it,
                cards.race(library, key),
                facts={"base": {str(k): n for k, n in it.base.items()}},
            )
            for key, it in library.races.items()
        ],
        "classes": [_job(library, it) for it in library.jobs.values()],
        "talents": [_talent(library, it) for it in library.talents.values()],
        "spells": [_spell(library, it) for it in library.spells.values()],
        "effects": [
            Listing(it, cards.effect(library, key), "Ailments" if it.save else "Helpful")
            for key, it in library.conditions.items()
        ],
        "items": [_item(library, it) for it in library.items.values()],
        "monsters": [
            Listing(
                it,
                cards.monster(library, it),
                facts={"level": it.level, "size": it.size, "xp": it.xp},
            )
            for it in library.monsters.values()
        ],
        "encounters": [
            listings.of_encounter(it, cards.encounter(library, it))
            for it in library.encounters.values()
        ],
    }
