"""Nothing in a file or an argument reaches the terminal as an order."""

import json

import pytest

from tests.cli.calls import CHARACTERS, call, complaint

ORDERS = "\x1b]0;owned\x07\x1b[2J\x9b1m\r\u202e"
KIERA = json.loads((CHARACTERS / "kiera.json").read_text())


def obeyed(text):
    return set(text) & set("\x1b\x07\x9b\r\u202e")


@pytest.fixture
def written(tmp_path):
    def write(**changes):
        path = tmp_path / "hero.json"
        path.write_text(json.dumps(KIERA | changes))
        return path

    return write


def test_a_sheet_has_the_name_without_them(written):
    assert call("sheet", written(name=f"Kiera{ORDERS}")).out.startswith("Kiera1m: ")


@pytest.mark.parametrize("change", [{"system": ORDERS}, {"house_rules": {ORDERS: "on"}}])
def test_a_message_about_a_file_has_none(written, change):
    assert not obeyed(complaint("sheet", written(**change)))


def test_a_message_spells_out_those_in_an_argument():
    assert "\\u001b[2J.json" in complaint("sheet", "\x1b[2J.json")


def test_a_label_has_none():
    status, out, _ = call("roll", "1d1 fire\x1b[2J\u202e")
    assert (status, "fire" in out, obeyed(out)) == (0, True, set())
