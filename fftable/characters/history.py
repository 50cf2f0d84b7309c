"""What the builder's Undo and Redo go through.

A step holds only the values that it changed, so taking it back leaves alone whatever play or the
table has done to the others since.
"""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import pairwise
from typing import Any, Self

from fftable.characters.flat import Flat
from rules.core import levels
from rules.core.character.stored import Character, JsonObject
from rules.core.game import Game

MAX_UNDO = 20
# Release 0.1 stored each step as the name, level and choices before it, and no words.
UNNAMED = "an earlier change"

_XP = ("xp", "past.")
_PURSE = "choices.purse"
_BUILT = Flat(plain=("name", "level", "xp"), nested=("choices", "past"))


@dataclass(frozen=True, slots=True)
class Step:
    """`what` follows the word Undo. `draft` is whether the hero was one at the time."""

    what: str
    before: JsonObject
    after: JsonObject
    draft: bool = False
    undone: bool = False

    @classmethod
    def between(cls, what: str, before: Character, after: Character) -> Self:
        old, new = _BUILT.values(before), _BUILT.values(after)
        keys = [key for key in old | new if old.get(key) != new.get(key)]
        # A new level notes the XP too, to tell later whether any has been awarded since.
        keys += ["xp"] if "level" in keys else []
        sides = ({key: side.get(key) for key in keys} for side in (old, new))
        return cls(what, next(sides), next(sides), before.began_at is None)

    def without(self, keys: Sequence[str]) -> Self:
        before, after = (
            {key: value for key, value in side.items() if key not in keys}
            for side in (self.before, self.after)
        )
        return replace(self, before=before, after=after)


@dataclass(frozen=True, slots=True)
class Move:
    """An Undo or a Redo that can be made: the step's place, its words and the hero afterwards."""

    at: int
    what: str
    character: Character


class History:
    def __init__(self, game: Game, character: Character, stored: Sequence[Any]) -> None:
        self.game, self.character = game, character
        self._played = [f"choices.{key}" for key in game.builder.PLAY_CHOICES]
        old = [each for each in stored if isinstance(each, list)]
        self.steps = [*self._of_old(old), *(Step(**it) for it in stored if isinstance(it, dict))]

    def _of_old(self, old: Sequence[Any]) -> Iterator[Step]:
        """Nothing tells the builder's changes to `PLAY_CHOICES` from play's, so all are left."""
        states = [replace(self.character, name=a, level=b, choices=c) for a, b, c in old]
        for before, after in pairwise((*states, self.character)):
            step = Step.between(UNNAMED, before, after)
            yield step.without([*self._played, "choices.absent", "xp"])

    @property
    def stored(self) -> list[JsonObject]:
        return _stored(self.steps)

    @property
    def since_last_deal(self) -> list[JsonObject]:
        """What to store so that Undo stops short of every purchase and sale made so far."""
        made = (at for at, it in enumerate(self.steps, 1) if _PURSE in it.before and not it.undone)
        return _stored(self.steps[max(made, default=0) :])

    def states(self) -> Iterator[Character]:
        """The hero with each side of each step put in, to check steps that come from a file."""
        sides = (side for each in self.steps for side in (each.before, each.after))
        return (_BUILT.with_values(self.character, side) for side in sides)

    @property
    def undo(self) -> Move | None:
        done = [at for at, each in enumerate(self.steps) if not each.undone]
        return self._first(done[::-1])

    @property
    def redo(self) -> Move | None:
        return self._first([at for at, each in enumerate(self.steps) if each.undone])

    def _first(self, places: Sequence[int]) -> Move | None:
        """Steps whose whole effect play has replaced are passed over. Any other clash ends it."""
        now = _BUILT.values(self.character)
        for at in places:
            step = self.steps[at]
            expected = step.before if step.undone else step.after
            clashes = [key for key, value in expected.items() if now.get(key) != value]
            if step.draft != (self.character.began_at is None):
                return None
            if any(key not in self._played and not key.startswith(_XP) for key in clashes):
                return None
            if (step := step.without([key for key in clashes if key in self._played])).before:
                after = self._after(step)
                return None if self._predates_finish(step, after) else Move(at, step.what, after)
        return None

    def _after(self, step: Step) -> Character:
        expected, wanted = (step.before, step.after) if step.undone else (step.after, step.before)
        now, after = self.character, _BUILT.with_values(self.character, wanted)
        if after.level == now.level or expected.get("xp") == now.xp:
            return after
        moved = levels.moved(self.game, now, after.level)
        return replace(after, xp=moved.xp, past=moved.past)

    def _predates_finish(self, step: Step, after: Character) -> bool:
        """An unnamed step does not say, but none leads to a hero that could not be finished."""
        if step.what != UNNAMED or step.undone or after.began_at is None:
            return False
        sheet = self.game.sheet(after)
        reopens = after.level == after.began_at and len(sheet.todo) > len(self._todo)
        return bool(sheet.lacks) or after.level < after.began_at or reopens

    @property
    def _todo(self) -> Sequence[object]:
        return self.game.sheet(self.character).todo

    def adding(self, what: str, after: Character, *, typed: bool = False) -> list[JsonObject]:
        """What to store after a new change. Text that saves itself as it is typed is one step."""
        last, before = self.undo, self.character
        steps = self.steps[: last.at + 1] if last else []
        if typed and last and last.what == what and last.at == len(self.steps) - 1:
            steps, before = steps[:-1], last.character
        step = Step.between(what, before, after)
        return _stored([*steps, step] if step.before else steps)

    def making(self, move: Move, after: Character) -> list[JsonObject]:
        """What to store after an Undo or a Redo, with the step as it has really turned out."""
        undone = not self.steps[move.at].undone
        ends = (after, self.character) if undone else (self.character, after)
        step = replace(Step.between(move.what, *ends), undone=undone)
        done = [each for each in self.steps[: move.at] if not each.undone]
        return _stored([*done, step, *(it for it in self.steps[move.at + 1 :] if it.undone)])


def _stored(steps: Sequence[Step]) -> list[JsonObject]:
    return [asdict(each) for each in steps[-MAX_UNDO:]]
