"""Chat, the log and the free roller."""

import pytest

from fftable.campaigns import log
from fftable.campaigns.models import Entry
from rules.core.log import LogLine, Rolled, read_lines
from rules.dice import Face


def say(table, text):
    return table.ann.post(f"{table.url}chat/", text=text)


def roll(table, expression, faces="", by=None, **more):
    return (by or table.ann).post(
        f"{table.url}roll/", action="roll", expression=expression, faces=faces, **more
    )


def test_a_message_reaches_everyone_with_its_speaker(table, waking):
    with waking() as woken:
        say(table, "Kupo!")
    assert woken == {"Gwen", "Ann", "Bob"}
    assert "Ann Kupo!" in table.bob.get(table.url)


@pytest.mark.parametrize("text", ["", " \r\n", "\x00", "k" * 1001])
def test_a_message_takes_one_to_a_thousand_characters(table, text):
    assert say(table, text).status == 422
    assert not Entry.objects.exists()


def test_a_refused_message_is_kept_in_its_field(table):
    assert say(table, "k" * 1001).form("chat/").values["text"] == ["k" * 1001]


def test_the_whole_log_is_paged_newest_first(table):
    for number in range(log.PAGE + 1):
        log.announce(table.campaign, f"Line {number}.")
    first, second = (table.ann.get(f"{table.url}log/", page=page) for page in (1, 2))
    assert first.words.index("Line 40.") < first.words.index("Line 1.")
    assert ("Line 0." in first, "Line 0." in second) == (False, True)
    assert (first.links("page="), second.links("page=")) == (["?page=2"], ["?page=1"])


@pytest.mark.parametrize(
    ("expression", "faces", "words"),
    [
        ("1d20+-5", "12", "Ann rolls 7."),
        ("3 (d8 + 2)", "4, 5, 6", "Ann rolls 21."),
        ("1D20−2", "10", "Ann rolls 8."),
        ("4d6kh3", "1 6 5 4", "Ann rolls 15."),
        ("1d20+6 dodge the dragon", "9", "Ann rolls 15 (dodge the dragon)."),
    ],
)
def test_typed_faces_make_the_roll(table, expression, faces, words):
    roll(table, expression, faces)
    assert words in table.log(table.bob)


def test_the_log_says_when_the_dice_were_real(table):
    roll(table, "2d6")
    assert "real" not in table.log(table.bob)
    roll(table, "2d6", "3 4")
    assert "2 real dice" in table.log(table.bob)


def test_faces_typed_for_another_roll_are_refused(table):
    page = roll(table, "1d20+2d6", **{"d8:1d8": "5"})
    assert (page.status, "do not fit" in page, Entry.objects.count()) == (422, True, 0)


@pytest.mark.parametrize("text", ["/r 3d1+2 luck", "/ROLL 3d1 + 2 luck"])
def test_the_chat_box_rolls(table, text):
    say(table, text)
    assert "Ann rolls 5 (luck)." in table.log(table.bob)


def test_a_bad_roll_in_the_chat_box_is_refused_and_kept(table):
    page = say(table, "/r 2d20+5 kh1")
    assert (page.status, page.form("chat/").values["text"]) == (422, ["/r 2d20+5 kh1"])


def test_a_message_that_only_begins_like_a_roll_is_a_message(table):
    assert "Ann /run away" in say(table, "/run away")


def test_huge_rolls_leave_the_page_light_and_lose_no_face(table):
    empty = len(table.bob.get(table.url).html)
    for _ in range(log.PAGE):
        roll(table, "1000d1000", htmx=False)
    assert len(table.bob.get(table.url).html) < empty + 70_000
    assert len(table.log(table.bob).html) < 200_000
    assert len(read_lines(Entry.objects.last().events)[0].rolls[0].faces) == 1000


def test_no_line_outweighs_its_limit(table):
    rolled = Rolled("Damage", 6, (Face(6, 6),) * 30)
    log.write(table.campaign, [LogLine("k" * 9000, True, rolls=(rolled,) * 20)] * 100)
    page = table.log(table.bob)
    assert (len(page.html) < 120_000, "No room here for 95 more events." in page) == (True, True)


def test_a_label_is_kept(table):
    assert "Ann rolls 9 (Luck)." in roll(table, "1d20", "9", label="Luck")


def test_a_plain_browser_is_told_its_total(table):
    page = table.ann.submit(f"{table.url}roll/", expression="1d20", faces="9")
    assert (page.path, "Ann rolls 9." in page) == (table.url, True)


@pytest.mark.parametrize(
    ("expression", "faces", "reason"),
    [
        ("1d6", "7", "a d6 shows 1 to 6"),
        ("1d6", "six", "not “six”"),
        ("1/0", "", "zero"),
    ],
)
def test_a_bad_roll_is_refused_with_its_cause_and_kept_in_the_form(
    table, expression, faces, reason
):
    page = roll(table, expression, faces)
    assert (page.status, reason in page, Entry.objects.count()) == (422, True, 0)
    assert page.form("roll/", expression=expression).values.get("d6:1d6", [""]) == [faces]


@pytest.mark.parametrize("expression", ["1d0", "d", "9999999d9999999", "(" * 10_000], ids=len)
def test_an_impossible_roll_is_refused(table, expression):
    assert roll(table, expression).status == 422


def test_a_players_secret_roll_is_for_them_and_the_gm(table, waking):
    with waking() as woken:
        roll(table, "1d20", "9", secret="on")
    readers = (table.gm, table.ann, table.bob)
    assert ["Ann rolls 9." in table.log(each) for each in readers] == [True, True, False]
    assert woken == {"Gwen", "Ann"}


def test_the_gms_secret_roll_is_the_gms_alone(table, waking):
    with waking() as woken:
        assert "Gwen rolls 9." in roll(table, "1d20", "9", by=table.gm, secret="on")
    assert "Gwen rolls" not in table.ann.get(table.url)
    assert woken == {"Gwen"}


@pytest.mark.parametrize("htmx", [True, False])
def test_the_odds_of_a_roll_are_charted(table, htmx):
    page = table.ann.get(f"{table.url}odds/", htmx=htmx, expression="2d6 for luck")
    assert "mean 7" in page
    assert "7 16.7% 58.3%" in page


def test_asking_for_odds_from_the_rollers_form_rolls_nothing(table):
    assert "mean 10.5" in table.ann.submit(f"{table.url}odds/", expression="1d20")
    assert not Entry.objects.exists()


def test_odds_that_cannot_be_had_say_why(table):
    assert "zero" in table.ann.get(f"{table.url}odds/", expression="1/0")
