import pytest
from django.db import connection

from fftable.journal import writing
from fftable.journal.models import MAX_TEXT
from tests.fftable.journal.writers import TEXT, delete, editor, rewrite, save, typed, write
from tests.fftable.tables import fresh


def test_a_players_entry_is_shared(table, note):
    assert "Clues" in table.bob.get(f"{table.url}journal/", q="MAYOR")
    assert "The mine" in table.bob.get(note.get_absolute_url())
    assert "Ann shares “Clues”" in table.log(table.bob)
    assert write(table, table.ann, readers="gm").status == 422


def test_a_gm_only_entry_does_not_exist_for_players_until_it_is_shared(table, waking):
    with waking() as woken:
        url = write(table, table.gm, "The traitor").path
    assert woken == {"Gwen"}
    assert "traitor" not in table.ann.get(f"{table.url}journal/", q="mayor")
    pages = table.ann.get(url), table.ann.get(f"{url}edit/"), table.ann.post(f"{url}delete/")
    assert [each.status for each in pages] == [404] * 3
    assert "mayor" not in table.ann.submit(f"{url}edit/", title="Mine", text="x").html
    save(table.gm, table.gm.get(f"{url}edit/"), readers="all")
    assert "The mayor" in table.ann.get(url)


@pytest.mark.parametrize("htmx", [True, False])
def test_a_preview_saves_nothing(table, htmx):
    page = table.ann.post(f"{table.url}journal/new/", htmx=htmx, text="**Kupo**", preview="yes")
    assert ("<strong>Kupo</strong>" in page.html, table.campaign.notes.count()) == (True, 0)


def test_two_people_who_change_different_lines_both_succeed(table, note):
    anns, bobs = editor(table.ann, note), editor(table.bob, note)
    save(table.ann, anns, title="Leads", text="The mayor lies\r\n\r\nThe mine")
    assert "together with Ann's changes" in save(table.bob, bobs, text=f"{TEXT}\nThe well")
    assert (fresh(note).title, fresh(note).text) == (
        "Leads",
        "The mayor lies\n\nThe mine\nThe well",
    )


def test_two_who_change_the_same_line_are_shown_both_and_can_then_save(table, note):
    anns, bobs = editor(table.ann, note), editor(table.bob, note)
    save(table.ann, anns, title="Leads", text="The mayor lies")
    page = save(table.bob, bobs, title="Hints", text="The mayor fled")
    assert (page.status, "They called it “Leads”" in page) == (409, True)
    assert ("lies" in typed(page), "fled" in typed(page)) == (True, True)
    assert fresh(note).text == "The mayor lies"
    save(table.bob, page, text="The mayor lied and fled")
    assert fresh(note).text == "The mayor lied and fled"


def test_a_secret_is_not_merged_into_an_entry_that_was_shared_meanwhile(table):
    url = write(table, table.gm).path
    one, other = (table.gm.get(f"{url}edit/") for _ in range(2))
    save(table.gm, one, readers="all")
    assert save(table.gm, other, text=f"{TEXT}\nThe traitor").status == 409
    assert "traitor" not in table.ann.get(url)


def test_what_was_typed_outlives_the_entry(table, note):
    bobs = editor(table.bob, note)
    delete(table.ann, note)
    page = save(table.bob, bobs, text="Hours of work")
    assert (page.status, typed(page)) == (409, "Hours of work")
    assert "Hours of work" in save(table.bob, page)


def test_only_the_author_or_the_gm_deletes_and_only_what_they_saw(table, note):
    form = table.gm.get(note.get_absolute_url()).form("journal/")
    assert "Only the GM, or whoever began" in table.bob.submit(form.url, **form.values)
    page = save(table.bob, editor(table.bob, note), text="More")
    assert page.forms_with("journal/") == []
    assert "has changed since you saw it" in table.gm.submit(form.url, **form.values)


def test_a_form_sent_twice_makes_one_entry(table):
    assert len({write(table, table.ann, token="same").path for _ in range(2)}) == 1
    assert table.campaign.notes.count() == 1


@pytest.mark.parametrize(
    ("title", "text", "reason"),
    [
        ("\x00", "Kept", "A title takes 1 to 120"),
        ("Clues", "x" * (MAX_TEXT + 1), "this has 40,001 on 1"),
        ("Clues", "x\n" * 2000 + "x", "on 2,001"),
    ],
    ids=["title", "characters", "lines"],
)
def test_a_refused_entry_keeps_its_text(table, title, text, reason):
    page = write(table, table.ann, title, text)
    assert (page.status, reason in page, typed(page)) == (422, True, text)


def test_the_gms_entries_take_none_of_the_players_room(table, monkeypatch):
    monkeypatch.setattr(writing, "MAX_NOTES", 1)
    pages = [write(table, each) for each in (table.gm, table.ann, table.ann)]
    assert [each.status for each in pages] == [200, 200, 422]


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Éowyn rides", "eowyn"),
        ("Eowyn rides", "ÉOWYN"),
        ("Søren of Łódź", "lodz soren"),
        ("ЛЕДЯНОЙ волк", "ледяной"),
        ("Rusty armour", "armor"),
        ("The last\ndefense", '"last defence"'),
    ],
)
def test_a_search_forgives_case_accents_and_spelling(table, note, text, query):
    write(table, table.ann, "Wanted", text)
    page = table.bob.get(f"{table.url}journal/", q=query)
    assert ("Wanted" in page, "Clues" in page) == (True, False)


def test_a_search_forgets_words_that_were_edited_out(table, note):
    rewrite(table.bob, note, text="The well")
    assert "No entry has those words" in table.bob.get(f"{table.url}journal/", q="mayor")


def test_a_search_that_is_too_long_says_so(table, note):
    assert "A search takes 12 words" in table.bob.get(f"{table.url}journal/", q="a " * 13)


def test_a_save_that_comes_during_a_merge_is_merged_too(table, note, monkeypatch):
    bobs, merge, depths = editor(table.bob, note), writing.merge, []
    rewrite(table.ann, note, text="The mayor lies\n\nThe mine")

    def overtaken(*texts):
        depths.append(len(connection.atomic_blocks))
        table.campaign.notes.update(text="The mayor lies\n\nThe old mine")
        return merge(*texts)

    monkeypatch.setattr(writing, "merge", overtaken)
    save(table.bob, bobs, text=f"{TEXT}\nThe well")
    assert fresh(note).text == "The mayor lies\n\nThe old mine\nThe well"
    # Neither merge ran in a transaction of the request's own.
    assert depths == [len(connection.atomic_blocks)] * 2


def test_without_a_script_a_time_says_that_it_is_in_utc(table, note):
    table.campaign.notes.update(edited="2026-03-02T01:30Z")
    assert "2 Mar 2026, 01:30 UTC" in table.ann.get(note.get_absolute_url())


@pytest.mark.parametrize("query", ["eowyn", "armor", "ARMOUR", "soren"])
def test_the_log_is_searched_as_the_journal_is(table, query):
    table.ann.post(f"{table.url}chat/", text="Éowyn takes Søren's armour")
    assert "Éowyn takes" in table.bob.get(f"{table.url}log/", q=query)
