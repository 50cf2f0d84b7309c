"""FFd20: fourth-edition d20 rules in a Final Fantasy setting."""

from rules.core.content.packs import Pack
from rules.core.game import Game
from rules.systems.ffd20.game import Ffd20
from rules.systems.ffd20.library import Library


def load(pack: Pack) -> Game:
    return Ffd20(Library(pack))
