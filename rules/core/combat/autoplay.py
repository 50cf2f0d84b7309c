"""The app in the GM's chair: it plays the monsters until a person has something to decide."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.core.actions import GM, ONWARD, Command, Refusal
from rules.core.combat.battle import Battle, Progress, Row
from rules.core.combat.bounds import MAX_WORK
from rules.core.combat.events import Attacked, Damaged, Event, Moved, Used
from rules.core.combat.forms import BEGIN
from rules.dice import Dice

# The commands and the work of one run. Whatever is left waits for somebody to ask again.
MAX_MOVES, MAX_RUN_WORK = 60, 2 * MAX_WORK

_DEEDS = (Used, Attacked, Moved)


@dataclass(frozen=True, slots=True)
class Charge:
    """What the app is trusted with, besides the monsters in sight.

    If it `directs`, it also does what only the GM could move on, and it plays the `allies`.
    It does not begin before the `players`, who are heroes, have rolled their own initiative.
    Those who have `passed` let their present chance to react go.
    """

    directs: bool = False
    allies: frozenset[str] = frozenset()
    players: frozenset[str] = frozenset()
    passed: frozenset[str] = frozenset()

    def plays(self, row: Row) -> bool:
        return row.id in self.allies if row.hero else not row.hidden

    def awaited(self, rows: Iterable[Row]) -> set[str]:
        """The heroes who could react, and have not said that they will not."""
        return {it.id for it in rows if it.poised and it.hero} - self.allies - self.passed


def gives_new_chances(happened: Iterable[Event]) -> bool:
    """Whether those who have passed must be asked again."""
    return any(isinstance(it, (*_DEEDS, Damaged)) and it.for_players() for it in happened)


def _first(battle: Battle, rows: Iterable[Row]) -> Command | None:
    return next(filter(None, (battle.suggest(each.id) for each in rows)), None)


def _reaction(battle: Battle, rows: tuple[Row, ...], charge: Charge) -> Command | None:
    return _first(battle, (it for it in rows if it.poised and not it.acting and charge.plays(it)))


def _move(battle: Battle, rows: tuple[Row, ...], charge: Charge) -> Command | None:
    onward = battle.onward() if charge.directs else None
    if onward and onward.action == BEGIN:
        return None if any(it.acting and it.id in charge.players for it in rows) else onward
    return onward or _first(battle, (it for it in rows if it.acting and charge.plays(it)))


def has_move(battle: Battle, rows: tuple[Row, ...], charge: Charge) -> bool:
    """`rows` are the GM's."""
    return not battle.over and bool(_reaction(battle, rows, charge) or _move(battle, rows, charge))


def _spares(progress: Progress, awaited: set[str]) -> bool:
    """Whether a move leaves their chances as they were, as the end of a turn may."""
    battle = progress.battle
    if battle.over:
        return battle.report().won
    if any(isinstance(each, _DEEDS) for each in progress.events):
        return False
    return awaited <= {each.id for each in battle.view(GM).rows if each.poised}


def turn_ended(battle: Battle, who: str, dice: Dice) -> Progress | None:
    """The end of a monster's turn, unless it is over already or a hero would lose a reaction."""
    rows = battle.view(GM).rows
    if battle.over or not any(it.id == who and it.acting and not it.hero for it in rows):
        return None
    onward = next((each.key for each in battle.actions(who, GM) if each.group == ONWARD), "")
    progress = battle.apply(Command(onward, who), dice)
    if isinstance(progress, Refusal):
        return None
    awaited = Charge().awaited(rows)
    return None if awaited and not _spares(progress, awaited) else progress


def run(battle: Battle, dice: Dice, charge: Charge) -> Iterator[Progress]:
    """Each move, up to a hero's turn or a hero's chance to react."""
    work = 0
    for _ in range(MAX_MOVES):
        if battle.over or work >= MAX_RUN_WORK:
            return
        rows = battle.view(GM).rows
        reaction = _reaction(battle, rows, charge)
        if not (command := reaction or _move(battle, rows, charge)):
            return
        progress = battle.apply(command, dice)
        if isinstance(progress, Refusal):
            raise RuntimeError(f"The app chose {command}, and was told: {progress.reason}")
        if not reaction and (awaited := charge.awaited(rows)) and not _spares(progress, awaited):
            return
        yield progress
        battle, work = progress.battle, work + progress.work
        if gives_new_chances(progress.events):
            charge = replace(charge, passed=frozenset())
