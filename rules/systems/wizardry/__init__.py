"""Wizardry Legacy: two ranks, and rounds that all declare at once. See `rules.shapes.game.Game`."""

from typing import TYPE_CHECKING

from rules.shapes.clock import Rest
from rules.systems.wizardry.battle.battle import read_battle, start
from rules.systems.wizardry.catalogue import content, encounters, sample_party
from rules.systems.wizardry.hero.advice import recommend
from rules.systems.wizardry.hero.belongings import (
    COIN,
    belongings,
    bounty,
    revived,
    wares,
    with_coin,
    with_item,
)
from rules.systems.wizardry.hero.choices import tidy
from rules.systems.wizardry.hero.picks import choose
from rules.systems.wizardry.hero.questions import STEPS, questions
from rules.systems.wizardry.hero.remedies import remedies, treated
from rules.systems.wizardry.hero.sheet import roll_stat as roll
from rules.systems.wizardry.hero.sheet import sheet
from rules.systems.wizardry.hero.trackers import CAMP, begin_rest, finish_rest, track, trackers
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

__all__ = [
    "BLURB",
    "KEY",
    "KINDS",
    "MAX_LEVEL",
    "NAME",
    "RESTS",
    "STAGING",
    "STEPS",
    "SWITCHES",
    "USUAL_ROLL",
    "XP",
    "begin_rest",
    "checks",
    "choose",
    "content",
    "encounters",
    "finish_rest",
    "questions",
    "read_battle",
    "recommend",
    "roll",
    "sample_party",
    "sheet",
    "start",
    "tidy",
    "track",
    "trackers",
    "weigh",
]
__all__ += ["COIN", "belongings", "bounty", "revived", "wares", "with_coin", "with_item"]
__all__ += ["remedies", "treated"]

if TYPE_CHECKING:
    from rules.shapes.game import Game
    from rules.systems import wizardry

    _provides_every_function: Game = wizardry
