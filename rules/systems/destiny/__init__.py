"""The Destiny Wheel game: node-capture charts and a tick track. See `rules.core.game.Game`."""

# Everything imported here is provided to the app.
# ruff: noqa: F401
# mypy: implicit-reexport

import sys
from typing import TYPE_CHECKING

from rules.core.character.builds import why_not_give_up
from rules.core.character.tracking import begin_rest
from rules.core.clock import Rest
from rules.systems.destiny.battle.battle import read_battle, start
from rules.systems.destiny.catalogue import content, encounters, sample_party
from rules.systems.destiny.hero.advice import recommend
from rules.systems.destiny.hero.belongings import (
    COIN,
    account,
    belongings,
    bounty,
    revived,
    wares,
    with_coin,
    with_item,
)
from rules.systems.destiny.hero.choices import tidy
from rules.systems.destiny.hero.levelling import BUILD, PLAY_CHOICES, as_it_was, build_of
from rules.systems.destiny.hero.pick_words import pick_words
from rules.systems.destiny.hero.picks import choose
from rules.systems.destiny.hero.questions import STEPS, questions
from rules.systems.destiny.hero.remedies import remedies, treated
from rules.systems.destiny.hero.sheet import dice_for, roll, sheet
from rules.systems.destiny.hero.trackers import NIGHT, finish_rest, track, trackers
from rules.systems.destiny.kinds import KINDS
from rules.systems.destiny.pools import checks
from rules.systems.destiny.staging import STAGING, weigh
from rules.systems.destiny.switches import MAX_LEVEL, SWITCHES

KEY = "destiny"
NAME = "Destiny Wheel"
BLURB = "Capture nodes on your class's wheel, and fight on a board where time runs in ticks."
USUAL_ROLL = "1d6"
XP: tuple[int, ...] = ()
RESTS: tuple[Rest, ...] = (NIGHT,)
STORY: tuple[str, ...] = ("story",)

if TYPE_CHECKING:
    from rules.core.game import Game
    from rules.systems import destiny

    builder = play = inventory = combat = destiny
else:
    builder = play = inventory = combat = sys.modules[__name__]
