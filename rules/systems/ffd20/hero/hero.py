"""A character's choices with their ids looked up."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import TypeVar

from rules.core.character.absent import name_of
from rules.core.character.heroes import BaseHero, with_choices
from rules.core.character.lenient import read
from rules.core.character.purse import Account, Line, lines_for
from rules.core.character.stored import Character
from rules.core.stats import Part, Stat
from rules.systems.ffd20.advancement import (
    ENHANCEMENT_PRICES,
    FEAT_LEVELS,
    INCREASE_LEVELS,
    STARTING_GIL,
)
from rules.systems.ffd20.hero.choices import (
    KEPT_VITALS,
    Choices,
    Holding,
    Play,
    Retraining,
)
from rules.systems.ffd20.hero.later import with_later_choices
from rules.systems.ffd20.hero.spent import carried_over
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.schema.heroes import Benefits, Bonus, Build, Item
from rules.systems.ffd20.terms import Ability, Alignment, modifier
from rules.systems.ffd20.vitals import Vitals

T = TypeVar("T")

# The kinds of item that are at hand in any number, unlike those that are worn.
CARRIED = ("weapon", "gear", "consumable")


@dataclass(frozen=True, slots=True)
class Owned:
    """A holding whose item exists. `at` is its place in the equipment list.

    `used` of its quantity are used up.
    """

    at: int
    item: Item
    holding: Holding
    used: int = 0

    @property
    def plus(self) -> int:
        """The item's own enhancement, unless it has been raised."""
        given, own = self.holding.enhancement, self.item.enhancement
        return max(given, own) if own else given

    @property
    def left(self) -> int:
        return self.holding.quantity - self.used

    @property
    def name(self) -> str:
        return f"{self.item.name} {self.plus:+}" if self.plus else self.item.name

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.left}" if self.left > 1 else self.name

    @property
    def place(self) -> str:
        """How a pick names this holding."""
        return f"{self.at}:{self.item.id}"

    @property
    def magic_price(self) -> int:
        """Of raising one of them."""
        own = ENHANCEMENT_PRICES[self.item.enhancement]
        return max(ENHANCEMENT_PRICES.get(self.plus, 0) - own, 0)

    @property
    def price(self) -> int:
        """Of those that are left."""
        return (self.item.price + self.magic_price) * self.left

    @property
    def enhancement(self) -> tuple[Part, ...]:
        if self.plus > 0 and self.item.enchantable:
            return (Part("Enhancement", self.plus, "enhancement"),)
        return ()


def _known(ids: Iterable[str], entries: Mapping[str, T]) -> tuple[T, ...]:
    return tuple(entries[each] for each in dict.fromkeys(ids) if each in entries)


class Hero(BaseHero):
    """A pick that is a problem still counts, so that a GM who waives it gets its effect."""

    def __init__(self, character: Character, library: Library) -> None:
        super().__init__(character)
        self.library = library
        self.house = character.house
        self.choices = choices = with_later_choices(read(Choices, character.choices), self.level)
        self.play = read(Play, character.play)
        self.race = library.races.get(choices.race)
        self.job = library.jobs.get(choices.job)
        self.feats = _known(choices.feats, library.feats)
        powers = (library.power(key, self.job) for key in dict.fromkeys(choices.powers))
        self.powers = tuple(filter(None, powers))
        self.half_level = Part("Half level", self.level // 2)

    def choosing(self, choices: Choices) -> Hero:
        return hero_of(with_choices(self.character, choices), self.library)

    def at(self, level: int) -> Hero:
        return hero_of(replace(self.character, level=level), self.library)

    def with_vitals(self, vitals: Vitals) -> Character:
        consumable = self.library.is_consumable
        stored = {name: getattr(vitals, name) for name in KEPT_VITALS}
        items = Counter(filter(consumable, vitals.spent))
        stored["spent"] = tuple(each for each in vitals.spent if each not in items)
        stored["used"] = {
            key: n for key, n in self.play.used.items() if not consumable(key)
        } | items
        return replace(self.character, play=self.play.but(**stored).as_json())

    @cached_property
    def build(self) -> Build | None:
        """The suggested build that was chosen, or else the nearest to the picks so far."""
        return max(self.job.builds, key=self._likeness) if self.job else None

    def _likeness(self, build: Build) -> tuple[int, ...]:
        choices = self.choices
        picks = {*choices.powers, *choices.feats, *(each.item for each in choices.equipment)}
        return (
            build.id == choices.build,
            len(picks & {*build.powers, *build.feats, *build.equipment, *build.treasure}),
            *(choices.abilities.scores.get(each, 0) for each in build.abilities[:2]),
            choices.race in build.races,
        )

    @property
    def retrained(self) -> Retraining | None:
        """This level's retraining, unless what it gave has been dropped since."""
        swap = self.choices.retraining.get(self.level)
        return swap if swap and swap.new in self.choices.held(swap.choice) else None

    @cached_property
    def used(self) -> Counter[str]:
        """The consumables that are gone. They stay paid for, even if the pack forgets them."""
        gone = Counter(self.play.used) + Counter(self.play.spent)
        return Counter(
            {key: count for key, count in gone.items() if self.library.is_consumable(key)}
        )

    @cached_property
    def spent(self) -> tuple[str, ...]:
        """An id for each use of a power or a consumable."""
        powers = [each for each in self.play.spent if each not in self.used]
        carried = carried_over(self.library, powers, self.power_ids, self.job)
        return (*carried, *self.used.elements())

    @cached_property
    def power_ids(self) -> tuple[str, ...]:
        """Of the powers that were chosen, and of those that come with race, class and feats."""
        granted = (power.id for _, benefits in self.training for power in benefits.powers)
        return tuple(dict.fromkeys((*(each.id for each in self.powers), *granted)))

    @cached_property
    def owned(self) -> tuple[Owned, ...]:
        """What is in the pack, without the holdings that are all used up."""
        items, gone, found = self.library.items, self.used.copy(), []
        for at, holding in enumerate(self.choices.equipment):
            used = min(gone[holding.item], holding.quantity)
            gone[holding.item] -= used
            if holding.item in items and used < holding.quantity:
                found.append(Owned(at, items[holding.item], holding, used))
        return tuple(found)

    @cached_property
    def scores(self) -> dict[Ability, Stat]:
        given = self.choices.abilities.scores
        return {ability: self._score(ability) for ability in Ability if ability in given}

    def _score(self, ability: Ability) -> Stat:
        parts = [Part("Starting score", self.choices.abilities.scores[ability])]
        if self.race and ability in (self.race.abilities or (self.choices.racial_bonus,)):
            parts.append(Part(self.race.name, 2))
        for level in self.increase_levels:
            if ability in self.choices.increases.get(level, ()):
                parts.append(Part(f"Level {level}", 1))
        key = f"ability.{ability}"
        return Stat((*parts, *self.adjustments(key)), key, ability.label)

    @property
    def scored(self) -> bool:
        return len(self.scores) == len(Ability)

    @property
    def increase_levels(self) -> tuple[int, ...]:
        return tuple(level for level in INCREASE_LEVELS if level <= self.level)

    @cached_property
    def modifiers(self) -> dict[Ability, Part]:
        return {key: Part(key.label, modifier(stat.value)) for key, stat in self.scores.items()}

    def better_of(self, first: Ability, second: Ability) -> Part:
        return max(self.modifiers[first], self.modifiers[second], key=lambda part: part.value)

    def bonus_of(self, ability: Ability | None) -> int:
        """A bonus equal to a modifier does nothing unless the modifier is positive."""
        return max(self.modifiers[ability].value, 0) if ability in self.modifiers else 0

    @cached_property
    def training(self) -> tuple[tuple[str, Benefits], ...]:
        """What the hero is, apart from what the hero carries."""
        found = (self.race, self.job, self.job and self.job.signature, *self.feats)
        return tuple((each.name, each) for each in found if each)

    @cached_property
    def benefits(self) -> tuple[tuple[str, Benefits], ...]:
        items: dict[str, Item] = {}
        for each in self.in_use:
            if not each.item.consumable:
                items.setdefault(each.item.slot, each.item)
        return (*self.training, *((item.name, item) for item in items.values()))

    @cached_property
    def _bonuses(self) -> dict[str, list[tuple[str, Bonus]]]:
        by_stat: dict[str, list[tuple[str, Bonus]]] = {}
        for name, benefits in self.benefits:
            for bonus in benefits.bonuses:
                by_stat.setdefault(bonus.to, []).append((name, bonus))
        return by_stat

    def bonuses_to(self, *stats: str) -> list[Part]:
        return [
            Part(name, value, bonus.type)
            for stat in stats
            for name, bonus in self._bonuses.get(stat, ())
            if (value := bonus.amount + self.bonus_of(bonus.plus))
        ]

    @cached_property
    def proficiencies(self) -> frozenset[str]:
        return frozenset(each for _, benefits in self.training for each in benefits.proficiencies)

    def proficient(self, item: Item) -> bool:
        if not item.needs_training or (item.base or item.id) in self.proficiencies:
            return True
        return bool(item.weapon and item.weapon.category in self.proficiencies)

    def aligned_for(self, item: Item) -> bool:
        sides = {each.value: each.side for each in Alignment}
        return item.alignment in (None, sides.get(self.choices.alignment))

    @cached_property
    def in_use(self) -> tuple[Owned, ...]:
        """Any weapons, gear and consumables, but only the first of each other kind."""
        using: list[Owned] = []
        for each in self.owned:
            kind = each.item.kind
            taken = kind not in CARRIED and any(u.item.kind == kind for u in using)
            useless = kind == "implement" and not self.proficient(each.item)
            no_hand = kind == "shield" and self.two_hander
            if not (each.holding.stowed or taken or useless or no_hand):
                using.append(each)
        return tuple(using)

    def using(self, kind: str) -> Owned | None:
        return next((each for each in self.in_use if each.item.kind == kind), None)

    def weapon(self, *, ranged: bool) -> Owned | None:
        at_hand = (each for each in self.owned if not each.holding.stowed)
        return next((w for w in at_hand if w.item.weapon and w.item.weapon.ranged == ranged), None)

    @cached_property
    def two_hander(self) -> Owned | None:
        """The main weapon, if it leaves no hand for a shield."""
        main = self.weapon(ranged=False) or self.weapon(ranged=True)
        return main if main and main.item.weapon and main.item.weapon.hands == 2 else None

    @cached_property
    def account(self) -> Account:
        allowance = Part("Starting gil", STARTING_GIL[self.budget_level])
        gains = (Part("Gained or spent in play", self.play.gil), *self.adjustments("gil"))
        lines = self._item_lines() | self._magic_lines()
        return Account(self.character, self.choices.purse, allowance, gains, lines)

    def _item_lines(self) -> dict[str, Line]:
        held = Counter[str]()
        for each in self.choices.equipment:
            held[each.item] += each.quantity
        paid_for = held | self.used
        counts = paid_for | Counter(self.play.used)
        return lines_for(self.character, self.library.items, counts, paid_for)

    def _magic_lines(self) -> dict[str, Line]:
        """An enchantment is paid for apart from its item."""
        owned, lines = {each.at: each for each in self.owned}, dict[str, Line]()
        for at, held in enumerate(self.choices.equipment):
            if held.enhancement:
                key, plus = f"{held.item}{held.enhancement:+}", f"the {held.enhancement:+} on"
                line = lines.get(key) or Line(f"{plus} {name_of(self.character, held.item)}", 0)
                if it := owned.get(at):
                    name = f"{plus} {it.item.name}"
                    line = Line(name, line.count, line.listed + it.left, it.magic_price)
                lines[key] = replace(line, count=line.count + held.quantity)
        return lines

    @property
    def gil(self) -> int:
        return self.account.coin

    @cached_property
    def skill_slots(self) -> int:
        """Until there is a class, the most that any class gives."""
        jobs = (self.job,) if self.job else self.library.jobs.values()
        extra = sum(benefits.extra_skills for _, benefits in self.training)
        return max(job.trained for job in jobs) + extra

    def may_train(self, skill: str) -> bool:
        """No class could list a home-made skill, so it is open to all."""
        return not self.job or skill in self.job.skills or self.library.skills[skill].home_made

    @cached_property
    def feat_levels(self) -> tuple[int, ...]:
        """The level that each of the hero's feats comes at."""
        extra = [1 for _, benefits in self.training for _ in range(benefits.extra_feats)]
        return (*extra, *(level for level in FEAT_LEVELS if level <= self.level))

    @property
    def feat_slots(self) -> int:
        return len(self.feat_levels)


# The parts of the game share one reading of a character, which nearly halves a builder change.
@lru_cache(maxsize=24)
def hero_of(character: Character, library: Library) -> Hero:
    return Hero(character, library)
