"""The kinds of entry that a table can make for itself."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

from rules.core.character.stored import JsonObject
from rules.core.content.entries import Entry

# A field of an entry or of a part, and what is wrong with it.
Objection: TypeAlias = tuple[str, str]


@dataclass(frozen=True, eq=False)
class Kind:
    """`key` is its kind in `Game.content`, and `table` its `[[table]]` in TOML.

    `wording` is the game's file of labels, hints and limits: see `rules.homemade.wording`. A kind
    with a `starter`, which needs no id, name or text, has a form. `objections` is given an entry
    and each of its parts in turn, and finds what the schema allows but no table could use.
    """

    wording: Path
    key: str
    table: str
    model: type[Entry]
    noun: str
    starter: JsonObject = field(default_factory=dict)
    objections: Callable[[object], Iterable[Objection]] = lambda _: ()

    @property
    def has_form(self) -> bool:
        return bool(self.starter)

    @property
    def secret(self) -> bool:
        """Whether home-made ones are for the GM's eyes alone."""
        return self.key in ("monsters", "encounters", "adventures")
