"""What the GM does to the battle as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache

from rules.core.actions import ONWARD, Action, Command, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.forms import adding, ending
from rules.core.words import listed
from rules.systems.wizardry.battle import roster, rounds
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import State
from rules.systems.wizardry.library import Library

_END = ending("escape")


def round_key(number: int) -> str:
    return f"play-round-{number}"


def offers(state: State, library: Library) -> Iterator[Action]:
    yield _play_round(state.round, *[each.name for each in state.undecided])
    yield adding(library.monsters.values())
    yield _END


@lru_cache(maxsize=64)
def _play_round(number: int, *waiting: str) -> Action:
    """It is timeless, so that a late change of mind does not get in its way."""
    lines = (f"If you play it now, {listed(waiting)} will parry.",) if waiting else ()
    return Action(round_key(number), f"Play round {number}", ONWARD, lines=lines, timeless=True)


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
        fight.note(who, "joins the battle")
    fight.tell(tone="effect")
    roster.close_ranks(fight)
    return None
