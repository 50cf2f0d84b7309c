"""The content as the reference pages and the command line list it."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.character.stored import Character
from rules.core.content import listings
from rules.core.content.entries import Encounter, Listing, card_of
from rules.core.content.packs import per_pack
from rules.core.stats import as_fraction, percent
from rules.dice import RandomDice
from rules.systems.ffviii import cards, rolls
from rules.systems.ffviii.hero.advice import recommend
from rules.systems.ffviii.library import library
from rules.systems.ffviii.terms import Status

_SAMPLE_PARTY = ("gunblade-specialist", "martial-artist", "sorcery-student", "field-medic")
# Action Values and difficulties, for the rulings whose cards work out their odds.
_EXAMPLES = {"odds-even": (15, 15), "odds-long": (5, 10)}


def sample_party(level: int) -> Sequence[Character]:
    return [
        recommend(Character("ffviii", level=level, choices={"class": key}), RandomDice(key))
        for key in _SAMPLE_PARTY
    ]


def encounters() -> Sequence[Encounter]:
    return tuple(library().encounters.values())


def _odds(key: str) -> tuple[str, ...]:
    chances = rolls.odds(*_EXAMPLES[key]) if key in _EXAMPLES else {}
    return tuple(
        f"{outcome.words.capitalize()}: {as_fraction(chance)} ({percent(chance)})"
        for outcome, chance in chances.items()
    )


def _rulings() -> Iterator[Listing]:
    for it in library().rulings.values():
        yield Listing(it, card_of(it, lines=_odds(it.id)), it.topic)
    yield from listings.of_terms("status", "Statuses", {it: it.meaning for it in Status})


@per_pack(16)
def content() -> Mapping[str, Sequence[Listing]]:
    found = library()
    return {
        "rulings": list(_rulings()),
        "classes": [
            Listing(it, cards.package(key), "Starting packages", {"role": it.role})
            for key, it in found.packages.items()
        ],
        "skills": [
            Listing(it, card_of(it), it.attribute.capitalize(), {"attribute": it.attribute.value})
            for it in found.skills.values()
        ],
        "spells": [
            Listing(it, cards.spell(key), f"Tier {it.tier}", {"tier": it.tier})
            for key, it in found.spells.items()
        ],
        "guardians": [Listing(it, cards.guardian(key)) for key, it in found.guardians.items()],
        "limits": [Listing(it, cards.limit(key)) for key, it in found.limits.items()],
        "items": [
            Listing(
                it, cards.item(key), cards.SHELVES[it.kind], {"kind": it.kind, "price": it.price}
            )
            for key, it in found.items.items()
        ],
        "monsters": [
            Listing(it, cards.monster(it), facts={"level": it.level})
            for it in sorted(found.monsters.values(), key=lambda each: each.level)
        ],
        "encounters": [listings.of_encounter(it, cards.encounter(it)) for it in encounters()],
    }
