"""Choosing how a hero looks, and showing what a race or a class would make of them."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from fftable.sheets.access import HeroAccess
from fftable.web.writes import Refused
from rules.art import Figure, wardrobe
from rules.art.looks import NONE, PERSONAL, PLAIN_DRESS, Look, options
from rules.core.character import appearance
from rules.core.character.builder import Option, Question
from rules.core.character.stored import Character

_LABELS = {
    "skin": "Skin",
    "face": "Face",
    "hair": "Hair",
    "hair_colour": "Hair colour",
    "beard": "Beard",
    "colour": "Clothes",
}
_SWATCHES = {"skin": wardrobe.SKINS, "hair_colour": wardrobe.COLOURS, "colour": wardrobe.COLOURS}


@dataclass(frozen=True, slots=True)
class Choice:
    """Shown as a `swatch` of colour, or else as a `figure`."""

    value: str
    picked: bool
    swatch: str = ""
    figure: Figure | None = None


@dataclass(frozen=True, slots=True)
class Part:
    key: str
    label: str
    choices: tuple[Choice, ...]


def look_in(figure: Figure) -> Look:
    look = Look.read(figure.layers)
    assert look, "a hero's figure has layers, even under a portrait"
    return look


def parts(look: Look) -> Iterator[Part]:
    """Whoever has no hair has wings, a frill or rings of that colour instead."""
    hairy = wardrobe.BUILDS[look.body].human_faced
    labels = _LABELS if hairy else {"skin": "Skin", "hair_colour": "Markings", "colour": "Clothes"}
    for key, label in labels.items():
        yield Part(key, label, tuple(_choice(look, key, value) for value in options()[key]))


def _choice(look: Look, part: str, value: str) -> Choice:
    picked = getattr(look, part) == value
    if part in _SWATCHES:
        return Choice(value, picked, swatch=_SWATCHES[part][value][1])
    bareheaded = {"dress": PLAIN_DRESS, "weapon": NONE, "shield": NONE, part: value}
    return Choice(value, picked, figure=replace(look, **bareheaded).figure)


def pick(access: HeroAccess, sent: Mapping[str, object]) -> None:
    """Only what differs is stored, so that the rest still follows a change of race or class."""
    look, picks = look_in(access.hero.sheet.figure), {}
    for part in (each for each in PERSONAL if each in sent):
        if (value := str(sent[part])) not in options()[part]:
            raise Refused(f"“{value[:40]}” is not one of the choices for {_LABELS[part].lower()}.")
        if value != getattr(look, part):
            picks[part] = value
    access.save(appearance.with_picks(access.hero.character, picks))


def shuffled(character: Character) -> Character:
    return appearance.reseeded(character, secrets.randbelow(1_000_000))


def tried_on(question: Question, character: Character, figure: Figure) -> Question:
    """With each race or class drawn as this hero would be."""
    own = look_in(figure)

    def fitted(option: Option) -> Option:
        if not (its := option.figure and Look.read(option.figure.layers)):
            return option
        body, dress = (its.body, own.dress) if question.key == "race" else (own.body, its.dress)
        draft = replace(character, began_at=None)
        return replace(option, figure=appearance.wearing(draft, body, dress).figure)

    return replace(question, options=tuple(map(fitted, question.options)))
