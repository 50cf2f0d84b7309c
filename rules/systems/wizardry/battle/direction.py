"""What the GM does to the battle as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from rules.core.actions import ONWARD, Action, Command, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.events import Joined
from rules.core.combat.forms import adding, ending
from rules.core.words import listed
from rules.systems.wizardry.battle import roster, rounds
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import State
from rules.systems.wizardry.library import Library


def round_key(number: int) -> str:
    return f"play-round-{number}"


def offers(state: State, library: Library) -> Iterator[Action]:
    """Playing the round is timeless, so that a late change of mind does not get in its way."""
    waiting, name = listed(each.name for each in state.undecided), f"Play round {state.round}"
    lines = (f"If you play it now, {waiting} will parry.",) if waiting else ()
    yield Action(round_key(state.round), name, ONWARD, lines=lines, timeless=True)
    yield adding(library.monsters.values())
    yield ending("escape")


def perform(fight: Fight, command: Command) -> None:
    if command.action == "end":
        rounds.end(fight, command.one("ending"))
    else:
        rounds.play(fight)


def bring_in(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> Refusal | None:
    newcomers = roster.add(fight, party, foes)
    if isinstance(newcomers, Refusal):
        return newcomers
    for who in newcomers:
        fight.record(Joined(fight[who].who))
    roster.close_ranks(fight)
    return None
