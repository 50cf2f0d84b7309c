"""The game as the app sees it. See `rules.core.game.Game`."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from rules.adventures import shelf
from rules.core import game
from rules.core.character.appearance import styled
from rules.core.character.heroes import tidied
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Character, JsonObject
from rules.core.checks import Check
from rules.core.content.entries import Encounter, Listing
from rules.core.house import House
from rules.dice import RandomDice
from rules.systems.ffd20 import advancement, catalogue, kinds, switches
from rules.systems.ffd20.adventuring import Adventuring
from rules.systems.ffd20.checks import ATTACK, CHECK
from rules.systems.ffd20.hero import choices
from rules.systems.ffd20.hero.builder import Builder
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.hero.inventory import Inventory
from rules.systems.ffd20.hero.play import EXTENDED, SHORT, Play
from rules.systems.ffd20.hero.sheet import sheet
from rules.systems.ffd20.library import Library

# The sample table's map is made for a push.
_PUSHER: JsonObject = {"powers": ["grudge-blow", "barge-through"]}
_SAMPLE_PARTY: tuple[JsonObject, ...] = (
    {"class": "fighter", "race": "roegadyn", "build": "bulwark"}
    | _PUSHER
    | styled("sea-green bold short white short red"),
    {"class": "thief", "race": "elezen", "build": "treasure-hunter"}
    | styled("brown sly ponytail white none green"),
    {"class": "white-mage", "race": "moogle", "build": "devout"}
    | styled("fair bright short orange none red"),
    {"class": "black-mage", "race": "lalafell", "build": "elementalist"}
    | styled("peach bright braids gold none violet"),
)


class Ffd20(game.Game):
    KEY = "ffd20"
    NAME = "FFd20"
    BLURB = "Tactical battles with a d20: twelve classes, each with its own powers."
    USUAL_ROLL = "1d20"
    MAX_LEVEL = advancement.MAX_LEVEL
    XP = advancement.XP
    KINDS = kinds.KINDS
    SWITCHES = switches.SWITCHES
    RESTS = (SHORT, EXTENDED)

    def __init__(self, library: Library) -> None:
        self.library = library
        self.builder = Builder(library)
        self.play = Play(library)
        self.inventory = Inventory(library)
        self.adventuring = Adventuring(library)

    @cached_property
    def combat(self) -> game.Combat:
        """The battle engine is imported when it is first used, so that a sheet starts quickly."""
        from rules.systems.ffd20.combat import Combat

        return Combat(self.library)

    def checks(self, house: House) -> tuple[Check, ...]:
        return CHECK, ATTACK

    def content(self) -> Mapping[str, Sequence[Listing]]:
        return self._content

    @cached_property
    def _content(self) -> Mapping[str, Sequence[Listing]]:
        return shelf.completed(self, catalogue.content(self.library))

    def encounters(self) -> Sequence[Encounter]:
        return tuple(self.library.encounters.values())

    def sample_party(self, level: int) -> Sequence[Character]:
        drafts = (Character(self.KEY, "", level, dict(picks)) for picks in _SAMPLE_PARTY)
        return [self.builder.recommend(draft, RandomDice(at)) for at, draft in enumerate(drafts)]

    def tidy(self, character: Character) -> Character:
        return tidied(character, choices.Choices, choices.Play)

    def sheet(self, character: Character) -> Sheet:
        return sheet(hero_of(character, self.library))
