import pytest

from fftable.campaigns.models import Entry
from tests.fftable.factories import HeroFactory, example, kiera
from tests.fftable.tables import fresh, gauge, track

CHEAT = "There is no feat “cheat”."


def roll(player, hero, stat, faces="", **more):
    return player.post(f"{hero.get_absolute_url()}roll/", stat=stat, faces=faces, **more)


def adjust(player, hero, value=2):
    return track(player, hero, "gm:adjust", stat="skill.arcana", value=value, label="Old tome")


def rule_on_the_first(gm, hero, action):
    form = gm.get(hero.get_absolute_url()).form(action=action)
    return gm.send(form, which=form.choices["which"][0])


def test_a_number_opens_into_its_parts(table):
    words = table.bob.get(table.alek.get_absolute_url()).words.lower()
    assert "+3 half level +4 intelligence +5 trained" in words


def test_a_skill_is_rolled_into_the_tables_log(table):
    assert "Alek rolls Arcana 19." in roll(table.bob, table.alek, "skill.arcana", "7")
    assert "Alek rolls Arcana 19." in table.log(table.ann)
    assert "1 real die" in table.log(table.ann)


def test_an_attack_is_rolled_with_its_damage(table):
    words = roll(table.ann, table.kiera, "attack.longbow", "11 6").words
    assert "Kiera rolls Longbow +1 vs AC 21 and Longbow +1 damage 10." in words


def test_the_app_rolls_the_faces_that_are_left_out(table):
    assert "AC 21 and" in roll(table.ann, table.kiera, "attack.longbow", "11")


@pytest.mark.parametrize("htmx", [True, False])
def test_a_hero_at_no_table_can_roll_too(cid, htmx):
    hero = HeroFactory(owner=cid.user, like=example("door-breaker"))
    assert "Strength check 21." in roll(cid, hero, "check.str", "16", htmx=htmx)


@pytest.mark.parametrize(
    ("stat", "faces", "reason"),
    [
        ("defense.ac", "", "not something on this sheet that can be rolled"),
        ("skill.arcana", "21", "a d20 shows 1 to 20"),
    ],
)
def test_a_bad_roll_is_refused_and_not_logged(table, stat, faces, reason):
    assert reason in roll(table.bob, table.alek, stat, faces)
    assert not Entry.objects.exists()


def test_temporary_hit_points_go_first(table):
    track(table.ann, table.kiera, "damage", amount=51)
    track(table.ann, table.kiera, "temp", amount=8)
    assert "10 /61 bloodied, +5 temporary" in track(table.ann, table.kiera, "damage", amount=3)
    page = track(table.ann, table.kiera, "damage", amount=9)
    assert (gauge(table.kiera, "hp"), "+5 temporary" in page) == (6, False)


def test_a_tracked_change_reaches_the_whole_table(table, waking):
    with waking() as woken:
        track(table.ann, table.kiera, "damage", amount=7)
    assert woken == {"Gwen", "Ann", "Bob"}
    assert "54 /61" in table.bob.get(table.url)


def test_a_change_that_the_party_cannot_see_wakes_only_its_player_and_the_gm(table, waking):
    with waking() as woken:
        table.ann.post(table.kiera.builder_url(), pick="beliefs", text="Never miss.")
    assert woken == {"Gwen", "Ann"}


def test_a_spent_power_cannot_be_used_again(table):
    track(table.bob, table.alek, "use", power="fira")
    assert "Fira is spent." in track(table.bob, table.alek, "use", power="fira")


def test_a_purse_cannot_be_overdrawn_and_the_amount_is_kept(cid):
    hero = HeroFactory(owner=cid.user, like=kiera(equipment=[], increases={}), level=1)
    page = track(cid, hero, "gil", amount=-101)
    assert "That is 101 gil and the purse holds 100." in page
    assert page.form(action="gil", amount="-101")


def test_at_a_table_only_the_gm_sets_a_number(table):
    assert track(table.ann, table.kiera, "set", number="action_points", value=5).status == 422
    track(table.gm, table.kiera, "set", number="action_points", value=4)
    assert gauge(table.kiera, "action_points") == 4


def test_away_from_a_table_the_owner_sets_a_number(cid):
    hero = HeroFactory(owner=cid.user, like=kiera())
    track(cid, hero, "set", number="hp", value=12)
    assert gauge(hero, "hp") == 12


def test_in_a_battle_the_sheet_leaves_tracking_to_the_table(battle):
    assert "Kiera is in a battle" in track(battle.ann, battle.kiera, "heal", amount=5)


def test_an_adjustment_is_one_more_labelled_part(table):
    adjust(table.gm, table.alek)
    assert "+2 GM: Old tome" in table.bob.get(table.alek.get_absolute_url())
    assert "Alek rolls Arcana 21." in roll(table.bob, table.alek, "skill.arcana", "7")
    assert "Alek gets +2 to Arcana (Old tome) from the GM." in table.log(table.ann)


def test_only_a_gm_adjusts(table, cid):
    assert "Only the GM" in adjust(table.bob, table.alek)
    assert "Only the GM" in adjust(cid, HeroFactory(owner=cid.user, like=kiera()))


def test_an_old_page_cannot_remove_the_wrong_adjustment(table):
    adjust(table.gm, table.alek, 2)
    form = adjust(table.gm, table.alek, 3).form(action="gm:unadjust")
    rule_on_the_first(table.gm, table.alek, "gm:unadjust")
    assert table.gm.send(form, which=form.choices["which"][0]).status == 422
    assert fresh(table.alek).sheet.stats["skill.arcana"].value == 12 + 3


def test_a_waived_problem_is_shown_and_no_longer_holds_the_hero_back(table):
    hero = table.place(table.ann, kiera(feats=["cheat"]))
    rule_on_the_first(table.gm, hero, "gm:waive")
    assert f"Waived by the GM. {CHEAT}" in table.ann.get(hero.get_absolute_url())
    assert table.prepare(seen={"goblin": 1}, heroes=[hero]).leads_to == table.url


def test_a_waiver_can_be_withdrawn(table):
    hero = table.place(table.ann, kiera(feats=["cheat"]), waivers=[CHEAT])
    assert f"Problem. {CHEAT}" in rule_on_the_first(table.gm, hero, "gm:unwaive")


def test_a_player_cannot_waive_their_own_problem(table):
    hero = table.place(table.ann, kiera(feats=["cheat"]))
    form = table.gm.get(hero.get_absolute_url()).form(action="gm:waive")
    assert table.ann.send(form, which=form.choices["which"][0]).status == 422
