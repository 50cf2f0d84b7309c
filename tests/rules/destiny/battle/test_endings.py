"""The ways out of a battle, and what a hero carries away."""

from dataclasses import replace

from rules.core.combat.battle import Foes
from rules.systems.destiny.hero.choices import with_play
from tests.rules.destiny.battle.table import (
    MISS,
    Table,
    art,
    by,
    duel,
    effect,
    melee,
    party,
    player,
)
from tests.rules.destiny.game import destiny

KNIGHT = player("knight")


def test_defeating_the_last_monster_wins():
    assert duel().hurt("goblin", 35).swing(*by(1)).ending == "victory"


def test_nothing_can_be_done_afterwards():
    table = duel().hurt("goblin", 40)
    assert (table.offers("knight"), table.refusal("knight", "guard")) == ({}, "The battle is over.")


def test_the_defeated_leave_the_board_and_the_track():
    table = melee().hurt("knight", 40)
    assert table.up == ["goblin"]
    assert table.act("step", square="6-3")["goblin"].square == (6, 3)


def test_defeat_is_not_death():
    knight = melee().hurt("knight", 99).hurt("goblin", 40).hurt("orc", 40)["knight"]
    assert (knight.dead, knight.hp) == (False, 1)


def test_a_player_may_choose_death():
    table = melee().hurt("knight", 40)
    assert "Type the word" in table.refusal("knight", "set:die", by=KNIGHT, sure="no")
    assert table.do("knight", "set:die", by=KNIGHT, sure="end")["knight"].dead


def test_the_dead_cannot_be_revived():
    table = melee(art(effect("revive", 9), aim="fallen")).hurt("mage", 40)
    assert table.do("mage", "set:die", sure="end").offer("use:art").closed


def test_when_the_whole_party_falls_they_die():
    table = melee().hurt("knight", 40).hurt("mage", 40)
    assert (table.ending, table["knight"].dead, table["mage"].dead) == ("defeat", True, True)


def test_fleeing_needs_an_escape_area():
    assert duel().refusal("knight", "flee") == "Only from an Escape area."


def test_one_who_flees_saves_the_fallen_from_death():
    table = melee(at=(9, 0)).hurt("mage", 40).act("flee")
    assert (table.ending, table["mage"].dead) == ("retreat", False)


def test_the_last_monster_fleeing_is_a_victory():
    assert duel(foe={"at": (0, 0), "tick": -1}).act("flee").ending == "victory"


def test_a_surrender_counts_once_it_is_accepted():
    table = duel(foe={"tick": -1}).act("surrender")
    assert not table.ending
    assert table.do("", "accept:goblin", by=KNIGHT).ending == "victory"


def test_only_the_gm_accepts_a_heros_surrender():
    table = duel().act("surrender")
    assert table.refusal("", "accept:knight", by=KNIGHT)
    assert (table.do("", "accept:knight").ending, table["knight"].dead) == ("surrender", False)


def test_acting_again_withdraws_a_surrender():
    assert duel().act("surrender").act("guard").refusal("", "accept:knight")


def test_a_truce_needs_everyone():
    table = melee().do("knight", "set:truce", by=KNIGHT).do("", "truce")
    assert not table.ending
    assert table.do("", "truce", by=player("mage")).ending == "truce"


def test_attacking_withdraws_from_a_truce():
    assert not duel().do("knight", "set:truce").swing(*MISS)["knight"].truce


def test_the_gm_can_end_it():
    assert duel().do("", "end", ending="over").battle.view(KNIGHT).over


def settled(table, who):
    return destiny.sheet(table.battle.settle(who, party()[who]))


def test_wounds_and_spent_mp_go_back_to_the_sheet():
    table = Table.called(party(), Foes("goblin")).hurt("theurge", 7).set("theurge", "mp", 2)
    hp, mp, *_ = settled(table, "theurge").gauges
    assert (hp.most - hp.value, mp.value) == (7, 2)


def test_a_used_item_is_still_gone_in_the_next_battle():
    cid = {
        "cid": replace(
            party()["warrior"], choices={**party()["warrior"].choices, "equipment": ["potion"]}
        )
    }
    table = Table.called(cid, Foes("goblin")).do("", "begin", 6, 1).use("potion", "cid")
    table = Table.called({"cid": table.battle.settle("cid", cid["cid"])}, Foes("goblin"))
    assert table.do("", "begin", 6, 1).offer("use:potion").closed == "None left."


def test_death_goes_back_to_the_sheet():
    warrior = party()["warrior"]
    table = Table.called({"cid": warrior}, Foes("goblin")).do("", "begin", 1, 1).hurt("cid", 999)
    assert table.battle.settle("cid", warrior).play["dead"]


def test_a_dead_hero_is_not_raised_by_being_hurt():
    heroes = party() | {"thief": with_play(party()["thief"], dead=True)}
    assert Table.called(heroes, Foes("goblin")).hurt("thief", 1)["thief"].dead
