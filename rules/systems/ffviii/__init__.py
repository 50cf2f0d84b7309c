"""The FFVIII RPG: a plus die and a minus die, and stocked magic."""

from rules.core.content.packs import Pack
from rules.core.game import Game
from rules.systems.ffviii.game import FFVIII
from rules.systems.ffviii.library import read_library


def load(pack: Pack) -> Game:
    return FFVIII(read_library(pack))
