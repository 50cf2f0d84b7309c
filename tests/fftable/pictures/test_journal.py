"""Pictures in the journal, the campaign's room for them, and clearing them away."""

from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from fftable.archive import housekeeping
from fftable.archive.models import BinnedCampaign, BinnedNote
from fftable.pictures import albums, decoding
from fftable.pictures.models import Picture
from tests.fftable.pictures.samples import as_upload
from tests.fftable.pictures.steps import drafted, keys_on, sees, weeks_later, write
from tests.fftable.tables import Table


def shown(table, writer, readers="all"):
    key = drafted(table, writer)
    write(table, writer, f"![The sign]({key})", readers)
    return key, table.campaign.notes.last()


def bin_note(table, note):
    table.gm.send(table.gm.get(note.get_absolute_url()).form("delete"))


def test_a_shared_entry_shows_its_picture_to_the_table_alone(table, cid, anyone):
    key, note = shown(table, table.ann)
    assert f'<img src="/pictures/{key}/medium/"' in table.bob.get(note.get_absolute_url()).html
    assert [sees(it, key) for it in (table.bob, table.gm, cid, anyone)] == [
        True,
        True,
        False,
        False,
    ]


def test_a_picture_is_cached_by_its_viewer_alone(table):
    key, _ = shown(table, table.ann)
    assert table.bob.get(f"/pictures/{key}/full/").response["Cache-Control"].startswith("private")


def test_before_it_is_saved_a_picture_is_its_senders(table):
    key = drafted(table, table.ann)
    assert (sees(table.ann, key), sees(table.bob, key)) == (True, False)


def test_a_secret_picture_is_answered_like_one_that_never_was(table):
    key, _ = shown(table, table.gm, "gm")
    secret, absent = (table.ann.get(f"/pictures/{it}/small/") for it in (key, "pic-" + "0" * 20))
    assert (secret.status, secret.content) == (404, absent.content)


def test_an_entry_that_is_made_secret_takes_its_picture_even_from_its_sender(table):
    key, note = shown(table, table.ann)
    write(table, table.gm, note.text, "gm", note)
    assert not sees(table.ann, key)


def test_a_player_cannot_name_a_secret_picture(table):
    key, _ = shown(table, table.gm, "gm")
    page = write(table, table.ann, f"My words ![]({key})")
    assert "The journal has no picture" in page
    assert "My words" in page
    assert not sees(table.ann, key)


def test_another_tables_gm_gains_nothing_by_naming_a_key(table):
    (key, _), other = shown(table, table.gm), Table()
    assert "Saved" in write(other, other.gm, f"![]({key})")
    assert not sees(other.gm, key)


def test_without_scripts_the_picture_joins_what_was_typed(table):
    page = table.ann.submit(f"{table.url}journal/new/", text="Dear diary", upload=as_upload())
    [key] = keys_on(page)
    assert f"Dear diary\n\n![]({key})</textarea>" in page.html


@pytest.mark.parametrize(
    ("data", "reason"), [(b"hello", "not a picture"), (bytes(27 * 10**6), "25 MB")], ids=["a", "b"]
)
def test_a_refused_file_leaves_what_was_typed(table, data, reason):
    page = table.ann.submit(f"{table.url}journal/new/", text="Dear diary", upload=as_upload(data))
    assert page.status == 422
    assert reason in page
    assert "Dear diary</textarea>" in page.html


def test_a_stranger_cannot_make_the_server_hold_a_large_file(table, anyone):
    sent = anyone.post(f"{table.url}pictures/journal/", upload=as_upload(bytes(2 * 10**6)))
    assert sent.status == 413


def test_decoding_holds_no_lock(table, monkeypatch):
    depths, decoded = [len(connection.savepoint_ids)], decoding.decoded

    def watched(*args):
        depths.append(len(connection.savepoint_ids))
        return decoded(*args)

    monkeypatch.setattr(decoding, "decoded", watched)
    drafted(table, table.ann)
    assert depths == [0, 0]


def test_the_gm_frees_room_when_the_quota_is_reached(table, monkeypatch):
    key = drafted(table, table.ann)
    monkeypatch.setattr(albums, "QUOTA", Picture.objects.get().size)
    assert "There is no room" in table.ann.post(f"{table.url}pictures/journal/", upload=as_upload())
    assert "1 picture deleted" in table.gm.post(f"{table.url}pictures/", picture=key)
    assert sees(table.ann, drafted(table, table.ann))


def test_a_picture_in_use_is_not_deleted(table):
    key, note = shown(table, table.ann)
    page = table.gm.post(f"{table.url}pictures/", picture=key)
    assert "in use, so nothing was deleted" in page
    assert page.links(note.get_absolute_url())


def test_an_unused_picture_goes_after_a_week(table):
    key = drafted(table, table.gm)
    housekeeping.prune()
    assert sees(table.gm, key)
    weeks_later()
    assert not sees(table.gm, key)


def test_an_earlier_version_keeps_its_picture(table):
    key, note = shown(table, table.ann)
    write(table, table.ann, "Only words", note=note)
    weeks_later()
    assert sees(table.bob, key)


def test_the_bin_keeps_a_picture_from_the_players_for_as_long_as_its_entry(table):
    key, note = shown(table, table.ann)
    bin_note(table, note)
    weeks_later()
    assert (sees(table.gm, key), sees(table.bob, key)) == (True, False)
    BinnedNote.objects.update(deleted=timezone.now() - timedelta(days=31))
    weeks_later()
    assert not Picture.objects.exists()


def test_a_campaigns_pictures_go_when_it_leaves_the_bin(table):
    shown(table, table.ann)
    table.gm.submit(f"{table.url}delete/", name=table.campaign.name)
    weeks_later()
    assert Picture.objects.exists()
    assert BinnedCampaign.objects.update(deleted=timezone.now() - timedelta(days=31))
    weeks_later()
    assert not Picture.objects.exists()
