"""Home-made entries for any game, made as its forms make them."""

from functools import cache

from rules import systems
from rules.homemade import outline as shapes
from rules.homemade.forms import Drawing, nested
from rules.homemade.pieces import Piece, checked, starter, under_id
from rules.homemade.reading import read_entry, written

KINDS = [(key, kind) for key in systems.KEYS for kind in systems.game(key).KINDS]
FORMS = [(key, kind) for key, kind in KINDS if kind.has_form]


def ids(pairs):
    return [f"{key}-{kind.table}" for key, kind in pairs]


def kind_of(system, key):
    return next(each for each in systems.game(system).KINDS if each.key == key)


@cache
def built_in(system, kind):
    return [Piece(kind, written(each.entry)) for each in systems.game(system).content()[kind.key]]


def drawn(system, piece, given=None, **button):
    drawing = Drawing(piece.kind, systems.game(system).content(), piece.id, **button)
    return drawing.form(piece.data if given is None else nested(given))


def posted(form):
    """What a browser sends of a form as it stands."""
    sent = {f"{it.name}._": "" for it in form.walk() if it.style == "list" and not it.lone}
    typed = (it for it in form.walk() if it.is_single or it.style == "id")
    return sent | {it.name: it.value for it in typed if it.value or it.style != "flag"}


def through_form(system, piece, typed=()):
    form = drawn(system, piece, posted(drawn(system, piece)) | dict(typed))
    return read_entry(piece.kind, form.raw)


def made(system, kind, name, key="home-thing", typed=()):
    found = through_form(system, under_id(starter(kind), key), {"name": name, **dict(typed)})
    assert isinstance(found, dict), found
    return Piece(kind, found)


def game_of(system, *pieces):
    return systems.game(system, checked(system, pieces, pieces))


def within(shape):
    """Every shape inside this one, and itself."""
    yield shape
    match shape:
        case shapes.Record():
            inside = [each.shape for each in shape.slots.values()]
        case shapes.Variants():
            inside = [shape.menu, *shape.records.values()]
        case shapes.Many():
            inside = [shape.item]
        case shapes.Table():
            inside = [shape.key, shape.value]
        case _:
            inside = []
    for each in inside:
        yield from within(each)
