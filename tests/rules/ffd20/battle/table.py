"""A battle to play by hand, with combatants whose numbers are easy to add up."""

import json
from dataclasses import replace

from rules.core.actions import GM, Command, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.dice import Faces
from rules.systems.ffd20.battle.battle import Battle
from rules.systems.ffd20.battle.roster import block_of
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.schema.entries import Body
from rules.systems.ffd20.vitals import Vitals
from tests.rules.ffd20.game import LIBRARY, ffd20

HIT, MISS = 15, 2
NUMBERS = {"hp": 30, "ac": 15, "fortitude": 14, "reflex": 13, "will": 12, "speed": 6}


class Loaded:
    """Dice that show the same face as far as they can."""

    def __init__(self, face):
        self.face = face
        self.aside = self

    def uncounted(self):
        pass

    def named(self, name):
        return self

    def roll(self, sides):
        return min(self.face, sides)


def player(*heroes):
    return Viewer(heroes=frozenset(heroes))


def attack(key="sword", **changes):
    """A melee attack at +5 against AC for 1d8 + 3."""
    sword = {"attack": {"vs": "ac", "bonus": 5}, "damage": {"dice": "1d8", "amount": 3}}
    return {"id": key, "name": key.title(), "usage": "at-will", "reach": "melee"} | sword | changes


def spell(*effects, key="spell", **changes):
    """A minor action with no attack roll."""
    targets = int(any(each.get("to", "target") == "target" for each in effects))
    how = {"usage": "at-will", "action": "minor", "reach": "ranged", "range": 5, "targets": targets}
    return {"id": key, "name": key.title(), "effect": effects} | how | changes


def effect(do, **fields):
    return {"do": do} | fields


def condition(name, until="encounter", **fields):
    return effect("condition", condition=name, until=until, **fields)


def modifier(stat, amount, until="encounter", **fields):
    return effect("modifier", stat=stat, amount=amount, until=until, **fields)


def monster(who, *powers, minion=False, hidden=False, **body):
    """30 hit points, AC 15, Fortitude 14, Reflex 13 and Will 12, with `attack()` as its sword."""
    powers = {each["id"]: each for each in (attack(), *powers)}
    raw = NUMBERS | {"initiative": 0, "powers": [*powers.values()]} | body
    block = block_of(Body.model_validate_json(json.dumps(raw)), who.title(), "")
    vitals = Vitals(most_hp=raw["hp"], surge_value=raw["hp"] // 4, mortal=True, action_points=0)
    return Combatant(who, who.title(), replace(block, minion=minion), vitals, hidden=hidden)


def hero(who, *powers, **body):
    """The same numbers as a monster's, with 6 surges of 7 and an action point."""
    it = monster(who, *powers, **body)
    vitals = replace(it.vitals, most_surges=6, mortal=False, action_points=1)
    return replace(it, master=who, hero=True, vitals=vitals)


def character(job, *equipment, level=1, name="Cid", **choices):
    """A hume with no feats, and +4, +2, +1 and +1 in the abilities that the class advises."""
    order = [each.value for each in LIBRARY.jobs[job].advice.abilities]
    scores = dict(zip(order, (16, 14, 13, 12, 11, 10), strict=True))
    chosen = {
        "race": "hume",
        "class": job,
        "racial_bonus": order[0],
        "abilities": {"method": "standard-array", "scores": scores},
        "equipment": list(equipment),
    }
    return Character("ffd20", name, level, chosen | choices)


def enlisted(cid):
    """The character as the combatant `cid`, and then its companion if it has one."""
    order = ffd20.combat.start({"cid": cid}, [Foes("goblin")], Faces()).battle.state.order
    return [each for each in order if each.friendly]


def beast(kind):
    """A monster of the library, as the combatant `beast`."""
    order = ffd20.combat.start(
        {"cid": character("fighter")}, [Foes(kind)], Faces()
    ).battle.state.order
    return replace(order[-1], id="beast")


def command(who, action, by=GM, **fields):
    lists = {name: each if isinstance(each, list) else [each] for name, each in fields.items()}
    values = tuple((name, str(value)) for name, each in lists.items() for value in each)
    return Command(action, who, values, by)


class Table:
    """Every command must use exactly the faces that it is given."""

    def __init__(self, *order):
        """Round 1, with initiatives 20, 18, 16 and so on."""
        rolled = tuple(replace(each, initiative=20 - 2 * at) for at, each in enumerate(order))
        self.battle, self.history = Battle(State(rolled), LIBRARY), []
        if order:
            self.do("", "begin")

    @classmethod
    def called(cls, party, *foes):
        """The call for initiative."""
        table = cls()
        table.take(ffd20.combat.start(party, foes, Faces()))
        return table

    def take(self, progress):
        assert not isinstance(progress, Refusal), progress.reason
        self.battle, self.lines = progress.battle, progress.lines
        self.events = progress.events
        self.history += self.lines
        return self

    def do(self, who, action, *faces, **fields):
        dice = Faces(*faces)
        self.take(self.battle.apply(command(who, action, **fields), dice))
        dice.finish()
        return self

    def refusal(self, who, action, **fields):
        result = self.battle.apply(command(who, action, **fields), Faces())
        assert isinstance(result, Refusal)
        return result.reason

    def use(self, power, targets=(), *faces, **fields):
        """Whoever has the turn uses a power."""
        targets = [targets] if isinstance(targets, str) else list(targets)
        return self.do(self.turn, f"use:{power}", *faces, targets=targets, **fields)

    def end(self, *faces):
        return self.do(self.turn, "end-turn", *faces)

    def skip(self, turns):
        for _ in range(turns):
            self.end()
        return self

    def hurt(self, who, amount, **fields):
        return self.do(who, "set:damage", amount=amount, **fields)

    def set(self, who, number, value):
        return self.do(who, "set:number", number=number, value=value)

    def inflict(self, who, name, until="encounter", **fields):
        return self.do(who, "set:condition", condition=name, until=until, **fields)

    def __getitem__(self, who):
        return self.battle.state.find(who)

    def hp(self, who):
        return self[who].vitals.hp

    def lost(self, who):
        return self[who].vitals.wounds

    @property
    def turn(self):
        return self.battle.state.turn

    @property
    def round(self):
        return self.battle.state.round

    @property
    def log(self):
        """What the players read of the last command."""
        return [each.text for each in self.lines if each.public]

    def row(self, who, viewer=GM):
        return next(each for each in self.battle.view(viewer).rows if each.id == who)

    def names(self, viewer=GM):
        return [each.name for each in self.battle.view(viewer).rows]

    def stat(self, who, label):
        return next(each.value for each in self.row(who).stats if each.label == label)

    def offers(self, who, viewer=GM, draft=None):
        return {each.key: each for each in self.battle.actions(who, viewer, draft)}

    def can(self, who, key):
        offer = self.offers(who).get(key)
        return bool(offer and not offer.closed)

    def note(self, who, target, power="sword", viewer=GM, **draft):
        """What is written beside a target."""
        offers = self.offers(who, viewer, command(who, f"use:{power}", **draft))
        choices = offers[f"use:{power}"].fields[0].choices
        return next(each.note for each in choices if each.value == target)

    def to_hit(self, who, target, power="sword", **draft):
        return int(self.note(who, target, power, **draft).split()[0].replace("−", "-"))


def duel(*powers, **body):
    """A knight with these powers and traits, and then a goblin."""
    return Table(hero("knight", *powers, **body), monster("goblin"))


def melee(*powers, **body):
    """A knight with these powers and traits, a mage, a goblin and an orc."""
    return Table(hero("knight", *powers, **body), hero("mage"), monster("goblin"), monster("orc"))
