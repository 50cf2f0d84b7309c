"""The Destiny Wheel game: node-capture charts and a tick track."""

from rules.core.content.packs import Pack
from rules.core.game import Game
from rules.systems.destiny.game import Destiny
from rules.systems.destiny.library import read_library


def load(pack: Pack) -> Game:
    return Destiny(read_library(pack))
