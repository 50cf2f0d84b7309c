"""The game with its library, as `rules.core.game.Game` describes it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.adventures import shelf
from rules.core.character.appearance import styled
from rules.core.character.heroes import tidied
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.clock import HOUR, Rest
from rules.core.content.entries import Encounter, Listing
from rules.core.game import Combat, Game
from rules.core.house import House
from rules.dice import RandomDice
from rules.systems.wizardry import catalogue, kinds, rolls, switches
from rules.systems.wizardry.adventuring import Adventuring
from rules.systems.wizardry.hero.builder import WizardryBuilder
from rules.systems.wizardry.hero.choices import Choices, Play
from rules.systems.wizardry.hero.hero import hero_of
from rules.systems.wizardry.hero.inventory import WizardryInventory
from rules.systems.wizardry.hero.play import WizardryPlay
from rules.systems.wizardry.hero.sheet import sheet
from rules.systems.wizardry.library import Library

_SAMPLE_PARTY = (
    ("Brannoch", "lizard-man", "fighter", "green bold short orange none red"),
    ("Odile", "dwarf", "cleric", "peach gentle braids orange none blue"),
    ("Wick", "human", "thief", "brown sly short black none green"),
    ("Thistledown", "faerie", "mage", "fair bright bob pink none violet"),
)
# With these there are three to a rank.
_RESERVES = (
    ("Sigrun", "human", "valkyrie", "fair bold long gold none teal"),
    ("Oriel", "elf", "alchemist", "dark merry curly white none orange"),
)


class Wizardry(Game):
    KEY = "wizardry"
    NAME = "Wizardry Legacy"
    BLURB = "Six heroes in two ranks. Everyone declares at once, and then the round plays out."
    USUAL_ROLL = "3(d8+2)"
    COIN = "gold"
    MAX_LEVEL = switches.MAX_LEVEL
    XP = tuple(500 * level * (level - 1) for level in range(1, MAX_LEVEL + 1))
    KINDS = kinds.KINDS
    SWITCHES = switches.SWITCHES
    RESTS = (Rest("camp", "Night in camp", 8 * HOUR),)

    def __init__(self, library: Library) -> None:
        self.library = library
        self.builder = WizardryBuilder(library)
        self.play = WizardryPlay(library)
        self.inventory = WizardryInventory(library)
        self.adventuring = Adventuring(library)

    @cached_property
    def combat(self) -> Combat:
        """Imported here, so that reading a sheet does not load the battle engine."""
        from rules.systems.wizardry.battle.combat import WizardryCombat

        return WizardryCombat(self.library)

    def checks(self, house: House) -> tuple[Check, ...]:
        return rolls.UNDER, rolls.RESIST, rolls.CONTEST, rolls.ATTACK

    def content(self) -> Mapping[str, Sequence[Listing]]:
        return shelf.completed(self, catalogue.content(self.library))

    def encounters(self) -> Sequence[Encounter]:
        return tuple(self.library.encounters.values())

    def sample_party(self, level: int) -> Sequence[Character]:
        return self._ready(_SAMPLE_PARTY, level)

    def full_party(self, level: int) -> Sequence[Character]:
        return self._ready((*_SAMPLE_PARTY, *_RESERVES), level)

    def _ready(self, heroes: Sequence[tuple[str, str, str, str]], level: int) -> list[Character]:
        drafts = (
            Character(self.KEY, name, level, {"race": race, "class": job} | styled(look))
            for name, race, job, look in heroes
        )
        return [self.builder.recommend(each, RandomDice(0)) for each in drafts]

    def tidy(self, character: Character) -> Character:
        return tidied(character, Choices, Play)

    def sheet(self, character: Character) -> Sheet:
        return sheet(hero_of(self.library, character))
