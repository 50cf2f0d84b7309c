"""Gains and losses in words. An amount is what happened, not what was offered.

What happened would tell the wounds of a monster whose numbers are `secret`. Players then read no
figure for a gain and the force of the blow for a loss, and the GM has the true one as an aside.
"""

from typing import NamedTuple


class Told(NamedTuple):
    words: str
    aside: str = ""


class Loss(NamedTuple):
    figure: int
    aside: str = ""


def heals(gained: int, unit: str = "") -> str:
    return f"heals {gained} {unit}".rstrip() if gained > 0 else "heals nothing"


def healing(gained: int, unit: str = "", *, secret: bool) -> Told:
    return Told("is healed", f"{gained} hp gained") if secret else Told(heals(gained, unit))


def change(offered: int, happened: int, unit: str, *, secret: bool) -> Told:
    """Of something other than hit points. Both numbers are negative for a loss."""
    verb = "loses" if offered < 0 else "gains"
    words = f"{verb} {abs(happened) or 'no'} {unit}"
    return Told(f"{verb} {unit}", words) if secret else Told(words)


def loss(blow: int, left: int, *, secret: bool) -> Loss:
    """`left` is the most that could be lost."""
    if blow <= left:
        return Loss(blow)
    return Loss(blow, f"only {left} hp lost") if secret else Loss(left)
