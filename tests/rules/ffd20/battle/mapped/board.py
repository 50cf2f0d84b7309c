"""A battle on a map, to play by hand."""

from dataclasses import replace

from rules.core.actions import GM
from rules.dice import Faces
from rules.grid.squares import square_name
from rules.systems.ffd20.battle.battle import Battle
from rules.systems.ffd20.battle.mapped.board import Board
from rules.systems.ffd20.battle.state import State
from tests.rules.ffd20.battle.table import Table, attack, command, hero, monster, player
from tests.rules.ffd20.game import LIBRARY
from tests.rules.grid.samples import drawn

OPEN = drawn(*["." * 14] * 12)
PLAYER = player("knight", "mage")
BOW = attack("bow", reach="ranged", range=5)


def knight(x, y, *powers, **body):
    return replace(hero("knight", *powers, **body), at=(x, y))


def mage(x, y, *powers, **body):
    return replace(hero("mage", *powers, **body), at=(x, y))


def foe(who, x, y, *powers, **body):
    return replace(monster(who, *powers, **body), at=(x, y))


def goblin(x, y, *powers, **body):
    return foe("goblin", x, y, *powers, **body)


def unspotted(it):
    """As a monster starts under fog."""
    hidden = {"hidden": True, "unspotted": True, "unnumbered": True}
    return replace(it, id="hidden-1", kind=it.id, name=f"{it.name} H1", **hidden)


class OnMap(Table):
    def __init__(self, *order, on=OPEN, exploring=False):
        """In round 1 and in this order, unless `exploring`."""
        if not exploring:
            order = tuple(replace(each, initiative=20 - at) for at, each in enumerate(order))
        board = Board(on, tuple(on.open_doors), on.fog, exploring=exploring)
        battle, self.history = Battle(State(order, board=board), LIBRARY), []
        self.take(battle.played_out(battle.fight(Faces())))
        if not exploring:
            self.do("", "begin")

    def at(self, who):
        return self[who].at

    def go(self, x, y, *faces, how="move", who=None):
        return self.do(who or self.turn, how, *faces, square=square_name((x, y)))

    def put(self, who, x, y):
        return self.go(x, y, how="set:place", who=who)

    def choices(self, power, viewer=GM, who=None):
        form = self.offers(who or self.turn, viewer)[f"use:{power}"]
        return {each.value: each for each in form.fields[0].choices}

    def form(self, power, viewer=GM, **draft):
        key = f"use:{power}"
        return self.offers(self.turn, viewer, command(self.turn, key, **draft))[key]

    def parts(self, roll=0):
        """Of an attack roll of the last command, but for the attack's own bonus."""
        rolls = [each.rolls[0] for each in self.events if hasattr(each, "outcome")]
        return {part.label: part.value for part in rolls[roll].parts[1:]}

    def attacked(self):
        return [each.target.id for each in self.events if hasattr(each, "outcome")]

    def destinations(self, action="move", viewer=GM, who=None):
        ways = self.battle.view(viewer).plans(who or self.turn).ways
        return {it.to: it for way in ways if way.action == action for it in way.destinations}

    def tokens(self, viewer=PLAYER):
        return {each.id: each.at for each in self.battle.view(viewer).tokens}
