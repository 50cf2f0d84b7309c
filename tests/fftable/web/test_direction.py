"""Names that run from right to left, or that were stored with characters that cannot be seen."""

import pytest

from fftable.campaigns import log
from fftable.characters.models import Hero
from fftable.web.direction import in_order
from rules.files.packs import read_pack
from tests.fftable.tables import fresh
from tests.rules.homemade.test_files import IMPS

ALI, REZA, MARK = "علی", "رضا", "\u200e"


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (f"hits {ALI} 3 times", f"hits {ALI}{MARK} 3 times"),
        (f"{ALI}, {REZA} and Ann", f"{ALI}{MARK}, {REZA} and Ann"),
        (f"{ALI} 15, {REZA} 12", f"{ALI}{MARK} 15, {REZA}{MARK} 12"),
        (f"{ALI} {REZA}", f"{ALI} {REZA}{MARK}"),
        (f"{ALI}\u200c{REZA}: 4", f"{ALI}\u200c{REZA}{MARK}: 4"),
    ],
)
def test_a_right_to_left_name_is_closed_before_a_number_or_another_name(text, mended):
    assert in_order(f"<p>{text}</p>") == f"<p>{mended}</p>"


@pytest.mark.parametrize(
    "html",
    [
        f"<p>{ALI}&#39;s turn</p>",
        f'<input value="{ALI} 3">',
        f"<textarea>{ALI} 3</textarea>",
        f'<div class="prose" dir="auto"><p>{ALI}, {REZA} 3</p></div>',
        "<b>👩\u200d👩\u200d👧 ❤\ufe0f</b>",
    ],
)
def test_what_needs_no_help_is_left_as_it_is(html):
    assert in_order(html) == html


def test_text_after_a_users_own_prose_is_still_mended():
    assert in_order(f'<p dir="auto">{ALI}</p>{REZA} 3').endswith(f"</p>{REZA}{MARK} 3")


def test_a_stored_line_of_the_log_reverses_nothing(table):
    log.announce(table.campaign, "Kiera\u202e takes 12 damage.")
    assert "Kiera takes 12 damage." in table.log(table.bob)


def test_a_stored_name_that_shows_nothing_can_still_be_tapped(table):
    Hero.objects.filter(pk=table.kiera.pk).update(name="\u200b\u200b")
    assert f'{table.kiera.get_absolute_url()}">Unnamed</a>' in table.gm.get(table.url).html


def test_a_message_keeps_its_own_direction(table):
    page = table.ann.post(f"{table.url}chat/", text=f"{ALI}, {REZA} 3\u202e")
    assert f'dir="auto">{ALI}, {REZA} 3</p>' in page.html


@pytest.mark.parametrize("name", ["\u200b", "\u3164", "\u202e"])
def test_no_form_takes_a_name_that_shows_nothing(table, anyone, name):
    pages = [
        anyone.submit(f"/join/{table.campaign.invitation}/", name=name),
        table.ann.submit("/account/", name=name),
        table.manage("rename", name=name),
        table.ann.post(f"{table.url}chat/", text=name),
        table.ann.post(f"{table.url}journal/new/", title=name, text="A clue"),
    ]
    assert [page.status for page in pages] == [422] * 5


def test_the_workshop_takes_no_name_that_shows_nothing(table):
    form = table.gm.get(f"{table.url}workshop/new/skill/").form("/workshop/")
    page = table.gm.send(form, name="\u200b", text="Old tales.", **{"@save": "yes"})
    assert (page.status, "Name It must be filled in" in page) == (422, True)


def test_an_encounter_takes_no_name_that_shows_nothing(table):
    plan = table.plan()
    table.gm.post(f"{table.url}battle/plan/{plan.code}/", action="describe", name="\u200b")
    assert fresh(plan).name == "Ambush"


def test_a_pack_with_a_name_that_shows_nothing_still_opens():
    pack = IMPS.replace("Frost Imp", "\u200b", 1).encode()
    assert "Unnamed" in [each.name for each in read_pack(pack, "ffd20")]
