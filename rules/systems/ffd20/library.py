"""All of the game's content, loaded once and checked for references that lead nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import get_args

from rules.shapes.content import Encounter, Reference, Ruling, check_references, load
from rules.systems.ffd20.schema.effects import Style
from rules.systems.ffd20.schema.entries import Boons, Feat, Item, Job, Monster, Race, Skill
from rules.systems.ffd20.schema.powers import Power
from rules.systems.ffd20.terms import Ability, Defense, Element

CONTENT = Path(__file__).parent / "content"

_PLAIN_STATS = "hp surges surge_value initiative speed saves death_saves healing"
_FAMILIES = "defense skill check attack damage"


@dataclass(frozen=True)
class Library:
    races: dict[str, Race]
    jobs: dict[str, Job]
    skills: dict[str, Skill]
    feats: dict[str, Feat]
    powers: dict[str, Power]
    items: dict[str, Item]
    monsters: dict[str, Monster]
    encounters: dict[str, Encounter]
    rulings: dict[str, Ruling]


@cache
def library() -> Library:
    return read_library(CONTENT)


def read_library(folder: Path) -> Library:
    found = Library(
        load(Race, "race", [folder / "races.toml"]),
        load(Job, "class", [folder / "classes.toml"]),
        load(Skill, "skill", [folder / "skills.toml"]),
        load(Feat, "feat", [folder / "feats.toml"]),
        load(Power, "power", sorted((folder / "powers").glob("*.toml"))),
        load(Item, "item", [folder / "items.toml"]),
        load(Monster, "monster", [folder / "monsters.toml"]),
        load(Encounter, "encounter", [folder / "encounters.toml"]),
        load(Ruling, "ruling", [folder / "rulings.toml"]),
    )
    check_references((*_references(found), *_boon_references(found)))
    return found


def _references(found: Library) -> Iterator[Reference]:
    for job in found.jobs.values():
        place, advice = f"classes.toml, class {job.id}", job.advice
        own = [power.id for power in found.powers.values() if power.job == job.id]
        yield place, "skills", job.skills, found.skills
        yield place, "advice.skills", advice.skills, job.skills
        yield place, "advice.races", advice.races, found.races
        yield place, "advice.feats", advice.feats, found.feats
        yield place, "advice.powers", advice.powers, own
        yield place, "advice.equipment", advice.equipment, found.items
    for feat in found.feats.values():
        place, needs = f"feats.toml, feat {feat.id}", feat.needs
        yield place, "needs.races", needs.races, found.races
        yield place, "needs.classes", needs.classes, found.jobs
        yield place, "needs.feat", [needs.feat], found.feats
        yield place, "needs.skill", [needs.skill], found.skills
        yield place, "needs.proficiency", [needs.proficiency], found.items
    for power in found.powers.values():
        yield f"powers, power {power.id}", "class", [power.job], found.jobs
    for encounter in found.encounters.values():
        monsters = [foes.monster for foes in encounter.foes]
        yield f"encounters.toml, encounter {encounter.id}", "foes", monsters, found.monsters


def _boon_references(found: Library) -> Iterator[Reference]:
    weapons = [item.weapon for item in found.items.values() if item.weapon]
    narrowings = (*get_args(Style), *Element, *(weapon.group for weapon in weapons))
    stats = {
        *_PLAIN_STATS.split(),
        *_FAMILIES.split(),
        *(f"defense.{each}" for each in Defense),
        *(f"check.{each}" for each in Ability),
        *(f"skill.{each}" for each in found.skills),
        *(f"{family}.{each}" for family in ("attack", "damage") for each in narrowings),
    }
    proficiencies = {*found.items, *(weapon.category for weapon in weapons)}
    holders: list[tuple[str, Boons]] = [
        *((f"races.toml, race {key}", race) for key, race in found.races.items()),
        *((f"classes.toml, class {key}", job) for key, job in found.jobs.items()),
        *((f"classes.toml, class {key}", job.signature) for key, job in found.jobs.items()),
        *((f"feats.toml, feat {key}", feat) for key, feat in found.feats.items()),
        *((f"items.toml, item {key}", item) for key, item in found.items.items()),
    ]
    for place, boons in holders:
        yield place, "bonuses", [bonus.to for bonus in boons.bonuses], stats
        yield place, "proficiencies", boons.proficiencies, proficiencies
