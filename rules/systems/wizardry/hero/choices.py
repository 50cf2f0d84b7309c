"""The `choices` and `play` of a character file."""

from dataclasses import replace

from pydantic import Field, JsonValue

from rules.core.character.lenient import Count, Keyed, LenientModel, Name, Prose, Several, Whole
from rules.core.character.purse import Purse
from rules.core.character.stored import Character


class Choices(LenientModel):
    """`attributes` are final scores. `hp_rolls` and `mp_rolls` are from a level to its face.

    `supplies` counts all that were ever bought, and `markdown` is the gold lost by selling.
    """

    race: Name = ""
    job: Name = Field(default="", alias="class")
    attributes: Keyed[Name, Whole] = {}
    rank: Name = ""
    spells: Several[Name] = ()
    equipment: Several[Name] = ()
    supplies: Keyed[Name, Count] = {}
    markdown: Count = 0
    purse: Purse = Purse()
    absent: Keyed[Name, Prose] = {}
    look: JsonValue = None
    hp_rolls: Keyed[Name, Whole] = {}
    mp_rolls: Keyed[Name, Whole] = {}

    def stocked(self, key: str, bought: int) -> "Choices":
        supplies = self.supplies | {key: bought}
        return self.but(supplies={each: count for each, count in supplies.items() if count})


class StoredEffect(LenientModel):
    """An active effect. `rounds` are those it has after the first of the next battle."""

    effect: Name
    source: Prose = Field(default="the table", max_length=80)
    rounds: Count | None = None


class Play(LenientModel):
    """`used` is how many of each supply are gone, and `gold` what has been gained in play.

    `gifts` counts the items that came from the GM or the stash, which are never refunded.
    `knacks` counts the uses of talents and equipment since a rest, and `cursed` is what has been
    put on and will not come off.
    """

    wounds: Count = 0
    mp_spent: Count = 0
    used: Keyed[Name, Count] = {}
    gold: Whole = 0
    effects: Several[StoredEffect] = ()
    gifts: Keyed[Name, Count] = {}
    knacks: Keyed[Name, Count] = {}
    cursed: Several[Name] = ()


def with_play(character: Character, play: Play) -> Character:
    return replace(character, play=play.as_json())
