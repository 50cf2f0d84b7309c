"""A hero's look: which layers, in which colours."""

from collections.abc import Collection, Mapping
from dataclasses import astuple, dataclass, fields
from functools import cache
from random import Random
from typing import Self

from rules.art import gallery, wardrobe
from rules.art.figures import Figure

NONE = "none"
PLAIN_BODY, PLAIN_DRESS = "human", "traveller"
# The parts that a player picks. The others follow from race, class and equipment.
PERSONAL = ("skin", "face", "hair", "hair_colour", "beard", "colour")


@cache
def options() -> dict[str, tuple[str, ...]]:
    """What each part of a `Look` can be."""
    return {
        "body": tuple(wardrobe.BUILDS),
        "dress": gallery.names("heroes/dresses"),
        "weapon": (NONE, *gallery.names("heroes/weapons")),
        "shield": (NONE, "shield"),
        "skin": tuple(wardrobe.SKINS),
        "face": gallery.names("heroes/faces"),
        "hair": gallery.names("heroes/hair"),
        "hair_colour": tuple(wardrobe.COLOURS),
        "beard": (NONE, *gallery.names("heroes/beards")),
        "colour": tuple(wardrobe.COLOURS),
    }


@dataclass(frozen=True, slots=True)
class Look:
    body: str
    dress: str
    weapon: str
    shield: str
    skin: str
    face: str
    hair: str
    hair_colour: str
    beard: str
    colour: str

    @property
    def figure(self) -> Figure:
        return Figure(layers=".".join(astuple(self)))

    @classmethod
    def read(cls, layers: str) -> Self | None:
        """The reverse of `figure`, or None if it names anything that we have not drawn."""
        parts, known = layers.split("."), [options()[each.name] for each in fields(cls)]
        fits = len(parts) == len(known) and all(map(tuple.__contains__, known, parts))
        return cls(*parts) if fits else None


def look_of(body: str, dress: str, seed: str = "", picks: Mapping[str, str] = {}) -> Look:
    """With whichever `picks` we can draw. The rest suits the body and dress, and varies by `seed`.

    Without a seed, the dress has its usual colour.
    """
    body = body if body in wardrobe.BUILDS else PLAIN_BODY
    dress = dress if dress in wardrobe.USUAL_COLOURS else PLAIN_DRESS
    build, colours = wardrobe.BUILDS[body], wardrobe.USUAL_COLOURS[dress]
    suited = {
        "weapon": (wardrobe.USUAL_WEAPONS[dress],),
        "shield": (NONE,),
        "skin": build.skins,
        "face": ("bright", "bright", "bold", "bold", "gentle", "gentle", "sly"),
        "hair": ("short", "spiky", "long", "bob", "ponytail", "braids", "bun", "curly"),
        "hair_colour": build.hair_colours,
        "beard": (build.beard,),
        "colour": colours if seed else colours[:1],
    }
    chance = Random(seed or f"{body} {dress}")
    usual = {part: each[int(chance.random() * len(each))] for part, each in suited.items()}
    picked = {part: picks[part] for part in suited if picks.get(part) in options()[part]}
    return Look(body, dress, **usual | picked)


def weapon_for(*ids: str | None) -> str:
    """The drawing for a weapon, given its own id and then those of ever wider kinds."""
    drawn: Collection[str] = options()["weapon"]
    for key in filter(None, ids):
        for word in (wardrobe.WEAPON_WORDS.get(key, key), *reversed(key.split("-"))):
            if word in drawn:
                return word
    return "sword" if any(ids) else NONE
