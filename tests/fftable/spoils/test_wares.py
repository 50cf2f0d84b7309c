import pytest

from fftable.spoils import wares
from fftable.web.writes import Refused
from rules import systems

GAME = systems.game("ffd20")


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("Potion", "potion"),
        ("  PÓTION ", "potion"),
        ("long sword", "longsword"),
        ("longsw +2", "longsword+2"),
        ("down phoe", "phoenix-down"),
    ],
)
def test_an_item_is_found_whatever_the_case_accents_or_part_of_its_name(typed, key):
    assert wares.find(GAME, typed, "Item 1") == key


def test_words_that_fit_several_items_name_them():
    with pytest.raises(Refused, match=r"Item 1: “longsw” could be Longsword \(.* Say which"):
        wares.find(GAME, "longsw", "Item 1")


@pytest.mark.parametrize("typed", ["zzz", "?!"])
def test_words_that_fit_no_item_are_refused(typed):
    with pytest.raises(Refused, match="Item 2: no item matches"):
        wares.find(GAME, typed, "Item 2")


@pytest.mark.parametrize("system", systems.KEYS)
def test_what_the_list_offers_finds_that_very_item(system):
    game = systems.game(system)
    offered = wares.labels(game)
    assert [wares.find(game, it, "Item") for it in offered.values()] == list(offered)
