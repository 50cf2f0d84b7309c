"""What is switched off or deleted is called by its name, and never by its id."""

import pytest

from fftable.workshop.shelf import Shelf
from rules.shapes.battle import Foes
from tests.fftable.tables import fresh
from tests.rules.homemade.making import kind_of, made


def withdraw(campaign, piece, *, for_good=False):
    shelf = Shelf(fresh(campaign))
    shelf.withdraw(shelf.rows[piece.key], for_good=for_good)


@pytest.mark.parametrize(("for_good", "name"), [(False, "Bog Imp"), (True, "Deleted monster")])
def test_a_saved_encounter_names_its_missing_monster(table, for_good, name):
    imp = made("ffd20", kind_of("ffd20", "monsters"), "Bog Imp")
    Shelf(table.campaign).put([imp])
    plan, prepare = table.plan(Foes(imp.id, 2)), f"{table.url}battle/prepare/"
    withdraw(table.campaign, imp, for_good=for_good)
    editing, listing = table.gm.get(plan.get_absolute_url()), table.gm.get(prepare)
    starting = table.gm.post(prepare, heroes=[table.kiera.code], plan=plan.code)
    assert f"2 × {name}" in listing
    assert f"The line-up has what is switched off or deleted: {name}." in starting
    assert f"Remove {name}" in editing
    assert [imp.id in each for each in (editing, listing, starting)] == [False] * 3
