"""The game with its library, as `rules.core.game.Game` describes it."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.adventures import shelf
from rules.core.character.appearance import styled
from rules.core.character.heroes import tidied
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Character
from rules.core.checks import Check
from rules.core.content.entries import Encounter, Listing
from rules.core.game import Combat, Game
from rules.core.house import House
from rules.dice import RandomDice
from rules.systems.ffviii import catalogue, kinds, rolls, switches
from rules.systems.ffviii.adventuring import Adventuring
from rules.systems.ffviii.hero.builder import Builder
from rules.systems.ffviii.hero.choices import Choices, PlayState
from rules.systems.ffviii.hero.inventory import Inventory
from rules.systems.ffviii.hero.play import Play
from rules.systems.ffviii.hero.sheet import sheet
from rules.systems.ffviii.library import Library

_SAMPLE_PARTY = {
    "gunblade-specialist": "tan bold ponytail white none blue",
    "martial-artist": "brown bright spiky red none orange",
    "sorcery-student": "fair gentle long blue none violet",
    "field-medic": "peach merry bob pink none teal",
}


class FFVIII(Game):
    KEY = "ffviii"
    NAME = "FFVIII RPG"
    BLURB = (
        "Draw spells from your foes, junction them to your attributes, and summon Guardian Forces."
    )
    USUAL_ROLL = "1d10-1d10"
    MAX_LEVEL = switches.MAX_LEVEL
    KINDS = kinds.KINDS
    SWITCHES = switches.SWITCHES

    def __init__(self, library: Library) -> None:
        self.library = library
        self.builder = Builder(library)
        self.play = Play(library)
        self.inventory = Inventory(library)
        self.adventuring = Adventuring(library)

    @cached_property
    def combat(self) -> Combat:
        """Imported here, since reading a sheet needs no battle engine."""
        from rules.systems.ffviii.battle import combat

        return combat.Combat(self.library)

    def checks(self, house: House) -> tuple[Check, ...]:
        return rolls.checks(house)

    def content(self) -> Mapping[str, Sequence[Listing]]:
        return shelf.completed(self, catalogue.content(self.library))

    def encounters(self) -> Sequence[Encounter]:
        return tuple(self.library.encounters.values())

    def sample_party(self, level: int) -> Sequence[Character]:
        drafts = {
            key: Character(self.KEY, "", level, {"class": key} | styled(look))
            for key, look in _SAMPLE_PARTY.items()
        }
        return [self.builder.recommend(draft, RandomDice(key)) for key, draft in drafts.items()]

    def tidy(self, character: Character) -> Character:
        return tidied(character, Choices, PlayState)

    def sheet(self, character: Character) -> Sheet:
        return sheet(self.library, character)
