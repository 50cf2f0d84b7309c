"""Reading what people type."""

import pytest

from rules.core.words import as_id, as_line, as_number, as_prose, distinct_name, listed, name_key


@pytest.mark.parametrize("text", [" Black Mage ", "black_mage", "BLACK–MAGE", "Black\u00a0 Mage"])
def test_a_name_is_read_as_its_id(text):
    assert as_id(text) == "black-mage"


def test_an_id_has_no_apostrophe():
    assert as_id("Hawk’s Eye") == as_id("hawk's eye") == "hawks-eye"


@pytest.mark.parametrize(("text", "number"), [(" 6 ", 6), ("+3", 3), ("−2", -2), ("１２", 12)])
def test_a_whole_number_is_read_however_it_is_typed(text, number):
    assert as_number(text) == number


@pytest.mark.parametrize("text", ["", "six", "1.5", "1_000", "1e3", "1234567890"])
def test_anything_else_is_not_a_number(text):
    assert as_number(text) is None


def test_prose_keeps_its_lines_but_no_control_characters():
    assert as_prose("\x1b[32mOne\x1b[0m\r\nT\x00w\x9bo\r") == "One\nTwo"


def test_a_line_has_no_breaks():
    assert as_line("Cid\r\n\tHighwind") == "Cid Highwind"


@pytest.mark.parametrize(("words", "text"), [("", ""), ("a", "a"), ("abc", "a, b and c")])
def test_a_list_reads_as_a_sentence(words, text):
    assert listed(words) == text


PERSIAN = "علی\u200cرضا"
FAMILY = "👩\u200d👩\u200d👧"
SCOTLAND = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"


@pytest.mark.parametrize(
    "typed",
    [
        "Ann\u202e",
        "\u2067Ann",
        "A\u202bnn",
        "\u200b Ann\u200f",
        "\x1b[2JAnn",
        "\x1b]0;a title\x07Ann",
        "Ann\u2028",
    ],
)
def test_a_name_loses_what_would_reach_beyond_it(typed):
    assert as_line(typed) == "Ann"


@pytest.mark.parametrize(
    "typed", ["\u200b", "\u200c\u200d", "\u3164", "\u2800 \u2800", "\ufe0f", "\xad", "\U000e0067"]
)
def test_a_text_that_shows_nothing_is_empty(typed):
    assert as_line(typed) == ""


@pytest.mark.parametrize(
    "name", [PERSIAN, FAMILY, SCOTLAND, "❤\ufe0f", "അവന്\u200d", "葛\U000e0100"]
)
def test_what_shapes_a_name_is_kept(name):
    assert as_line(name) == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Zoë", "ZOE\u0308"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("Ann", "Ａｎｎ"),
        ("Ann", "A\u200bn\xadn\ufe0f"),
        ("Mary Ann", "Mary\xa0 Ann\u2800"),
        ("Strauß", "STRAUSS"),
        (PERSIAN, "علیرضا"),
    ],
)
def test_names_that_read_alike_are_one_name(one, other):
    assert name_key(one) == name_key(other)


@pytest.mark.parametrize(("one", "other"), [("Zoe", "Zoë"), (SCOTLAND, WALES), ("Ann", "Ann 2")])
def test_names_that_look_different_are_two(one, other):
    assert name_key(one) != name_key(other)


@pytest.mark.parametrize(
    ("taken", "longest", "name"),
    [
        ([], 40, "Anna"),
        (["ANNA"], 40, "Anna 2"),
        (["Anna", "anna 2"], 40, "Anna 3"),
        (["Anna"], 4, "An 2"),
    ],
)
def test_a_taken_name_gets_the_first_free_number(taken, longest, name):
    assert distinct_name("Anna", taken, longest) == name
