"""Wizardry Legacy: two ranks, and rounds that all declare at once."""

from rules.core.content.packs import Pack
from rules.core.game import Game
from rules.systems.wizardry.game import Wizardry
from rules.systems.wizardry.library import read_library


def load(pack: Pack) -> Game:
    return Wizardry(read_library(pack))
