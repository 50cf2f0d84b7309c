"""Pictures in a campaign file."""

import base64

import pytest

from fftable.archive import packing
from fftable.pictures import albums
from tests.fftable.archive.moving import exported, imported, opened, upload
from tests.fftable.pictures import samples
from tests.fftable.pictures.steps import drafted, portray, sees, write


@pytest.fixture
def key(table):
    key = drafted(table, table.gm, data=samples.photo())
    write(table, table.gm, f"![]({key})", "gm")
    return key


@pytest.fixture
def file(table, key):
    return opened(exported(table.gm, table.campaign))


def test_pictures_and_portraits_move_with_their_campaign(table, key, cid):
    portray(table.ann, table.kiera)
    imported(cid, exported(table.gm, table.campaign))
    assert samples.opened(cid.get(f"/pictures/{key}/full/").content).size == (300, 400)
    assert sees(cid, cid.user.heroes.get(name=table.kiera.name).portrait)


def test_a_picture_that_nothing_uses_stays_behind(table, key):
    drafted(table, table.ann)
    assert [it["key"] for it in opened(exported(table.gm, table.campaign))["pictures"]] == [key]


def test_a_file_that_only_names_a_key_gives_no_access(file, key, cid):
    imported(cid, file | {"pictures": []})
    assert not sees(cid, key)


def test_a_file_cannot_stand_in_for_the_picture_whose_key_it_names(table, file, key):
    file["pictures"][0]["data"] = base64.b64encode(samples.saved(samples.flag((8, 8)))).decode()
    imported(table.gm, file)
    assert samples.opened(table.gm.get(f"/pictures/{key}/full/").content).size == (300, 400)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"data": base64.b64encode(b"<svg/>").decode()}, "In pictures.1.data: An SVG"),
        ({"data": "¿?"}, "In pictures.1.data: That picture is damaged"),
        ({"use": "wallpaper"}, "In pictures.1.use"),
        ({"key": "../x"}, "In pictures.1.key"),
    ],
)
def test_a_bad_picture_stops_the_import(file, cid, change, reason):
    file["pictures"][0] |= change
    assert reason in upload(cid, file)
    assert not cid.user.memberships.exists()


def test_a_file_is_held_to_the_quota(file, cid, monkeypatch):
    monkeypatch.setattr(albums, "QUOTA", 100)
    assert "In pictures: they are over the limit" in upload(cid, file)


def test_pictures_take_none_of_the_room_for_words(table, file, key, cid, monkeypatch):
    words = len(str(file | {"pictures": []}))
    monkeypatch.setattr(packing, "MAX_UNPACKED", words)
    assert len(str(file["pictures"])) > words / 5
    imported(cid, exported(table.gm, table.campaign))
    assert sees(cid, key)
