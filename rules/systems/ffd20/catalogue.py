"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence

from rules.core.character.stored import JsonObject
from rules.core.content import listings
from rules.core.content.entries import Encounter, Entry, Listing, card_of
from rules.systems.ffd20 import cards
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.schema.entries import Monster
from rules.systems.ffd20.schema.heroes import Build, Feat, Item, Job, Skill
from rules.systems.ffd20.schema.powers import Power
from rules.systems.ffd20.staging import worth
from rules.systems.ffd20.terms import Condition


def _encounter(library: Library, entry: Encounter) -> Listing:
    foes = listings.line_up(entry.foes, library.monsters)
    tags = (
        f"Level {entry.level}",
        f"{worth(library, entry.foes):,} XP",
        entry.difficulty.title(),
    )
    return listings.of_encounter(entry, card_of(entry, *tags, lines=(foes,)))


def _job(library: Library, entry: Job) -> Listing:
    facts: JsonObject = {
        "role": entry.role.value,
        "signature": entry.signature.name,
        "builds": [each.model_dump(mode="json") for each in entry.builds],
    }
    return Listing(entry, cards.job(library, entry), facts=facts)


def _build(library: Library, build: Build, job: Job) -> Listing:
    entry = Entry(id=build.id, name=build.name, origin="house", text=build.text)
    facts = build.model_dump(mode="json", exclude={"id", "name", "text"})
    return Listing(entry, cards.build(library, build, job), job.name, {"class": job.id, **facts})


def _feat(library: Library, entry: Feat) -> Listing:
    needs = entry.needs.model_dump(mode="json", exclude_defaults=True)
    return Listing(entry, cards.feat(library, entry), entry.topic, {"prerequisites": needs})


def _skill(entry: Skill) -> Listing:
    card = card_of(entry, entry.ability.label)
    return Listing(entry, card, facts={"ability": entry.ability.value})


def _power(library: Library, entry: Power) -> Listing:
    facts: JsonObject = {"class": entry.job, "level": entry.level, "usage": entry.usage.value}
    return Listing(entry, cards.power(entry), library.jobs[entry.job].name, facts)


def _item(library: Library, entry: Item) -> Listing:
    facts: JsonObject = {"kind": entry.kind, "price": entry.price, "magic": entry.magic}
    facts |= entry.model_dump(include={"level", "enhancement", "alignment"}, exclude_defaults=True)
    return Listing(entry, cards.item(library, entry), cards.shelf(entry), facts)


def _monster(entry: Monster) -> Listing:
    facts: JsonObject = {"level": entry.level, "role": entry.role, "rank": entry.rank}
    return Listing(entry, cards.monster(entry), f"Level {entry.level}", facts)


def content(library: Library) -> Mapping[str, Sequence[Listing]]:
    library.check()
    items = sorted(
        library.items.values(), key=lambda it: (cards.SHELVES.index(cards.shelf(it)), it.level)
    )
    powers = sorted(library.powers.values(), key=lambda it: (it.job, it.level))
    rulings = listings.of_rulings(library.rulings.values())
    conditions = {it.value: it.meaning for it in sorted(Condition)}
    monsters = sorted(library.monsters.values(), key=lambda it: (it.level, it.name))
    return {
        "rulings": rulings + listings.of_terms("condition", "Conditions", conditions),
        "races": [Listing(it, cards.race(library, it)) for it in library.races.values()],
        "classes": [_job(library, it) for it in library.jobs.values()],
        "builds": [_build(library, it, job) for job in library.jobs.values() for it in job.builds],
        "skills": [_skill(it) for it in library.skills.values()],
        "feats": [_feat(library, it) for it in library.feats.values()],
        "powers": [_power(library, it) for it in powers],
        "items": [_item(library, it) for it in items],
        "monsters": [_monster(it) for it in monsters],
        "encounters": [_encounter(library, it) for it in library.encounters.values()],
    }
