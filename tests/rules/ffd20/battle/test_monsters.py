"""Each monster's trick."""

import pytest

from tests.rules.ffd20.battle.table import HIT, MISS, Table, attack, beast, hero, monster

BOW = attack("bow", reach="ranged", range=10)


def facing(kind):
    """The monster, a knight, a mage and an orc."""
    return Table(beast(kind), hero("knight", BOW), hero("mage"), monster("orc"))


def test_a_monsters_first_power_is_its_basic_attack():
    offers = facing("goblin").offers("beast")
    assert [it.name for it in offers.values() if "Basic attack" in it.tags] == ["Knife"]


@pytest.mark.parametrize(
    ("kind", "power", "dice", "left"),
    [
        ("goblin-slinger", "glue-pot", 1, "immobilized (save ends)"),
        ("mandragora", "shriek", 1, "dazed until the end of their next turn"),
        ("skeleton", "bony-grip", 0, "slowed until the end of their next turn"),
        ("sahagin", "water-jet", 2, "prone"),
        ("floating-eye", "hushing-stare", 1, "silenced (save ends)"),
        ("cockatrice", "stony-breath", 1, "restrained (save ends)"),
        ("coeurl", "blaster", 1, "stunned until the end of their next turn"),
        ("ogre-savage", "clear-the-room", 3, "prone"),
    ],
)
def test_a_hit_leaves_its_condition(kind, power, dice, left):
    table = facing(kind).use(f"{kind}-{power}", "knight", HIT, *[1] * dice)
    assert table.row("knight").effects == (left,)


@pytest.mark.parametrize(
    ("kind", "element", "lost"),
    [
        ("flan", "physical", 2),
        ("flan", "lightning", 11),
        ("bomb", "fire", 1),
        ("bomb", "ice", 11),
        ("ghost", "holy", 11),
        ("skeleton", "poison", 0),
    ],
)
def test_the_element_matters(kind, element, lost):
    assert facing(kind).hurt("beast", 6, element=element).lost("beast") == lost


def test_a_goblin_has_one_punch_in_it():
    table = facing("goblin").use("goblin-punch", "knight", 10, 3, 4)
    assert (table.lost("knight"), table.skip(4).can("beast", "use:goblin-punch")) == (10, False)


def test_a_bloodied_mandragora_digs_in():
    table = facing("mandragora").hurt("beast", 12).use("mandragora-dig-in").end()
    assert table.to_hit("knight", "beast") == 3


def test_a_bomb_swells_with_each_blow():
    table = facing("bomb").end().use("sword", "beast", HIT, 1).end().use("sword", "beast", HIT, 1)
    assert table.skip(2).use("bomb-scorching-bump", "knight", HIT, 1).lost("knight") == 1 + 6 + 2


def test_a_bloodied_bomb_blows_itself_up_and_the_turn_passes():
    table = facing("bomb").hurt("beast", 17)
    table.use("bomb-self-destruct", ("knight", "mage"), HIT, MISS, 3, 4)
    assert (table.lost("knight"), table.lost("mage")) == (12, 6)
    assert (table.row("beast").status, table.turn) == ("defeated", "knight")


def test_a_rat_bites_the_bloodied_harder():
    table = facing("gutter-rat").hurt("knight", 15).use("gutter-rat-gnaw", "knight", HIT)
    assert table.lost("knight") == 15 + 5


def test_a_sahagin_spears_whoever_turns_away():
    table = facing("sahagin").use("sahagin-trident", "knight", HIT, 1).end()
    assert table.use("sword", "orc", MISS, 1).lost("knight") == 7 + 3


def test_a_chief_spurs_its_allies_on():
    table = facing("goblin-chief").use("goblin-chief-get-them").skip(3)
    assert table.use("sword", "knight", HIT, 1).lost("knight") == 4 + 2


def test_a_bloodied_chief_rages_while_its_allies_waver():
    table = facing("goblin-chief").end().hurt("beast", 40).skip(2)
    assert table.to_hit("orc", "knight") == 4
    table.end().use("goblin-chief-cleaver", "knight", HIT, HIT, 1, 1)
    assert table.lost("knight") == 2 * (1 + 4 + 2)


def test_a_cactuars_needles_need_no_roll():
    assert facing("cactuar").use("cactuar-thousand-needles", "knight").lost("knight") == 10


@pytest.mark.parametrize(
    ("kind", "power", "lost"),
    [
        ("cactuar", "sword", 2),
        ("cactuar", "bow", 0),
        ("tonberry", "bow", 2),
        ("tonberry", "sword", 0),
    ],
)
def test_a_cactuar_pricks_up_close_and_a_tonberry_from_afar(kind, power, lost):
    assert facing(kind).end().use(power, "beast", HIT, 1).lost("knight") == lost


def test_a_cockatrice_pecks_the_slowed_harder():
    table = facing("cockatrice").inflict("knight", "slowed")
    assert table.use("cockatrice-peck", "knight", HIT, 1).lost("knight") == 1 + 7 + 2


def test_a_ghost_fades_and_then_feeds():
    table = facing("ghost").hurt("beast", 10).use("ghost-fade")
    assert table.use("ghost-grave-touch", "knight", 6, 3).lost("beast") == 10 - 5


def test_a_malboro_has_two_standard_actions():
    assert facing("malboro").row("beast").left.count("standard") == 2


def test_a_malboros_breath_does_four_things():
    assert len(facing("malboro").use("malboro-bad-breath", "knight", HIT)["knight"].effects) == 4


def test_a_bloodied_malboro_shakes_off_even_a_stun():
    assert not facing("malboro").inflict("beast", "stunned").hurt("beast", 80)["beast"].inert


def test_a_charging_coeurl_adds_a_d6():
    table = facing("coeurl").use("coeurl-rake", "knight", HIT, 1, 1, 6, ticks="charge")
    assert table.lost("knight") == 2 + 8 + 6


def test_a_quickling_profits_from_a_miss():
    table = facing("quickling").end().use("sword", "beast", MISS, 1).skip(3)
    assert table.to_hit("beast", "knight", "quickling-needle-blade") == 9 + 2


def test_a_bloodied_ogre_hits_harder():
    table = facing("ogre-savage").hurt("beast", 33)
    assert table.use("ogre-savage-tree-trunk", "knight", HIT, 1, 1, 1).lost("knight") == 3 + 9 + 4
