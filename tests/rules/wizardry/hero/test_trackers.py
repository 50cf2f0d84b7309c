"""Play between battles."""

from dataclasses import replace

import pytest

from rules.core.actions import Command
from tests.rules.wizardry.heroes import plain, values, wizardry

# 18 hp and 26 mp; one spell die.
CLERIC = plain(
    "cleric", 3, spells=["mend", "benediction"], supplies={"antidote": 1, "smelling-salts": 1}
)


def track(hero, action, **values):
    return wizardry.play.track(
        hero, Command(action, "", tuple((k, str(v)) for k, v in values.items()))
    )


def did(hero, action, **values):
    return track(hero, action, **values).character


def points(hero):
    return tuple(each.value for each in wizardry.sheet(hero).gauges[:2])


def test_damage_and_healing_stop_at_the_ends():
    fallen = did(CLERIC, "damage", amount=99)
    assert (points(fallen), points(did(fallen, "heal", amount=5))) == ((0, 26), (5, 26))
    assert points(did(fallen, "heal", amount=99)) == (18, 26)


def test_a_heal_in_camp_counts_its_highest_faces():
    hurt = did(CLERIC, "damage", amount=15)
    assert points(did(hurt, "cast-mend", on="self")) == (3 + 8 + 2, 23)
    gift = track(hurt, "cast-mend", on="other")
    assert points(gift.character) == (3, 23)
    assert gift.lines[0].text == "Ada casts Mend on a companion: up to 10 hp."


def test_a_spell_cast_twice_counts_once_on_the_sheet():
    hero = did(did(CLERIC, "cast-benediction"), "cast-benediction")
    melee = wizardry.sheet(hero).stats["melee"]
    assert (melee.value, [bool(it.struck) for it in melee.parts]) == (6, [False, False, True])
    assert values(did(hero, "end", effect="blessed"), "melee") == (4,)


def test_a_supply_works_and_is_used_up():
    cured = did(did(CLERIC, "effect", effect="poisoned", rounds=0), "use-antidote", on="self")
    assert "effects" not in cured.play
    assert "cannot be done" in track(cured, "use-antidote", on="self").reason


@pytest.mark.parametrize(
    ("hero", "action", "given", "reason"),
    [
        (CLERIC, "mp", {"amount": -27}, "That is 27 mp and you have 26."),
        (did(CLERIC, "mp", amount=-24), "cast-mend", {"on": "self"}, "takes 3 mp and you have 2"),
        (did(CLERIC, "damage", amount=18), "cast-mend", {"on": "self"}, "fallen cannot cast"),
        (CLERIC, "use-smelling-salts", {"on": "self"}, "is for the fallen"),
        (CLERIC, "gold", {"amount": -200_000}, "The purse has 99,565 gold"),
        (CLERIC, "damage", {"amount": "some"}, "whole number"),
        (plain("alchemist"), "effect", {"effect": "silenced", "rounds": 1}, "cannot be silenced"),
    ],
)
def test_what_cannot_be_done_is_refused(hero, action, given, reason):
    assert reason in track(hero, action, **given).reason


def test_a_night_in_camp_restores_all_but_supplies():
    play = {"wounds": 18, "mp_spent": 9, "effects": [{"effect": "cursed"}], "used": {"antidote": 1}}
    rested = wizardry.play.finish_rest(replace(CLERIC, play=play), wizardry.RESTS[0])
    assert rested.play == {"used": {"antidote": 1}}


def test_a_spell_cast_in_camp_lasts_its_rounds_and_no_more():
    assert "Blessed, 4 rounds" in repr(wizardry.sheet(did(CLERIC, "cast-benediction")))


def test_a_heal_on_oneself_in_camp_gives_what_was_gained():
    healed = track(did(CLERIC, "damage", amount=3), "cast-mend", on="self")
    assert healed.lines[0].text == "Ada casts Mend: 3 hp."
