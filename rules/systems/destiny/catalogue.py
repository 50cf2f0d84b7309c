"""The content as the reference pages and the command line list it."""

from collections.abc import Mapping, Sequence

from rules.core.character.stored import JsonObject
from rules.core.content import listings
from rules.core.content.entries import Entry, Listing
from rules.systems.destiny import cards
from rules.systems.destiny.charts.graph import Chart, Charts
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.entries import Item, Job, Spell
from rules.systems.destiny.terms import Ailment


def _chart(chart: Chart) -> JsonObject:
    return {
        "start": chart.start,
        "nodes": [
            {"id": key, "name": it.name, "kind": it.kind.value, "level": it.level}
            for key, it in chart.nodes.items()
        ],
        "lines": [list(line) for line in chart.lines],
    }


def _job(job: Job, charts: Charts) -> Listing:
    facts: JsonObject = {"role": job.role, "wheel": _chart(charts.wheel), "web": _chart(charts.web)}
    return Listing(job, cards.job(job), facts=facts)


def _nodes(job: Job, chart: Chart) -> list[Listing]:
    return [
        Listing(
            Entry(id=key, name=node.name, origin="house", text=node.text or node.name),
            cards.node(node),
            f"{job.name}, {chart.name}",
            {"class": job.id, "kind": node.kind.value, "level": node.level},
        )
        for key, node in chart.nodes.items()
        if key != chart.start
    ]


def _spell(it: Spell) -> Listing:
    facts: JsonObject = {"school": it.school.value, "cores": it.cores}
    return Listing(it, cards.spell(it), f"{it.school.capitalize()} magic", facts)


def _item(it: Item) -> Listing:
    return Listing(it, cards.item(it), cards.SHELVES[it.kind], {"kind": it.kind, "price": it.price})


def content(library: Library) -> Mapping[str, Sequence[Listing]]:
    jobs = [(job, library.charts[key]) for key, job in library.jobs.items()]
    charts = [(job, chart) for job, both in jobs for chart in (both.wheel, both.web)]
    spells = sorted(library.spells.values(), key=lambda it: (it.school, it.cores))
    monsters = sorted(library.monsters.values(), key=lambda it: (it.level, it.name))
    ailments = listings.of_terms("ailment", "Ailments", {it: it.meaning for it in Ailment})
    return {
        "rulings": listings.of_rulings(library.rulings.values()) + ailments,
        "classes": [_job(job, both) for job, both in jobs],
        "nodes": [it for job, chart in charts for it in _nodes(job, chart)],
        "spells": [_spell(it) for it in spells],
        "items": [_item(it) for it in library.items.values()],
        "monsters": [
            Listing(it, cards.monster(it, library), f"Level {it.level}", {"level": it.level})
            for it in monsters
        ],
        "encounters": [
            listings.of_encounter(it, cards.encounter(it, library))
            for it in library.encounters.values()
        ],
    }
