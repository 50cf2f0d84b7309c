"""A character's choices with their ids looked up."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from rules.core.character.heroes import BaseHero
from rules.core.character.lenient import read
from rules.core.character.purse import Account, lines_for
from rules.core.character.stored import Character
from rules.core.stats import Part
from rules.systems.wizardry.hero.choices import Choices, Play, StoredEffect
from rules.systems.wizardry.library import Library
from rules.systems.wizardry.schema import Asset, Item, Spell, Talent
from rules.systems.wizardry.stat_blocks import ActiveEffect
from rules.systems.wizardry.switches import ATTRIBUTE_POINTS, HIT_POINTS
from rules.systems.wizardry.terms import ATTRIBUTES, Attribute, Rank

FIRST_GOLD, GOLD_A_LEVEL = 200, 250
MOST_ADDED = 10
SLOTS = {"weapon": 2, "armour": 1, "shield": 1, "charm": 2}
# The levels at which each circle opens, and at which each spell is learnt.
CIRCLES, LOW_CIRCLES = (1, 4, 7, 10, 13), (1, 5, 13)
SPELLS, LOW_SPELLS = (1, 1, 4, 7, 10, 13, 16, 19), (1, 5, 9, 13, 17)


class Hero(BaseHero):
    """A pick that is a problem still counts, so that a GM who waives it gives it effect."""

    def __init__(self, library: Library, character: Character) -> None:
        super().__init__(character)
        self.library = library
        self.choices, self.play = read(Choices, character.choices), read(Play, character.play)
        self.race = library.races.get(self.choices.race)
        self.job = library.jobs.get(self.choices.job)
        self.magic = self.job.magic if self.job else None

    @cached_property
    def spells(self) -> list[Spell]:
        """Those that were learnt."""
        return [
            it for it in self.library.spells.values() if it.art and it.id in self.choices.spells
        ]

    @cached_property
    def maze_spells(self) -> list[Spell]:
        """Those that come with the class."""
        school = self.magic.school if self.magic else None
        circle = sum(level <= self.level for level in self.circles)
        own = (it for it in self.library.spells.values() if it.school == school)
        return [it for it in own if not it.art and it.circle <= circle]

    @cached_property
    def stuck(self) -> list[Item]:
        """The cursed things that have been put on."""
        worn = map(self.library.items.get, dict.fromkeys(self.play.cursed))
        return [it for it in worn if it and it.cursed]

    @cached_property
    def gear(self) -> list[Item]:
        """What is stuck comes first, whatever becomes of the choices."""
        keys = (*(it.id for it in self.stuck), *self.choices.equipment)
        owned = map(self.library.items.get, dict.fromkeys(keys))
        return [it for it in owned if it and it.kind != "supply"]

    @cached_property
    def supplies(self) -> list[Item]:
        stock = self.choices.supplies | self.play.used
        return [
            it for key, it in self.library.items.items() if key in stock and it.kind == "supply"
        ]

    def base(self, key: Attribute) -> int:
        return self.race.base[key] if self.race else 10

    def score(self, key: Attribute) -> int:
        """As chosen, before any adjustment."""
        return self.choices.attributes.get(key, self.base(key))

    @property
    def points(self) -> int:
        spent = sum(max(self.score(key) - self.base(key), 0) for key in ATTRIBUTES)
        return ATTRIBUTE_POINTS.number(self.character.house) - spent

    @property
    def rank(self) -> Rank:
        usual = self.job.advice.rank if self.job else "front"
        return "back" if (self.choices.rank or usual) == "back" else "front"

    @property
    def circles(self) -> tuple[int, ...]:
        return LOW_CIRCLES if self.magic and self.magic.low else CIRCLES

    @property
    def spell_levels(self) -> tuple[int, ...]:
        if not self.magic:
            return ()
        return LOW_SPELLS if self.magic.low else SPELLS

    @property
    def spells_left(self) -> int:
        return sum(level <= self.level for level in self.spell_levels) - len(self.spells)

    @property
    def rolls_points(self) -> bool:
        return HIT_POINTS.one(self.character.house) == "rolled"

    @property
    def level_dice(self) -> dict[str, int]:
        """From the key of `choices` that holds its faces, to the die."""
        dice = {"hp_rolls": self.job.die} if self.job else {}
        return dice | ({"mp_rolls": self.magic.die} if self.magic else {})

    def faces(self, choice: str) -> dict[str, int]:
        return self.choices.hp_rolls if choice == "hp_rolls" else self.choices.mp_rolls

    @property
    def unrolled(self) -> list[int]:
        levels = range(2, self.level + 1) if self.rolls_points else ()
        return [n for n in levels if any(str(n) not in self.faces(it) for it in self.level_dice)]

    @cached_property
    def talents(self) -> list[Talent]:
        owners = [it.id for it in (self.race, self.job) if it]
        talents = self.library.talents.values()
        return [it for it in talents if it.owner in owners and it.level <= self.level]

    def _usable(self, kind: str) -> list[Item]:
        """A cursed thing does nothing until it is put on."""
        return [it for it in self.gear if it.kind == kind and (not it.cursed or it in self.stuck)]

    @cached_property
    def weapons(self) -> list[Item]:
        free = 1 if any(it.kind == "shield" for it in self.stuck) else 2
        return [it for it in self._usable("weapon") if it.hands <= free][: SLOTS["weapon"]]

    @property
    def two_handed(self) -> Item | None:
        return next((it for it in self.weapons if it.hands > 1), None)

    @cached_property
    def in_use(self) -> list[Item]:
        """The first of each kind, as far as there are slots and hands for them, and every tool."""
        slots = SLOTS | ({"shield": 0} if self.two_handed else {})
        worn = (it for kind, most in slots.items() for it in self._usable(kind)[:most])
        return [*self.weapons, *(it for it in worn if not it.type), *self._usable("tool")]

    @cached_property
    def passives(self) -> list[Asset]:
        return [*self.talents, *self.in_use]

    def bought(self, key: str) -> int:
        """What has been used stays paid for, even if the pack forgets it."""
        return max(self.choices.supplies.get(key, 0), self.play.used.get(key, 0))

    def left(self, key: str) -> int:
        return self.bought(key) - self.play.used.get(key, 0)

    @cached_property
    def effects(self) -> tuple[ActiveEffect, ...]:
        known = self.library.effects
        held = (it for it in self.play.effects if it.effect in known)
        return tuple(ActiveEffect(known[it.effect], it.source, it.rounds) for it in held)

    @cached_property
    def account(self) -> Account:
        allowance = Part("Starting gold", FIRST_GOLD + GOLD_A_LEVEL * (self.budget_level - 1))
        gains = (
            Part("Gained in play", self.play.gold),
            Part("Lost on sales", -self.choices.markdown),
            *self.adjustments("gold"),
        )
        stock = Counter(self.choices.supplies) | Counter(self.play.used)
        counts = Counter(dict.fromkeys(self.choices.equipment, 1)) + stock
        listed = {it.id: 1 for it in self.gear} | {it.id: stock[it.id] for it in self.supplies}
        lines = lines_for(self.character, self.library.items, counts, Counter(listed))
        return Account(self.character, self.choices.purse, allowance, gains, lines)

    @property
    def gold(self) -> int:
        return self.account.coin


def as_stored(effects: Iterable[ActiveEffect]) -> tuple[StoredEffect, ...]:
    return tuple(
        StoredEffect(effect=it.effect.id, source=it.source, rounds=it.rounds) for it in effects
    )


# Saves validating the same choices for each of the many things that one page asks about a hero.
@lru_cache(maxsize=48)
def hero_of(library: Library, character: Character) -> Hero:
    return Hero(library, character)
