"""What the page and the display need from whichever activity is on the table."""

from dataclasses import dataclass

from fftable.table.screen import Forms, Panel


@dataclass(frozen=True)
class ActivityPanels:
    """An activity as one viewer may know it, in the places of its one screen.

    `order` runs along the top. `stage` is what is looked at, with `banner` over it and `recent`
    under it. Below come the `directions` that move all of it on, and then `commands` beside
    `party`, or else the `outcome`. `card` tells of whoever was tapped.
    `notes` and `tools` join the GM's tools. `revision` is what its forms say that they saw.
    """

    name: str
    revision: str
    your_move: bool
    order: Panel
    banner: Panel
    stage: Panel
    recent: Panel
    directions: list[Panel]
    commands: list[Panel]
    party: Panel
    outcome: Panel | None
    card: Panel | None
    notes: str
    tools: list[Forms]
