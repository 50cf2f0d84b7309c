"""What the page and the display need from whichever activity is on the table."""

from dataclasses import dataclass

from fftable.table.screen import Forms, Panel


@dataclass(frozen=True)
class ActivityPanels:
    """An activity as one viewer may know it.

    `banner` heads the page, and the display puts `moment` and `headline` in its own heading.
    `stage` is what is looked at, `commands` what can be done, and `order` lists who takes part.
    `notes` and `tools` join the GM's tools. `revision` is what its forms say that they saw.
    """

    name: str
    revision: str
    moment: str
    headline: str
    your_move: bool
    banner: Panel
    stage: list[Panel]
    commands: list[Panel]
    order: Panel
    notes: str
    tools: list[Forms]
