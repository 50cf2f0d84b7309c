"""Home-made entries going between tables: in packs, with heroes, and through the bin."""

from dataclasses import replace

import pytest
from django.db import connection

from fftable.archive.models import BinnedCampaign, BinnedCreation
from fftable.characters.models import Hero
from fftable.workshop.models import Creation
from rules.files.packs import write_pack
from rules.homemade import pieces
from tests.fftable import shelves
from tests.fftable.archive.moving import exported, imported
from tests.fftable.factories import MembershipFactory, kiera
from tests.fftable.tables import file_of, fresh, gauge, upload
from tests.fftable.workshop.test_workshop import Shop
from tests.rules.homemade.test_carrying import file_with, gear, hit_points, wearing
from tests.rules.homemade.test_files import IMPS
from tests.rules.homemade.test_ids import monster

PLAIN = hit_points(kiera())


@pytest.fixture
def shop(table):
    return Shop(table.campaign, table.gm)


@pytest.fixture
def other(table):
    """The workshop of another campaign."""
    return Shop(MembershipFactory(user=table.gm.user, is_gm=True).campaign, table.gm)


def pack_of(shop):
    return shop.gm.get(f"{shop.url}export/").html


def old_pack(name, **typed):
    """As release 0.1 wrote one whose monster was first saved as “New monster”."""
    text = write_pack("ffd20", [monster(name, "home-new-monster", **typed)])
    return text + IMPS[IMPS.index("[[encounter]]") :].replace("frost-imp", "home-new-monster")


def names(campaign):
    return [(str(each), each.on) for each in campaign.creations.all()]


def hp(hero):
    return fresh(hero).sheet.stats["hp"].value


@pytest.mark.parametrize("first", [("New monster", "New monster"), ("Ледяной волк", "炎の竜")])
def test_entries_made_apart_never_replace_each_other(table, shop, other, first):
    for each, name, later in zip((shop, other), first, ("Iron Golem", "Swamp Hag"), strict=True):
        each.save(each.edit("monster", each.save(each.new("monster"), name=name)), name=later)
    shop.load(pack_of(other))
    assert names(table.campaign) == [("Iron Golem", True), ("Swamp Hag", True)]


def test_a_renamed_copy_updates_its_entry(table, shop, other):
    key = other.save(other.new("monster"), name="Imp")
    shop.load(pack_of(other))
    other.save(other.edit("monster", key), name="Devil", text="It has grown.")
    shop.load(pack_of(other))
    assert names(table.campaign) == [("Devil", True)]


def test_an_old_pack_keeps_clear_of_an_unrelated_entry_and_updates_its_own(table, shop):
    shelves.put(table.campaign, [monster("Iron Golem", "home-new-monster")])
    shop.load(old_pack("Swamp Hag"))
    shop.load(old_pack("Swamp Hag", hp="77"))
    golem, hag, lair = (each.piece for each in table.campaign.creations.all())
    assert (golem, hag.name, hag.data["hp"]) == (monster("Iron Golem", golem.id), "Swamp Hag", 77)
    assert lair.data["foes"][0]["monster"] == hag.id != golem.id


@pytest.mark.parametrize(
    ("name", "same", "found"),
    [
        ("Swamp Hag", ["monster/home-new-monster"], ["Swamp Hag"]),
        ("Iron Golem", [], ["Iron Golem", "Iron Golem"]),
    ],
)
def test_the_gm_can_overrule_which_entries_are_the_same(table, shop, name, same, found):
    shelves.put(table.campaign, [monster("Iron Golem", "home-new-monster")])
    page = shop.upload(old_pack(name, hp="77"))
    assert f"“{name}” is a newer copy of your “Iron Golem”" in page
    shop.gm.send(page.form("import/"), same=same)
    assert [str(each) for each in Creation.objects.filter(table="monster")] == found


def test_a_pack_carries_what_is_switched_off(table, shop, other):
    other.load(IMPS)
    other.do("off", "encounter", "the-ice-house")
    shop.load(pack_of(other))
    assert names(table.campaign) == [("Frost Imp", True), ("The Ice House", False)]
    assert "the-ice-house" not in fresh(table.campaign).pack.text


def test_an_import_switches_nothing_off(table, shop):
    shop.load(IMPS)
    shop.load(IMPS.replace("level = 1\nfoes", "level = 2\nswitched_off = true\nfoes"))
    assert names(table.campaign) == [("Frost Imp", True), ("The Ice House", True)]


def test_a_pack_is_tried_once_and_outside_any_write(shop, monkeypatch):
    depth, tried = len(connection.savepoint_ids), []
    monkeypatch.setattr(pieces, "try_out", lambda *_: tried.append(len(connection.savepoint_ids)))
    shop.load(IMPS)
    shop.do("on", "monster", "frost-imp")
    assert tried == [depth] * 3


def test_a_change_is_worked_out_again_if_another_gm_got_in_first(table, shop, monkeypatch):
    def meanwhile(*_):
        monkeypatch.undo()
        shelves.put(fresh(table.campaign), [gear()])

    form = shop.new("skill")
    monkeypatch.setattr(pieces, "try_out", meanwhile)
    shop.save(form, name="Lore")
    assert sorted(fresh(table.campaign).pack.tables) == ["item", "skill"]


def bring_back(gm):
    return gm.submit("/deleted/", thing=BinnedCreation.objects.earliest("pk").code)


def test_a_deleted_entry_comes_back_to_its_hero(table, shop):
    shelves.put(table.campaign, [gear()])
    hero = table.place(table.ann, wearing(gear()), edition=table.campaign.edition)
    assert "you can bring it back" in shop.do("delete", "item", gear().id)
    assert (hp(hero), "Lucky Boot" in table.ann.get("/deleted/")) == (PLAIN, False)
    assert "no longer among" in bring_back(table.ann)
    assert "Lucky Boot is back in the workshop" in bring_back(table.gm)
    assert (hp(hero), BinnedCreation.objects.count()) == (PLAIN + 7, 0)


def test_one_that_needs_a_deleted_entry_comes_back_switched_off(table, shop):
    shop.load(IMPS)
    shop.do("delete", "encounter", "the-ice-house")
    shop.do("delete", "monster", "frost-imp")
    assert "It is switched off" in bring_back(table.gm)
    assert names(table.campaign) == [("The Ice House", False)]


@pytest.mark.parametrize(("name", "bonus"), [("Cursed Hat", 0), ("Lucky Boot", 2)])
def test_only_a_copy_of_a_deleted_entry_takes_its_place_on_a_hero(table, shop, name, bonus):
    shelves.put(table.campaign, [gear()])
    hero = table.place(table.ann, wearing(gear()), edition=table.campaign.edition)
    shop.do("delete", "item", gear().id)
    shop.load(write_pack("ffd20", [gear(name, bonus=2)]))
    assert hp(hero) == PLAIN + bonus


def test_one_whose_id_has_been_taken_comes_back_beside_the_other(table, shop):
    shelves.put(table.campaign, [gear()])
    shop.do("delete", "item", gear().id)
    shop.load(write_pack("ffd20", [gear(bonus=2)]))
    bring_back(table.gm)
    assert [it.piece.data["bonuses"][0]["amount"] for it in Creation.objects.all()] == [2, 7]


@pytest.fixture
def visitor(table):
    """Ann has imported a hero who wears a home-made boot, which gives 7 hit points."""
    upload(table.ann, file_with(replace(wearing(gear()), name="Rikku", began_at=4), gear()))
    return Hero.objects.get(name="Rikku")


def party(table, action, hero):
    page = table.ann.post(f"{table.url}party/", action=action, hero=hero.code)
    assert page.status == 200, page
    return page


def accept(shop):
    return shop.gm.send(shop.gm.get(shop.url).form(action="accept"), action="accept")


def export(player, hero):
    return player.get(f"{hero.get_absolute_url()}export/").content


def test_an_exported_hero_keeps_its_home_made_gear_and_no_secret(table, cid):
    shelves.put(table.campaign, [gear(), monster("Dread Imp", "home-imp")])
    hero = table.place(table.ann, wearing(gear()), edition=table.campaign.edition)
    upload(cid, data := export(table.ann, hero))
    assert (hp(cid.user.heroes.get()), b"Dread Imp" in data) == (PLAIN + 7, False)


def test_what_a_hero_brings_counts_only_once_the_gm_accepts_it(table, shop, visitor):
    assert "Rikku brings home-made Lucky Boot." in party(table, "bring", visitor)
    assert (hp(visitor), names(table.campaign)) == (PLAIN, [])
    accept(shop)
    assert (hp(visitor), names(table.campaign)) == (PLAIN + 7, [("Lucky Boot", True)])
    assert (fresh(visitor).brought, "Brought by" in shop.gm.get(shop.url)) == ("", False)


def test_it_is_not_taken_for_an_unrelated_entry_of_the_table(table, shop, visitor):
    shelves.put(table.campaign, [gear("Cursed Hat", bonus=2)])
    coin = visitor.game.inventory.belongings(visitor.character).coin
    party(table, "bring", visitor)
    assert hp(visitor) == PLAIN
    accept(shop)
    hero = fresh(visitor)
    assert (hp(hero), hero.game.inventory.belongings(hero.character).coin) == (PLAIN + 7, coin)


def test_the_tables_copy_of_the_same_entry_counts_at_once(table, visitor):
    shelves.put(table.campaign, [gear(bonus=2)])
    assert "brings" not in party(table, "bring", visitor)
    assert hp(visitor) == PLAIN + 2


def test_importing_the_pack_that_it_came_from_is_as_good_as_accepting(table, shop, visitor):
    party(table, "bring", visitor)
    shop.load(write_pack("ffd20", [gear()]))
    assert hp(visitor) == PLAIN + 7


def test_a_hero_has_it_again_on_leaving(table, visitor):
    party(table, "bring", visitor)
    party(table, "dismiss", visitor)
    assert hp(visitor) == PLAIN + 7


def test_a_hero_has_it_while_the_campaign_is_deleted_and_no_longer(table, visitor):
    party(table, "bring", visitor)
    table.gm.submit(f"{table.url}delete/")
    assert hp(visitor) == PLAIN + 7
    table.gm.send(table.gm.get("/deleted/").form(), thing=BinnedCampaign.objects.get().code)
    assert (hp(visitor), "Lucky Boot" in fresh(visitor).brought) == (PLAIN, True)


def test_a_copy_or_a_file_of_a_waiting_hero_has_it(table, cid, visitor):
    party(table, "bring", visitor)
    table.ann.submit(f"{visitor.get_absolute_url()}duplicate/")
    upload(cid, export(table.ann, visitor))
    assert [hp(each.user.heroes.last()) for each in (table.ann, cid)] == [PLAIN + 7] * 2


def test_it_still_waits_in_an_imported_campaign(table, cid, visitor):
    party(table, "bring", visitor)
    copy = imported(cid, exported(table.gm, table.campaign))
    accept(Shop(copy, cid))
    assert hp(cid.user.heroes.get(name="Rikku")) == PLAIN + 7


def test_a_misspelt_key_is_told_and_put_on_record(cid):
    assert "Is it “xp”?" in upload(cid, file_of(kiera(), xpp=900))
    assert "“xpp” is not a key" in Hero.objects.get().record[-1]


def test_switching_off_its_gear_leaves_a_wounded_hero_standing(table, shop):
    shelves.put(table.campaign, [gear()])
    hurt = replace(wearing(gear()), play={"wounds": PLAIN + 3})
    hero = table.place(table.ann, hurt, edition=table.campaign.edition)
    shop.do("off", "item", gear().id)
    assert gauge(hero, "hp") > 0


def test_the_sheet_names_what_waits_for_the_gm(table, visitor):
    party(table, "bring", visitor)
    assert "Lucky Boot" in fresh(visitor).sheet.problems[0].message
