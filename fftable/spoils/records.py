"""The record of a change to the party. It is stored, so a field may be added only with a default.

It names nothing by its row in the database, and so means the same in an imported campaign.
"""

from collections import Counter
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from fftable.campaigns.faces import MAX_FACE
from fftable.memory.models import MAX_KEY, Quest
from rules.core.character.belongings import MAX_COIN
from rules.core.character.stored import JsonObject
from rules.core.clock import Clock

Amount = Annotated[int, Field(ge=-MAX_COIN, le=MAX_COIN)]
Level = Annotated[int, Field(ge=1, le=999)]
Counts = dict[str, Annotated[int, Field(ge=-9999, le=9999)]]
# A value before and after, where None stands for its absence.
Pair = tuple[JsonValue, JsonValue]
Shelf = Literal["quests", "people", "key_items"]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Settled(Part):
    level: Level
    build: JsonObject


class Rise(Part):
    """`build` is the digest of the hero's build on reaching the level. `settled` is from before."""

    before: Level
    after: Level
    build: str
    settled: Settled | None = None


class HeroChange(Part):
    """`goods` and `state` hold the values that changed, by keys such as `play.wounds`.

    `goods` are those in which the game stores `coin` and `items`. `xp` is what was earned, and
    `stored_xp` the number that the hero had stored before and after.
    """

    name: str
    level: Level
    coin: Amount = 0
    items: Counts = {}
    xp: Amount = 0
    stored_xp: tuple[Amount, Amount] | None = None
    rise: Rise | None = None
    goods: dict[str, Pair] = {}
    state: dict[str, Pair] = {}


class Row(Part):
    """A quest, a person or a key item, with those of these fields that it has."""

    name: str
    text: str = ""
    state: Quest.State | None = None
    face: Annotated[str, Field(max_length=MAX_FACE)] | None = None
    notes: str | None = None
    met: bool | None = None


class RowChange(Part):
    shelf: Shelf
    key: Annotated[str, Field(max_length=MAX_KEY)]
    before: Row | None = None
    after: Row | None = None


class Record(Part):
    """`coin` and `lots` are the stash's gains. The facts that were noted carry its `code`."""

    code: Annotated[str, Field(max_length=12)] = ""
    heroes: dict[str, HeroChange] = {}
    coin: Amount = 0
    lots: Counts = {}
    clock: tuple[Clock, Clock] | None = None
    rows: tuple[RowChange, ...] = ()

    @property
    def is_empty(self) -> bool:
        return self == Record()

    @property
    def gains(self) -> tuple[int, Counter[str]]:
        """The money and items that the party as a whole has come by."""
        items = Counter(self.lots)
        for each in self.heroes.values():
            items.update(each.items)
        return self.coin + sum(each.coin for each in self.heroes.values()), +items

    @property
    def has_prizes(self) -> bool:
        return any(self.gains) or any(each.xp for each in self.heroes.values())

    def written(self) -> JsonObject:
        return self.model_dump(mode="json", exclude_defaults=True)
