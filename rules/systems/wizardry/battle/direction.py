"""What the GM does to the battle as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from rules.shapes.actions import ONWARD, Action, Choice, Command, Field, Refusal
from rules.shapes.battle import Foes, adding_monsters, foes_from
from rules.shapes.character import Character
from rules.shapes.packs import per_pack
from rules.shapes.words import listed
from rules.systems.wizardry.battle import roster, rounds
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import State
from rules.systems.wizardry.library import library

BATTLE = "The battle"

_RESULTS = (Choice("victory", "Victory"), Choice("escape", "Escape"), Choice("over", "Neither"))
_END = Action(
    "end", "End the battle", BATTLE, fields=(Field("ending", "Result", "pick", _RESULTS),)
)


@per_pack(8)
def _add_monsters() -> Action:
    names = {key: f"{it.name} (level {it.level})" for key, it in library().monsters.items()}
    return adding_monsters(names, BATTLE)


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


def perform(fight: Fight, command: Command) -> Refusal | None:
    if command.action == "add":
        return bring_in(fight, {}, (foes_from(command),))
    if command.action == "end":
        rounds.end(fight, command.one("ending"))
    else:
        rounds.play(fight)
    return None


def bring_in(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> Refusal | None:
    newcomers = roster.add(fight, party, foes)
    if isinstance(newcomers, Refusal):
        return newcomers
    for who in newcomers:
        fight.note(who, "joins the battle")
    fight.tell(tone="effect")
    roster.close_ranks(fight)
    return None
