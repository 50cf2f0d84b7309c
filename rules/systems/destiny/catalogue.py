"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence

from rules.core.character.stored import Character, JsonObject
from rules.core.content import listings
from rules.core.content.entries import Encounter, Entry, Listing
from rules.core.content.packs import per_pack
from rules.dice import RandomDice
from rules.systems.destiny import cards
from rules.systems.destiny.charts.graph import Chart
from rules.systems.destiny.hero.advice import recommend
from rules.systems.destiny.library import library
from rules.systems.destiny.schema.entries import Job
from rules.systems.destiny.terms import Ailment

_SAMPLE_PARTY = ("warrior", "thief", "theurge", "sorcerer")


def sample_party(level: int) -> Sequence[Character]:
    drafts = (Character("destiny", "", level, {"class": job}) for job in _SAMPLE_PARTY)
    return [recommend(draft, RandomDice(at)) for at, draft in enumerate(drafts)]


def encounters() -> Sequence[Encounter]:
    return tuple(library().encounters.values())


def _chart(chart: Chart) -> JsonObject:
    return {
        "start": chart.start,
        "nodes": [
            {"id": key, "name": it.name, "kind": it.kind.value, "level": it.level}
            for key, it in chart.nodes.items()
        ],
        "lines": [list(line) for line in chart.lines],
    }


def _job(job: Job) -> Listing:
    charts = library().charts[job.id]
    facts: JsonObject = {"role": job.role, "wheel": _chart(charts.wheel), "web": _chart(charts.web)}
    return Listing(job, cards.job(job), facts=facts)


def _nodes(job: Job, chart: Chart) -> list[Listing]:
    return [
        Listing(
            Entry(id=key, name=node.name, origin="house", text=node.text or node.name),
            cards.node(job.id, key),
            f"{job.name}, {chart.name}",
            {"class": job.id, "kind": node.kind.value, "level": node.level},
        )
        for key, node in chart.nodes.items()
        if key != chart.start
    ]


@per_pack(8)
def content() -> Mapping[str, Sequence[Listing]]:
    found = library()
    charts = [(job, found.charts[key]) for key, job in found.jobs.items()]
    spells = sorted(found.spells.values(), key=lambda it: (it.school, it.cores))
    monsters = sorted(found.monsters.values(), key=lambda it: (it.level, it.name))
    ailments = listings.of_terms("ailment", "Ailments", {it: it.meaning for it in Ailment})
    return {
        "rulings": listings.of_rulings(found.rulings.values()) + ailments,
        "classes": [_job(job) for job in found.jobs.values()],
        "nodes": [
            it
            for job, both in charts
            for chart in (both.wheel, both.web)
            for it in _nodes(job, chart)
        ],
        "spells": [
            Listing(
                it,
                cards.spell(it.id),
                f"{it.school.capitalize()} magic",
                {"school": it.school.value, "cores": it.cores},
            )
            for it in spells
        ],
        "items": [
            Listing(
                it, cards.item(it.id), cards.SHELVES[it.kind], {"kind": it.kind, "price": it.price}
            )
            for it in found.items.values()
        ],
        "monsters": [
            Listing(it, cards.monster(it), f"Level {it.level}", {"level": it.level})
            for it in monsters
        ],
        "encounters": [
            listings.of_encounter(it, cards.encounter(it)) for it in found.encounters.values()
        ],
    }
