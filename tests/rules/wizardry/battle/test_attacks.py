"""Hitting, damage, Damage Resistance, magic and active effects."""

import pytest

from rules.core.combat.battle import Foes
from tests.rules.wizardry.battle.table import ADA, Table, homemade
from tests.rules.wizardry.heroes import plain

SWORD = "fight-with-sword"


def veteran():
    """Three attacks at +12, each for d8+4."""
    return Table(ada=plain(level=10, scores={"str": 14}, equipment=["sword"])).dummy("ogre-1")


def mage(*foes):
    """Two spell dice at +10, each with +2."""
    hero = plain("mage", 5, scores={"int": 14}, spells=["ember-dart", "flame-fan", "slumber"])
    return Table(*foes, ada=hero)


def test_each_hit_rolls_a_die_with_z_and_has_its_own_damage_resistance_roll():
    table = veteran().set("ogre-1", active_defense=10, resistance=6).declare("ada", SWORD, "ogre-1")
    table.play(d20=(9, 8, 15, 6, 7), d8=(5, 3))
    assert table.log[1] == "Ada (Sword) hits Ogre twice for 11."
    _, hits, damage, resisted = table.lines[1].rolls
    assert [(it.shown, it.kept) for it in hits.faces] == [
        ("9+12", True),
        ("8+12", False),
        ("15+12", True),
    ]
    assert (damage.label, [it.shown for it in damage.faces]) == ("Damage 2(d8+4)", ["5+4 ½", "3+4"])
    assert (resisted.total, table.lost("ogre-1")) == (1, 9 // 2 + 7)


@pytest.mark.parametrize(
    ("defense", "faces", "lost"),
    [(99, (19, 20, 18, 18), 14), (-99, (1, 2, 3, 18), 7), (0, (18, 1, 1, 2), 3)],
)
def test_automatic_results(defense, faces, lost):
    table = veteran().set("ogre-1", active_defense=defense).declare("ada", SWORD, "ogre-1")
    assert table.play(d20=faces).lost("ogre-1") == lost


def test_a_hit_does_at_least_1_even_when_halved():
    table = Table().dummy("ogre-1").set("ada", damage=-9).declare("ada", SWORD, "ogre-1")
    assert table.play(d20=(18, 1)).lost("ogre-1") == 1


@pytest.mark.parametrize(
    ("monster", "die"),
    [("cellar-rat", 4), ("kobold", 6), ("skeleton", 8), ("troll", 10), ("iron-golem", 12)],
)
def test_a_monsters_die_goes_by_its_size(monster, die):
    table = Table(monster).set("ada", full_hp=500).play()
    assert table.lines[2].rolls[2].faces[0].sides == die


@pytest.mark.parametrize(
    ("monster", "face", "lost"),
    [("ogre", 18, 10), ("ogre", 2, 5), ("troll", 18, 20), ("hell-hound", 18, 5), ("troll", 1, 10)],
)
def test_a_spell_does_half_on_a_miss_and_follows_weakness_and_resistance(monster, face, lost):
    table = mage(monster).set("ada", full_hp=500).declare("ada", "cast-ember-dart", f"{monster}-1")
    table.play(d20=(face,))
    assert any(each.endswith(f" {lost}.") and "Ember Dart" in each for each in table.log)
    assert table["ada"].mp == 12 + 4 * 7 - 3


def test_a_group_spell_strikes_one_group_and_is_one_line():
    table = mage(Foes("ogre", 3), "kobold").dummy("ogre-1", "ogre-2", "ogre-3", "kobold-1")
    table.declare("ada", "cast-flame-fan", "ogre").play()
    assert table.log[1] == "Ada casts Flame Fan. Ogres 1, 2 and 3 take 10."
    assert table.lost("kobold-1") == 0


def test_a_save_is_a_roll_under_and_the_immune_need_none():
    table = mage(Foes("ogre", 2), "ghoul").set("ada", initiative=50, full_hp=500)
    table.declare("ada", "cast-slumber", "ogre").play(d20=(5, 6, 1))
    assert (table.effects("ogre-1"), table.effects("ogre-2")) == ([], ["asleep"])
    assert "Ogre 2 is asleep, and does nothing." in table.log
    assert table.declare("ada", "cast-slumber", "ghoul").play().effects("ghoul-1") == []


def test_initiative_shows_the_numbers_that_it_was_rolled_with():
    table = Table("tomb-spider").set("tomb-spider-1", initiative=50)
    table.declare("ada", SWORD, "tomb-spider-1").play()
    rolled = table.lines[2].rolls[0]
    assert table.effects("ada") == ["slowed"]
    assert (rolled.total, [each.value for each in rolled.parts]) == (3 + 2, [2])


def test_damage_wakes_a_sleeper():
    table = Table().give("ogre-1", "asleep").do("ogre-1", "set:damage", amount=1)
    assert table.log == ["Ogre takes 1 damage and is no longer asleep."]


def test_an_effect_twice_counts_once_and_lasts_as_the_longer():
    table = Table().dummy("ogre-1").give("ada", "blinded", 1).give("ada", "blinded", 2)
    melee = next(it for it in table.battle.view(ADA).rows[0].stats if it.key == "melee")
    assert (melee.value, [bool(it.struck) for it in melee.parts]) == (6, [False, False, True])
    assert table.sheet("ada").stats["melee"] == melee
    assert table.play().effects("ada") == ["blinded"]
    assert table.play().log[-1] == "Ada is no longer blinded."


def test_poison_twice_bites_once_and_outlasts_the_battle():
    table = Table().dummy("ogre-1").set("ada", full_hp=100)
    table.give("ada", "poisoned").give("ada", "poisoned").give("ada", "hasted").play()
    assert table.lost("ada") == 5
    assert table.do("", "end", ending="victory").effects("ada") == ["poisoned", "poisoned"]


def test_silence_that_lands_first_stops_a_spell_at_no_cost():
    table = (
        mage().dummy("ogre-1").declare("ada", "cast-ember-dart", "ogre-1").give("ada", "silenced")
    )
    assert table.play().log[1] == "Ada cannot use Ember Dart. Ada is silenced, and cannot cast."
    assert table["ada"].mp == 40


def test_the_confused_strike_their_own_side():
    table = Table(Foes("kobold", 2)).give("kobold-1", "confused").dummy("kobold-2").play()
    assert (table.lost("kobold-2"), table.lost("ada")) == (4, 0)


def test_the_confused_cannot_parry_instead():
    table = (
        Table(ada=plain(equipment=["sword"]), bo=plain()).dummy("ogre-1").give("ada", "confused")
    )
    assert table.declare("ada", "parry").play().lost("bo") == 3


def test_hiding_pays_off_once_and_reaches_from_the_back_rank():
    thief = plain("thief", equipment=["sword"], rank="back")
    table = Table(ada=thief, bo=plain()).dummy("ogre-1").declare("ada", "try-hide").play()
    assert table.declare("ada", SWORD, "ogre-1").play().lost("ogre-1") == 2 * (3 + 4)
    assert "Out of range" in table.refusal("ada", SWORD, "ogre-1")


def test_a_challenge_draws_the_attacks():
    table = Table(Foes("kobold", 2), ada=plain(), bo=plain("lord", 5))
    table.declare("bo", "try-challenge").play()
    assert (table.lost("ada"), table.lost("bo")) == (0, 8)


@pytest.mark.parametrize(
    ("monster", "hp", "save", "falls"),
    [
        ("ogre", 250, 18, True),
        ("ogre", 400, 18, False),
        ("ogre", 250, 13, False),
        ("elder-dragon", 250, 18, False),
    ],
)
def test_a_death_blow_needs_a_wounded_target_that_fails_its_save(monster, hp, save, falls):
    who = f"{monster}-1"
    table = Table(monster, ada=plain("ninja")).dummy(who).set(who, hp=hp)
    table.declare("ada", "try-death-blow", who).play(d20=(18, 18, save))
    assert bool(table[who].out) == falls


def test_exact_odds_are_shown_only_for_known_monsters():
    table = veteran().set("ogre-1", active_defense=12)

    def note():
        return table.offer("ada", SWORD, ADA).fields[0].choices[0].note

    assert note() == ""
    table.do("ogre-1", "set:scan")
    assert note() == "50% each, 87.5% for any hit"


def test_the_odds_of_an_ailment():
    table = mage("ogre", "ghoul")
    notes = [it.note for it in table.offer("ada", "cast-slumber").fields[0].choices]
    assert notes == ["75% asleep", "0% asleep"]


def test_a_healing_spell_gives_what_was_gained():
    art = {"aim": "self", "does": "heal", "die": 20}
    game = homemade("spell", school="divine", circle=1, art=art)
    table = Table(ada=plain("cleric", spells=["made"]), game=game).dummy("ogre-1")
    table.do("ada", "set:damage", amount=2).declare("ada", "cast-made").play()
    assert "Ada casts Made. Ada heals 2." in table.log
