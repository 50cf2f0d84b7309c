"""A game's poster and its "How to play", from the `primer.toml` in its package."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import BaseModel, ConfigDict

from rules import systems
from rules.art import Figure
from rules.core.content.creatures import Creature


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Token(_Strict):
    """A piece of a lesson's picture, over its `caption`.

    It is a sample `hero` by their place from 1, a `monster` by its id, an `icon`, or else `text`,
    which may be the face of a `die`. A `dull` one is a die that does not count.
    """

    hero: int = 0
    monster: str = ""
    icon: str = ""
    die: Literal["", "d6", "d10", "d20"] = ""
    text: str = ""
    dull: bool = False
    caption: str = ""


class Lesson(_Strict):
    title: str
    text: str
    picture: tuple[Token, ...]


class _File(_Strict):
    backdrop: str
    foes: tuple[str, ...]
    lesson: tuple[Lesson, ...]


@dataclass(frozen=True)
class Primer:
    """The poster has the `foes`, largest first, facing the sample `heroes` on the `backdrop`."""

    backdrop: str
    foes: tuple[Figure, ...]
    heroes: tuple[Figure, ...]
    lessons: tuple[Lesson, ...]
    monsters: dict[str, Figure]

    def figure(self, token: Token) -> Figure | None:
        if token.hero:
            return self.heroes[token.hero - 1]
        return self.monsters[token.monster] if token.monster else None


@cache
def primer(system: str) -> Primer:
    text = (files(systems) / system / "primer.toml").read_text(encoding="utf-8")
    written, game = _File.model_validate(tomllib.loads(text)), systems.game(system)
    entries = (each.entry for each in game.content()["monsters"])
    monsters = {each.id: each.shown for each in entries if isinstance(each, Creature)}
    foes = tuple(monsters[each] for each in written.foes)
    heroes = tuple(game.sheet(each).figure for each in game.sample_party(1))
    return Primer(written.backdrop, foes, heroes, written.lesson, monsters)
