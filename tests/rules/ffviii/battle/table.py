"""A battle with round numbers, played with typed faces."""

from dataclasses import replace

from rules.core.actions import GM, Command, Refusal, Viewer
from rules.core.combat.battle import Foes
from rules.core.house import USUAL
from rules.core.log import for_players
from rules.core.stats import Part
from rules.dice import Faces
from rules.systems.ffviii.schema import Traits
from tests.rules.ffviii.game import ffviii
from tests.rules.ffviii.heroes import plain

PLAYER = Viewer(heroes=frozenset({"ann", "bob"}))
WEAPONS = ("martial-arts", "gunblade", "polearms", "whips", "throwing", "firearms")
SKILLS = dict.fromkeys((*WEAPONS, "spellcraft", "summoning", "drawing"), 6)
A, B = "wendigo-1", "wendigo-2"


class Even(Faces):
    """The typed faces, and then 5s, so that a roll comes to its Action Value."""

    def roll(self, sides):
        return super().roll(sides) if self.used < len(self.faces) else 5

    @property
    def aside(self):
        return Even()


def ann(**choices):
    """127 HP, Action Value 12 for everything, Defence 12, Magic defence 6."""
    return plain(10, skills=SKILLS, **choices)


class Table:
    """Ann, Bob and then the monsters, in that order."""

    def __init__(self, hero=None, foes=None, *, house=USUAL, begin=True, game=ffviii):
        self.party = {"ann": replace(hero or ann(), house=house), "bob": ann(name="Bob")}
        self.battle = game.combat.start(self.party, foes or [Foes("wendigo", 2)], Even()).battle
        if not foes:
            self._dummies()
        if begin:
            order = enumerate(self.battle.state.combatants)
            self._put(*(replace(it, initiative=50 - at) for at, it in order))
            self.do("begin")

    def _put(self, *changed):
        state = self.battle.state
        everyone = {it.id: it for it in (*state.combatants, *changed)}
        self.battle = replace(
            self.battle, state=replace(state, combatants=tuple(everyone.values()))
        )

    def _dummies(self):
        """200 HP, 4 in every attribute and no skills: a hero's even roll has a margin of 8."""
        for it in (self[A], self[B]):
            ledger = {key: (Part("Dummy", 4),) for key in it.block.ledger if "attribute" in key}
            block = replace(it.block, ledger=ledger | {"hp": (Part("Dummy", 200),)})
            self._put(replace(it, block=block, hp=200))

    def give(self, who, **traits):
        self._put(replace(self[who], block=replace(self[who].block, traits=Traits(**traits))))
        return self

    def __getitem__(self, who):
        return self.battle.find(who)

    def attempt(self, action, who="", *faces, by=GM, **values):
        self.dice = Even(*faces)
        given = tuple((name, str(value)) for name, value in values.items())
        return self.battle.apply(Command(action, who, given, by), self.dice)

    def do(self, action, who="", *faces, **values):
        result = self.attempt(action, who, *faces, **values)
        assert not isinstance(result, Refusal), result
        self.dice.finish()
        self.battle, self.events, self.lines = result.battle, result.events, result.lines
        return self

    def act(self, action, *faces, **values):
        return self.do(action, self.turn, *faces, **values)

    def refused(self, action, **values):
        return self.attempt(action, self.turn, **values).reason

    def set(self, who, number, value):
        return self.do("set:number", who, number=number, value=value)

    def status(self, who, status, turns=3):
        return self.do("set:status", who, status=status, turns=turns)

    def until(self, who):
        while self.turn != who:
            self.do("skip")
        return self

    @property
    def turn(self):
        return self.battle.state.turn

    @property
    def heard(self):
        return [each.text for each in for_players(self.lines)]

    def lost(self, who):
        return self[who].most_hp - self[who].hp

    def offer(self, key, viewer=GM):
        return next(it for it in self.battle.actions(self.turn, viewer) if it.key == key)

    def settled(self, who="ann"):
        return self.battle.settle(who, self.party[who])
