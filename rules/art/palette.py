"""The colours of every figure, as docs/art.md lists them."""

import re
from collections.abc import Mapping
from typing import TypeAlias

# A shadow, a middle tone and a light.
Ramp: TypeAlias = tuple[str, str, str]

PALETTE: dict[str, Ramp] = {
    "green": ("#2f7a45", "#5cb85a", "#a6e27a"),
    "moss": ("#4a5a2a", "#82923e", "#c2cb72"),
    "teal": ("#1c6b78", "#2fb0a8", "#8fe8d6"),
    "blue": ("#2a469e", "#4a7fe0", "#9cc8ff"),
    "violet": ("#4c2c86", "#8557c9", "#c9a3f2"),
    "pink": ("#a83a78", "#ea6fa5", "#ffc0d6"),
    "red": ("#92213a", "#dc4440", "#ff8f73"),
    "orange": ("#b8501e", "#f58a2e", "#ffc46b"),
    "gold": ("#b07d1c", "#f2c53d", "#fff0a0"),
    "brown": ("#57342a", "#8f5a38", "#c7915a"),
    "skin": ("#c07a5a", "#f0b88c", "#ffe0bd"),
    "bone": ("#a89a8c", "#e2d8c3", "#fffaf0"),
    "steel": ("#4f5b7d", "#8e9cbb", "#d5def0"),
    "night": ("#2a2347", "#453d6b", "#6c6396"),
}

_COLOUR = re.compile("#[0-9a-f]{6}")


def repainted(svg: str, ramps: Mapping[str, Ramp]) -> str:
    """With each of these rows of the palette replaced by another ramp."""
    pairs = (zip(PALETTE[name], ramp, strict=True) for name, ramp in ramps.items())
    new = {old: colour for each in pairs for old, colour in each}
    return _COLOUR.sub(lambda found: new.get(found[0], found[0]), svg)
