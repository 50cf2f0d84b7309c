"""Healing that is free and endless stops after round 5, so a long fight gains nothing."""

from tests.rules.wizardry.battle.table import Table, homemade
from tests.rules.wizardry.heroes import plain, wizardry


def gains(hero, key="", game=wizardry):
    """Ada's hp gained in each of seven rounds, of her 200."""
    table = Table("ogre", game=game, ada=hero).dummy("ogre-1").set("ada", full_hp=200, hp=1)
    found = []
    for _ in range(7):
        before = table["ada"].hp
        if key:
            target = "ogre-1" if key.startswith("fight") else "ada"
            table.declare("ada", key, target)
        found.append(table.play()["ada"].hp - before)
    return found


def test_a_belt_stops_regenerating():
    assert gains(plain(equipment=["trollskin-belt"])) == [12] * 5 + [0, 0]


def test_a_weapon_stops_draining():
    hero = plain(equipment=["thirsting-spear"])
    assert gains(hero, "fight-with-thirsting-spear") == [2] * 5 + [0, 0]


def test_a_home_made_talent_stops_healing_at_will():
    game = homemade("talent", owner="fighter", art={"aim": "ally", "does": "heal", "die": 6})
    assert gains(plain(), "try-made", game) == [3] * 5 + [0, 0]


def test_what_is_paid_for_goes_on_healing():
    assert gains(plain(supplies={"healing-draught": 7}), "use-healing-draught") == [8] * 7


def test_a_troll_goes_on_regenerating():
    table = Table("troll").dummy("troll-1").set("troll-1", hp=1)
    for _ in range(7):
        table.play()
    assert table["troll-1"].hp == 1 + 7 * 30
