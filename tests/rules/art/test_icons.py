import re
from pathlib import Path

import pytest

from rules.art.icons import ICONS, icon_for
from rules.systems.destiny import terms as destiny
from rules.systems.ffd20 import terms as ffd20
from rules.systems.ffviii import terms as ffviii

ROOT = Path(__file__).parents[3]
DRAWN = set(re.findall(r'id="([\w-]+)"', (ROOT / "static/icons.svg").read_text()))


def test_every_word_has_an_icon_that_is_drawn():
    assert set(ICONS.values()) <= DRAWN


def test_every_icon_that_a_template_names_is_drawn():
    text = "".join(each.read_text() for each in (ROOT / "templates").rglob("*.html"))
    assert set(re.findall(r'\bicon\("([\w-]+)"', text)) <= DRAWN


@pytest.mark.parametrize(
    "terms",
    [ffd20.Condition, ffd20.Element, destiny.Ailment, destiny.Element, ffviii.Status, ffviii.Menu],
)
def test_every_condition_and_element_has_an_icon(terms):
    assert {each.value for each in terms if not icon_for(each.value)} <= {"physical"}


def test_the_first_word_with_an_icon_decides():
    assert icon_for("Dazed until it is marked") == "stun"
