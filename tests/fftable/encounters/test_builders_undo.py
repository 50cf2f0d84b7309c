"""A battle closes the purchases and sales that the builder's Undo could take back."""

import pytest

from rules import systems
from tests.fftable.characters.building import attempt, coin, do
from tests.fftable.encounters.parties import Party
from tests.fftable.tables import fresh


def fight(party):
    party.fight()
    party.end_battle()


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_purchase_is_not_refunded_after_a_battle(system):
    party = Party(system)
    party.vivi.become(party.game.inventory.with_coin(party.vivi.character, 500)).save()
    do(party.ann, party.vivi, f"buy:{party.potion}")
    fight(party)
    before = coin(party.vivi)
    assert "There is nothing to undo" in attempt(party.ann, party.vivi, "@undo")
    assert coin(party.vivi) == before


def test_a_change_made_after_the_purchase_can_still_be_undone():
    party = Party("wizardry")
    do(party.ann, party.vivi, f"buy:{party.potion}", "@name Bea")
    fight(party)
    do(party.ann, party.vivi, "@undo")
    assert fresh(party.vivi).name == "Vivi"
