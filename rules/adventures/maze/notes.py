"""What players write on the chart. A note is no step of the run, and no undo takes it back."""

from dataclasses import replace

from rules.adventures.maze import commands
from rules.adventures.maze.here import update
from rules.adventures.maze.state import Notebook, Remark, floor_key, read_key
from rules.adventures.moment import Play
from rules.adventures.state import State
from rules.core.actions import Action, Command, Field, Refusal
from rules.core.words import as_line

MAX_LENGTH, MAX_PER_FLOOR = 80, 40

_TEXT = Field("text", "Note", "text", least=0, most=MAX_LENGTH)
OFFER = Action(
    commands.NOTE,
    "Write on the map",
    commands.PARTY,
    lines=("An empty note rubs out the one that you wrote there.",),
    fields=(commands.SQUARE, _TEXT),
    button="Write it",
    timeless=True,
)


def _floor(state: State, depth: int) -> str | None:
    """The one at the depth that the form was shown for, wherever the party has gone since."""
    stand = state.delve.stands.get(state.step) if state.delve else None
    if stand and depth in (0, stand.depth):
        return floor_key(state.step, stand.depth)
    known = state.delve.surveys if state.delve else ()
    return next((key for key in known if read_key(key)[1] == depth), None)


def write(play: Play, command: Command) -> Refusal | None:
    """Each player has one note on a square. The GM's empty note rubs out everyone's."""
    by, delve, party = command.by, play.state.delve, play.party
    authors = ["GM"] if by.gm else [party.player_of(it) for it in party.heroes if it in by.heroes]
    if not authors:
        return Refusal("Only the party and the GM can write on the map.")
    if not delve or not (floor := _floor(play.state, command.number("depth"))):
        return Refusal("The party has no map of that floor.")
    square = OFFER.refusal(command) or commands.square_in(command.one("to"))
    if isinstance(square, Refusal):
        return square
    text = as_line(command.one("text"))
    kept = [
        it
        for it in delve.notebook.remarks
        if (it.floor, it.at) != (floor, square) or (it.author != authors[0] and (text or not by.gm))
    ]
    if text and sum(each.floor == floor for each in kept) >= MAX_PER_FLOOR:
        return Refusal(f"A floor's map has room for {MAX_PER_FLOOR} notes. Rub one out first.")
    new = [Remark(floor, square, authors[0], text)] if text else []
    update(play, notebook=Notebook((*kept, *new)))
    return None


def carried(back: State, undone: State) -> State:
    """The state that an undo returns to, with the notes as they are."""
    if not (back.delve and undone.delve) or back.delve.notebook == undone.delve.notebook:
        return back
    return replace(back, delve=replace(back.delve, notebook=undone.delve.notebook))
