"""FFd20: a Final Fantasy dress on fourth-edition d20 rules. See `rules.core.game.Game`."""

# Everything imported here is provided to the app.
# ruff: noqa: F401
# mypy: implicit-reexport

import sys
from importlib import import_module
from typing import TYPE_CHECKING

from rules.core.character.builds import why_not_give_up
from rules.systems.ffd20.advancement import MAX_LEVEL, XP
from rules.systems.ffd20.catalogue import content, encounters, sample_party
from rules.systems.ffd20.checks import checks
from rules.systems.ffd20.hero.advice import recommend
from rules.systems.ffd20.hero.belongings import (
    COIN,
    account,
    belongings,
    bounty,
    revived,
    wares,
    with_coin,
    with_item,
)
from rules.systems.ffd20.hero.choices import DETAILS, tidy
from rules.systems.ffd20.hero.levelling import BUILD, PLAY_CHOICES, as_it_was, at_level, build_of
from rules.systems.ffd20.hero.pick_words import pick_words
from rules.systems.ffd20.hero.picks import choose
from rules.systems.ffd20.hero.questions import STEPS, questions
from rules.systems.ffd20.hero.remedies import remedies, treated
from rules.systems.ffd20.hero.sheet import dice_for, sheet
from rules.systems.ffd20.hero.sheet import roll_stat as roll
from rules.systems.ffd20.hero.trackers import (
    EXTENDED,
    SHORT,
    begin_rest,
    finish_rest,
    track,
    trackers,
)
from rules.systems.ffd20.kinds import KINDS
from rules.systems.ffd20.staging import STAGING, weigh
from rules.systems.ffd20.switches import SWITCHES

KEY = "ffd20"
NAME = "FFd20"
BLURB = "Tactical battles with a d20: twelve classes, each with its own powers."
USUAL_ROLL = "1d20"
RESTS: "tuple[Rest, ...]" = (SHORT, EXTENDED)
STORY: tuple[str, ...] = DETAILS

if TYPE_CHECKING:
    from rules.core.clock import Rest
    from rules.core.game import Game
    from rules.systems import ffd20
    from rules.systems.ffd20.battle.battle import read_battle, start

    builder = play = inventory = combat = ffd20
else:
    builder = play = inventory = combat = sys.modules[__name__]

    def __getattr__(name: str) -> object:
        """The battle engine is imported when it is first used, so that a sheet starts quickly."""
        if name not in ("read_battle", "start"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.battle.battle"), name)
