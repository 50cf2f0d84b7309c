"""The pictures in a pack: under `[pictures]`, a line for each with its key and its Base64.

They are taken out before the TOML is parsed, so the limit on a pack's entries holds with or
without them.
"""

import re
from collections.abc import Mapping

from rules.core.pictures import KEY

# A campaign's whole quota of pictures, in Base64, and its party's portraits.
ROOM = 72_000_000
TABLE = "pictures"

_LINE = re.compile(rf"""^[ \t]*+(["']?)({KEY})\1[ \t]*+=[ \t]*+(["'])([\w+/=]*+)\3""", re.MULTILINE)


def written(pictures: Mapping[str, str]) -> str:
    lines = "".join(f'{key} = "{data}"\n' for key, data in pictures.items())
    return f"\n[{TABLE}]\n{lines}" if lines else ""


def taken_out(text: str) -> tuple[str, dict[str, str]]:
    """The rest keeps its line numbers."""
    return _LINE.sub("", text), {each[2]: each[4] for each in _LINE.finditer(text)}
