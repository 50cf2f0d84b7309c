"""A character's choices, looked up and added up. What does not resolve is left to `findings`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rules.core.character.lenient import read
from rules.core.character.purse import Account, lines_for
from rules.core.character.stored import Character
from rules.core.stats import Part, Stat
from rules.systems.ffviii.hero.choices import Choices, PlayState
from rules.systems.ffviii.library import Library
from rules.systems.ffviii.numbers import Junction, Ledger, Numbers, key_of, total
from rules.systems.ffviii.schema import Guardian, Item, Limit, Package
from rules.systems.ffviii.switches import ATTRIBUTE_POINTS, SKILL_POINTS
from rules.systems.ffviii.terms import ISSUED, MAX_STOCK, Attribute

LOWEST_SCORE = 3
GEAR = ("weapon", "armour", "accessory")


@dataclass(frozen=True, slots=True)
class Allowance:
    """What a level allows, beyond the points of the first."""

    level: int

    @property
    def attribute_points(self) -> int:
        return self.level // 2

    @property
    def skill_points(self) -> int:
        return 3 * (self.level - 1)

    @property
    def attribute_cap(self) -> int:
        return 10 + self.level // 2

    @property
    def skill_cap(self) -> int:
        return 8 + self.level // 2

    @property
    def spells(self) -> int:
        return 3 + (self.level - 1) // 3

    @property
    def tier(self) -> int:
        return min(1 + (self.level - 1) // 3, 3)

    @property
    def junctions(self) -> int:
        return 1 + self.level // 4

    @property
    def gil(self) -> int:
        return 1000 + 600 * (self.level - 1)


@dataclass(frozen=True)
class Hero:
    library: Library
    character: Character
    choices: Choices
    play: PlayState

    def choosing(self, **changes: object) -> Hero:
        choices = self.choices.but(**changes)
        return Hero(
            self.library, replace(self.character, choices=choices.as_json()), choices, self.play
        )

    def playing(self, **changes: object) -> Hero:
        play = self.play.but(**changes)
        return Hero(self.library, replace(self.character, play=play.as_json()), self.choices, play)

    def stocking(self, counts: Mapping[str, int], **changes: object) -> Hero:
        stock = self.play.stock | dict(counts)
        unusual = {key: count for key, count in stock.items() if count != self.issued.get(key, 0)}
        return self.playing(stock=unusual, **changes)

    @cached_property
    def allowed(self) -> Allowance:
        return Allowance(self.character.level)

    @property
    def package(self) -> Package | None:
        return self.library.packages.get(self.choices.package)

    @property
    def guardian(self) -> Guardian | None:
        return self.library.guardians.get(self.choices.guardian)

    @property
    def limit(self) -> Limit | None:
        return self.library.limits.get(self.choices.limit)

    @cached_property
    def scores(self) -> dict[str, int]:
        """All six, with the lowest score for any that is not chosen yet."""
        return {it.value: self.choices.attributes.get(it, LOWEST_SCORE) for it in Attribute}

    @property
    def unscored(self) -> list[Attribute]:
        return [each for each in Attribute if each not in self.choices.attributes]

    @cached_property
    def ranks(self) -> dict[str, int]:
        return {
            key: rank for key, rank in self.choices.skills.items() if key in self.library.skills
        }

    @cached_property
    def attribute_points(self) -> int:
        budget = ATTRIBUTE_POINTS.number(self.character.house) + self.allowed.attribute_points
        return budget - sum(self.scores.values())

    @cached_property
    def skill_points(self) -> int:
        budget = SKILL_POINTS.number(self.character.house) + self.allowed.skill_points
        return budget - sum(max(rank, 0) for rank in self.ranks.values())

    @cached_property
    def issued(self) -> dict[str, int]:
        return {key: ISSUED for key in self.choices.spells if key in self.library.spells}

    @cached_property
    def stock(self) -> dict[str, int]:
        counts = self.issued | self.play.stock
        return {key: min(counts[key], MAX_STOCK) for key in self.library.spells if key in counts}

    @cached_property
    def junctions(self) -> tuple[Junction, ...]:
        spells = (
            (it, self.library.spells.get(self.choices.junctions.get(it, ""))) for it in Attribute
        )
        return tuple(Junction(at, it.id, it.name, it.potency(at)) for at, it in spells if it)

    def left(self, key: str) -> int:
        return max(self.choices.equipment.get(key, 0) - self.play.used.get(key, 0), 0)

    @cached_property
    def pack(self) -> list[Item]:
        return [item for key, item in self.library.items.items() if self.left(key)]

    @cached_property
    def gear(self) -> dict[str, Item]:
        """What is in use, by kind."""
        chosen = [it for key in self.choices.equipped for it in self.pack if it.id == key]
        ordered = (*chosen, *sorted(self.pack, key=self._paid_for_one, reverse=True))
        return {item.kind: item for item in reversed(ordered) if item.kind in GEAR}

    def _paid_for_one(self, item: Item) -> int:
        return self.account.cost(item.id) // self.account.lines[item.id].count

    @cached_property
    def account(self) -> Account:
        """What has been used stays paid for, even if the pack forgets it."""
        start = Part("Starting gil", Allowance(self.character.began_at or self.character.level).gil)
        gains = (*self._adjustments("gil"), Part("Gained or spent in play", self.play.gil))
        counts = Counter(self.choices.equipment) | Counter(self.play.used)
        lines = lines_for(self.character, self.library.items, counts, counts)
        return Account(self.character, self.choices.purse, start, gains, lines)

    @property
    def purse(self) -> Stat:
        return Stat(self.account.parts, "gil", "Gil")

    @property
    def gil(self) -> int:
        return self.account.coin

    def _adjustments(self, key: str) -> list[Part]:
        return [Part(it.label, it.value) for it in self.character.adjustments if it.stat == key]

    def _entries(self) -> Iterator[tuple[str, Part]]:
        for name, score in self.scores.items():
            yield key_of(name), Part(name.capitalize(), score)
        for key, rank in self.ranks.items():
            yield f"av.{key}", Part(self.library.skills[key].name, rank)
        for item in self.gear.values():
            for stat, bonus in item.bonuses.items():
                yield key_of(stat), Part(item.name, bonus)
        for each in self.character.adjustments:
            yield each.stat, Part(each.label, each.value)

    @cached_property
    def numbers(self) -> Numbers:
        ledger: Ledger = {}
        for key, part in self._entries():
            ledger[key] = (*ledger.get(key, ()), part)
        # Without junctions, so that casting a spell never knocks its caster out.
        vitality, levels = total(ledger["attribute.vitality"]), self.character.level - 1
        ledger["hp"] = (
            Part("Base", 25),
            Part(f"5 × Vitality {vitality}", 5 * vitality),
            *([Part("8 for each level after the first", 8 * levels)] if levels else []),
            *ledger.get("hp", ()),
        )
        return Numbers(ledger, self.junctions, self.stock)

    @property
    def most_hp(self) -> int:
        return max(total(self.numbers.own("hp")), 1)

    @property
    def hp(self) -> int:
        return max(self.most_hp - self.play.wounds, 0)

    def wounds_at(self, hp: int) -> int:
        return self.most_hp - min(max(hp, 0), self.most_hp)

    def at_hp(self, hp: int) -> Hero:
        return self.playing(wounds=self.wounds_at(hp))

    @property
    def title(self) -> str:
        return f"Level {self.character.level} {self.package.name if self.package else 'hero'}"


def hero_of(library: Library, character: Character) -> Hero:
    choices, play = read(Choices, character.choices), read(PlayState, character.play)
    return Hero(library, character, choices, play)
