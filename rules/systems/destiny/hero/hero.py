"""A character's choices with their ids looked up."""

from collections import Counter
from dataclasses import replace
from functools import cached_property, lru_cache, partial

from rules.core.character.heroes import BaseHero, with_choices
from rules.core.character.lenient import read
from rules.core.character.purse import Account, lines_for
from rules.core.character.stored import Character
from rules.core.stats import Part
from rules.systems.destiny.charts.captures import POINTS, THREE_NODES, Build, opening
from rules.systems.destiny.hero.choices import Choices, PlayState
from rules.systems.destiny.library import Library
from rules.systems.destiny.schema.entries import Benefits, Item, Job, Node, Spell
from rules.systems.destiny.switches import POINTS_A_LEVEL
from rules.systems.destiny.terms import Trait

TRAIT_POINTS, MOST_IN_A_TRAIT, TRAIT_LEVELS = 9, 4, (4, 8)
FIRST_GIL, GIL_A_LEVEL = 300, 200
SLOTS = {"weapon": 2, "armour": 1, "guard": 1, "charm": 1}


class Hero(BaseHero):
    def __init__(self, library: Library, character: Character) -> None:
        super().__init__(character)
        self.library = library
        self.choices = read(Choices, character.choices)
        self.play = read(PlayState, character.play)
        self.job = library.jobs.get(self.choices.job)
        self.items = [library.items[key] for key in self.choices.equipment if key in library.items]

    def changed_to(self, character: Character) -> "Hero":
        return hero_of(self.library, character)

    def choosing(self, choices: Choices) -> "Hero":
        return self.changed_to(with_choices(self.character, choices))

    @cached_property
    def opening(self) -> str:
        """A draft that names no opening is read with the one that suits its captures."""
        if self.choices.opening or not (self.job and self.choices.captures):
            return self.choices.opening or POINTS
        start = partial(self._opened, self.job)
        kinds = (POINTS, THREE_NODES)
        return min(kinds, key=lambda kind: len(start(kind).after(self.choices.captures).faults))

    def _opened(self, job: Job, kind: str) -> Build:
        each_level = POINTS_A_LEVEL.number(self.character.house)
        return opening(self.library, self.library.charts[job.id], self.level, kind, each_level)

    @cached_property
    def start(self) -> Build | None:
        """The charts before any capture. There are none without a class."""
        if not self.job:
            return None
        start = self._opened(self.job, self.opening)
        return replace(start, points=start.points + self.adjusted("option_points"))

    @cached_property
    def build(self) -> Build | None:
        return self.start and self.start.after(self.choices.captures, self.character.waivers)

    @cached_property
    def nodes(self) -> list[Node]:
        return [self.build.charts.nodes[key] for key in self.build.paid] if self.build else []

    def cores(self, kind: str) -> list[Node]:
        return [node for node in self.nodes if node.core == kind]

    @cached_property
    def spells(self) -> list[Spell]:
        """One that is a problem still counts, so that a GM who waives it gets its effect."""
        keys = {key for learnt in self.choices.spells.values() for key in learnt}
        return [spell for key, spell in self.library.spells.items() if key in keys]

    def trait(self, trait: Trait) -> int:
        return self.choices.traits.get(trait, 1) + self.adjusted(f"trait.{trait}")

    @property
    def trait_points(self) -> int:
        spent = sum(self.choices.traits.get(each, 1) - 1 for each in Trait)
        return TRAIT_POINTS + sum(level <= self.level for level in TRAIT_LEVELS) - spent

    @cached_property
    def distinct_items(self) -> list[Item]:
        return list({item.id: item for item in self.items}.values())

    @cached_property
    def equipped(self) -> list[Item]:
        """The first of each kind, and the first two weapons."""
        using: list[Item] = []
        for item in self.distinct_items:
            if sum(each.kind == item.kind for each in using) < SLOTS.get(item.kind, 0):
                using.append(item)
        return using

    @cached_property
    def owned(self) -> Counter[str]:
        return Counter(item.id for item in self.items)

    def left(self, key: str) -> int:
        return max(self.owned[key] - self.play.used.get(key, 0), 0)

    @property
    def empties(self) -> list[Item]:
        """What has been used up. It stays in the equipment, since it has been paid for."""
        found = self.distinct_items
        return [it for it in found for _ in range(self.owned[it.id] - self.left(it.id))]

    @cached_property
    def benefits(self) -> list[tuple[str, Benefits]]:
        return [(it.name, it) for it in (self.job, *self.nodes, *self.equipped) if it]

    def bonuses_to(self, key: str) -> list[Part]:
        found = [Part(name, it.bonuses[key]) for name, it in self.benefits if it.bonuses.get(key)]
        return found + [Part(node.name, 1) for node in self.cores(key)]

    def total(self, key: str) -> int:
        return sum(part.value for part in self.bonuses_to(key))

    @cached_property
    def account(self) -> Account:
        allowance = Part("Starting gil", FIRST_GIL + GIL_A_LEVEL * (self.budget_level - 1))
        gains = (*self.adjustments("gil"), Part("Gained or spent in play", self.play.gil))
        counts = Counter(self.choices.equipment) | Counter(self.play.used)
        lines = lines_for(self.character, self.library.items, counts, self.owned)
        return Account(self.character, self.choices.purse, allowance, gains, lines)

    @property
    def gil(self) -> int:
        return self.account.coin


@lru_cache(maxsize=24)
def hero_of(library: Library, character: Character) -> Hero:
    """One request asks about a hero many times. The cache saves 20 ms of a builder change."""
    return Hero(library, character)
