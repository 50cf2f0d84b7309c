import pytest

from rules.core.actions import GM, Command, Viewer
from tests.rules.ffviii.game import ffviii
from tests.rules.ffviii.heroes import plain, stats


def hero(**play):
    return plain(
        play=play,
        guardian="ifrit",
        limit="iron-rush",
        spells=["cure", "fire"],
        junctions={"spirit": "cure"},
        equipment={"potion": 1, "phoenix-down": 1, "mega-potion": 1},
    )


def track(character, action, by=GM, **values):
    return ffviii.play.track(character, Command(action, "", tuple(values.items()), by))


@pytest.mark.parametrize(
    ("before", "action", "values", "play"),
    [
        ({}, "damage", {"amount": "99"}, {"wounds": 55}),
        ({"wounds": 9}, "heal", {"amount": "20"}, {}),
        ({"wounds": 30}, "cast", {"which": "cure"}, {"wounds": 8, "stock": {"cure": 7}}),
        ({"wounds": 30}, "cast", {"which": "cure:ally"}, {"wounds": 30, "stock": {"cure": 7}}),
        ({}, "cast", {"which": "fire"}, {"stock": {"fire": 7}}),
        ({"wounds": 30}, "use", {"which": "potion"}, {"wounds": 5, "used": {"potion": 1}}),
        (
            {"wounds": 31},
            "use",
            {"which": "mega-potion"},
            {"wounds": 1, "used": {"mega-potion": 1}},
        ),
        (
            {"wounds": 55},
            "use",
            {"which": "phoenix-down"},
            {"wounds": 42, "used": {"phoenix-down": 1}},
        ),
        ({}, "stock", {"spell": "flare", "count": "3"}, {"stock": {"flare": 3}}),
        ({"stock": {"fire": 1}}, "stock", {"spell": "fire", "count": "8"}, {}),
        ({}, "gil", {"amount": "-400"}, {"gil": -400}),
        ({"summoned": True}, "recall", {}, {}),
    ],
)
def test_a_tracker_changes_play(before, action, values, play):
    assert track(hero(**before), action, **values).character.play == play


@pytest.mark.parametrize(
    ("before", "action", "values", "reason"),
    [
        ({"stock": {"cure": 0}}, "cast", {"which": "cure:ally"}, "There is no Cure in stock."),
        ({}, "cast", {"which": "flare"}, "none of that"),
        ({}, "cast", {"which": "cure"}, "Ann is not hurt."),
        ({"wounds": 55}, "cast", {"which": "fire"}, "Ann is knocked out."),
        ({"wounds": 55}, "use", {"which": "potion"}, "does nothing for someone"),
        ({}, "use", {"which": "phoenix-down"}, "only for someone"),
        ({}, "stock", {"spell": "fire", "count": "13"}, "from 0 to 12"),
        ({}, "gil", {"amount": "-401"}, "the purse holds 400"),
        ({"stock": {"fire": 0}}, "junction", {"link": "strength:fire"}, "no Fire in stock"),
        ({"summoned": True}, "recall", {}, "cannot be done"),
    ],
)
def test_a_tracker_refuses_with_its_reason(before, action, values, reason):
    assert reason in track(hero(**before), action, Viewer(), **values).reason


def test_casting_weakens_the_junction_on_the_sheet():
    cast = track(hero(wounds=1), "cast", which="cure").character
    assert (stats(hero())["magic-defence"], stats(cast)["magic-defence"]) == (8, 7)


def test_a_junction_is_changed_between_battles():
    changed = track(hero(), "junction", link="strength:fire")
    assert changed.lines[0].text == "Ann junctions Fire to Strength, which is now 8."
    assert stats(changed.character)["attribute.spirit"] == 6
    assert "junctions" not in track(hero(), "junction", link="spirit:").character.choices


def test_rest_restores_hit_points_and_the_summons_but_no_spells():
    tired = hero(wounds=55, summoned=True, stock={"fire": 2})
    assert ffviii.play.finish_rest(tired, ffviii.RESTS[0]).play == {"stock": {"fire": 2}}


@pytest.mark.parametrize(("wounds", "note"), [(41, ""), (42, "Limit"), (55, "KO")])
def test_the_sheet_says_when_the_limit_break_is_open(wounds, note):
    assert ffviii.sheet(hero(wounds=wounds)).gauges[0].note == note
