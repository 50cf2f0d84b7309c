"""What is switched off or deleted is called by its name, and never by its id."""

import json
from dataclasses import replace

import pytest

from fftable.campaigns import party
from fftable.characters.models import Hero
from rules import systems
from rules.core.character.stored import Adjustment
from rules.core.combat.battle import Foes
from rules.homemade.pieces import under_id
from tests.fftable import shelves
from tests.fftable.archive.moving import exported, imported, opened
from tests.fftable.factories import CampaignFactory
from tests.fftable.spoils.test_purses import Shop
from tests.fftable.tables import fresh
from tests.rules.homemade.making import KINDS, built_in, ids, kind_of, made
from tests.rules.playing import sample_party
from tests.rules.test_purse import BREW


def withdraw(campaign, piece, *, for_good=False):
    shelves.withdraw(fresh(campaign), piece.key, for_good=for_good)


@pytest.mark.parametrize(("for_good", "name"), [(False, "Bog Imp"), (True, "Deleted monster")])
def test_a_saved_encounter_names_its_missing_monster(table, for_good, name):
    imp = made("ffd20", kind_of("ffd20", "monsters"), "Bog Imp")
    shelves.put(table.campaign, [imp])
    plan, prepare = table.plan(Foes(imp.id, 2)), f"{table.url}battle/prepare/"
    withdraw(table.campaign, imp, for_good=for_good)
    editing, listing = table.gm.get(plan.get_absolute_url()), table.gm.get(prepare)
    starting = table.gm.post(prepare, heroes=[table.kiera.code], plan=plan.code)
    assert f"2 × {name}" in listing
    assert f"The line-up has what is switched off or deleted: {name}." in starting
    assert f"Remove {name}" in editing
    assert [imp.id in each for each in (editing, listing, starting)] == [False] * 3


# An FFd20 class cannot be copied without its powers.
CHOSEN = [(key, it) for key, it in KINDS if not it.secret and (key, it.table) != ("ffd20", "class")]


def user_of(system, kind):
    """A hero who has a home-made copy of a built-in entry, and that copy."""
    for like in sample_party(systems.game(system), 5):
        text = json.dumps(like.choices)
        for piece in built_in(system, kind):
            if f'"{piece.id}"' in text:
                copy = under_id(replace(piece, data=piece.data | {"name": "Oddity"}), "home-x1")
                text = text.replace(f'"{piece.id}"', '"home-x1"')
                if kind.table == "class":
                    copy = replace(piece, data=piece.data | {"name": "Oddity", "id": "home-x1"})
                    text = text.replace(f'"{piece.id}-', '"home-x1-')
                return replace(like, choices=json.loads(text)), copy
    return None


USED = [(system, kind) for system, kind in CHOSEN if user_of(system, kind)]


@pytest.mark.parametrize(("system", "kind"), USED, ids=ids(USED))
def test_no_page_of_a_hero_shows_the_id_of_what_is_deleted(system, kind):
    shop, (like, piece) = Shop(system), user_of(system, kind)
    shelves.put(fresh(shop.campaign), [piece])
    hero = fresh(shop.hero)
    hero.become(replace(like, began_at=5, adjustments=(Adjustment("skill.home-x1", "Gift", 1),)))
    hero.save()
    withdraw(shop.campaign, piece, for_good=True)
    steps = [*(each.key for each in shop.game.builder.STEPS), "level-up"]
    urls = [hero.get_absolute_url(), f"{shop.url}stash/", f"{shop.url}battle/prepare/"]
    pages = [shop.gm.get(url) for url in (*urls, *map(hero.builder_url, steps))]
    assert "“Oddity”" in pages[0]
    assert [each.path for each in pages if each.status != 200 or "home-x1" in each] == []


NAMED = "There is no item “Brew”. It is switched off, deleted or from another table."


@pytest.fixture
def shop():
    shop = Shop("ffd20")
    shop.pick(f"buy:{BREW}")
    return shop


def test_the_name_is_forgotten_when_the_entry_is_back(shop):
    before = fresh(shop.hero).choices
    shop.withdraw()
    shop.price(500)
    assert fresh(shop.hero).choices == before


def test_dropping_it_is_logged_by_name_and_undo_still_has_the_name(shop):
    shop.withdraw()
    shop.pick(fresh(shop.hero).sheet.problems[0].fix.code)
    assert "Vivi gives up Brew." in shop.log(shop.bob)
    shop.pick("@undo")
    assert fresh(shop.hero).sheet.unready == NAMED


@pytest.mark.parametrize("waiver", [NAMED, f"There is no item “{BREW}”."])
def test_a_waiver_holds_with_the_name_or_the_id(shop, waiver):
    Hero.objects.filter(pk=shop.hero.pk).update(waivers=[waiver])
    shop.withdraw()
    shop.pick("@recommend")
    assert [each.message for each in fresh(shop.hero).sheet.waived] == [NAMED]


def test_the_name_goes_with_a_hero_to_another_table(shop):
    shop.campaign.party_members.all().delete()
    party.admit(CampaignFactory(), fresh(shop.hero))
    assert fresh(shop.hero).sheet.unready == NAMED


def test_what_is_switched_off_in_a_battle_is_named_after_it(shop):
    shop.prepare(seen={"goblin": 1}, heroes=[shop.hero])
    shop.withdraw()
    shop.end_battle()
    assert (fresh(shop.hero).sheet.unready, shop.coin) == (NAMED, 17)


def test_a_campaign_file_without_the_names_takes_them_from_its_content(shop, cid):
    shop.withdraw()
    file = opened(exported(shop.gm, shop.campaign))
    del file["heroes"][0]["character"]["choices"]["absent"]
    assert imported(cid, file).party_members.get().hero.sheet.unready == NAMED
