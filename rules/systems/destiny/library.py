"""All of the game's content, loaded once and checked for references that lead nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rules.shapes.content import Reference, Ruling, check_references, load
from rules.systems.destiny.charts.graph import Charts, charts_of
from rules.systems.destiny.schema.entries import Item, Job, Monster, Scenario, Spell, WebTemplate

CONTENT = Path(__file__).parent / "content"
# The author's order.
CLASSES = ("warrior", "thief", "dan", "sorcerer", "theurge", "spellsword", "spiritualist")


@dataclass(frozen=True)
class Library:
    jobs: dict[str, Job]
    charts: dict[str, Charts]
    spells: dict[str, Spell]
    items: dict[str, Item]
    monsters: dict[str, Monster]
    encounters: dict[str, Scenario]
    rulings: dict[str, Ruling]


@cache
def library() -> Library:
    return read_library(CONTENT)


def read_library(folder: Path) -> Library:
    jobs = load(Job, "class", [folder / "classes" / f"{key}.toml" for key in CLASSES])
    (template,) = load(WebTemplate, "web", [folder / "web.toml"]).values()
    found = Library(
        jobs,
        {key: charts_of(job, template) for key, job in jobs.items()},
        load(Spell, "spell", [folder / "spells.toml"]),
        load(Item, "item", [folder / "items.toml"]),
        load(Monster, "monster", [folder / "monsters.toml"]),
        load(Scenario, "encounter", [folder / "encounters.toml"]),
        load(Ruling, "ruling", [folder / "rulings.toml"]),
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
    for key, encounter in found.encounters.items():
        monsters = [foes.monster for foes in encounter.foes]
        yield f"encounters.toml, encounter {key}", "foes", monsters, found.monsters
