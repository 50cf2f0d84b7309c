"""Declaring, initiative, ranks, running and the end."""

from dataclasses import replace

import pytest

from rules.core.actions import GM
from rules.core.combat.battle import Foes
from rules.errors import Unreadable
from tests.rules.wizardry.battle.table import ADA, Loaded, Table
from tests.rules.wizardry.heroes import plain, wizardry

SWORD = "fight-with-sword"
FIGHTER = plain(equipment=["sword"])


def actors(table):
    return [each.split()[0] for each in table.log[1:] if "does nothing" not in each]


def test_anyone_declares_in_any_order_and_may_change_their_mind():
    table = Table(ada=FIGHTER, bo=FIGHTER).dummy("ogre-1").declare("bo", SWORD, "ogre-1")
    view = table.battle.view(GM)
    assert (view.headline, table.log) == ("Still to choose: Ada", [])
    assert [row.id for row in view.rows if row.acting] == ["ada"]
    assert table.offer("ada", SWORD).timeless
    table.declare("ada", SWORD, "ogre-1").declare("bo", "parry")
    assert table.battle.view(ADA).headline == "Everyone has chosen"
    assert table.play().log[1:] == ["Bo is parrying.", "Ada (Sword) hits Ogre for 3."]


def test_a_declaration_for_a_round_that_has_been_played_is_refused():
    table = Table().dummy("ogre-1")
    old = table.key("ada", SWORD)
    refusal = table.play().send("ada", old, ADA, target="ogre-1")
    assert refusal.reason == "That was declared for another round. This is round 2."
    assert "cannot be done" in table.send("", "play-round-1").reason


def test_initiative_is_a_d10_plus_the_actions_value():
    casters = {
        "divine": ("cleric", "cast-benediction"),
        "alchemy": ("alchemist", "cast-tar-pit"),
        "arcane": ("mage", "cast-starfall"),
        "psionic": ("psionic", "cast-foresight"),
    }
    party = {who: plain(job, 9, spells=[key[5:]]) for who, (job, key) in casters.items()}
    table = Table(**party, item=plain(supplies={"antidote": 1}), sword=FIGHTER).dummy("ogre-1")
    for who, (_, key) in casters.items():
        table.declare(who, key)
    table.declare("item", "use-antidote", "item").declare("sword", SWORD, "ogre-1").play(d10=(5,))
    assert actors(table) == ["Psionic", "Sword", "Arcane", "Alchemy", "Item", "Divine"]
    assert [it.rolls[0].total for it in table.lines[1:7]] == [9, 7, 5, 1, 1, -3]


def test_heroes_win_a_tie_and_the_fallen_do_not_act():
    table = Table("kobold").set("ada", damage=20).declare("ada", SWORD, "kobold-1")
    assert table.play(d10=(3, 5)).log[1:] == [
        "Ada (Sword) hits Kobold for 23. Kobold falls.",
        "Victory!",
    ]
    assert (table.battle.xp, table.battle.minutes) == (150, 1)


def doomed(rule, *foes):
    hero = plain("mage", rules={"empty_group": rule}, spells=["ember-dart"])
    table = Table("ogre", *foes, ada=hero).dummy("ogre-1")
    return table.declare("ada", "cast-ember-dart", "kobold-1").set("kobold-1", hp=0)


def test_an_action_whose_target_has_fallen_moves_within_its_group():
    table = doomed("lost", Foes("kobold", 2)).dummy("kobold-2").play()
    assert (table.lost("kobold-2"), table.lost("ogre-1")) == (3, 0)


@pytest.mark.parametrize(("rule", "lost", "mp"), [("lost", 0, 12), ("turns", 3, 9)])
def test_an_action_whose_group_has_fallen_follows_the_house_rule(rule, lost, mp):
    table = doomed(rule, "kobold").play()
    assert (table.lost("ogre-1"), table["ada"].mp) == (lost, mp)


@pytest.mark.parametrize(
    ("weapon", "rank", "open_to"),
    [
        ("sword", "front", ["Kobold"]),
        ("daggers", "front", ["Kobold", "Kobold Slinger"]),
        ("daggers", "back", ["Kobold"]),
        ("bow", "back", ["Kobold", "Kobold Slinger"]),
    ],
)
def test_range_is_counted_in_ranks(weapon, rank, open_to):
    table = Table("kobold-slinger", "kobold", ada=plain(equipment=[weapon], rank=rank), bo=FIGHTER)
    choices = table.offer("ada", f"fight-with-{weapon}").fields[0].choices
    assert [it.label for it in choices if not it.closed] == open_to


def test_what_cannot_be_declared_is_refused_with_its_reason():
    ada = plain("samurai", equipment=["sword"], spells=["slumber"], rank="back")
    table = Table("kobold", "kobold-slinger", ada=ada, bo=FIGHTER).set("ada", mp=2)
    too_far = "Out of range: 2 ranks away, and Sword reaches 1 rank."
    assert table.refusal("ada", SWORD, "kobold-1") == too_far
    assert table.refusal("bo", SWORD, "kobold-slinger-1") == too_far
    assert table.refusal("ada", "cast-slumber", "kobold") == "It takes 3 mp and Ada has 2."
    assert table.refusal("bo", SWORD, "ada") == "Target: that is not one of the choices."
    assert table.refusal("bo", "cast-slumber", "kobold") == "Bo cannot do that now."
    assert table.give("bo", "asleep").refusal("bo", "parry") == "Bo is asleep, and cannot act."
    assert table.send("bo", table.key("bo", "parry"), ADA).reason == "You do not play Bo."


def test_a_valkyrie_fights_from_the_back_rank():
    table = Table(ada=plain("valkyrie", equipment=["sword"], rank="back"), bo=FIGHTER)
    assert table.dummy("ogre-1").declare("ada", SWORD, "ogre-1").play().lost("ogre-1") == 3


def test_a_talent_and_a_supply_run_out():
    table = Table(ada=plain(supplies={"fire-flask": 1})).dummy("ogre-1")
    for key in ("try-sweep", "try-sweep", "use-fire-flask"):
        table.declare("ada", key, "ogre").play()
    assert table.refusal("ada", "try-sweep", "ogre") == "It is spent for this battle."
    assert table.refusal("ada", "use-fire-flask", "ogre") == "There is none left."
    assert table.battle.settle("ada", table.party["ada"]).play["used"] == {"fire-flask": 1}


def test_emptying_a_front_rank_brings_the_back_rank_forward():
    table = Table("kobold", "kobold-slinger", ada=FIGHTER, bo=plain("mage"))
    assert table.set("kobold-1", hp=0).log[-1] == "The monsters' back rank comes forward."
    assert (table["kobold-slinger-1"].rank, table.set("ada", hp=0)["bo"].rank) == ("front", "front")


def test_two_heroes_swap_ranks_before_any_blow():
    table = Table("kobold", ada=FIGHTER, bo=plain("mage"))
    table.declare("ada", "change-rank").declare("bo", "change-rank").play()
    assert (table["ada"].rank, table.lost("ada"), table.lost("bo")) == ("back", 0, 4)


def test_a_hero_who_has_not_declared_parries_for_that_round_alone():
    table = Table("kobold")
    assert table.play(d20=(7,)).lost("ada") == 0
    assert table.effects("ada") == []
    assert table.declare("ada", SWORD, "kobold-1").play(d20=(7,)).lost("ada") == 4


def test_same_as_last_round_is_one_tap_and_follows_the_group():
    table = Table(Foes("ogre", 2)).dummy("ogre-1", "ogre-2")
    assert "cannot do that" in table.refusal("ada", "repeat")
    table.declare("ada", SWORD, "ogre-2", faces=(20, 8)).play().set("ogre-2", hp=0)
    again = table.offer("ada", "repeat")
    assert (again.fields, again.tags) == ((), ("Sword on Ogre 1",))
    assert table.declare("ada", "repeat").play().lost("ogre-1") == 3


def test_real_dice_are_used_when_the_round_is_played_and_the_app_rolls_the_rest():
    table = Table().dummy("ogre-1").declare("ada", SWORD, "ogre-1", faces=(15, 7, 9))
    initiative, hits, damage, _ = table.play(d20=(3,)).lines[1].rolls
    assert (initiative.total, hits.faces[0].value, damage.total) == (11, 15, 7)
    assert table.declare("ada", SWORD, "ogre-1", faces=(15,)).play(d20=(3,)).lost("ogre-1") == 10


def test_real_dice_are_checked_at_once():
    with pytest.raises(Unreadable, match="Damage: a d8 shows 1 to 8"):
        Table().declare("ada", SWORD, "ogre-1", faces=(15, 9))


def sweeping(*faces):
    ada = plain(equipment=["sword"], talents=["sweep"])
    table = Table(Foes("ogre", 2), ada=ada).dummy("ogre-1", "ogre-2")
    return table.declare("ada", "try-sweep", "ogre", faces=faces)


def test_damage_typed_for_a_miss_goes_to_no_other_target():
    table = sweeping(1, 1, 20, 8).play()
    assert (table.lost("ogre-1"), table.lost("ogre-2")) == (0, 8)
    assert "Ada has no need of the real dice for Damage to Ogre 1 (1)." in table.log


def test_faces_keep_their_rolls_when_the_number_of_attacks_changes():
    table = Table().dummy("ogre-1").declare("ada", SWORD, "ogre-1", faces=(15, 7))
    assert table.set("ada", attacks=2).play(d20=(1, 18)).lost("ogre-1") == 7


def test_the_dice_for_one_who_has_fallen_since_go_to_no_other():
    table = sweeping(20, 1, 20, 8).set("ogre-1", hp=0).play()
    assert table.lost("ogre-2") == 8


def test_running_is_a_contest_whose_tie_is_rolled_again():
    table = Table("cellar-rat").set("ada", initiative=50)
    # Three behind: 136 ways to win, and 17 to tie.
    assert table.offer("ada", "run").tags[1] == "35.5% to get away"
    assert "cut off" in table.declare("ada", "run").play(d20=(10, 7, 9, 7, 1)).log[1]
    table.declare("ada", "run", faces=(11,)).play(d20=(7,))
    assert (table.log[-1], table.battle.xp) == ("The party gets away.", 0)


def test_the_fallen_come_round_after_a_victory_but_not_a_defeat():
    won = Table(ada=FIGHTER, bo=FIGHTER).set("bo", hp=0).set("ogre-1", hp=0)
    lost = Table().set("ada", hp=0)
    assert (won.sheet("bo").gauges[0].value, lost.sheet("ada").gauges[0].value) == (1, 0)
    assert lost.battle.view(ADA).headline == "The party has fallen."


def test_a_hero_comes_in_as_the_sheet_stands():
    play = {
        "gold": 500,
        "wounds": 2,
        "mp_spent": 5,
        "effects": [{"effect": "blessed", "rounds": 0}],
    }
    table = Table(ada=replace(plain("mage"), play=play)).dummy("ogre-1")
    assert (table["ada"].hp, table["ada"].mp, table.effects("ada")) == (4, 7, ["blessed"])
    assert table.play().effects("ada") == []


def test_a_latecomer_plays_by_the_battles_rules_and_a_party_stops_at_six():
    table = Table(**dict.fromkeys("abcde", FIGHTER))
    late = plain(level=2, rules={"hit_points": "rolled"}, hp_rolls={"2": 12})
    joined = table.battle.joined({"f": late}, Loaded()).battle
    assert joined.find("f").hp == 12 + 7
    assert joined.joined({"g": late}, Loaded()).reason == "A party has 6 heroes at most, not 7."
    assert (
        "There is no monster"
        in wizardry.combat.start(table.party, [Foes("moogle")], Loaded()).reason
    )
