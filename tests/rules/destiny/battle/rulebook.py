"""What the rules say that content does in one fixed line-up, worked out without the engine.

The user stands at column 6, behind three foes with 1 Armour, and is hurt, as is an ailing friend.
"""

from dataclasses import dataclass, field, replace

from rules.systems.destiny.battle.board import LEFT
from rules.systems.destiny.terms import Ailment
from tests.rules.destiny.battle.table import Table, hero, monster

MOST = {"hp": 900, "mp": 99, "focus": 9}
PURSE = 25
FOES = {"foe": (4, 3), "beside": (4, 2), "beyond": (1, 3)}
CAUGHT = {
    "one": ["foe"],
    "row": ["foe", "beyond"],
    "column": ["foe", "beside"],
    "around": ["foe", "beside"],
    "all": list(FOES),
}


def line_up(**block):
    """The first foe has a bonus to dispel."""
    user = hero("user", stats=MOST)
    user = replace(user, hp=400, mp=50, focus=5, block=replace(user.block, **block))
    ailing = {Ailment.POISON: 1, Ailment.BLIND: 1}
    friend = replace(hero("friend", at=(8, 1), tick=50, stats=MOST), hp=9, mp=0, ailments=ailing)
    fallen = replace(hero("fallen", at=(8, 5), tick=50, stats=MOST), hp=0, out="defeated")
    stats = MOST | {"armour": 1}
    foes = (monster(who, at=at, tick=1, facing=LEFT, stats=stats) for who, at in FOES.items())
    table = Table(user, friend, fallen, *foes)
    return table.do("foe", "set:boost", stat="attack", amount=1, ticks=99)


@dataclass
class Facts:
    hp: int
    mp: int
    focus: int
    tick: int
    square: tuple
    facing: int
    out: str
    known: bool
    gil: int
    ailments: dict
    effects: list = field(default_factory=list)

    def bonus(self, stat):
        return sum(it.amount for it in self.effects if it.do == "boost" and it.stat == stat)


def facts(combatants):
    plain = ("hp", "mp", "focus", "tick", "square", "facing", "out", "known", "gil")
    return {
        it.id: Facts(
            *(getattr(it, name) for name in plain),
            dict(it.ailments),
            [each.effect for each in it.effects],
        )
        for it in combatants
    }


class Rulebook:
    """The facts of a line-up, changed as the rules say when the user's dice all succeed."""

    def __init__(self, table):
        self.facts = facts(table.battle.combatants)
        self.user, self.counters = self.facts["user"], []

    def use(self, art, damage, dice):
        """`damage` is the table. Attacks from behind have two more dice."""
        advance = art.aim == "foe" and art.reach == "melee"
        user = self.user
        user.mp, user.focus = user.mp - art.mp, user.focus - art.focus
        user.tick, user.square = art.recovery + advance, (6 - advance, 3)
        friends = ["friend", "user"] if art.spread == "all" else ["friend"]
        aims = {"foe": CAUGHT[art.spread], "friend": friends, "self": ["user"]}
        targets = aims.get(art.aim, ["fallen"])
        hits = targets * art.strikes if art.roll != "none" else []
        for at, target in enumerate(hits):
            self._hit(art, damage, min(dice + 2, 4), target, first=at == 0)
        for effect in art.effect:
            for target in targets if effect.to == "target" else targets[:1]:
                self.apply(effect, target)
        user.hp += user.bonus("regen")
        return self.facts

    def _hit(self, art, damage, row, target, *, first):
        it, dealt = self.facts[target], 0
        if damage:
            physical = art.roll == "attack"
            soak = 1 + it.bonus("armour") if physical else it.bonus("resistance")
            more = self.user.bonus("damage" if physical else "power")
            dealt = max(damage[row - 1] + more - (0 if art.pierce else soak), 1)
            self._hurt(it, dealt)
        for effect in art.hit:
            if effect.row <= row and (first or effect.to == "target"):
                self.apply(effect, target, dealt)

    def _hurt(self, it, amount):
        it.hp -= amount
        it.ailments.pop(Ailment.SLEEP, None)

    def apply(self, effect, target, dealt=0):
        sides = {"self": ["user"], "allies": ["friend", "fallen"], "target": [target]}
        whom = sides.get(effect.to, ["user", "friend", "fallen"])
        for who in ["user"] if effect.do in ("drain", "steal") else whom:
            it = self.facts[who]
            if bool(it.out) != (effect.do == "revive"):
                continue
            if hasattr(effect, "ticks"):
                it.effects += [effect] if effect not in it.effects else []
            elif hasattr(effect, "amount"):
                self._amount(it, effect.do, effect.amount)
            else:
                self._other(who, effect, dealt)

    def _amount(self, it, do, amount):
        match do:
            case "heal" | "mp" | "focus":
                name = "hp" if do == "heal" else do
                setattr(it, name, min(max(getattr(it, name) + amount, 0), MOST[name]))
            case "revive":
                it.hp, it.out = amount, ""
            case "damage":
                self._hurt(it, amount)
            case "pay":
                it.hp -= amount
            case "delay":
                it.tick = max(it.tick + amount, 1)
            case "steal":
                it.gil = min(it.gil + amount, PURSE)
            case "push":
                self._push(it, amount)

    def _push(self, it, squares):
        """The foes are all to the user's left, and the user backs away to the right."""
        way = 1 if squares < 0 or it is self.user else -1
        for _ in range(abs(squares)):
            column, row = it.square[0] + way, it.square[1]
            taken = any(each.square == (column, row) for each in self.facts.values())
            if not taken and 1 <= column <= 8 and column != self.user.square[0]:
                it.square = column, row

    def _other(self, who, effect, dealt):
        it = self.facts[who]
        match effect.do:
            case "ailment":
                it.ailments[effect.ailment] = effect.potency
            case "cure":
                cured = effect.ailments or tuple(Ailment)
                it.ailments = {key: n for key, n in it.ailments.items() if key not in cured}
            case "drain":
                it.hp += dealt // 2
            case "spin":
                it.facing = -it.facing
            case "scan":
                it.known = True
            case "dispel":
                it.effects = [each for each in it.effects if each.amount < 0]
            case "halve":
                self._hurt(it, it.hp // 2)
            case "counter":
                self.counters.append(("user", who))
            case "fall":
                it.hp, it.out, it.ailments, it.effects = 0, "defeated", {}, []
