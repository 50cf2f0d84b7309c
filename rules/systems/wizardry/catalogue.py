"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence

from rules.core.character.stored import Character
from rules.core.content import listings
from rules.core.content.entries import Encounter, Listing
from rules.core.content.packs import per_pack
from rules.dice import RandomDice
from rules.systems.wizardry import cards
from rules.systems.wizardry.hero.advice import recommend
from rules.systems.wizardry.library import library
from rules.systems.wizardry.schema import Item, Job, Spell, Talent

_SAMPLE_PARTY = (
    ("Brannoch", "lizard-man", "fighter"),
    ("Odile", "dwarf", "cleric"),
    ("Wick", "human", "thief"),
    ("Thistledown", "faerie", "mage"),
)


def sample_party(level: int) -> Sequence[Character]:
    return [
        recommend(Character("wizardry", name, level, {"race": race, "class": job}), RandomDice(0))
        for name, race, job in _SAMPLE_PARTY
    ]


def encounters() -> Sequence[Encounter]:
    return tuple(library().encounters.values())


def _job(it: Job) -> Listing:
    school = it.magic.school if it.magic else None
    return Listing(it, cards.job(it.id), facts={"role": it.role, "school": school})


def _talent(it: Talent) -> Listing:
    owner = library().races.get(it.owner) or library().jobs[it.owner]
    return Listing(it, cards.talent(it.id), owner.name, {"owner": it.owner, "level": it.level})


def _spell(it: Spell) -> Listing:
    group = it.school.capitalize()
    return Listing(
        it, cards.spell(it.id), group, {"school": it.school, "circle": it.circle, "mp": it.cost}
    )


def _item(it: Item) -> Listing:
    shelf = cards.SHELVES[it.kind]
    return Listing(it, cards.item(it.id), shelf, {"kind": it.kind, "price": it.price})


@per_pack(8)
def content() -> Mapping[str, Sequence[Listing]]:
    found = library()
    return {
        "rulings": listings.of_rulings(found.rulings.values()),
        "races": [
            Listing(it, cards.race(key), facts={"base": {str(k): n for k, n in it.base.items()}})
            for key, it in found.races.items()
        ],
        "classes": [_job(it) for it in found.jobs.values()],
        "talents": [_talent(it) for it in found.talents.values()],
        "spells": [_spell(it) for it in found.spells.values()],
        "effects": [
            Listing(it, cards.effect(key), "Ailments" if it.save else "Helpful")
            for key, it in found.conditions.items()
        ],
        "items": [_item(it) for it in found.items.values()],
        "monsters": [
            Listing(it, cards.monster(it), facts={"level": it.level, "size": it.size, "xp": it.xp})
            for it in found.monsters.values()
        ],
        "encounters": [listings.of_encounter(it, cards.encounter(it)) for it in encounters()],
    }
