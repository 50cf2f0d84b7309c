"""Keeping the last monster alive, or resting over and over, gains a party nothing without end."""

from dataclasses import replace

import pytest

from rules.dice import Faces
from rules.systems.ffd20.hero import remedies
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.schema.effects import GrantTrigger
from tests.rules.ffd20.battle.table import (
    HIT,
    Table,
    attack,
    character,
    effect,
    hero,
    melee,
    monster,
    spell,
)
from tests.rules.ffd20.game import LIBRARY
from tests.rules.ffd20.test_content import hero_powers

REGEN = spell(effect("regenerate", to="self", amount=3, until="encounter"))


@pytest.mark.parametrize(("who", "lost"), [("knight", 14), ("goblin", 0)])
def test_only_a_monster_regenerates_past_bloodied(who, lost):
    both = sorted((hero("knight", REGEN), monster("goblin", REGEN)), key=lambda it: it.id != who)
    assert Table(*both).use("spell").hurt(who, 20).skip(20).lost(who) == lost


def test_a_power_steals_from_each_foe_once():
    table = melee(attack(hit=[effect("steal", amount=5)]))
    for victim in ("goblin", "goblin", "orc"):
        table.use("sword", victim, HIT, 1).skip(4)
    assert table["knight"].vitals.gil == 10


def test_healing_that_spends_a_surge_does_nothing_for_one_on_their_feet_who_has_none():
    table = melee(spell(effect("heal", amount=2, surge="spend"), side="friend"))
    assert table.hurt("mage", 20).set("mage", "surges", 0).use("spell", "mage").lost("mage") == 20


def test_nor_does_it_between_battles():
    spent = replace(character("white-mage"), play={"wounds": 10, "surges_spent": 20})
    healer = hero_of(spent, LIBRARY)
    assert remedies.treated(healer, healer, "cure", Faces(6)) == spent


def is_free_healing(each):
    return each.do == "heal" and each.surge != "spend" and each.when != "self-bloodied"


def test_no_heros_power_heals_past_bloodied_in_every_round():
    powers = hero_powers()
    endless = [
        it.id for it in powers if it.usage == "at-will" and any(map(is_free_healing, it.effects))
    ]
    for power in powers:
        for lent in (each for each in power.effects if isinstance(each, GrantTrigger)):
            limited = lent.trigger.once or lent.trigger.on in ("bloodied", "kill")
            if lent.until in ("encounter", "sustained") and not limited:
                endless += [power.id for each in lent.trigger.effects if is_free_healing(each)]
    assert endless == []
