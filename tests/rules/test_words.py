"""Reading what people type."""

import pytest

from rules.shapes.words import as_id, as_line, as_number, as_prose, listed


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
