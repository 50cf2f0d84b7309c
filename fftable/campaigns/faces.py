"""The figure of someone who is no hero and no monster, as one string that a column can hold."""

from rules.art import Figure
from rules.art.looks import PLAIN_BODY, Look, look_of
from rules.core.pictures import is_picture

MAX_FACE = 200


def written(figure: Figure) -> str:
    return figure.picture or figure.layers or f"{figure.drawing}:{figure.tint}".rstrip(":")


def read(face: str) -> Figure:
    if is_picture(face):
        return Figure(picture=face)
    if Look.read(face):
        return Figure(layers=face)
    drawing, _, tint = face.partition(":")
    return Figure(drawing, tint=tint)


def stranger(name: str, dress: str = "villager") -> Look:
    """The same for the same name."""
    return look_of(PLAIN_BODY, dress, seed=name)
