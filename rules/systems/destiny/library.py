"""All of the game's content, loaded once and checked for references that lead nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from rules.core.content.entries import Reference, Ruling, check_references, foe_references, load
from rules.core.content.packs import NO_PACK, Pack
from rules.systems.destiny.charts.graph import Charts, charts_of
from rules.systems.destiny.schema.entries import Item, Job, Monster, Scenario, Spell, WebTemplate

CONTENT = Path(__file__).parent / "content"
# The author's order.
CLASSES = ("warrior", "thief", "dan", "sorcerer", "theurge", "spellsword", "spiritualist")


@dataclass(frozen=True, eq=False, repr=False)
class Library:
    jobs: dict[str, Job]
    charts: dict[str, Charts]
    spells: dict[str, Spell]
    items: dict[str, Item]
    monsters: dict[str, Monster]
    encounters: dict[str, Scenario]
    rulings: dict[str, Ruling]
    folder: Path
    pack: Pack

    def owner_of(self, node: str) -> str:
        """The class on whose charts a node is, if any."""
        return next((job for job, charts in self.charts.items() if node in charts.nodes), "")

    def why_not_on_charts(self, node: str) -> str:
        """For a node that a hero's own charts lack."""
        job = self.owner_of(node)
        if not job:
            return f"There is no node “{node}”."
        return f"{self.charts[job].nodes[node].name} is one of the {self.jobs[job].name}'s nodes."


def _jobs(folder: Path, pack: Pack) -> dict[str, Job]:
    return load(Job, "class", [folder / "classes" / f"{key}.toml" for key in CLASSES], pack)


def _template(folder: Path) -> WebTemplate:
    return next(iter(load(WebTemplate, "web", [folder / "web.toml"], NO_PACK).values()))


@lru_cache(maxsize=2)
def _built_in_charts(folder: Path) -> dict[str, Charts]:
    """Every pack shares these, and so their layout, which takes 100 ms a class."""
    return {key: charts_of(job, _template(folder)) for key, job in _jobs(folder, NO_PACK).items()}


def read_library(pack: Pack, folder: Path = CONTENT) -> Library:
    jobs = _jobs(folder, pack)
    added = (jobs[str(each["id"])] for each in pack.tables.get("class", ()))
    found = Library(
        jobs,
        _built_in_charts(folder) | {job.id: charts_of(job, _template(folder)) for job in added},
        load(Spell, "spell", [folder / "spells.toml"], pack),
        load(Item, "item", [folder / "items.toml"], pack),
        load(Monster, "monster", [folder / "monsters.toml"], pack),
        load(Scenario, "encounter", [folder / "encounters.toml"], pack),
        load(Ruling, "ruling", [folder / "rulings.toml"], pack),
        folder,
        pack,
    )
    check_references(_references(found))
    return found


def _references(found: Library) -> Iterator[Reference]:
    for key, job in found.jobs.items():
        place, charts = f"{key}.toml, class {key}", found.charts[key]
        for chart in (charts.wheel, charts.web):
            ends = [end for line in chart.lines for end in line[:2]]
            yield place, f"{chart.key}.lines", ends, chart.nodes
        yield place, "advice.goals", [f"{key}-{goal}" for goal in job.advice.goals], charts.nodes
        yield place, "advice.spells", job.advice.spells, found.spells
        yield place, "advice.equipment", job.advice.equipment, found.items
    for key, monster in found.monsters.items():
        yield f"monsters.toml, monster {key}", "spells", monster.spells, found.spells
    yield from foe_references(found.encounters, found.monsters)
