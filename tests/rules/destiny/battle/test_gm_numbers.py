"""The GM's bonuses and penalties, numbers that are set outright, and the Event form's defaults."""

import pytest

from tests.rules.destiny.battle.table import Table, art, duel, effect, hero, melee, monster, trigger


def boosted(table, *amounts):
    for amount in amounts:
        table.do("knight", "set:boost", stat="armour", amount=amount, ticks=20)
    return table


@pytest.mark.parametrize(("amounts", "armour"), [((-5, -2), -7), ((2, 2), 4), ((3, -2), 1)])
def test_the_gms_bonuses_and_penalties_add(amounts, armour):
    assert boosted(duel(), *amounts)["knight"].total("armour") == armour


def test_ending_one_of_two_equal_bonuses_leaves_the_other():
    assert boosted(duel(), 2, 2).do("knight", "set:end", effect=0)["knight"].total("armour") == 2


def test_a_stat_is_set_to_the_number_that_shows():
    assert boosted(duel(), 2).set("knight", "stat:armour", 5)["knight"].total("armour") == 5


def test_a_bonus_given_before_the_battle_lasts_its_ticks_from_the_first():
    table = boosted(Table(hero("knight", tick=None), monster("goblin")), 2).do("", "begin", 6)
    assert table["knight"].effects[0].until == -6 + 20


def test_setting_hp_low_sets_off_no_trigger():
    assert duel(**trigger("low")).set("knight", "hp", 1)["knight"].focus == 0


def test_setting_an_allys_hp_to_nothing_defeats_it_and_sets_off_no_trigger():
    table = melee(**trigger("ally-falls")).set("mage", "hp", 0)
    assert (table["mage"].out, table["knight"].focus) == ("defeated", 0)


def test_setting_hp_to_nothing_goes_past_a_second_life():
    table = melee(art(effect("reraise", ticks=99), aim="friend")).use("art", "mage")
    assert table.set("mage", "hp", 0)["mage"].hp == 0


def test_an_event_that_is_only_ticked_to_end_the_battle_does_nothing_else():
    table = duel()
    form = table.offers("")["event"].fields
    untouched = {it.name: it.choices[0].value if it.kind == "menu" else it.value for it in form}
    table.do("", "event", **untouched | {"name": "Dawn", "after": 1, "flags": "ends"}).act("flip")
    assert table.log == ["Knight turns round.", "Dawn!", "The battle is over."]
    assert (table.lost("knight"), table.lost("goblin")) == (0, 0)


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"what": "nothing"}, "Choose what the Event brings 5 of"),
        ({"whom": "nobody"}, "Choose whom the Event falls on."),
        ({"amount": 0}, "from 1 to 999"),
        ({"what": "poison", "amount": 13}, "from 1 to 12"),
        ({"what": "delay", "amount": 100}, "from 1 to 99 "),
    ],
)
def test_an_event_that_could_not_do_as_it_says_is_refused(given, reason):
    form = {"name": "Quake", "after": 3, "every": 0, "chance": 1}
    form |= {"whom": "heroes", "what": "damage", "amount": 5}
    assert reason in duel().refusal("", "event", **form | given)


def test_hiding_a_monster_does_not_cure_its_poison():
    table = melee().inflict("orc", "poison", 3).do("orc", "set:hide")
    assert table.battle.state.markers == ()
    table.do("orc", "set:reveal")
    assert [(each.victim, each.tick) for each in table.battle.state.markers] == [("orc", 10)]
