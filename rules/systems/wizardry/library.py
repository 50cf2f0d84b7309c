"""All of the game's content, with a table's own, checked for references that lead nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from rules.core.content.entries import (
    Encounter,
    Reference,
    Ruling,
    check_references,
    foe_references,
    load,
)
from rules.core.content.packs import Pack
from rules.systems.wizardry.schema import (
    Art,
    Condition,
    Item,
    Job,
    Monster,
    Passive,
    Race,
    Spell,
    Talent,
    Trap,
)
from rules.systems.wizardry.stat_blocks import EffectRules
from rules.systems.wizardry.terms import WEAPON_TYPES

CONTENT = Path(__file__).with_name("content")


@dataclass(frozen=True, eq=False)
class Library:
    races: dict[str, Race]
    jobs: dict[str, Job]
    talents: dict[str, Talent]
    conditions: dict[str, Condition]
    spells: dict[str, Spell]
    items: dict[str, Item]
    monsters: dict[str, Monster]
    traps: dict[str, Trap]
    encounters: dict[str, Encounter]
    rulings: dict[str, Ruling]
    folder: Path
    pack: Pack

    @cached_property
    def effects(self) -> dict[str, EffectRules]:
        return {
            key: EffectRules(key, it.name, it.bonuses, it.flags, it.each_round, it.save)
            for key, it in self.conditions.items()
        }


def read_library(pack: Pack, folder: Path = CONTENT) -> Library:
    found = Library(
        load(Race, "race", [folder / "races.toml"], pack),
        load(Job, "class", [folder / "classes.toml"], pack),
        load(Talent, "talent", [folder / "talents.toml"], pack),
        load(Condition, "effect", [folder / "effects.toml"], pack),
        load(Spell, "spell", [folder / "spells.toml"], pack),
        load(Item, "item", [folder / "items.toml"], pack),
        load(Monster, "monster", [folder / "monsters.toml"], pack),
        load(Trap, "trap", [folder / "traps.toml"], pack),
        load(Encounter, "encounter", [folder / "encounters.toml"], pack),
        load(Ruling, "ruling", [folder / "rulings.toml"], pack),
        folder,
        pack,
    )
    check_references((*_of_heroes(found), *_of_monsters(found)))
    return found


def _effects(found: Library, place: str, passive: Passive | None, *arts: Art | None) -> Reference:
    ids: list[str | None] = [*passive.effects, *passive.immune] if passive else []
    for art in filter(None, arts):
        ids += (art.afflicts, art.grants, *art.cures)
    return place, "an effect", ids, found.conditions


def _of_heroes(found: Library) -> Iterator[Reference]:
    for key, job in found.jobs.items():
        place = f"classes.toml, class {key}"
        yield place, "advice.race", [job.advice.race], found.races
        yield place, "advice.gear", job.advice.gear, found.items
        yield place, "advice.spells", job.advice.spells, found.spells
    for key, talent in found.talents.items():
        place = f"talents.toml, talent {key}"
        yield place, "owner", [talent.owner], (*found.races, *found.jobs)
        yield _effects(found, place, talent, talent.art)
    for key, spell in found.spells.items():
        yield _effects(found, f"spells.toml, spell {key}", None, spell.art)
    for key, item in found.items.items():
        yield f"items.toml, item {key}", "type", [item.type], WEAPON_TYPES
        yield _effects(found, f"items.toml, item {key}", item, item.art)
    for key, trap in found.traps.items():
        yield f"traps.toml, trap {key}", "afflicts", [trap.afflicts], found.conditions


def _of_monsters(found: Library) -> Iterator[Reference]:
    for key, it in found.monsters.items():
        place = f"monsters.toml, monster {key}"
        yield place, "spells", it.spells, found.spells
        yield place, "pattern", it.pattern, (*it.spells, *(move.id for move in it.moves))
        yield _effects(found, place, it, *(move.art for move in it.moves))
    yield from foe_references(found.encounters, found.monsters)
