from dataclasses import replace

import pytest

from fftable.campaigns.models import MAX_PARTY, PartyMember
from fftable.characters.models import Hero
from tests.fftable.factories import HeroFactory, PartyMemberFactory, alek, example, kiera
from tests.fftable.tables import file_of, fresh, pick, upload


def change(table, player, action, hero):
    return player.post(f"{table.url}party/", action=action, hero=hero.code)


def claim(table, player, hero):
    return player.post(f"{table.url}claim/", hero=hero.code)


def bring_file(table, character, **changes):
    upload(table.ann, file_of(character, **changes))
    change(table, table.ann, "bring", table.ann.user.heroes.last())


@pytest.fixture
def lent(table):
    hero = table.place(table.gm, example("door-breaker"))
    change(table, table.gm, "lend", hero)
    return hero


def test_the_party_shows_each_heros_hit_points_and_player(table):
    page = table.bob.get(table.url)
    assert all(words in page for words in ("Kiera", "Level 8 elezen archer", "Ann", "61 /61"))


def test_a_player_is_linked_only_to_their_own_sheet(table):
    assert set(table.bob.get(table.url).links("^/heroes/")) == {table.alek.get_absolute_url()}


def test_a_hero_built_at_the_table_joins_it_and_finishes_there(table):
    builder = table.ann.submit(f"{table.url}build/").path
    table.ann.post(builder, pick="@recommend")
    assert table.ann.post(builder, pick="@finish").leads_to == table.url
    assert "is ready to play." in table.log(table.bob)


def test_a_player_brings_their_own_hero(table):
    hero = HeroFactory(owner=table.ann.user, like=example("door-breaker"))
    assert "Door-breaker joins the party." in change(table, table.ann, "bring", hero)


def test_nobody_brings_a_hero_that_is_not_theirs(table):
    HeroFactory(owner=table.ann.user)
    assert change(table, table.ann, "bring", HeroFactory()).status == 422


def test_a_hero_plays_at_one_table(table):
    elsewhere = PartyMemberFactory(hero__owner=table.ann.user).hero
    assert change(table, table.ann, "bring", elsewhere).status == 422


def test_a_full_party_takes_no_more_and_no_hero_is_left_over(table):
    PartyMemberFactory.create_batch(
        MAX_PARTY - 2, campaign=table.campaign, hero__owner=table.bob.user
    )
    assert "room for 20 heroes" in table.ann.submit(f"{table.url}build/")
    assert Hero.objects.count() == MAX_PARTY


def test_a_player_takes_only_their_own_hero_off_the_table(table):
    assert change(table, table.bob, "dismiss", table.kiera).status == 422
    assert "Kiera leaves the party." in change(table, table.ann, "dismiss", table.kiera)


def test_the_gm_takes_any_hero_off_the_table(table):
    assert "Kiera leaves the party." in change(table, table.gm, "dismiss", table.kiera)


def test_a_hero_in_battle_stays_on_the_table(battle):
    assert change(battle, battle.ann, "dismiss", battle.kiera).status == 422


def test_a_lent_hero_goes_to_the_first_who_claims_it(table, lent):
    assert "Ann plays Door-breaker." in claim(table, table.ann, lent)
    assert "not free to take" in claim(table, table.bob, lent)
    assert fresh(lent).owner == table.ann.user


def test_a_hero_that_is_not_lent_cannot_be_claimed(table):
    for hero in (table.kiera, table.place(table.gm, kiera()), PartyMemberFactory(lent=True).hero):
        assert claim(table, table.bob, hero).status == 422


def test_only_the_gm_lends_and_only_their_own(table, lent):
    assert change(table, table.ann, "lend", table.kiera).status == 422
    assert change(table, table.gm, "lend", table.kiera).status == 422


def test_a_borrowed_hero_that_is_given_up_is_free_again(table, lent):
    claim(table, table.ann, lent)
    change(table, table.ann, "dismiss", lent)
    assert "Bob plays Door-breaker." in claim(table, table.bob, lent)


def test_a_borrowed_hero_is_not_the_players_to_delete(table, lent):
    claim(table, table.ann, lent)
    assert "belongs to the GM" in table.ann.submit(f"{lent.get_absolute_url()}delete/")
    assert fresh(lent)


def test_the_gm_can_delete_a_lent_hero_that_nobody_plays(table, lent):
    assert "Door-breaker is deleted." in table.gm.submit(f"{lent.get_absolute_url()}delete/")


def test_waivers_from_elsewhere_do_not_bind_this_gm(table):
    bring_file(table, kiera(feats=["cheat"]), waivers=["There is no feat “cheat”."])
    assert table.ann.user.heroes.last().sheet.unready == "There is no feat “cheat”."


ROLLED = {
    "method": "rolled",
    "rolled": [18] * 6,
    "scores": dict.fromkeys(("str", "con", "dex", "int", "wis", "cha"), 18),
}
UNUSUAL = {
    "+9 to Speed (Winged)": {"adjustments": [{"stat": "speed", "label": "Winged", "value": 9}]},
    "was finished at level 10": {"began_at": 10},
    # 100 gil at first level, and nothing bought.
    "Gil 5,100 (a new hero would have 100)": {"play": {"gil": 5000}},
    "Action points 9 (a new hero would have 1)": {"play": {"action_points": 9}},
    "+50 temporary": {"play": {"temp": 50}},
    "rolled modifiers total +24": {"choices": alek(abilities=ROLLED, increases={}).choices},
    "any rolls in it were made elsewhere": {},
}


@pytest.mark.parametrize("warning", UNUSUAL)
def test_the_gm_alone_is_told_what_an_imported_hero_brings(table, warning):
    bring_file(table, replace(alek(increases={}), level=1), **UNUSUAL[warning])
    assert warning in table.log(table.gm)
    assert warning not in table.log(table.bob)


def test_the_gm_is_told_of_scores_rolled_before_the_hero_came(table):
    hero = HeroFactory(owner=table.ann.user)
    for face in "34":
        pick(table.ann, hero, "roll", face * 24, htmx=False)
    change(table, table.ann, "bring", hero)
    assert "9, 9, 9, 9, 9 and 9" in table.log(table.gm)
    assert "12, 12, 12, 12, 12 and 12" in table.log(table.gm)


def test_an_ordinary_hero_joins_without_a_warning(table):
    hero = HeroFactory(owner=table.ann.user, like=kiera(), play={"wounds": 3, "gil": -5})
    change(table, table.ann, "bring", hero)
    assert "GM only" not in table.log(table.gm)


def test_the_sample_table_has_four_ready_heroes_and_a_battle_about_to_start(cid):
    page = cid.submit("/tables/sample/", system="ffd20")
    sheets = [place.hero.sheet for place in PartyMember.objects.all()]
    assert [(sheet.unready, sheet.todo) for sheet in sheets] == [("", ())] * 4
    assert "Round 1" in cid.send(page.form(action="begin"))


def test_a_guest_takes_a_sample_hero_and_rolls_its_initiative(cid, anyone):
    url = cid.submit("/tables/sample/", system="ffd20").path
    [invitation] = cid.get(f"{url}members/").links("/join/")
    form = anyone.submit(invitation, name="Vivi").form("claim/")
    page = anyone.send(form, **dict(form.buttons))
    assert "for initiative" in anyone.send(page.form(action="initiative"))
