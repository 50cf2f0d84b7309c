"""What the GM does to the battle as a whole."""

from collections.abc import Iterator, Mapping, Sequence

from rules.shapes.actions import ONWARD, Action, Choice, Command, Field, Refusal
from rules.shapes.battle import Foes, adding_monsters, foes_from
from rules.shapes.character import Character
from rules.shapes.packs import per_pack
from rules.systems.ffviii.battle import order, roster
from rules.systems.ffviii.battle.fight import Fight
from rules.systems.ffviii.battle.state import State
from rules.systems.ffviii.library import library

GROUP = "The battle"

_BEGIN = Action(
    "begin", "Begin the battle", ONWARD, lines=("The app rolls Speed for everyone who has not.",)
)
_RESULTS = (Choice("victory", "Victory"), Choice("escape", "Escape"), Choice("over", "Neither"))
_END = Action("end", "End the battle", GROUP, fields=(Field("ending", "Result", "pick", _RESULTS),))


@per_pack(16)
def _reinforcements() -> Action:
    names = {key: f"{it.name} (level {it.level})" for key, it in library().monsters.items()}
    return adding_monsters(names, GROUP)


def offers(state: State) -> Iterator[Action]:
    yield Action("skip", "Skip this turn", GROUP) if state.round else _BEGIN
    yield from (_reinforcements(), _END)


def perform(fight: Fight, command: Command) -> Refusal | None:
    if command.action == "add":
        return bring_in(fight, {}, [foes_from(command)])
    if command.action == "begin":
        order.begin(fight)
    elif command.action == "skip":
        fight.say(fight.turn, "passes", "quiet")
        order.end_turn(fight)
    else:
        order.finish(fight, command.one("ending"))
    return None


def bring_in(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> Refusal | None:
    newcomers = roster.enter(fight, party, foes)
    if isinstance(newcomers, Refusal):
        return newcomers
    for who in newcomers:
        fight.say(who, "joins the battle", "turn")
    return None
