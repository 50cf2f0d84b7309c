"""What the GM does to the battle as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.actions import Action, Command, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.events import Joined
from rules.core.combat.forms import BATTLE, adding, beginning, ending
from rules.systems.ffviii.battle import events, order, roster
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import State
from rules.systems.ffviii.library import Library

_BEGIN, _END = beginning("Speed"), ending("escape")


def offers(state: State, library: Library) -> Iterator[Action]:
    yield Action("skip", "Skip this turn", BATTLE) if state.round else _BEGIN
    yield from (adding(library.monsters.values()), _END)


def perform(fight: Fight, command: Command) -> None:
    if command.action == "begin":
        order.begin(fight)
    elif command.action == "skip":
        fight.record(events.TurnLost(fight[fight.turn].who))
        order.end_turn(fight)
    else:
        order.finish(fight, command.one("ending"))


def bring_in(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> Refusal | None:
    newcomers = roster.enter(fight, party, foes)
    if isinstance(newcomers, Refusal):
        return newcomers
    for who in newcomers:
        fight.record(Joined(fight[who].who))
    return None
