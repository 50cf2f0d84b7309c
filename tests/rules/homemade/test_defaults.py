"""What the workshop's forms hold before anything is typed."""

import pytest

from rules.homemade.pieces import starter
from tests.rules.homemade.making import FORMS, drawn, ids, made, posted


@pytest.mark.parametrize(("system", "kind"), FORMS, ids=ids(FORMS))
def test_a_new_entry_or_part_does_nothing_that_is_folded_out_of_sight(system, kind):
    blank = drawn(system, starter(kind))
    buttons = [each.name for each in blank.walk() if each.adds]
    forms = (drawn(system, starter(kind), posted(blank), add=name) for name in buttons)
    parts = [each for form in forms for each in form.walk() if each.fresh]
    assert [
        it.folded_in_use for each in (blank, *parts) for it in each.walk() if it.folded_in_use
    ] == []


@pytest.mark.parametrize(("system", "kind"), FORMS, ids=ids(FORMS))
def test_only_a_monster_begins_with_bonuses_which_are_its_numbers(system, kind):
    assert kind.key == "monsters" or not made(system, kind, "Thing").data.get("bonuses")
