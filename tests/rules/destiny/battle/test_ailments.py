"""Each ailment, and shaking it off."""

import pytest

from tests.rules.destiny.battle.table import MISS, art, bolt, by, duel, effect, player

STAYS, GOES = (1, 1), (6, 1)


def ill(ailment, *arts, **body):
    return duel(*arts, **body).inflict("knight", ailment)


def test_ward_that_beats_the_potency_shakes_an_ailment_off():
    assert ill("slow").act("flip", *GOES)["knight"].ailments == {}


def test_a_tie_does_not():
    assert ill("slow").act("flip", 6, 6)["knight"].ailments == {"slow": 1}


def test_dice_for_shaking_off_add_to_ward():
    assert not ill("slow", stats={"shake": 1}).act("flip", 1, *GOES)["knight"].ailments


def test_catching_it_again_keeps_the_higher_potency():
    assert duel().inflict("knight", "slow", 4).inflict("knight", "slow", 2)["knight"].ailments == {
        "slow": 4
    }


def test_the_immune_do_not_catch_it():
    assert ill("slow", immune=["slow"]).log == ["Knight is immune to Slow."]


def test_slow_adds_two_ticks():
    assert ill("slow").swing(*MISS, *STAYS)["knight"].tick == 8


def test_the_blind_attack_with_two_dice_fewer():
    assert ill("blind").note().startswith("2 dice against 1")


def test_the_blind_defend_with_one_die_fewer():
    assert duel().inflict("goblin", "blind").note().startswith("4 dice against 0")


def test_silence_stops_only_spells():
    table = ill("silence", bolt(), spells=["fire"])
    assert [table.offer(f"use:{key}").closed for key in ("fire", "bolt")] == [
        "Knight is silenced.",
        "",
    ]


def test_weakness_halves_damage():
    assert ill("weakness").swing(*by(2), *STAYS).lost() == 3


@pytest.mark.parametrize("action", ["step", "flip", "flee"])
def test_the_bound_cannot_move(action):
    assert ill("bind", at=(9, 0)).refusal("knight", action) == "Knight is bound."


def test_the_bound_strike_but_do_not_advance():
    assert not ill("bind").offer().closed
    assert ill("bind", foe={"at": (4, 3)}).offer().closed


def test_a_sleeper_can_only_stir():
    table = ill("sleep")
    assert "asleep" in table.refusal("knight", "use:sword", target="goblin")
    assert table.act("stir", *GOES).log == ["Knight stirs.", "Knight shakes off Sleep."]


def test_a_sleeper_has_half_its_defense_and_wakes_when_hurt():
    table = duel(foe={"stats": {"defense": 5}}).inflict("goblin", "sleep")
    assert table.swing(*by(1, guard=2))["goblin"].ailments == {}


def poisoned(**foe):
    return duel(art(effect("scan"), recovery=11), foe={"tick": 50} | foe).inflict(
        "goblin", "poison", 2
    )


def test_poison_is_an_event_ten_ticks_on():
    assert poisoned().battle.view(player()).coming == ("Tick 10, Poison in Goblin",)


def test_poison_deals_its_potency_past_armour_every_ten_ticks():
    table = poisoned(stats={"armour": 5}).use("art", "goblin", 1, 1, 1)
    assert table.lost() == 2
    assert table.use("art", "goblin", 1, 1, 1).lost() == 4


def test_poison_is_shaken_off_after_its_damage():
    table = poisoned().use("art", "goblin", 6, 1, 1)
    assert (table.lost(), table.battle.state.markers) == (2, ())


def test_poison_is_not_rolled_for_after_an_action():
    assert ill("poison").act("flip")["knight"].ailments == {"poison": 1}


def test_poison_can_end_the_battle():
    assert poisoned().hurt("goblin", 38).use("art").ending == "victory"


def test_a_cure_takes_poison_off_the_track():
    assert poisoned().do("goblin", "set:end", effect="poison").battle.state.markers == ()
