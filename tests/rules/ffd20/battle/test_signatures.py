"""Each class's signature at work. The hero has +4, +2 and +1 in the class's first abilities."""

from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Table,
    character,
    enlisted,
    hero,
    monster,
    player,
)


def playing(job, *equipment, **choices):
    """Cid, a mage, and a goblin with 100 hit points."""
    cid = enlisted(character(job, *equipment, **choices))
    return Table(*cid, hero("mage"), monster("goblin", hp=100))


def test_a_fighter_marks_even_on_a_miss_and_punishes_a_foe_that_turns_away():
    table = playing("fighter", "longsword").use("longsword", "goblin", MISS, 1).skip(2)
    assert table.to_hit("goblin", "mage") == 3
    assert table.use("sword", "mage", MISS, 1).lost("goblin") == 2 + 4


def test_a_paladin_takes_the_blow_meant_for_a_friend():
    table = playing("paladin").use("cover", "mage").skip(2).use("sword", "mage", HIT, 4)
    assert (table.lost("mage"), table.lost("cid")) == (0, 7)


def test_a_paladin_cannot_cover_themselves():
    assert "not one of the choices" in playing("paladin").refusal("cid", "use:cover", targets="cid")


def test_a_knight_pays_3_hit_points_for_3_and_constitution_more_damage():
    table = playing("knight", "greatsword").use("darkside").use("greatsword", "goblin", HIT, 1)
    assert (table.lost("cid"), table.lost("goblin")) == (3, 1 + 4 + 3 + 2)


def test_a_knight_provokes_with_a_minor_action():
    assert playing("knight").use("provoke", "goblin").skip(2).to_hit("goblin", "mage") == 3


def test_an_archer_adds_a_d6_against_the_quarry_once_a_turn():
    table = playing("archer", "longbow", powers=["quick-nock"]).use("single-out", "goblin")
    assert table.use("quick-nock", "goblin", HIT, HIT, 2, 3, 6).lost("goblin") == 2 + 6 + 3


def test_a_thief_steals_an_opening_and_adds_2d6_through_it():
    table = playing("thief", "dagger").use("steal", "goblin", HIT)
    assert table.use("dagger", "goblin", HIT, 1, 5, 6).lost("goblin") == 1 + 0 + 11


def test_a_dragoon_jumps_out_of_reach_and_lands_for_2d10_and_strength_more():
    table = playing("dragoon", "spear").use("jump").skip(2)
    assert "out of reach" in table.refusal("goblin", "use:sword", targets="cid")
    assert table.end().to_hit("cid", "goblin", "spear") == 4 + 2 + 2
    assert table.use("spear", "goblin", HIT, 1, 7, 8).lost("goblin") == 1 + 4 + 15 + 4


def chain(*faces):
    """The damage of a monk's punch in each turn, which is 3 without the chain."""
    table, dealt = playing("monk"), []
    for face in faces:
        before = table.lost("goblin")
        dealt.append(table.use("unarmed", "goblin", face, 1).skip(3).lost("goblin") - before)
    return dealt


def test_a_monks_chain_grows_by_2_for_three_hits():
    assert chain(HIT, HIT, HIT, HIT, HIT) == [3, 5, 7, 9, 9]


def test_a_turn_without_a_hit_breaks_a_monks_chain():
    assert chain(HIT, HIT, MISS, HIT) == [3, 5, 0, 3]


def test_a_white_mage_cures_a_surge_a_d6_and_wisdom_and_can_still_attack():
    table = playing("white-mage").hurt("mage", 33).use("cure", "mage", 3)
    assert (table.hp("mage"), table.can("cid", "use:unarmed")) == (7 + 3 + 4, True)


def test_a_bards_song_lifts_the_party():
    table = playing("bard").use("valour-minuet").end()
    assert table.use("sword", "goblin", HIT, 1).lost("goblin") == 4 + 2


def test_a_bards_new_song_ends_the_old():
    table = playing("bard").use("valour-minuet").use("knights-minne").end()
    assert (table.use("sword", "goblin", HIT, 1).lost("goblin"), table.stat("mage", "AC")) == (
        4,
        16,
    )


def test_a_red_mage_casts_twice_in_a_turn():
    table = playing("red-mage", powers=["jolt"]).use("dualcast")
    table.use("jolt", "goblin", HIT, 1).use("jolt", "goblin", HIT, 2)
    assert table.lost("goblin") == 1 + 4 + 2 + 4


def test_a_black_mage_adds_2_for_a_change_of_element():
    table = playing("black-mage", powers=["blizzard", "water"]).use("blizzard", "goblin", HIT, 1)
    assert table.skip(3).use("water", "goblin", HIT, 1).lost("goblin") == 5 + 7


def test_a_beastmasters_wolf_has_its_own_turn_and_answers_to_the_player():
    table = playing("beastmaster").end()
    table.use("wolf-bite", "goblin", 9, 3, by=player("cid"))
    assert (table.row("cid-companion").name, table.lost("goblin")) == ("Cid's wolf", 4)


def test_a_wolf_is_drawn_as_a_wolf():
    assert playing("beastmaster").row("cid-companion").figure.drawing == "wolf"


def test_a_wolf_grows_with_its_master():
    table, wolf = playing("beastmaster", level=3).end(), "cid-companion"
    assert (table.hp(wolf), table.stat(wolf, "AC")) == (18 + 8, 15 + 2)
    assert table.use("wolf-bite", "goblin", 7, 3).lost("goblin") == 4 + 2


def test_a_wolf_is_defeated_at_0_and_is_not_one_of_the_heroes():
    table = playing("beastmaster").hurt("cid-companion", 18)
    assert (table.row("cid-companion").status, table.battle.heroes) == ("defeated", {"cid", "mage"})


def test_a_wolf_leaves_with_its_master():
    assert playing("beastmaster").do("cid", "set:remove").names() == ["Mage", "Goblin"]
