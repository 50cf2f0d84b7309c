import pytest

from tests.fftable.evenings import Evening

FORMS = {
    "scene": (
        {"speaker": "Old Tom", "text": "Mind the goat.", "choice-1": "Mind it"},
        "Mind the goat.",
    ),
    "challenge": ({"goal": "Catch the goat.", "skills": "athletics"}, "Catch the goat."),
    "trap": ({}, "Who goes first?"),
    "shop": ({"items": " potion,  Greatsword, "}, "Greatsword"),
    "rest": ({"price": 3}, "Stay the night (12 gil)"),
    "battle": ({}, "Goblin"),
    "treasure": ({"money": 8, "items": "potion"}, "Open the chest"),
    "dungeon": ({}, "Leave this place"),
}


@pytest.fixture
def evening():
    return Evening()


def show(evening, kind, **typed):
    form = evening.gm.get(evening.url).form("improvise", action=kind)
    return evening.gm.send(form, **typed)


@pytest.mark.parametrize("kind", FORMS)
def test_one_show_puts_a_step_before_the_players(evening, kind):
    typed, words = FORMS[kind]
    page = show(evening, kind, **typed)
    assert page.status == 200, page
    assert words in evening.ann.get(evening.url)
    assert evening.kind == ("battle" if kind == "battle" else "step")


def test_the_adventure_goes_on_afterwards(evening):
    show(evening, "scene", text="A goat passes.")
    assert "The rope comes down" in evening.act(evening.gm, "next")


def test_a_finished_step_can_still_be_undone(evening):
    evening.undo()
    before = evening.characters()
    show(evening, "treasure", money=8)
    evening.do(evening.ann, "open", evening.heroes[0].code)
    evening.do(evening.gm, "end")
    assert evening.held(0).coin == evening.campaign.game.inventory.belongings(before[0]).coin + 2
    evening.gm.send(evening.gm.get(evening.url).form("take-back"))
    assert evening.characters() == before


@pytest.mark.parametrize(
    ("kind", "typed", "reason"),
    [
        ("shop", {"items": "potion, moon"}, "Stock: no item matches “moon”."),
        ("trap", {"damage": "lots"}, "Damage: it must be a number"),
    ],
)
def test_a_bad_form_is_refused_and_keeps_what_was_typed(evening, kind, typed, reason):
    page = show(evening, kind, **typed)
    assert reason in page
    assert page.forms_with("improvise", **typed)
    assert evening.kind == "adventure"
