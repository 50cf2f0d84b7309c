"""A run to send commands to, by two players: Ann has hero-1 and hero-2, and Bob has the others."""

from dataclasses import replace
from functools import cache

from rules import systems
from rules.adventures import run as runs
from rules.adventures.party import Party
from rules.core.actions import GM, Command, Refusal, Viewer
from rules.dice import Faces, RandomDice
from tests.rules.adventures.making import made
from tests.rules.adventures.playing import sample

A, B, C, D = HEROES = ("hero-1", "hero-2", "hero-3", "hero-4")
ANN, BOB = Viewer(heroes=frozenset({A, B})), Viewer(heroes=frozenset({C, D}))


@cache
def heroes(system):
    return {k: replace(it, began_at=1) for k, it in sample(systems.game(system), 1).items()}


class Table:
    def __init__(self, *steps, system="ffd20", hosted=False, party=None, adventure=None, **more):
        self.game = systems.game(system)
        adventure = adventure or made(*steps, system=system, **more)
        party = Party(heroes(system), **(party or {}))
        self.lines = []
        self.take(runs.begin(self.game, adventure, party, RandomDice(0), hosted=hosted))

    def take(self, turn):
        """Every turn goes through storage."""
        assert not isinstance(turn, Refusal), turn
        self.run = runs.read(self.game, turn.after.stored(), turn.after.party)
        self.lines += turn.lines
        return turn

    def attempt(self, action, who="", *faces, by=GM, dice=None, **values):
        command = Command(action, who, tuple(values.items()), by)
        return self.run.apply(command, dice or (Faces(*faces) if faces else RandomDice(0)))

    def do(self, *given, **values):
        return self.take(self.attempt(*given, **values))

    def refusal(self, *given, **values):
        return self.attempt(*given, **values).reason

    def tries(self, who, viewer=GM):
        return [it for it in self.run.actions(who, viewer) if it.key.startswith("try:")]

    def roll(self, who, *faces):
        return self.do(self.tries(who)[0].key, who, *faces)

    def option(self, label):
        return next(it.value for it in self.view().options if it.label.startswith(label))

    def vote(self, who, label):
        return self.do("vote", who, by=Viewer(heroes=frozenset({who})), option=self.option(label))

    def decide(self, label):
        return self.do("decide", option=self.option(label))

    def view(self, viewer=ANN):
        return self.run.view(viewer)

    def change(self, who, character):
        party = self.run.party
        self.run = self.run.among(replace(party, heroes={**party.heroes, who: character}))

    def wound(self, who, amount):
        command = Command("damage", values=(("amount", str(amount)),))
        self.change(who, self.game.play.track(self.hero(who), command).character)

    def hero(self, who):
        return self.run.party.heroes[who]

    def hp(self, who):
        return self.game.sheet(self.hero(who)).gauges[0].value

    def has(self, who):
        return self.game.inventory.belongings(self.hero(who))

    @property
    def at(self):
        return self.run.state.step
