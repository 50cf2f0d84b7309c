"""Wizardry Legacy: two ranks, and rounds that all declare at once. See `rules.core.game.Game`."""

# Everything imported here is provided to the app.
# ruff: noqa: F401
# mypy: implicit-reexport

import sys
from typing import TYPE_CHECKING

from rules.core.character.builds import why_not_give_up
from rules.core.character.tracking import begin_rest
from rules.core.clock import Rest
from rules.systems.wizardry.battle.battle import read_battle, start
from rules.systems.wizardry.catalogue import content, encounters, sample_party
from rules.systems.wizardry.hero.advice import recommend
from rules.systems.wizardry.hero.belongings import (
    COIN,
    account,
    belongings,
    bounty,
    revived,
    wares,
    with_coin,
    with_item,
)
from rules.systems.wizardry.hero.choices import tidy
from rules.systems.wizardry.hero.levelling import BUILD, PLAY_CHOICES, as_it_was, build_of
from rules.systems.wizardry.hero.pick_words import pick_words
from rules.systems.wizardry.hero.picks import choose
from rules.systems.wizardry.hero.questions import STEPS, questions
from rules.systems.wizardry.hero.remedies import remedies, treated
from rules.systems.wizardry.hero.sheet import dice_for, roll, sheet
from rules.systems.wizardry.hero.trackers import CAMP, finish_rest, track, trackers
from rules.systems.wizardry.kinds import KINDS
from rules.systems.wizardry.rolls import checks
from rules.systems.wizardry.staging import STAGING, weigh
from rules.systems.wizardry.switches import MAX_LEVEL, SWITCHES

KEY = "wizardry"
NAME = "Wizardry Legacy"
BLURB = "Six heroes in two ranks. Everyone declares at once, and then the round plays out."
USUAL_ROLL = "3(d8+2)"
XP = tuple(500 * level * (level - 1) for level in range(1, MAX_LEVEL + 1))
RESTS: tuple[Rest, ...] = (CAMP,)
STORY: tuple[str, ...] = ()

if TYPE_CHECKING:
    from rules.core.game import Game
    from rules.systems import wizardry

    builder = play = inventory = combat = wizardry
else:
    builder = play = inventory = combat = sys.modules[__name__]
