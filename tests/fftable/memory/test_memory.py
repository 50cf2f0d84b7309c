"""Quests, the cast and key items."""

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.fftable.pages import Browser


def do(table, action, row=None, **values):
    return table.gm.post(
        f"{table.url}remember/", action=action, who=row.key if row else "", **values
    )


def marta(table):
    do(table, "add-person", name="Marta", about="Keeps the inn", dress="innkeeper")
    person = table.campaign.people.get()
    table.gm.post(page_of(table, person), name="Marta", about="Keeps the inn", notes="A spy")
    return person


def page_of(table, person):
    return f"{table.url}story/people/{person.key}/"


def test_someone_unmet_leaves_no_trace_on_a_players_pages(table):
    def pages():
        return [table.ann.get(table.url + each).without_tokens for each in ("", "story/", "log/")]

    before = pages()
    do(table, "people:delete", marta(table))
    table.gm.post(
        f"{table.url}take-back/", action="take-back", change=table.campaign.changes.get().code
    )
    assert table.campaign.people.get().notes == "A spy"
    assert pages() == before


def test_players_see_the_line_of_someone_met_and_not_the_notes(table):
    do(table, "people:meet", marta(table))
    page = table.ann.get(table.url)
    assert ("Marta Keeps the inn" in page, "A spy" in page) == (True, False)


def test_a_player_can_change_nothing(table):
    person = marta(table)
    assert table.ann.post(f"{table.url}story/", action="people:meet", who=person.key).status == 422
    assert table.ann.get(page_of(table, person)).status == 403
    assert table.ann.post(f"{table.url}chat/", text="Hi", speaker="Marta").status == 422
    assert not table.campaign.people.get().met


def test_the_gm_speaks_with_the_figure_of_someone_who_is_then_met(table):
    table.gm.post(page_of(table, marta(table)), drawing="tonberry")
    table.gm.post(f"{table.url}chat/", text="Welcome!", speaker=" marta")
    page = table.log(table.ann)
    assert "Marta Welcome!" in page
    assert "monsters/tonberry.svg" in page.html
    assert table.campaign.people.get().met


def test_a_portrait_is_served_to_players_only_once_they_have_met(table, tmp_path):
    Image.new("RGB", (40, 40), "red").save(tmp_path / "m.png")
    upload = SimpleUploadedFile("m.png", (tmp_path / "m.png").read_bytes())
    person = marta(table)
    table.gm.submit(f"{page_of(table, person)}picture/", upload=upload)
    address = f"/pictures/{table.campaign.people.get().face}/medium/"
    assert table.ann.get(address).status == 404
    do(table, "people:meet", person)
    assert table.ann.get(address).status == 200


def test_a_look_that_we_cannot_draw_is_refused(table):
    assert table.gm.post(page_of(table, marta(table)), hair="snakes").status == 422


def test_open_quests_come_first(table):
    do(table, "add-quest", name="Ring the bell")
    do(table, "add-quest", name="Find the cat")
    do(table, "quests:failed", table.campaign.quests.first())
    assert "Find the cat Ring the bell Failed" in table.ann.get(f"{table.url}story/")


def test_key_items_are_in_the_stash(table):
    do(table, "add-item", name="Brass key", about="Still warm")
    assert "Brass key Still warm" in table.ann.get(f"{table.url}stash/")


def test_a_stranger_finds_no_story(table):
    assert Browser().get(f"{table.url}story/").status == 404
