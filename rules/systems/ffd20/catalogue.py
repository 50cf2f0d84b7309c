"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence

from rules.core.character.stored import Character, JsonObject
from rules.core.content import listings
from rules.core.content.entries import Encounter, Entry, Listing, card_of
from rules.core.content.packs import per_pack
from rules.dice import RandomDice
from rules.systems.ffd20 import cards
from rules.systems.ffd20.hero.advice import recommend
from rules.systems.ffd20.library import library
from rules.systems.ffd20.schema.entries import Monster
from rules.systems.ffd20.schema.heroes import Build, Feat, Item, Job, Skill
from rules.systems.ffd20.schema.powers import Power
from rules.systems.ffd20.staging import worth
from rules.systems.ffd20.terms import Condition

_SAMPLE_PARTY: tuple[JsonObject, ...] = (
    {"class": "fighter", "race": "roegadyn", "build": "bulwark"},
    {"class": "thief", "race": "elezen", "build": "treasure-hunter"},
    {"class": "white-mage", "race": "moogle", "build": "devout"},
    {"class": "black-mage", "race": "lalafell", "build": "elementalist"},
)


def sample_party(level: int) -> Sequence[Character]:
    drafts = (Character("ffd20", "", level, dict(choices)) for choices in _SAMPLE_PARTY)
    return [recommend(draft, RandomDice(at)) for at, draft in enumerate(drafts)]


def encounters() -> Sequence[Encounter]:
    return tuple(library().encounters.values())


def _encounter(entry: Encounter) -> Listing:
    foes = listings.line_up(entry.foes, library().monsters)
    tags = f"Level {entry.level}", f"{worth(entry.foes):,} XP", "Hard" if entry.hard else ""
    return listings.of_encounter(entry, card_of(entry, *tags, lines=(foes,)))


def _job(entry: Job) -> Listing:
    facts: JsonObject = {
        "role": entry.role.value,
        "signature": entry.signature.name,
        "builds": [each.model_dump(mode="json") for each in entry.builds],
    }
    return Listing(entry, cards.job(entry), facts=facts)


def _build(build: Build, job: Job) -> Listing:
    entry = Entry(id=build.id, name=build.name, origin="house", text=build.text)
    facts = build.model_dump(mode="json", exclude={"id", "name", "text"})
    return Listing(entry, cards.build(build, job), job.name, {"class": job.id, **facts})


def _feat(entry: Feat) -> Listing:
    needs = entry.needs.model_dump(mode="json", exclude_defaults=True)
    return Listing(entry, cards.feat(entry), entry.topic, {"prerequisites": needs})


def _skill(entry: Skill) -> Listing:
    card = card_of(entry, entry.ability.label)
    return Listing(entry, card, facts={"ability": entry.ability.value})


def _power(entry: Power) -> Listing:
    facts: JsonObject = {"class": entry.job, "level": entry.level, "usage": entry.usage.value}
    return Listing(entry, cards.power(entry), library().jobs[entry.job].name, facts)


def _item(entry: Item) -> Listing:
    facts: JsonObject = {"kind": entry.kind, "price": entry.price, "magic": entry.magic}
    facts |= entry.model_dump(include={"level", "enhancement", "alignment"}, exclude_defaults=True)
    return Listing(entry, cards.item(entry.id), cards.shelf(entry), facts)


def _monster(entry: Monster) -> Listing:
    facts: JsonObject = {"level": entry.level, "role": entry.role, "rank": entry.rank}
    return Listing(entry, cards.monster(entry), f"Level {entry.level}", facts)


@per_pack(8)
def content() -> Mapping[str, Sequence[Listing]]:
    found = library()
    found.check()
    items = sorted(
        found.items.values(), key=lambda it: (cards.SHELVES.index(cards.shelf(it)), it.level)
    )
    powers = sorted(found.powers.values(), key=lambda it: (it.job, it.level))
    rulings = listings.of_rulings(found.rulings.values())
    conditions = {it.value: it.meaning for it in sorted(Condition)}
    monsters = sorted(found.monsters.values(), key=lambda it: (it.level, it.name))
    return {
        "rulings": rulings + listings.of_terms("condition", "Conditions", conditions),
        "races": [Listing(it, cards.race(it)) for it in found.races.values()],
        "classes": [_job(it) for it in found.jobs.values()],
        "builds": [_build(it, job) for job in found.jobs.values() for it in job.builds],
        "skills": [_skill(it) for it in found.skills.values()],
        "feats": [_feat(it) for it in found.feats.values()],
        "powers": [_power(it) for it in powers],
        "items": [_item(it) for it in items],
        "monsters": [_monster(it) for it in monsters],
        "encounters": [_encounter(it) for it in encounters()],
    }
