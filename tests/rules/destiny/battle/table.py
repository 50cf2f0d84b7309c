"""A battle to play by hand, with combatants whose numbers are easy to add up."""

import json
from dataclasses import replace
from functools import cache

from rules.core.actions import GM, Command, Refusal, Viewer
from rules.core.log import for_players
from rules.core.stats import Stat
from rules.dice import Faces
from rules.systems.destiny.abilities import Mod
from rules.systems.destiny.battle.battle import Battle
from rules.systems.destiny.battle.board import LEFT, RIGHT, Square
from rules.systems.destiny.battle.roster import block_of
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.schema.arts import Modification
from rules.systems.destiny.schema.entries import Monster
from tests.rules.destiny.game import LIBRARY, destiny

NUMBERS = {"hp": 40, "mp": 10, "focus": 4, "defense": 1, "ward": 1}


def by(margin, pool=4, guard=1):
    """The faces of a roll with this many successes, against a defender who has none."""
    return (6,) * margin + (1,) * (pool - margin + guard)


MISS = by(0)


def player(*heroes):
    return Viewer(heroes=frozenset(heroes))


def attack(key="sword", **changes):
    """Four dice in melee, for 5, 7, 9 or 11, with Recovery 6."""
    how = {"recovery": 6, "reach": "melee", "roll": "attack", "dice": 4, "damage": [5, 7, 9, 11]}
    return {"id": key, "name": key.title()} | how | changes


def bolt(key="bolt", **changes):
    return attack(key, **{"reach": "ranged", "roll": "magic"} | changes)


def art(*effects, key="art", **changes):
    """No roll, and Recovery 4."""
    return {"id": key, "name": key.title(), "recovery": 4, "effect": effects} | changes


def effect(do, amount=None, **fields):
    return {"do": do} | ({} if amount is None else {"amount": amount}) | fields


def boost(stat, amount, ticks=10, **fields):
    return effect("boost", amount, stat=stat, ticks=ticks, **fields)


def trigger(on, *effects):
    """With no effects given, it is an Engine that gives 1 Focus."""
    return {"triggers": [{"on": on, "effects": effects or [effect("focus", 1, to="self")]}]}


def mod(key, **how):
    return Mod(key, key.title(), Modification.model_validate_json(json.dumps(how)))


def monster(who, *arts, at=(5, 3), tick=20, facing=RIGHT, hidden=False, stats=None, **body):
    """40 hp, 10 mp, one die of Defense and one of Ward, with `attack()` as its sword."""
    arts = {each["id"]: each for each in (attack(), *arts)}
    entry = {"id": who, "name": who.title(), "origin": "house", "text": who, "level": 1}
    raw = entry | {"bonuses": NUMBERS | (stats or {}), "arts": [*arts.values()]} | body
    block = block_of(LIBRARY, Monster.model_validate_json(json.dumps(raw)))
    hp, mp = block.stats["hp"].value, block.stats["mp"].value
    it = Combatant(who, who.title(), block, hp, mp, Square(*at), facing)
    return replace(it, tick=tick, hidden=hidden, kind=who)


def hero(who, *arts, mods=(), **body):
    """The same numbers as a monster's. It is next, and face to face with a monster's square."""
    it = monster(who, *arts, **{"at": (6, 3), "tick": 0, "facing": LEFT} | body)
    return replace(it, hero=True, block=replace(it.block, mods=tuple(mods)))


@cache
def _sample(level):
    return tuple(destiny.sample_party(level))


def party(level=1):
    return dict(zip(("warrior", "thief", "theurge", "sorcerer"), _sample(level), strict=True))


def command(who, action, by=GM, **fields):
    lists = {name: each if isinstance(each, list) else [each] for name, each in fields.items()}
    values = tuple((name, str(value)) for name, each in lists.items() for value in each)
    return Command(action, who, values, by)


def check_workings(events):
    """The parts that the log shows add up to the dice that were thrown, and to the damage dealt."""
    for roll in (each for event in events for each in event.rolls):
        shown = Stat(roll.parts).value
        if roll.pool:
            assert len(roll.faces) == max(shown, 0), roll
        else:
            assert roll.total == shown + sum(face.value for face in roll.faces), roll


class Table:
    """Every command must use exactly the faces that it is given."""

    def __init__(self, *combatants):
        """Begun, unless somebody has no tick."""
        self.battle, self.lines = Battle(State(combatants), LIBRARY), ()
        if combatants and all(each.tick is not None for each in combatants):
            self.do("", "begin")

    @classmethod
    def called(cls, heroes, *foes, ready=None):
        return cls().take(destiny.combat.start(heroes, foes, Faces(), ready))

    def take(self, progress):
        assert not isinstance(progress, Refusal), progress.reason
        self.battle, self.lines = progress.battle, progress.lines
        return self

    def do(self, who, action, *faces, **fields):
        dice = Faces(*faces)
        self.take(self.battle.apply(command(who, action, **fields), dice))
        dice.finish()
        check_workings(self.lines)
        return self

    def refusal(self, who, action, **fields):
        result = self.battle.apply(command(who, action, **fields), Faces())
        assert isinstance(result, Refusal)
        return result.reason

    def act(self, action, *faces, **fields):
        """The first of those who are next takes an action."""
        return self.do(self.up[0], action, *faces, **fields)

    def use(self, key, target="goblin", *faces, **fields):
        return self.act(f"use:{key}", *faces, target=target, **fields)

    def swing(self, *faces, **fields):
        return self.use("sword", "goblin", *faces, **fields)

    def hurt(self, who, amount):
        return self.do(who, "set:damage", amount=amount)

    def set(self, who, number, value, *faces):
        return self.do(who, "set:number", *faces, number=number, value=value)

    def inflict(self, who, ailment, potency=1):
        return self.do(who, "set:afflict", ailment=ailment, potency=potency)

    def event(self, **changes):
        """By default, 5 damage to every hero, once, 3 ticks from now."""
        when = {"name": "Quake", "after": 3, "every": 0, "chance": 1}
        what = {"whom": "heroes", "what": "damage", "amount": 5}
        return self.do("", "event", **when | what | changes)

    def __getitem__(self, who):
        return self.battle.state.find(who)

    def lost(self, who="goblin"):
        return self[who].most("hp") - self[who].hp

    @property
    def up(self):
        return [each.id for each in self.battle.state.up]

    @property
    def ending(self):
        return self.battle.state.ending

    @property
    def log(self):
        """What the players read of the last command."""
        return [each.text for each in for_players(self.lines)]

    def row(self, who, viewer=GM):
        return next(each for each in self.battle.view(viewer).rows if each.id == who)

    def offers(self, who, viewer=GM, draft=None):
        return {each.key: each for each in self.battle.actions(who, viewer, draft)}

    def offer(self, key="use:sword", viewer=GM, **draft):
        return self.offers(self.up[0], viewer, command(self.up[0], key, **draft))[key]

    def note(self, target="goblin", key="use:sword", viewer=GM, **draft):
        """What is written beside a target."""
        choices = self.offer(key, viewer, **draft).fields[0].choices
        return next(each.closed or each.note for each in choices if each.value == target)


def duel(*arts, foe=None, **body):
    """A knight at tick 0 with these arts and traits, and a goblin at tick 20."""
    return Table(hero("knight", *arts, **body), monster("goblin", **foe or {}))


def melee(*arts, **body):
    """The duel, with a mage behind the knight at tick 30, and an orc beside the goblin at 40."""
    others = hero("mage", at=(7, 3), tick=30), monster("orc", at=(5, 2), tick=40)
    return Table(hero("knight", *arts, **body), monster("goblin"), *others)
