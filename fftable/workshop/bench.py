"""One entry while it is being made or edited."""

from dataclasses import dataclass

from fftable.workshop.shelf import Shelf
from rules.core.character.sheet import Card
from rules.core.character.stored import JsonObject
from rules.core.content.creatures import Creature
from rules.core.content.kinds import Kind
from rules.errors import Unreadable
from rules.homemade.controls import Control
from rules.homemade.forms import read_form
from rules.homemade.outline import MAX_LINE
from rules.homemade.pieces import DRAFT, Needed, Piece, game_with, laid_over, starter, under_id
from rules.homemade.reading import Fault, written

_COPY = " (copy)"


@dataclass(frozen=True)
class Draft:
    """It has a `piece` and a `card` if its form has no fault."""

    form: Control
    piece: Piece | None = None
    card: Card | None = None

    @property
    def faults(self) -> list[Control]:
        return [each for each in self.form.walk() if each.fault]


def first_draft(shelf: Shelf, kind: Kind, original: str) -> JsonObject | None:
    """A copy of the entry with this id, or with no id the kind's starter."""
    if not original:
        return starter(kind).data
    entries = (each.entry for each in shelf.campaign.game.content()[kind.key])
    if row := shelf.rows.get((kind.table, original)):
        piece = row.piece
    elif entry := next((each for each in entries if each.id == original), None):
        drawn: JsonObject = {"figure": entry.drawing} if isinstance(entry, Creature) else {}
        piece = Piece(kind, written(entry) | drawn)
    else:
        return None
    return under_id(piece, DRAFT).data | {"name": piece.name[: MAX_LINE - len(_COPY)] + _COPY}


def drafted(shelf: Shelf, kind: Kind, form: Control) -> Draft:
    if not (piece := read_form(kind, form)):
        return Draft(form)
    try:
        game = game_with(shelf.campaign.system, laid_over(shelf.in_use, [piece]))
    except Unreadable as error:
        _blame(form, error)
        return Draft(form)
    cards = {each.entry.id: each.card for each in game.content()[kind.key]}
    return Draft(form, piece, cards[piece.id])


def _blame(form: Control, error: Unreadable) -> None:
    missing = error.missing if isinstance(error, Needed) else None
    menus = (each for each in form.walk() if each.style == "menu")
    if menu := next((each for each in menus if each.value == missing), None):
        menu.fault = "That is switched off or gone. Choose another."
    else:
        form.blame(Fault((), str(error).rstrip(".")))
