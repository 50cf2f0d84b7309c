"""Putting a hero's layers together as one drawing."""

import re
from functools import cache

from rules.art import gallery, wardrobe
from rules.art.looks import NONE, Look
from rules.art.palette import repainted

# Where the layers are drawn to meet: the feet, the neck and the weapon hand.
_MIDDLE, _GROUND, _NECK, _HAND = 64, 123, 74, (31, 91)
# The weapon reaches further to the left than anything does to the right.
_NUDGE = 3
_OUTLINE = 4

# The groups that a layer's file may have, from back to front, and what each moves with.
_GROUPS = {
    "tail": "body",
    "cape": "body",
    "hair-back": "head",
    "behind-head": "head",
    "body": "body",
    "head": "head",
    "face": "head",
    "hair-top": "head",
    "hair": "head",
    "cowl": "head",
    "beard": "head",
    "band": "head",
    "hat": "head",
    "snout": "head",
    "ears": "head",
    "crest": "head",
    "shield": "body",
    "weapon": "hand",
    "hand": "hand",
}
_HIDES = {"hat": ("hair-top",), "cowl": ("hair-top", "hair-back")}
_GROUP = re.compile(r'<g id="([a-z-]+)"(.*?</g>)', re.DOTALL)
_FOR_READERS = re.compile(r"<!--.*?-->|\n *")


@cache
def _groups(layer: str) -> dict[str, str]:
    text = _FOR_READERS.sub("", gallery.text_of(f"heroes/{layer}.svg"))
    return {name: f"<g{rest}" for name, rest in _GROUP.findall(text)}


def _layers(look: Look) -> list[dict[str, str]]:
    names = [f"bodies/{look.body}", f"dresses/{look.dress}", f"weapons/{look.weapon}", look.shield]
    if wardrobe.BUILDS[look.body].human_faced:
        names += (f"faces/{look.face}", f"hair/{look.hair}", f"beards/{look.beard}")
    return [_groups(name) for name in (*names, "hand") if not name.endswith(NONE)]


def _moved(old: tuple[int, int], new: tuple[float, float], wide: float, high: float) -> str:
    """The attributes that scale a group about its point `old`, and put that at `new`."""
    x, y = new[0] - old[0] * wide, new[1] - old[1] * high
    outline = _OUTLINE / (wide * high) ** 0.5
    return f'transform="matrix({wide:g} 0 0 {high:g} {x:.1f} {y:.1f})" stroke-width="{outline:.1f}"'


def _frames(build: wardrobe.Build) -> dict[str, str]:
    def placed(x: int, y: int) -> tuple[float, float]:
        above = (_GROUND - y) * build.height + build.lift
        return _MIDDLE + (x - _MIDDLE + _NUDGE) * build.width, _GROUND - above

    feet, neck, held = (_MIDDLE, _GROUND), (_MIDDLE, _NECK), min(build.height + 0.15, 1)
    return {
        "body": _moved(feet, placed(*feet), build.width, build.height),
        "head": _moved(neck, placed(*neck), build.head, build.head),
        "hand": _moved(_HAND, placed(*_HAND), held, held),
    }


def drawn(look: Look) -> str:
    """The layers use the palette's skin row for skin, moss for hair and blue for the dress."""
    layers, frames = _layers(look), _frames(wardrobe.BUILDS[look.body])
    hidden = {name for layer in layers for group in layer for name in _HIDES.get(group, ())}
    parts = (
        f"<g {frames[frame]}>{layer[group]}</g>"
        for group, frame in _GROUPS.items()
        for layer in layers
        if group in layer and group not in hidden
    )
    root = gallery.text_of("heroes/hand.svg").partition("\n")[0]
    ramps = {
        "skin": wardrobe.SKINS[look.skin],
        "moss": wardrobe.COLOURS[look.hair_colour],
        "blue": wardrobe.COLOURS[look.colour],
    }
    return repainted(f"{root}{''.join(parts)}</svg>\n", ramps)
