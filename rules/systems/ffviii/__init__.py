"""The FFVIII RPG: a plus die and a minus die, and stocked magic. See `rules.core.game.Game`."""

# Everything imported here is provided to the app.
# ruff: noqa: F401
# mypy: implicit-reexport

import sys
from typing import TYPE_CHECKING

from rules.core.character.tracking import begin_rest
from rules.core.clock import Rest
from rules.systems.ffviii.battle.battle import read_battle, start
from rules.systems.ffviii.catalogue import content, encounters, sample_party
from rules.systems.ffviii.hero.advice import recommend
from rules.systems.ffviii.hero.belongings import (
    COIN,
    account,
    belongings,
    bounty,
    revived,
    wares,
    with_coin,
    with_item,
)
from rules.systems.ffviii.hero.choices import tidy
from rules.systems.ffviii.hero.levelling import (
    BUILD,
    PLAY_CHOICES,
    as_it_was,
    build_of,
    why_not_give_up,
)
from rules.systems.ffviii.hero.pick_words import pick_words
from rules.systems.ffviii.hero.picks import choose
from rules.systems.ffviii.hero.questions import STEPS, questions
from rules.systems.ffviii.hero.remedies import remedies, treated
from rules.systems.ffviii.hero.sheet import dice_for, roll, sheet
from rules.systems.ffviii.hero.trackers import NIGHT, finish_rest, track, trackers
from rules.systems.ffviii.kinds import KINDS
from rules.systems.ffviii.rolls import checks
from rules.systems.ffviii.staging import STAGING, weigh
from rules.systems.ffviii.switches import MAX_LEVEL, SWITCHES

KEY = "ffviii"
NAME = "FFVIII RPG"
BLURB = "Draw spells from your foes, junction them to your attributes, and summon Guardian Forces."
USUAL_ROLL = "1d10-1d10"
XP: tuple[int, ...] = ()
RESTS: tuple[Rest, ...] = (NIGHT,)
STORY: tuple[str, ...] = ("story",)

if TYPE_CHECKING:
    from rules.core.game import Game
    from rules.systems import ffviii

    builder = play = inventory = combat = ffviii
else:
    builder = play = inventory = combat = sys.modules[__name__]
