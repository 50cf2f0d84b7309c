"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence
from functools import cache

from rules.dice import RandomDice
from rules.shapes.character import Character
from rules.shapes.content import Encounter, Listing, Ruling
from rules.shapes.sheet import Card
from rules.shapes.words import listed, sentence
from rules.systems.ffd20 import cards
from rules.systems.ffd20.advancement import monster_xp
from rules.systems.ffd20.hero.advice import recommend
from rules.systems.ffd20.library import library
from rules.systems.ffd20.terms import Condition

_SAMPLE_PARTY = (
    ("fighter", "roegadyn"),
    ("thief", "elezen"),
    ("white-mage", "moogle"),
    ("black-mage", "lalafell"),
)


def sample_party(level: int) -> Sequence[Character]:
    drafts = (
        Character("ffd20", "", level, {"class": job, "race": race}) for job, race in _SAMPLE_PARTY
    )
    return [recommend(draft, RandomDice(at)) for at, draft in enumerate(drafts)]


def encounters() -> Sequence[Encounter]:
    return tuple(library().encounters.values())


def _encounter_card(entry: Encounter) -> Card:
    monsters = library().monsters
    pairs = [(each, monsters[each.monster]) for each in entry.foes]
    worth = sum(each.count * monster_xp(it.level, it.rank) for each, it in pairs)
    names = (
        f"{it.name}{f' ×{each.count}' * (each.count > 1)}{' (hidden)' * each.hidden}"
        for each, it in pairs
    )
    return cards.plain(
        entry, f"Level {entry.level}", f"{worth:,} XP", lines=(sentence(listed(names)),)
    )


def _conditions() -> list[Listing]:
    entries = (
        Ruling(
            id=f"condition-{it}",
            name=it.capitalize(),
            origin="house",
            topic="Conditions",
            text=it.meaning,
        )
        for it in sorted(Condition)
    )
    return [Listing(each, cards.plain(each), each.topic) for each in entries]


@cache
def content() -> Mapping[str, Sequence[Listing]]:
    found = library()
    rulings = [Listing(it, cards.plain(it), it.topic) for it in found.rulings.values()]
    monsters = sorted(found.monsters.values(), key=lambda it: (it.level, it.name))
    return {
        "rulings": rulings + _conditions(),
        "races": [Listing(it, cards.race(it)) for it in found.races.values()],
        "classes": [
            Listing(it, cards.job(it), facts={"role": it.role.value}) for it in found.jobs.values()
        ],
        "skills": [
            Listing(it, cards.plain(it, it.ability.label), facts={"ability": it.ability.value})
            for it in found.skills.values()
        ],
        "feats": [Listing(it, cards.feat(it)) for it in found.feats.values()],
        "powers": [
            Listing(
                it,
                cards.power(it),
                found.jobs[it.job].name,
                {"class": it.job, "level": it.level, "usage": it.usage.value},
            )
            for it in found.powers.values()
        ],
        "items": [
            Listing(
                it, cards.item(it.id), cards.SHELVES[it.kind], {"kind": it.kind, "price": it.price}
            )
            for it in found.items.values()
        ],
        "monsters": [
            Listing(
                it,
                cards.monster(it),
                f"Level {it.level}",
                {"level": it.level, "role": it.role, "rank": it.rank},
            )
            for it in monsters
        ],
        "encounters": [
            Listing(it, _encounter_card(it), facts={"level": it.level}) for it in encounters()
        ],
    }
