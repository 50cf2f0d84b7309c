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
from rules.systems.destiny import catalogue, kinds, pools, switches
from rules.systems.destiny.adventuring import Adventuring
from rules.systems.destiny.hero.belongings import Inventory
from rules.systems.destiny.hero.builder import Builder
from rules.systems.destiny.hero.choices import Choices, PlayState
from rules.systems.destiny.hero.hero import hero_of
from rules.systems.destiny.hero.play import Play
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.library import Library

_SAMPLE_PARTY = {
    "warrior": "fair bold braids orange none red",
    "thief": "tan sly spiky black none green",
    "theurge": "dark gentle long gold none teal",
    "sorcerer": "peach bright curly white moustache violet",
}


class Destiny(Game):
    KEY = "destiny"
    NAME = "Destiny Wheel"
    BLURB = "Capture nodes on your class's wheel, and fight on a board where time runs in ticks."
    USUAL_ROLL = "1d6"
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
        from rules.systems.destiny.battle import combat

        return combat.Combat(self.library)

    def checks(self, house: House) -> tuple[Check, ...]:
        return (pools.OPPOSED,)

    def content(self) -> Mapping[str, Sequence[Listing]]:
        return self._content

    @cached_property
    def _content(self) -> Mapping[str, Sequence[Listing]]:
        """Making every card takes 10 ms, and many pages ask for them."""
        return shelf.completed(self, catalogue.content(self.library))

    def encounters(self) -> Sequence[Encounter]:
        return tuple(self.library.encounters.values())

    def sample_party(self, level: int) -> Sequence[Character]:
        drafts = (
            Character(self.KEY, "", level, {"class": job} | styled(look))
            for job, look in _SAMPLE_PARTY.items()
        )
        return [self.builder.recommend(draft, RandomDice(at)) for at, draft in enumerate(drafts)]

    def tidy(self, character: Character) -> Character:
        return tidied(character, Choices, PlayState)

    def sheet(self, character: Character) -> Sheet:
        return sheet(hero_of(self.library, character))
