"""What a battle came to. It is made from what a spectator sees, so everyone may read it."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from rules.adventures.run import ending_of
from rules.core.actions import Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Battle, Beaten, Row
from rules.core.combat.tactics import Report, Standing
from rules.core.game import Game
from rules.core.log import LogLine
from rules.core.words import counted, listed

# A battle that is `quit` was fled, talked out of or called off.
Ending = Literal["won", "lost", "quit"]

_ALIVE = ("fled", "surrendered")


@dataclass(frozen=True, slots=True)
class Fortune:
    """How one hero fared. `losses` and `gains` are in words, such as `hit points −12`."""

    name: str
    fallen: str
    losses: tuple[str, ...]
    gains: tuple[str, ...]

    def __str__(self) -> str:
        changes = ", ".join((*self.losses, *self.gains)) or "nothing lost or spent"
        return f"{self.name}{f' is {self.fallen}' if self.fallen else ''}: {changes}."


@dataclass(frozen=True, slots=True)
class Summary:
    ending: Ending
    result: str
    length: str
    beaten: str
    fortunes: tuple[Fortune, ...]

    @property
    def lines(self) -> list[LogLine]:
        opening = f"{self.result} The battle lasted {self.length}. Beaten: {self.beaten}."
        heroes = (LogLine(str(it), True, "down" if it.fallen else "") for it in self.fortunes)
        return [LogLine(opening, True, "act"), *heroes]


def summarise(
    game: Game, battle: Battle, entries: Mapping[str, Battle], party: Mapping[str, Character]
) -> Summary:
    """`entries` has, for each hero, the battle as they came into it."""
    view = battle.view(Viewer())
    rows = {row.id: row for row in view.rows}
    foes = Counter(_kind(row) for row in view.rows if row.down and not row.hero)
    foes.update(_kind(each) for each in battle.removed if not each.hidden)
    beaten = (f"{kind} ×{count}" if count > 1 else kind for kind, count in sorted(foes.items()))
    fortunes = (
        _fortune(game, rows[who], character, entries[who], battle)
        for who, character in party.items()
        if who in entries and who in rows
    )
    result = view.headline if view.headline.endswith((".", "!")) else f"{view.headline}."
    report = battle.report()
    length = counted(report.length, game.combat.STAGING.unit)
    return Summary(_ending(report), result, length, listed(beaten) or "nobody", tuple(fortunes))


def _ending(report: Report) -> Ending:
    ending = ending_of(report)
    return "quit" if ending == "fled" else ending


def foes_seen(battle: Battle) -> Counter[str]:
    """How many there were of each kind, beaten or not."""
    standing = (row for row in battle.view(Viewer()).rows if not row.hero)
    gone = (each for each in battle.removed if not each.hidden)
    return Counter(map(_unnumbered, standing)) + Counter(map(_unnumbered, gone))


def _unnumbered(row: Row | Beaten) -> str:
    return re.sub(r" [0-9]+$", "", row.name)


def _kind(row: Row | Beaten) -> str:
    name = _unnumbered(row)
    return f"{name} ({row.status})" if row.status in _ALIVE else name


def _counts(standing: Standing) -> Counter[str]:
    counts = Counter(standing.points)
    for things in standing.kit.values():
        for name, count in things:
            counts[name] += count
    return counts


def _fortune(game: Game, row: Row, character: Character, first: Battle, last: Battle) -> Fortune:
    began, ended = (each.report().heroes[row.id] for each in (first, last))
    had, has = (game.inventory.belongings(each.settle(row.id, character)) for each in (first, last))
    changes = _counts(ended)
    changes.subtract(_counts(began))
    changes[game.COIN] += has.coin - had.coin
    return Fortune(
        row.name,
        has.fallen or ("down" if ended.down else ""),
        tuple(f"{name} −{-change:,}" for name, change in changes.items() if change < 0),
        tuple(f"{name} +{change:,}" for name, change in changes.items() if change > 0),
    )
