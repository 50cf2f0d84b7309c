from datetime import timedelta

import pytest
from django.utils import timezone

from fftable.archive import notes, restoring
from fftable.archive.models import BinnedNote
from fftable.journal import revisions, writing
from fftable.journal.models import Note, Revision
from fftable.journal.writing import Draft, Prepared
from tests.fftable.archive.moving import exported, imported, opened
from tests.fftable.journal.writers import TEXT, delete, rewrite, write
from tests.fftable.tables import fresh


def versions(reader, note):
    return reader.get(f"{note.get_absolute_url()}history/").links("/history/.")


def restore(writer, url):
    return writer.submit(url, **writer.get(url).form("history/").values)


def bring_back(player, note):
    return player.submit("/deleted/", thing=BinnedNote.objects.get(note=note).code)


@pytest.fixture
def saving(table, note, monkeypatch):
    """`saving(writer, text, after)` saves that many seconds after the last save."""
    now = [timezone.now()]
    monkeypatch.setattr(writing.timezone, "now", lambda: now[0])

    def save(writer, text, after=1, *, shared=True):
        now[0] += timedelta(seconds=after)
        writing.save(table.seat_of(writer), fresh(note), Prepared.of(Draft("Clues", text, shared)))

    return save


def kept(note):
    return set(note.revisions.values_list("text", flat=True))


def test_anyone_can_read_and_restore_what_a_player_has_blanked(table, note):
    rewrite(table.bob, note, title="Gone", text="")
    [url] = versions(table.ann, note)
    assert "saved by Ann" in table.ann.get(url)
    assert "The mine" in table.ann.get(url)
    restore(table.ann, url)
    assert (fresh(note).title, fresh(note).text) == ("Clues", TEXT)
    assert list(note.revisions.values_list("editor", "text")) == [("Ann", TEXT), ("Bob", "")]


def test_a_restore_does_not_replace_a_change_that_was_not_seen(table, note):
    rewrite(table.bob, note, text="")
    form = table.ann.get(versions(table.ann, note)[0]).form("history/")
    rewrite(table.bob, note, text="Newer")
    assert "has changed since you saw it" in table.ann.submit(form.url, **form.values)
    assert fresh(note).text == "Newer"


def test_a_save_that_changes_nothing_makes_no_version(table, note):
    rewrite(table.bob, note)
    assert (note.revisions.count(), fresh(note).editor) == (0, "Ann")


@pytest.mark.parametrize("flooders", ["bob", "ann", "ann bob gm"])
def test_a_flood_of_saves_leaves_the_text_that_had_stood(table, note, saving, flooders):
    writers = [getattr(table, each) for each in flooders.split()]
    for at in range(2 * revisions.ROOM):
        saving(writers[at % len(writers)], f"Junk {at}", after=1 if at else 600)
    assert (TEXT in kept(note), note.revisions.count()) == (True, revisions.ROOM)


def test_a_slow_flood_leaves_anothers_text_that_stood_for_a_second(table, note, saving):
    for at in range(2 * revisions.ROOM):
        saving(table.bob, f"Junk {at}", after=3600 if at else 1)
    assert TEXT in kept(note)


def test_a_slip_can_be_undone_in_a_full_history(table, note, saving):
    for at in range(revisions.ROOM + 5):
        saving(table.ann, f"Week {at}", after=600_000)
    saving(table.ann, "Good", after=600_000)
    saving(table.ann, "")
    assert "Good" in kept(note)


def test_the_gms_private_versions_push_out_no_shared_one(table, note, saving):
    for at in range(revisions.ROOM + 5):
        saving(table.gm, f"Secret {at}", after=60 if at else 0, shared=False)
    assert TEXT in kept(note)


@pytest.fixture
def once_secret(table):
    write(table, table.gm, "The traitor", "It is the mayor")
    note = table.campaign.notes.get()
    rewrite(table.gm, note, title="Rumours", text="Somebody lies", readers="all")
    return note


def test_a_version_from_before_an_entry_was_shared_is_the_gms_alone(table, once_secret):
    [url] = versions(table.gm, once_secret)
    assert versions(table.ann, once_secret) == []
    assert [table.ann.get(url).status, table.ann.post(url).status] == [404, 404]
    assert "History" not in table.ann.get(once_secret.get_absolute_url())


def test_restoring_a_private_version_shows_it_to_no_player(table, once_secret):
    restore(table.gm, versions(table.gm, once_secret)[0])
    assert (fresh(once_secret).text, fresh(once_secret).shared) == ("It is the mayor", False)


def test_a_deleted_entry_is_gone_from_every_page_and_file(table, note):
    delete(table.ann, note)
    assert table.gm.get(note.get_absolute_url()).status == 404
    assert "Clues" not in table.gm.get(f"{table.url}journal/", q="mayor")
    assert opened(exported(table.gm, table.campaign))["journal"] == []


@pytest.mark.parametrize(
    ("deleter", "restorer", "back"),
    [("ann", "ann", True), ("ann", "gm", True), ("ann", "bob", False), ("gm", "ann", False)],
)
def test_who_brings_an_entry_back(table, note, deleter, restorer, back):
    delete(getattr(table, deleter), note)
    assert ("Clues" in getattr(table, restorer).get("/deleted/")) == back
    bring_back(getattr(table, restorer), note)
    assert (table.bob.get(note.get_absolute_url()).status == 200) == back


def test_an_entry_comes_back_with_its_history(table, note):
    rewrite(table.bob, note, text="")
    delete(table.ann, note)
    bring_back(table.gm, note)
    assert "The mine" in table.bob.get(versions(table.bob, note)[0])


def test_a_former_gm_cannot_bring_back_their_private_entry(table):
    write(table, table.gm, "The traitor")
    delete(table.gm, table.campaign.notes.get())
    table.campaign.memberships.update(is_gm=False)
    assert "traitor" not in table.gm.get("/deleted/")


def test_a_full_journal_takes_nothing_back(table, note, monkeypatch):
    monkeypatch.setattr(writing, "MAX_NOTES", 1)
    delete(table.ann, note)
    assert write(table, table.ann, "Other").status == 200
    assert "has room for 1 shared" in bring_back(table.ann, note)


@pytest.mark.parametrize(("days", "left"), [(29, 1), (31, 0)])
def test_the_bin_destroys_an_entry_and_its_history_after_30_days(table, note, days, left):
    rewrite(table.bob, note, text="")
    delete(table.ann, note)
    BinnedNote.objects.update(deleted=timezone.now() - timedelta(days=days))
    restoring.purge()
    assert (Note.objects.count(), Revision.objects.count()) == (left, left)


def test_an_imported_entry_can_be_searched_and_restored(table, note, cid):
    rewrite(table.bob, note, text="Éowyn")
    copy = imported(cid, exported(table.gm, table.campaign))
    assert "Clues" in cid.get(f"{copy.get_absolute_url()}journal/", q="eowyn")
    restore(cid, versions(cid, copy.notes.get())[0])
    assert copy.notes.get().text == TEXT


def test_a_file_that_is_short_of_room_keeps_what_stood_longest(table, note, saving, monkeypatch):
    saving(table.bob, "Junk", after=600)
    saving(table.bob, "More junk")
    monkeypatch.setattr(notes, "FILE_ROOM", 1000)
    assert "1 earlier version of journal entries" in table.gm.get(f"{table.url}move/")
    [entry] = opened(exported(table.gm, table.campaign))["journal"]
    assert [each["text"] for each in entry["revisions"]] == [TEXT]
