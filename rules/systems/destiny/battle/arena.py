"""The board and the track around it, laid out for drawing."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.core.actions import Viewer
from rules.core.combat.battle import View
from rules.core.combat.forms import PREFIX
from rules.systems.destiny.battle import board, legality, tools
from rules.systems.destiny.battle.board import Square
from rules.systems.destiny.battle.state import Combatant, State, TrackMarker, taken

# Clockwise from the top left corner, where tick 0 is. The ticks before 0 count up the left side.
SIDES = {"top": 14, "right": 6, "bottom": 14, "left": 6}
LAP = sum(SIDES.values())
MOST_MARKS = 3


@dataclass(frozen=True, slots=True)
class Token:
    """`move` is the action that a tap on one of `squares` sends, for whoever may move it."""

    id: str
    name: str
    mark: str
    says: str
    square: Square
    hero: bool
    facing: str
    acting: bool
    move: str = ""
    squares: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Space:
    key: str
    name: str
    zone: str
    tokens: tuple[Token, ...]
    open: bool


@dataclass(frozen=True, slots=True)
class Cell:
    """One tick of the track. Each mark is its letters, and `hero`, `foe`, `event` or `more`."""

    tick: int
    marks: tuple[tuple[str, str], ...]
    now: bool


@dataclass(frozen=True, slots=True)
class ArenaView(View):
    tokens: tuple[Token, ...] = ()
    strips: tuple[tuple[str, tuple[Cell, ...]], ...] = ()
    coming: tuple[str, ...] = ()
    mover: Token | None = None

    def focused(self, who: str) -> ArenaView:
        """The token that was tapped; failing that, the one whose turn it is."""
        movable = [each for each in self.tokens if each.move]
        tapped = [each for each in movable if each.id == who]
        stepping = [each for each in movable if each.move == "step"]
        only = movable if len(movable) == 1 else []
        return replace(self, mover=next(iter(tapped or stepping or only), None))

    @property
    def can_move(self) -> bool:
        return any(each.move for each in self.tokens)

    @property
    def spaces(self) -> list[Space]:
        free = self.mover.squares if self.mover else ()
        return [
            Space(at.key, at.name, board.ZONES[at.column], self._tokens_on(at), at.key in free)
            for at in (board.ESCAPES[0], *board.GRID, board.ESCAPES[1])
        ]

    def _tokens_on(self, square: Square) -> tuple[Token, ...]:
        return tuple(each for each in self.tokens if each.square == square)


def _spellings(name: str) -> tuple[str, ...]:
    first, *rest = name.split() or ["?"]
    if rest and rest[-1].isdecimal():
        return tuple(letter.upper() + rest[-1] for letter in first)
    return first[:2], *(first[0] + letter for letter in first[2:])


def _letters(state: State) -> dict[str, str]:
    """Each token's mark, unlike the others' if its name allows. The hidden take none."""
    found: dict[str, str] = {}
    for it in (each for each in state.combatants if not each.hidden):
        ways = _spellings(it.name)
        found[it.id] = next((way for way in ways if way not in found.values()), ways[0])
    return found


def _moving(state: State, it: Combatant, viewer: Viewer) -> tuple[str, tuple[str, ...]]:
    """The action by which this viewer can move it, and the squares that are open to that."""
    if not it.answers_to(viewer) or state.ending:
        return "", ()
    if state.is_up(it):
        stuck = legality.why_not_act(state, it, "step") or legality.why_not_plain(state, it, "step")
        move, allowed = "step", () if stuck else board.AROUND[it.square]
    else:
        move, allowed = f"{PREFIX}place", tuple(tools.places(state, it, viewer))
    occupied = taken(state.combatants)
    squares = tuple(each.key for each in allowed if each not in occupied)
    return move if squares else "", squares


def tokens(state: State, viewer: Viewer) -> tuple[Token, ...]:
    found, letters = [], _letters(state)
    for it in state.present:
        facing = board.FACINGS[it.facing]
        says = f"{it.name}, {it.square.name}, facing {facing}"
        token = Token(
            it.id,
            it.name,
            letters[it.id],
            says,
            it.square,
            it.hero,
            facing,
            state.is_up(it),
            *_moving(state, it, viewer),
        )
        found.append(token)
    return tuple(found)


def strips(state: State, markers: list[TrackMarker]) -> tuple[tuple[str, tuple[Cell, ...]], ...]:
    """One lap from the present. What is further off is not drawn until it comes within a lap."""
    marks: dict[int, list[tuple[str, str]]] = {}
    letters = _letters(state)
    for it in sorted(state.present, key=lambda each: not each.hero):
        if it.tick is not None:
            marks.setdefault(it.tick, []).append((letters[it.id], "hero" if it.hero else "foe"))
    for marker in markers:
        marks.setdefault(marker.tick, []).append(("P" if marker.victim else "!", "event"))
    start = state.now if state.begun else min(-SIDES["left"], *marks, 0)
    ticks = sorted(range(start, start + LAP), key=lambda tick: tick % LAP)
    cells = [Cell(at, _fitted(marks.get(at, [])), state.begun and at == start) for at in ticks]
    found = []
    for side, length in SIDES.items():
        found.append((side, tuple(cells[:length])))
        del cells[:length]
    return tuple(found)


def _fitted(marks: list[tuple[str, str]]) -> tuple[tuple[str, str], ...]:
    """A crowd on one tick would cover its neighbours, so the last mark counts the rest."""
    if len(marks) <= MOST_MARKS:
        return tuple(marks)
    return (*marks[: MOST_MARKS - 1], (f"+{len(marks) - MOST_MARKS + 1}", "more"))
