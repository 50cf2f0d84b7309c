"""Everything in the content can be used in a battle, and does something there."""

from dataclasses import replace

import pytest

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.dice.sources import Nameless
from rules.systems.destiny.battle import effects
from rules.systems.destiny.battle.board import LEFT
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.roster import block_of
from rules.systems.destiny.deeds import Reaction
from rules.systems.destiny.hero import arsenal
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.terms import Ailment
from tests.rules.destiny.battle.table import Table, command, hero, monster, player
from tests.rules.destiny.game import LIBRARY, destiny


class Sixes(Nameless):
    """Every die of the actor's succeeds, and every other fails."""

    def __init__(self, face=6):
        self.face = face

    @property
    def aside(self):
        return Sixes(1)

    def roll(self, sides):
        return self.face


def arena(**block):
    """The user is hurt and stands behind three armoured foes, with friends ailing and fallen."""
    roomy = {"hp": 400, "mp": 99, "focus": 9}
    user = hero("user", stats=roomy)
    user = replace(user, hp=100, mp=50, focus=5, block=replace(user.block, **block))
    friend = replace(hero("friend", at=(8, 1), tick=50, stats=roomy), hp=9, mp=0)
    friend = replace(friend, ailments={Ailment.POISON: 1, Ailment.BLIND: 1})
    fallen = replace(hero("fallen", at=(8, 5)), hp=0, out="defeated")
    squares = {"foe": (4, 3), "beside": (4, 2), "beyond": (1, 3)}
    foes = (
        monster(who, at=at, tick=1, facing=LEFT, stats=roomy | {"armour": 1})
        for who, at in squares.items()
    )
    table = Table(user, friend, fallen, *foes)
    return table.do("foe", "set:boost", stat="attack", amount=1, ticks=99)


def outcome(table, key, **fields):
    sent = command("user", f"use:{key}", player("user"), **fields)
    progress = table.battle.apply(sent, Sixes())
    assert not isinstance(progress, Refusal), (key, progress)
    assert destiny.combat.read_battle(progress.battle.stored()) == progress.battle
    return progress.battle.state


def without_costs(state):
    user, *others = state.combatants
    return user.hp, user.lasting, user.gil, max(user.focus, 5), others


def check_deeds(deeds):
    for deed in deeds:
        table = arena(deeds=(deed,))
        target = {"foe": "foe", "fallen": "fallen"}.get(deed.art.aim, "friend")
        after = outcome(table, deed.id, target=target)
        assert without_costs(after) != without_costs(table.battle.state), deed.id


def check_triggers(owners):
    for owner in owners:
        for each in owner.triggers:
            state = arena().battle.state
            user, *others = state.combatants
            block = replace(user.block, reactions=(Reaction(owner.name, each),))
            state = replace(state, combatants=(replace(user, block=block, tick=9), *others))
            fight = Fight(state, Sixes(), LIBRARY)
            effects.react(fight, "user", each.on, "friend" if each.on == "heal" else "foe", 10)
            assert fight.counters or fight.state() != state, owner.id


def holding(job, nodes=(), spells=(), items=()):
    """A hero with more than any budget allows."""
    it = Hero(LIBRARY, Character("destiny", "Cid", 10, {"class": job, "equipment": list(items)}))
    it.nodes, it.spells = list(nodes), list(spells)
    return it


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_art_of_a_class(job):
    check_deeds(arsenal.deeds(holding(job, LIBRARY.charts[job].nodes.values())))


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_modification_of_a_class(job):
    for each in arsenal.mods(holding(job, LIBRARY.charts[job].nodes.values())):
        table = arena(mods=(each,))
        changed = outcome(table, "sword", target="foe", mod=each.id)
        plain = outcome(table, "sword", target="foe")
        sooner = changed.find("user").tick < plain.find("user").tick
        assert without_costs(changed) != without_costs(plain) or sooner or each.how.dice, each.id


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_trigger_of_a_class(job):
    check_triggers([LIBRARY.jobs[job], *LIBRARY.charts[job].nodes.values()])


def test_every_spell():
    check_deeds(arsenal.deeds(holding("sorcerer", spells=LIBRARY.spells.values())))


def test_every_item():
    check_triggers(LIBRARY.items.values())
    for item in LIBRARY.items.values():
        if item.art or item.weapon:
            check_deeds(
                each
                for each in arsenal.deeds(holding("thief", items=[item.id]))
                if each.id == item.id
            )


def test_every_art_spell_and_trigger_of_a_monster():
    check_triggers(LIBRARY.monsters.values())
    for each in LIBRARY.monsters.values():
        check_deeds(block_of(LIBRARY, each).deeds)
