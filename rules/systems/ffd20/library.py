"""The game's content. Each file is read when it is first needed, so that a sheet is quick."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import get_args

from rules.core.content.entries import (
    Reference,
    Ruling,
    check_references,
    foe_references,
    load,
)
from rules.core.content.mapped import MappedEncounter
from rules.core.content.packs import NO_PACK, Pack
from rules.errors import Unreadable
from rules.systems.ffd20.schema.effects import Style
from rules.systems.ffd20.schema.entries import Monster
from rules.systems.ffd20.schema.heroes import Benefits, Feat, Item, Job, Race, Skill
from rules.systems.ffd20.schema.powers import InnatePower, Power
from rules.systems.ffd20.switches import SWITCHES
from rules.systems.ffd20.terms import Ability, Defense, Element, Usage

CONTENT = Path(__file__).parent / "content"

_PLAIN_STATS = "hp surges surge_value initiative speed saves death_saves healing"
_FAMILIES = "defense skill check attack damage"


class Library:
    def __init__(self, pack: Pack = NO_PACK, folder: Path = CONTENT) -> None:
        self.pack, self.folder = pack, folder
        self._powers_by_class: dict[str, dict[str, Power]] = {}

    @cached_property
    def races(self) -> dict[str, Race]:
        return load(Race, "race", [self.folder / "races.toml"], self.pack)

    @cached_property
    def jobs(self) -> dict[str, Job]:
        return load(Job, "class", [self.folder / "classes.toml"], self.pack)

    @cached_property
    def skills(self) -> dict[str, Skill]:
        return load(Skill, "skill", [self.folder / "skills.toml"], self.pack)

    @cached_property
    def feats(self) -> dict[str, Feat]:
        return load(Feat, "feat", [self.folder / "feats.toml"], self.pack)

    @cached_property
    def items(self) -> dict[str, Item]:
        return load(Item, "item", [self.folder / "items.toml"], self.pack)

    @cached_property
    def monsters(self) -> dict[str, Monster]:
        return load(Monster, "monster", [self.folder / "monsters.toml"], self.pack)

    @cached_property
    def encounters(self) -> dict[str, MappedEncounter]:
        return load(MappedEncounter, "encounter", [self.folder / "encounters.toml"], self.pack)

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        return load(Ruling, "ruling", [self.folder / "rulings.toml"], self.pack)

    @cached_property
    def powers(self) -> dict[str, Power]:
        found: dict[str, Power] = {}
        for path in sorted((self.folder / "powers").glob("*.toml")):
            for key, power in self.powers_of(path.stem).items():
                if found.setdefault(key, power) is not power:
                    raise Unreadable(
                        f"{path.name}, power {key}, id: another entry has the same id."
                    )
        return found | self._home_made_powers

    @cached_property
    def _home_made_powers(self) -> dict[str, Power]:
        return load(Power, "power", [], self.pack)

    def powers_of(self, job: str) -> dict[str, Power]:
        """A class's powers are in the file of its name, and in the pack."""
        if job not in self._powers_by_class:
            path = self.folder / "powers" / f"{job}.toml"
            own = load(Power, "power", [path] if path.exists() else [])
            added = self._home_made_powers
            self._powers_by_class[job] = {
                key: power
                for key, power in (own | added).items()
                if key not in added or power.job == job
            }
        return self._powers_by_class[job]

    def power(self, key: str, likely: Job | None) -> Power | None:
        """Reads the other classes' files only if the `likely` one has no such power."""
        own = self.powers_of(likely.id) if likely else {}
        return own.get(key) or self.powers.get(key)

    def is_consumable(self, key: str) -> bool:
        return key in self.items and self.items[key].consumable

    @cached_property
    def innate_powers(self) -> dict[str, tuple[str, InnatePower]]:
        """Each power that comes with a race, a class or a feat, and which of those it is."""
        jobs = self.jobs.values()
        givers = {
            "race": self.races.values(),
            "class": (*jobs, *(job.signature for job in jobs)),
            "feat": self.feats.values(),
        }
        return {
            power.id: (kind, power)
            for kind, entries in givers.items()
            for entry in entries
            for power in entry.powers
        }

    @cached_property
    def daily_powers(self) -> frozenset[str]:
        powers: list[Power | InnatePower] = [*self.powers.values()]
        powers += (power for _, power in self.innate_powers.values())
        powers += (power for item in self.items.values() for power in item.powers)
        return frozenset(each.id for each in powers if each.usage is Usage.DAILY)

    def check(self) -> None:
        """Reads every file, and raises Unreadable for a reference that leads nowhere."""
        check_references(_build_references(self))
        check_references((*_references(self), *_benefit_references(self)))


def _build_references(found: Library) -> Iterator[Reference]:
    for job in found.jobs.values():
        yield f"classes.toml, class {job.id}", "skills", job.skills, found.skills
        own = [power.id for power in found.powers.values() if power.job == job.id]
        for build in job.builds:
            place = f"classes.toml, class {job.id}, build {build.id}"
            yield place, "skills", build.skills, job.skills
            yield place, "races", build.races, found.races
            yield place, "feats", build.feats, found.feats
            yield place, "powers", build.powers, own
            yield place, "equipment", build.equipment, found.items
            yield place, "treasure", build.treasure, found.items


def _references(found: Library) -> Iterator[Reference]:
    for feat in found.feats.values():
        place, needs = f"feats.toml, feat {feat.id}", feat.needs
        yield place, "needs.races", needs.races, found.races
        yield place, "needs.classes", needs.classes, found.jobs
        yield place, "needs.feat", [needs.feat], found.feats
        yield place, "needs.skill", [needs.skill], found.skills
        yield place, "needs.proficiency", [needs.proficiency], found.items
    for item in found.items.values():
        yield f"items.toml, item {item.id}", "base", [item.base], found.items
    for power in found.powers.values():
        yield f"powers, power {power.id}", "class", [power.job], found.jobs
    for job in found.jobs:
        for power in found.powers_of(job).values():
            if power.job != job:
                raise Unreadable(f"{job}.toml, power {power.id}, class: it must be “{job}”.")
    yield from foe_references(found.encounters, found.monsters)
    yield "switches.py", "ruling", [each.ruling for each in SWITCHES], found.rulings


def _benefit_references(found: Library) -> Iterator[Reference]:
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
    holders: list[tuple[str, Benefits]] = [
        *((f"races.toml, race {key}", race) for key, race in found.races.items()),
        *((f"classes.toml, class {key}", job) for key, job in found.jobs.items()),
        *((f"classes.toml, class {key}", job.signature) for key, job in found.jobs.items()),
        *((f"feats.toml, feat {key}", feat) for key, feat in found.feats.items()),
        *((f"items.toml, item {key}", item) for key, item in found.items.items()),
    ]
    for place, benefits in holders:
        yield place, "bonuses", [bonus.to for bonus in benefits.bonuses], stats
        yield place, "proficiencies", benefits.proficiencies, proficiencies
