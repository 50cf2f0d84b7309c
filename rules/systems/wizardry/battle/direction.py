"""What the GM does to the battle as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from rules.shapes.actions import ONWARD, Action, Command, Refusal
from rules.shapes.battle import Foes
from rules.shapes.character import Character
from rules.shapes.packs import per_pack
from rules.shapes.tools import adding, ending
from rules.shapes.words import listed
from rules.systems.wizardry.battle import roster, rounds
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import State
from rules.systems.wizardry.library import library

_END = ending("escape")


@per_pack(8)
def _add_monsters() -> Action:
    return adding(library().monsters.values())


def round_key(number: int) -> str:
    return f"play-round-{number}"


def offers(state: State) -> Iterator[Action]:
    """Playing the round is timeless, so that a late change of mind does not get in its way."""
    waiting = listed(each.name for each in state.undecided)
    yield Action(
        round_key(state.round),
        f"Play round {state.round}",
        ONWARD,
        lines=(f"If you play it now, {waiting} will parry.",) if waiting else (),
        timeless=True,
    )
    yield _add_monsters()
    yield _END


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
