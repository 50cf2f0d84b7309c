"""Initiative, ties, Recovery and Events."""

import pytest

from rules.dice import Faces, Wanted
from tests.rules.destiny.battle.table import (
    MISS,
    Table,
    art,
    duel,
    effect,
    hero,
    melee,
    mod,
    monster,
    party,
    player,
    trigger,
)


def unrolled(**body):
    return Table(hero("knight", tick=None, **body), monster("goblin", tick=None))


def test_a_token_starts_at_minus_a_d6_and_quickness():
    assert unrolled(stats={"quickness": 3}).do("knight", "initiative", 4)["knight"].tick == -7


def test_initiative_is_rolled_once():
    assert "no initiative" in unrolled().do("knight", "initiative", 4).refusal(
        "knight", "initiative"
    )


def test_beginning_rolls_for_the_rest_and_the_higher_goes_first():
    assert unrolled().do("knight", "initiative", 4).do("", "begin", 5).up == ["goblin"]


def test_nobody_acts_before_the_battle_begins():
    assert "not Knight's turn" in unrolled().refusal("knight", "guard")


def test_a_trigger_before_the_battle_does_not_take_the_place_of_initiative():
    table = unrolled(**trigger("low", effect("delay", -6, to="self"))).hurt("knight", 35)
    assert "initiative" in table.offers("knight")


def test_a_tie_goes_to_the_heroes():
    assert unrolled().do("", "begin", 4, 4).up == ["knight"]


def test_tied_heroes_settle_their_own_order():
    table = melee().set("mage", "tick", 0)
    assert table.up == ["knight", "mage"]
    assert table.do("mage", "guard").up == ["knight"]


def test_acting_out_of_turn_is_refused():
    assert duel().refusal("goblin", "guard") == "It is not Goblin's turn."


def test_a_player_acts_only_for_their_own_hero():
    assert melee().refusal("knight", "guard", by=player("mage")) == "You do not play Knight."


def test_an_unknown_action_is_refused():
    assert "cannot do that" in duel().refusal("knight", "use:excalibur")


def test_one_action_and_then_the_lowest_token_is_next():
    table = duel(foe={"tick": 5}).swing(*MISS)
    assert (table["knight"].tick, table.up) == (6, ["goblin"])


def test_a_quick_action_can_leave_the_same_token_next():
    assert duel(foe={"tick": 5}).act("flip").up == ["knight"]


@pytest.mark.parametrize(("quickness", "faces", "tick"), [(5, (), 6), (7, (2,), 5), (7, (3,), 6)])
def test_a_d6_at_or_under_quickness_less_five_saves_a_tick(quickness, faces, tick):
    assert duel(stats={"quickness": quickness}, level=6).swing(*MISS, *faces)["knight"].tick == tick


def test_there_is_no_quickness_roll_before_level_6():
    assert duel(stats={"quickness": 11}, level=5).swing(*MISS)["knight"].tick == 6


def test_real_dice_are_told_of_the_quickness_roll():
    assert duel(stats={"quickness": 6}, level=6).offer("guard").dice == (Wanted("Quickness", 6),)


def test_no_bonus_brings_a_recovery_below_two():
    table = duel().do("knight", "set:boost", stat="recovery", amount=-9, ticks=9)
    assert table.swing(*MISS)["knight"].tick == 2


def test_an_action_says_where_it_puts_the_token():
    assert "Next at tick 6, after Goblin" in duel(foe={"tick": 5}).offer().tags


def test_the_tick_shown_counts_the_advance_to_the_only_target():
    assert duel(foe={"at": (3, 3)}).offer().marks == "8"


def test_the_tick_shown_counts_a_modification():
    assert duel(mods=[mod("heavy", recovery=1)]).offer(mod="heavy").marks == "7"


def test_the_tick_shown_counts_a_trigger_that_is_sure_to_follow():
    table = duel(**trigger("step", effect("delay", 2, to="self")))
    assert table.offer("step").marks == "4"
    assert table.act("step", square="7-3")["knight"].tick == 4


def test_the_tick_shown_counts_hastening_oneself_as_a_friend():
    table = melee(art(effect("delay", -2), aim="friend"))
    assert [table.offer("use:art", target=who).marks for who in ("knight", "mage")] == ["2", "4"]


def test_an_event_happens_once_at_its_tick():
    table = duel().event().act("flip")
    assert table.lost("knight") == 0
    assert table.act("flip").swing(*MISS).lost("knight") == 5


def test_on_one_tick_an_event_comes_after_the_monsters():
    table = duel(foe={"tick": 3}).event().swing(*MISS)
    assert table.lost("knight") == 0
    assert table.act("gather").lost("knight") == 5


def test_a_repeating_event_comes_round_again():
    assert duel().event(after=1, every=2).swing(*MISS).lost("knight") == 3 * 5


@pytest.mark.parametrize(("face", "lost"), [(3, 0), (4, 5)])
def test_an_event_may_have_only_a_chance(face, lost):
    assert duel().event(chance=4).act("gather", face).lost("knight") == lost


def test_an_event_draws_one_combatant_from_the_bag():
    table = duel().event(whom="bag").act("gather", 2)
    assert (table.lost("knight"), table.lost("goblin")) == (0, 5)


def test_an_event_can_end_the_battle():
    assert duel().event(flags="ends").act("gather").ending == "over"


def test_a_last_event_that_fells_the_whole_party_is_a_defeat():
    assert duel().event(flags="ends", amount=99).act("gather").ending == "defeat"


def test_a_secret_event_is_unseen_until_it_happens():
    table = duel().event(flags="secret")
    assert (table.log, table.battle.view(player("knight")).coming) == ([], ())
    assert "Quake!" in table.act("gather").log


def test_an_event_can_be_taken_off_the_track():
    assert duel().event().do("", "cancel", event="event-1").act("gather").lost("knight") == 0


def test_events_delay_a_token_once_between_actions_so_that_somebody_gets_to_act():
    table = duel().event(after=1, every=1, whom="everyone", what="delay").act("gather")
    assert table["knight"].tick == 4 + 5


def test_a_late_monster_joins_at_the_present_after_the_heroes():
    table = duel().act("flip").do("", "add", monster="flan", count=1)
    assert (table["flan-1"].tick, table.up) == (2, ["knight"])


def test_a_late_hero_joins_at_the_present():
    table = duel().act("flip")
    table.take(table.battle.joined({"warrior": party()["warrior"]}, Faces()))
    assert table.up == ["knight", "warrior"]


def test_a_token_on_tick_zero_keeps_its_place_through_hiding():
    table = Table(hero("knight", tick=-5), monster("goblin", tick=0), monster("orc", at=(4, 1)))
    assert table.do("goblin", "set:hide").do("goblin", "set:reveal")["goblin"].tick == 0
