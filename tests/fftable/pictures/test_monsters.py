"""A home-made monster's picture: in the workshop, in battle and in a pack."""

import base64
import re
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fftable.archive.models import BinnedCreation
from fftable.campaigns.models import Campaign
from fftable.pictures import albums
from rules import systems
from rules.files import packs
from tests.fftable import shelves
from tests.fftable.factories import CampaignFactory, MembershipFactory
from tests.fftable.pictures.samples import as_upload
from tests.fftable.pictures.steps import drafted, keys_on, sees, weeks_later
from tests.fftable.tables import Table, fresh
from tests.rules.homemade.making import kind_of, made


@pytest.fixture
def key(table):
    key = drafted(table, table.gm, "monster", name="tonberry-king.png")
    king = made("ffd20", kind_of("ffd20", "monsters"), "Tonberry King", "home-king")
    shelves.put(table.campaign, [replace(king, data=king.data | {"picture": key})])
    return key


def editor(browser, url):
    """Its address, and what it would send as it stands."""
    form = browser.get(url).form("workshop/")
    values = {name: value for name, value in form.values.items() if name not in ("upload", "token")}
    return form.url, values | {"text": "Small and green."}


def imported(table, text):
    url = f"{table.url}workshop/import/"
    page = table.gm.submit(url, file=SimpleUploadedFile("pack.toml", text))
    return table.gm.send(page.form("import/")) if "Import it" in page else page


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_picture_sent_with_the_form_becomes_the_monsters_figure(cid, system):
    campaign = CampaignFactory(system=system)
    MembershipFactory(campaign=campaign, user=cid.user, is_gm=True)
    url, values = editor(cid, f"{campaign.get_absolute_url()}workshop/new/monster/")
    assert "is saved" in cid.submit(url, **values | {"upload": as_upload(), "@save": "yes"})
    [monster] = (
        it.entry for it in fresh(campaign).game.content()["monsters"] if it.entry.home_made
    )
    assert monster.shown.picture == albums.of(campaign.code).get().key


def test_a_refused_picture_saves_nothing_and_keeps_the_form(table):
    url, values = editor(table.gm, f"{table.url}workshop/new/monster/")
    page = table.gm.submit(
        url, **values | {"name": "Grudge", "upload": as_upload(b"x"), "@save": 1}
    )
    assert "not a picture" in page
    assert page.form("workshop/").values["name"] == ["Grudge"]
    assert not table.campaign.creations.exists()


def test_a_picture_can_be_removed(table, key):
    url, values = editor(table.gm, f"{table.url}workshop/edit/monster/home-king/")
    assert values["picture"] == [key]
    assert keys_on(table.gm.submit(url, **values | {"@remove": "picture"})) == set()


def test_a_hidden_monsters_picture_does_not_exist_for_players_until_it_appears(table, key, anyone):
    Campaign.objects.update(display="tv")
    table.prepare(seen={"goblin": 1}, hidden={"home-king": 1})

    def pages():
        bestiary = table.ann.get(f"{table.url}bestiary/")
        return table.ann.get(table.url).html + bestiary.html + anyone.get("/display/tv/").html

    def seen():
        return sees(table.ann, key), sees(anyone, key, "/display/tv")

    assert sees(table.gm, key)
    assert not re.search(f"{key}|tonberry", pages(), re.IGNORECASE)
    assert seen() == (False, False)
    table.do(table.gm, "set:reveal", "hidden-1")
    assert seen() == (True, True)
    assert "tonberry-king.png" not in pages()
    table.undo()
    assert seen() == (False, False)


def test_a_battle_keeps_the_picture_of_a_monster_that_is_gone_for_good(table, key):
    table.prepare(seen={"goblin": 1}, hidden={"home-king": 1})
    table.campaign.creations.all().delete()
    weeks_later()
    assert sees(table.gm, key)


def test_the_bin_keeps_a_monsters_picture(table, key):
    table.gm.send(table.gm.get(f"{table.url}workshop/").form("delete", entry="home-king"))
    assert BinnedCreation.objects.exists()
    weeks_later()
    assert sees(table.gm, key)


@pytest.mark.parametrize(
    "resaved", [bytes, lambda it: it.decode().replace("\n", "\r").encode("utf-16")]
)
def test_a_pack_carries_its_pictures(table, key, resaved):
    other, pack = Table(), table.gm.get(f"{table.url}workshop/export/").content
    imported(other, resaved(pack))
    assert other.campaign.creations.get().piece.data["picture"] == key
    assert (sees(other.gm, key), sees(other.ann, key)) == (True, False)
    assert "nothing new in this pack" in imported(other, pack)


def test_a_pack_that_only_names_a_key_gives_no_access(table, key):
    other, pack = Table(), table.gm.get(f"{table.url}workshop/export/").content
    imported(other, packs.parted(pack)[0])
    assert other.campaign.creations.exists()
    assert not sees(other.gm, key)


def test_a_packs_pictures_are_checked_and_do_not_count_towards_its_limit(table, key):
    other, pack = Table(), table.gm.get(f"{table.url}workshop/export/").content
    junk = b'%s = "%s"' % (key.encode(), base64.b64encode(bytes(10**6)))
    page = imported(other, packs.parted(pack)[0] + junk)
    assert "The picture of “Tonberry King” cannot be used. That file is not a picture" in page


def test_the_bestiary_does_not_keep_the_gm_from_freeing_a_pictures_room(table, key):
    table.prepare(seen={"home-king": 1})
    table.end_battle()
    shelves.withdraw(table.campaign, ("monster", "home-king"), for_good=True)
    assert sees(table.ann, key)
    assert "1 picture deleted" in table.gm.post(f"{table.url}pictures/", picture=key)
