"""All of the game's content, loaded once and checked for references that lead nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass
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
from rules.systems.ffviii.schema import Guardian, Item, Limit, Monster, Package, Skill, Spell

CONTENT = Path(__file__).parent / "content"


@dataclass(frozen=True, eq=False)
class Library:
    skills: dict[str, Skill]
    packages: dict[str, Package]
    spells: dict[str, Spell]
    guardians: dict[str, Guardian]
    limits: dict[str, Limit]
    items: dict[str, Item]
    monsters: dict[str, Monster]
    encounters: dict[str, Encounter]
    rulings: dict[str, Ruling]
    folder: Path
    pack: Pack

    def references(self) -> Iterator[Reference]:
        for key, package in self.packages.items():
            place = f"packages.toml, package {key}"
            yield place, "skills", package.skills, self.skills
            yield place, "guardian", [package.guardian], self.guardians
            yield place, "limit", [package.limit], self.limits
            yield place, "spells", package.spells, self.spells
            yield place, "kit", package.kit, self.items
        for key, item in self.items.items():
            yield f"items.toml, item {key}", "skill", [item.skill], self.skills
        for key, monster in self.monsters.items():
            yield f"monsters.toml, monster {key}", "casts", monster.casts, self.spells
            yield f"monsters.toml, monster {key}", "holds", monster.holds, self.spells
        yield from foe_references(self.encounters, self.monsters)


def read_library(pack: Pack, folder: Path = CONTENT) -> Library:
    found = Library(
        load(Skill, "skill", [folder / "skills.toml"], pack),
        load(Package, "package", [folder / "packages.toml"], pack),
        load(Spell, "spell", [folder / "spells.toml"], pack),
        load(Guardian, "guardian", [folder / "guardians.toml"], pack),
        load(Limit, "limit", [folder / "limits.toml"], pack),
        load(Item, "item", [folder / "items.toml"], pack),
        load(Monster, "monster", [folder / "monsters.toml"], pack),
        load(Encounter, "encounter", [folder / "encounters.toml"], pack),
        load(Ruling, "ruling", [folder / "rulings.toml"], pack),
        folder,
        pack,
    )
    check_references(found.references())
    return found
