"""An encounter's monsters on its map."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from fftable.web.writes import Refused, accepted
from rules.core.combat.battle import Foes, why_no_room
from rules.core.content.creatures import Creature
from rules.grid.layout import layout_of
from rules.grid.maps import Map
from rules.grid.squares import Space, Square, distance, square_name


class Placed(NamedTuple):
    """`group` is its place in the line-up."""

    group: int
    monster: Creature
    space: Space
    hidden: bool


@dataclass(frozen=True)
class Draft:
    """What the editor works on. A stored map has no `foes`."""

    map: Map
    foes: tuple[Foes, ...]
    monsters: Mapping[str, Creature]

    @property
    def placed(self) -> list[Placed]:
        return [
            Placed(at, monster, Space(*square, monster.side), group.hidden)
            for at, group in enumerate(self.foes)
            if (monster := self.monsters.get(group.monster))
            for square in group.at
        ]

    def standing_on(self, square: Square) -> Placed | None:
        return next((each for each in self.placed if square in each.space.squares), None)

    def _why_not(self, monster: Creature, space: Space) -> str:
        name = square_name(space.at)
        if fault := self.map.why_not_stand(space.at):
            return fault
        if not layout_of(self.map).fits(space):
            return f"{monster.name} is {space.size} squares wide, and does not fit at {name}."
        if not set(space.squares).isdisjoint(self.map.start):
            return f"The party starts at {name}."
        others = (each for each in self.placed if not distance(each.space, space))
        return next((f"{each.monster.name} is in the way at {name}." for each in others), "")

    def _with(self, at: int, group: Foes) -> "Draft":
        return replace(self, foes=(*self.foes[:at], group, *self.foes[at + 1 :]))

    def _put(self, at: int, square: Square) -> "Draft":
        group = self.foes[at]
        monster = self.monsters[group.monster]
        if fault := self._why_not(monster, Space(*square, monster.side)):
            raise Refused(fault)
        squares = (*group.at, square)
        return self._with(at, replace(group, at=squares, count=max(group.count, len(squares))))

    def _lifted(self, it: Placed) -> "Draft":
        group = self.foes[it.group]
        squares = tuple(each for each in group.at if each != it.space.at)
        return self._with(it.group, replace(group, at=squares))

    def _joining(self, like: Foes, square: Square) -> "Draft":
        """One more, in a group that has the same secrets."""
        alike = (at for at, it in enumerate(self.foes) if replace(it, count=0, at=()) == like)
        at = next(alike, len(self.foes))
        group = (*self.foes, like)[at]
        return self._with(at, replace(group, count=group.count + 1))._put(at, square)

    def placing(self, monster: str, square: Square) -> "Draft":
        """One of the line-up that has no square yet, or else one more."""
        if monster not in self.monsters:
            raise Refused(f"There is no monster “{monster[:40]}”.")
        for at, group in enumerate(self.foes):
            if group.monster == monster and len(group.at) < group.count:
                return self._put(at, square)
        new = self._joining(Foes(monster, 0), square)
        accepted(why_no_room(0, new.foes))
        return new

    def moving(self, it: Placed, square: Square) -> "Draft":
        return self._lifted(it)._put(it.group, square)

    def removing(self, it: Placed) -> "Draft":
        group = self._lifted(it).foes[it.group]
        foes = self._with(it.group, replace(group, count=group.count - 1)).foes
        return replace(self, foes=tuple(each for each in foes if each.count))

    def hiding(self, it: Placed) -> "Draft":
        """Or showing, if it is hidden."""
        like = replace(self.foes[it.group], count=0, at=(), hidden=not it.hidden)
        return self.removing(it)._joining(like, it.space.at)

    def shifted(self, across: int, down: int) -> "Draft":
        moved = (
            replace(it, at=tuple((x + across, y + down) for x, y in it.at)) for it in self.foes
        )
        return replace(self, foes=tuple(moved))

    def settled(self) -> tuple["Draft", list[Placed]]:
        """Those who cannot stand where they are stay in the line-up, without a square."""
        draft, lifted = self, list(self._misplaced())
        for each in lifted:
            draft = draft._lifted(each)
        return draft, lifted

    def _misplaced(self) -> Iterator[Placed]:
        return (it for it in self.placed if self._lifted(it)._why_not(it.monster, it.space))
