from tests.fftable.factories import MembershipFactory, kiera
from tests.fftable.tables import fresh, gauge, track


def test_a_removed_member_loses_the_table_and_keeps_their_hero(table):
    table.manage("remove", table.ann)
    assert table.ann.get(table.url).status == 404
    assert table.ann.get(table.kiera.get_absolute_url()).status == 200


def test_the_table_is_told_who_left(table):
    table.manage("remove", table.ann)
    assert "Kiera leaves the party." in table.log(table.bob)
    assert "Ann leaves the table." in table.log(table.bob)


def test_a_removed_members_sheet_no_longer_writes_in_the_log(table):
    table.manage("remove", table.ann)
    track(table.ann, table.kiera, "damage", amount=3)
    assert "takes 3 damage" not in table.log(table.gm)


def test_a_hero_removed_in_battle_is_free_of_it(battle):
    battle.manage("remove", battle.ann)
    assert [row.name for row in battle.view().rows] == ["Alek", "Goblin"]
    assert "HP 58" in track(battle.ann, battle.kiera, "damage", amount=3)


def test_removing_a_member_offers_to_keep_a_copy(table):
    assert "Keep a copy of Kiera" in table.gm.get(f"{table.url}members/")


def test_the_copy_is_on_offer_and_the_member_keeps_the_hero(table):
    table.manage("remove", table.ann, keep="on")
    place = table.campaign.party_members.get(hero__name="Kiera")
    assert (place.lent, place.hero.owner) == (True, table.gm.user)
    assert place.hero.character == table.ann.user.heroes.get().character


def test_a_copy_made_in_battle_has_the_wounds_and_is_out_of_it(battle):
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=11)
    battle.manage("remove", battle.ann, keep="on")
    copy = battle.gm.user.heroes.get()
    assert (gauge(copy, "hp"), copy.in_battle) == (50, False)


def test_a_hero_that_stays_anyway_is_not_copied(table):
    table.campaign.party_members.filter(hero=table.kiera).update(lent=True)
    table.manage("remove", table.ann, keep="on")
    assert list(table.gm.user.heroes.all()) == [table.kiera]


def test_a_borrowed_hero_stays_at_the_table(table):
    hero = table.place(table.ann, kiera(), lent=True)
    table.manage("remove", table.ann)
    assert fresh(hero).owner == table.gm.user


def test_a_gm_cannot_remove_a_member_of_another_table(table):
    seat = MembershipFactory()
    assert table.manage("remove", seat=seat.pk).status == 422
    assert fresh(seat)


def test_a_player_can_leave(table):
    assert table.ann.submit(f"{table.url}leave/").path == "/"
    assert table.ann.get(table.url).status == 404


def test_opening_the_page_does_not_leave(table):
    table.ann.get(f"{table.url}leave/")
    assert table.ann.get(table.url).status == 200


def test_the_gm_can_neither_leave_nor_be_removed(table):
    assert "The GM cannot leave" in table.gm.submit(f"{table.url}leave/")
    assert "The GM cannot leave" in table.manage("remove", table.gm)


def test_a_leavers_secret_rolls_stay_secret(table):
    table.ann.post(f"{table.url}roll/", expression="1d20 pick a pocket", secret="on")
    table.ann.submit(f"{table.url}leave/")
    assert "pick a pocket" not in table.log(table.bob)
    assert "pick a pocket" in table.log(table.gm)
