"""Maps, with their pictures, in files and in the bin."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fftable.encounters.battles import BATTLES
from rules.core.actions import GM
from rules.grid.files import map_document
from tests.fftable.archive import moving
from tests.fftable.maps.drawing import draw, hut, upload
from tests.fftable.pictures.steps import sees, weeks_later
from tests.fftable.tables import Table
from tests.rules.grid.samples import drawn


@pytest.fixture
def url(table):
    return hut(table)


@pytest.fixture
def kept(table, url):
    table.gm.post(url, action="describe", name="Mog's “hut” \\", theme="wood")
    return table.campaign.maps.get().battle_map


def test_only_the_gm_gets_its_picture(table, kept):
    assert (sees(table.gm, kept.picture.key), sees(table.ann, kept.picture.key)) == (True, False)


def test_a_downloaded_map_comes_back_with_its_picture(table, url, kept):
    other = Table()
    upload(other, "hut.json", table.gm.get(f"{url}file/").content)
    found = other.campaign.maps.get().battle_map
    assert (found.walls, found.doors, found.picture.at) == (kept.walls, kept.doors, kept.picture.at)
    assert sees(other.gm, found.picture.key)


def test_a_pack_adds_its_maps_once_and_only_after_a_yes(table, kept):
    other, pack = Table(), table.gm.get(f"{table.url}workshop/export/").content

    def offer():
        file = SimpleUploadedFile("pack.toml", pack)
        return other.gm.submit(f"{other.url}workshop/import/", file=file)

    page = offer()
    assert "Mog" not in other.gm.get(f"{other.url}maps/")
    other.gm.send(page.form("import/"))
    assert other.campaign.maps.get(saved=True).battle_map == kept
    assert sees(other.gm, kept.picture.key)
    assert "nothing new" in offer()


def test_a_campaign_moves_with_its_maps_and_its_encounters_squares(table, url, kept, cid):
    draw(table, table.gm.post(url, action="encounter").leads_to, "monster:goblin", (2.5, 2.5))
    moved = moving.imported(cid, moving.exported(table.gm, table.campaign))
    plan = moved.prepared_encounters.get()
    assert (moved.maps.get().battle_map, plan.battle_map) == (kept, kept)
    assert plan.line_up[0].at == ((2, 2),)
    assert sees(cid, kept.picture.key)


def test_a_party_that_is_walking_a_map_moves_with_it(table, url, kept, cid):
    table.gm.post(url, action="walk")
    table.gm.submit(f"{url}delete/")
    moved = moving.imported(cid, moving.exported(table.gm, table.campaign))
    assert cid.get(moved.get_absolute_url()).status == 200
    assert BATTLES.present(moved).view(GM).map.walls == kept.walls
    assert sees(cid, kept.picture.key)


def test_the_largest_map_moves_with_its_campaign(table, cid):
    walls = [[x + 0.01, y / 2, x + 0.99, y / 2] for x in range(100) for y in range(200)]
    largest = map_document(drawn(*["." * 100] * 100, walls=walls))
    table.campaign.maps.create(name="Map", map=largest)
    moved = moving.imported(cid, moving.exported(table.gm, table.campaign))
    assert moved.maps.get().map == largest


def test_a_campaign_file_with_a_bad_map_is_refused(table, url, cid):
    file = moving.opened(moving.exported(table.gm, table.campaign))
    file["maps"][0]["map"]["rows"][1] = "."
    assert "row 1 has 1 squares" in moving.upload(cid, file)


def test_a_deleted_map_comes_back_with_its_picture(table, url, kept):
    table.gm.submit(f"{url}delete/")
    assert table.gm.get(url).status == 404
    weeks_later()
    form = table.gm.get("/deleted/").forms[0]
    table.gm.send(form, **dict(form.buttons))
    assert table.campaign.maps.get().battle_map == kept
    assert sees(table.gm, kept.picture.key)
