"""A stage on which any effect can be tried: its circumstance is arranged and its occasion comes.

The hero `user` has a `friend` and a `pet`, and faces a `foe` and a `rival`. Each has 300 of 400
hit points and defences of 5, and nothing happens to them but what is being tried.
"""

import json
from dataclasses import replace
from functools import cache

from pydantic import TypeAdapter

from rules.core.stats import Part, Stat
from rules.systems.ffd20.battle.battle import Battle
from rules.systems.ffd20.battle.state import FULL_TURN, ActiveEffect, State
from rules.systems.ffd20.schema.effects import Lingering
from rules.systems.ffd20.terms import Element
from tests.rules.ffd20.battle.table import (
    Loaded,
    Table,
    attack,
    command,
    condition,
    effect,
    hero,
    monster,
    spell,
)
from tests.rules.ffd20.game import LIBRARY

SURE, CRITICAL, FUMBLE = 19, 20, 1
SURGE = 7
SPARES = {usage: f"spare-{usage}" for usage in ("encounter", "daily", "recharge")}
_LINGERING = TypeAdapter(Lingering)
_STYLES = {
    "ranged": {"reach": "ranged", "range": 5},
    "weapon": {"tool": "weapon"},
    "implement": {"tool": "implement"},
}


def lasting(raw, source="user"):
    return ActiveEffect("Arranged", _LINGERING.validate_json(json.dumps(raw)), source)


@cache
def blow(only="any", element=None):
    """An attack for 11 at the most, of the style and the damage type that something asks for."""
    damage = {"dice": "1d8", "amount": 3, "element": element or "fire"}
    return monster("it", attack("blow", damage=damage, **_STYLES.get(only, {}))).block.moves[-1]


@cache
def _cast():
    spares = [
        attack(key, usage=usage, recharge=6 if usage == "recharge" else 0)
        for usage, key in SPARES.items()
    ]
    mend = spell(effect("heal", amount=1), key="mend", side="friend")
    party = [hero(who, mend, *spares) for who in ("user", "friend", "pet")]
    party[2] = replace(party[2], master="user", hero=False)
    foes = [monster(who, *spares) for who in ("foe", "rival")]
    return {
        it.id: replace(
            it,
            block=replace(it.block, defenses=(Stat((Part("Base", 5),)),) * 4),
            vitals=replace(it.vitals, most_hp=400, wounds=100, mortal=False, most_surges=6),
            initiative=10,
            went=1,
        )
        for it in (*party, *foes)
    }


class Stage(Table):
    def __init__(self, *moves, **traits):
        self.cast, self.history, self.lines = dict(_cast()), [], ()
        self.on_round, self.holder, self.ticks, self.face = 2, "user", [], SURE
        self.change("user", engaged=("foe",))
        self.equip("user", *moves, **traits)

    def change(self, who, **changes):
        self.cast[who] = replace(self.cast[who], **changes)

    def equip(self, who, *moves, **traits):
        block = self.cast[who].block
        self.change(who, block=replace(block, moves=(*moves, *block.moves), **traits))

    def vitals(self, who, **changes):
        self.change(who, vitals=replace(self.cast[who].vitals, **changes))

    def give(self, who, *held):
        self.change(who, effects=(*self.cast[who].effects, *held))

    def focus(self, amount):
        if more := max(amount - self.cast["user"].focus, 0):
            self.give("user", lasting(effect("focus", amount=more)))

    def arrange(self, when, target, element):
        """Make a circumstance true of the user, the target and an attack of this damage type."""
        conditions = {
            "advantage": "exposed",
            "target-marked": "marked",
            "target-quarry": "quarry",
            "target-hindered": "slowed",
            "target-reeling": "weakened",
        }
        match when:
            case _ if when in conditions:
                self.give(target, lasting(condition(conditions[when])))
            case "airborne":
                self.give("user", lasting(condition("airborne")))
            case "target-suffering":
                self.give(target, lasting(effect("ongoing", amount=1, element="sound")))
            case "target-weak":
                raw = effect("vulnerable", amount=1, element=element, until="encounter")
                self.give(target, lasting(raw))
            case "target-flanked":
                self.change("friend", engaged=(target,))
            case "bloodied" | "self-bloodied" | "target-bloodied":
                self.vitals(target if when == "target-bloodied" else "user", wounds=250)
            case "target-down":
                self.vitals(target, wounds=400)
            case "self-bolstered":
                self.vitals("user", temp=1)
            case "self-focused":
                self.focus(1)
            case "same-element" | "new-element":
                other = Element.SOUND if element != "sound" else Element.FIRE
                self.change("user", last_element=element if when == "same-element" else other)
            case _:
                self._arrange_moment(when)

    def _arrange_moment(self, when):
        if when == "charging":
            self.ticks = ["charge"]
        elif when == "critical":
            self.face = CRITICAL
        elif when == "first-round":
            self.on_round = 1
        elif when == "out-of-turn":
            self.holder = "rival"
        else:
            assert when in ("always", "nothing", "lone-target", "self-healthy", "target-healthy")

    def open(self, actor="user"):
        """The actor has a full turn: its own, unless it is to act out of turn."""
        turn = self.holder if actor == "user" else actor
        self.change(actor, budget=FULL_TURN, cutting_in=actor != turn)
        order = [replace(each, went=self.on_round) for each in self.cast.values()]
        # The user is next after the rival, and the rival after anyone else.
        waiting = 0 if actor == "rival" else -1
        order[waiting] = replace(order[waiting], went=self.on_round - 1)
        self.battle = Battle(State(tuple(order), self.on_round, turn), LIBRARY)
        return self

    def play(self, who, action, face=None, **fields):
        dice = Loaded(face or self.face)
        return self.take(self.battle.apply(command(who, action, **fields), dice))

    def wield(self, move, target, face=None):
        ticks = self.ticks if move.attack else []
        return self.play("user", f"use:{move.id}", face, targets=target, ally="friend", ticks=ticks)

    def befall(self, on, weapon):
        """Bring about an occasion, with `weapon` as the attack if it takes one."""
        victim = "friend" if on in ("defied", "ally-struck", "ally-falls") else "user"
        wounds = {"falls": 399, "ally-falls": 399, "bloodied": 199}
        if on in wounds:
            self.vitals(victim, wounds=wounds[on])
        if on == "defied":
            self.give("foe", lasting(condition("marked")))
        if on in ("struck", "dodged", "defied", "ally-struck", *wounds):
            self.equip("foe", weapon)
            face = FUMBLE if on in ("dodged", "defied") else self.face
            return self.open("foe").play("foe", "use:blow", face, targets=victim)
        if on in ("attack", "hit", "critical", "miss", "kill"):
            return self._attack(on, weapon)
        return self._pass_time(on)

    def _attack(self, on, weapon):
        if on == "kill":
            self.vitals("foe", wounds=399)
        self.equip("user", weapon)
        return self.open().wield(weapon, "foe", {"critical": CRITICAL, "miss": FUMBLE}.get(on))

    def _pass_time(self, on):
        match on:
            case "provoked":
                return self.open("foe").play("foe", "move")
            case "heal":
                return self.open().play("user", "use:mend", targets="friend")
            case "second-wind" | "action-point":
                return self.open().play("user", on)
            case "saved":
                self.give("user", lasting(effect("ongoing", amount=1, element="earth")))
                return self.open().play("user", "end-turn")
            case "turn-end":
                return self.open().play("user", "end-turn", FUMBLE)
            case "turn-start":
                return self.open("rival").play("rival", "end-turn", FUMBLE)
        assert on == "battle-start"
        self.change("rival", initiative=30)
        order = sorted(self.cast.values(), key=lambda each: -each.initiative)
        self.battle = Battle(State(tuple(replace(each, went=0) for each in order)), LIBRARY)
        return self.play("", "begin", FUMBLE)
