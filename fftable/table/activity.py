"""What the page and the display need from whichever activity is on the table."""

from dataclasses import dataclass, field

from fftable.table.screen import Forms, Panel


@dataclass(frozen=True)
class ActivityPanels:
    """An activity as one viewer may know it, in the places of its one screen.

    `order` runs along the top. `stage` is what is looked at, with `banner` over it and `recent`
    under it. Below come the `directions` that move all of it on, and then `commands` beside
    `party`, or else the `outcome`. `card` tells of whoever was tapped.
    The `script`, `notes` and `tools` join the GM's tools, and the `ways_out` of it are in the menu.
    `revision` is what its forms say that they saw. `hints` names its set of first hints, if any.
    Where it `ticks`, every step takes time, so the forms that name the time are folded away.
    """

    name: str
    revision: str
    your_move: bool
    order: Panel
    banner: Panel
    stage: Panel
    recent: Panel
    outcome: Panel | None
    ways_out: Forms
    directions: list[Panel] = field(default_factory=list)
    commands: list[Panel] = field(default_factory=list)
    party: Panel | None = None
    card: Panel | None = None
    script: Panel | None = None
    notes: str = ""
    hints: str = ""
    ticks: bool = False
    tools: list[Forms] = field(default_factory=list)
