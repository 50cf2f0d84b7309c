from functools import cache

import pytest

from rules.systems.destiny.charts.captures import opening as opening_of
from rules.systems.destiny.charts.graph import Chart, Charts
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.hero.picks import dependants
from rules.systems.destiny.schema.entries import Node
from rules.systems.destiny.terms import Kind
from tests.rules.destiny.game import LIBRARY, destiny, hero_of
from tests.rules.destiny.hero.drafts import (
    DRAGOON,
    JOBS,
    KNIGHT,
    adjusted,
    built,
    draft,
    held,
    hero,
    picked,
    problems,
    refusal,
    selected,
    todo,
    value,
    waived,
)
from tests.rules.destiny.hero.muddles import wander

PRIMER, STAR = "sorcerer-black-primer", "sorcerer-marginalia"


def points(character):
    return value(character, "option_points")


@pytest.mark.parametrize(("level", "total"), [(1, 12), (2, 18), (10, 66)])
def test_a_hero_has_12_points_and_6_more_a_level(level, total):
    assert points(hero(level=level)) == total


def test_12_points_buy_four_of_the_cheapest_nodes():
    knight = picked(hero(), *(f"capture:warrior-{key}" for key in KNIGHT))
    assert (held(knight), points(knight)) == (KNIGHT, 0)


def test_a_capture_pays_the_cheapest_line_from_what_is_held():
    before = hero("squires-drill", "heavy-blow", "riposte", level=2)
    assert points(before) - points(picked(before, "capture:warrior-sunder")) == 3


def test_a_later_capture_does_not_make_an_earlier_one_cheaper():
    assert points(hero("squires-drill", "sunder", "riposte")) == 12 - 3 - 4 - 3


def test_a_line_runs_both_ways():
    assert problems(hero("squires-drill", "sunder", "riposte", "heavy-blow", level=2)) == []


def test_the_two_charts_share_one_budget():
    assert points(hero("squires-drill", "footwork")) == 6


def test_unspent_points_carry_over():
    assert points(hero("rallying-cry", "wyrm-hunter", level=2)) == 2 + 6


def test_the_three_node_opening_takes_any_lines_and_leaves_no_points():
    for nodes in (DRAGOON, KNIGHT[:3]):
        character = hero(*nodes, opening="three-nodes")
        assert (problems(character), points(character)) == ([], 0)


def test_after_three_free_nodes_the_later_levels_pay():
    assert points(hero(*KNIGHT, opening="three-nodes", level=2)) == 6 - 3


def test_free_nodes_not_yet_taken_are_left_to_do():
    assert "captures" in todo(hero(*DRAGOON[:2], opening="three-nodes"))


def test_the_three_node_opening_stays_inside_whatever_the_level():
    character = hero(opening="three-nodes", level=6)
    assert "three-node opening" in refusal(character, "capture:warrior-sworn-steel")


def test_the_outer_ring_opens_at_level_6():
    assert problems(hero(*KNIGHT, "sworn-steel", level=6)) == []


@pytest.mark.parametrize(("nodes", "opening"), [(DRAGOON, "three-nodes"), (KNIGHT, "points")])
def test_a_draft_without_an_opening_is_read_with_the_one_that_fits(nodes, opening):
    character = hero(*nodes, opening=None)
    assert (problems(character), "opening" in todo(character)) == ([], True)
    assert picked(character, f"give-back:warrior-{nodes[-1]}").choices["opening"] == opening


def test_an_opening_that_cannot_pay_for_what_is_held_is_refused():
    assert "Shield a Friend" in refusal(hero(*KNIGHT), "opening:three-nodes")
    assert "Falling Star" in refusal(hero(*DRAGOON, opening="three-nodes"), "opening:points")


@pytest.mark.parametrize(
    ("before", "key", "reason"),
    [
        (hero(), "warrior-omnislash", "no node “warrior-omnislash”"),
        (hero(), "warrior-riposte", "does not touch"),
        (hero(opening="three-nodes"), "warrior-riposte", "does not touch"),
        (hero(*DRAGOON[:2]), "warrior-falling-star", "costs 5 points and you have 2 left"),
        (hero(*DRAGOON, opening="three-nodes"), "warrior-hale", "3 points and you have 0 left"),
        (hero("hale"), "warrior-hale", "held already"),
        (hero(), "warrior-wheel", "held already"),
        (hero(), "thief-hale", "Thief's nodes"),
        (hero(*KNIGHT, level=5), "warrior-sworn-steel", "opens at level 6"),
    ],
)
def test_a_bad_capture_has_the_same_reason_as_a_pick_and_in_a_file(before, key, reason):
    message = refusal(before, f"capture:{key}")
    captures = [*before.choices.get("captures", ()), key]
    file = draft(before.level, **before.choices | {"captures": captures})
    assert reason in message
    assert problems(file) == [("captures", message)]
    assert destiny.sheet(file).stats == destiny.sheet(before).stats


def test_captures_in_a_file_are_taken_in_order():
    assert len(problems(hero("heavy-blow", "squires-drill"))) == 1


def test_dropping_a_capture_listed_too_early_keeps_the_later_one():
    character = hero("heavy-blow", "squires-drill", "heavy-blow")
    assert held(picked(character, "forget:warrior-heavy-blow")) == KNIGHT[:2]


def test_nothing_is_captured_without_a_class():
    assert "choose one first" in refusal(draft(), "capture:warrior-hale")


def test_changing_class_and_back_loses_no_capture():
    assert picked(hero(*KNIGHT), "class:thief", "class:warrior") == hero(*KNIGHT)


def test_one_tap_drops_the_nodes_of_the_former_class():
    thief = picked(hero(*KNIGHT), "class:thief")
    assert picked(thief, destiny.sheet(thief).problems[0].fix.code) == hero(job="thief")


def test_a_capture_never_makes_the_list_too_long_to_read():
    assert "100 captures" in refusal(hero(*map(str, range(100))), "capture:warrior-hale")


def test_a_capture_that_the_gm_waives_counts():
    assert value(waived(hero(*KNIGHT, "hale")), "hp") == value(hero(), "hp") + 8


def test_points_from_the_gm_can_be_spent():
    assert points(picked(adjusted(hero(*KNIGHT), "option_points", 3), "capture:warrior-hale")) == 0


def test_one_tap_captures_the_whole_way():
    assert held(picked(hero(), "way:warrior-shield-a-friend")) == (
        "chaplains-lessons",
        "moon-on-water",
        "shield-a-friend",
    )


def test_a_way_that_is_too_dear_is_refused_whole():
    assert "9 points and you have 7 left" in refusal(hero("rallying-cry"), "way:warrior-riposte")


def test_a_selected_node_shows_its_way_and_what_it_would_change():
    found = selected(hero(*KNIGHT), "warrior-strong-stomach")
    hp = next(shift for shift in found.preview.shifts if shift.label == "HP")
    assert "6 points through Hale" in found.status
    assert int(hp.after) - int(hp.before) == 8 + 4


def cheapest(charts, level, taken, free):
    """The least cost of each node, over every way to use the free captures."""

    @cache
    def from_held(holding, free):
        costs = dict.fromkeys(holding, 0)
        if free:
            for key in {key for each in holding for key in charts.neighbours[each]} - holding:
                if charts.nodes[key].level == 1:
                    for goal, cost in from_held(holding | {key}, free - 1).items():
                        costs[goal] = min(cost, costs.get(goal, cost))
            return costs
        waiting = list(holding)
        for key in waiting:
            for other, line in charts.neighbours[key].items():
                if charts.nodes[other].level <= level and costs[key] + line < costs.get(other, 999):
                    costs[other] = costs[key] + line
                    waiting.append(other)
        return costs

    return from_held(frozenset((*charts.starts, *taken)), free)


@pytest.mark.parametrize("level", [5, 6])
@pytest.mark.parametrize(
    ("opening", "count"), [("points", 4), *(("three-nodes", n) for n in (0, 2))]
)
@pytest.mark.parametrize("job", JOBS)
def test_no_way_is_cheaper_than_the_one_offered(job, opening, count, level):
    taken = held(built(job, 5))[:count]
    build = hero_of(
        adjusted(hero(*taken, job=job, level=level, opening=opening), "option_points", 99)
    ).build
    for goal, least in cheapest(build.charts, level, build.paid, build.free).items():
        way, cost = build.way_to(goal)
        after = build.after(way)
        assert (after.holds(goal), after.faults, build.points - after.points) == (True, (), cost)
        assert cost == least, goal


def test_giving_back_the_last_node_returns_its_points():
    assert picked(hero(*KNIGHT), "give-back:warrior-shield-a-friend") == hero(*KNIGHT[:3])


def test_giving_back_is_refused_if_later_nodes_would_be_cut_off():
    assert "Riposte and Shield a Friend" in refusal(hero(*KNIGHT), "give-back:warrior-heavy-blow")


def test_a_later_node_that_would_now_be_past_the_budget_is_a_dependant():
    # Three nodes that cost 3 from the hub, and 5 from the start.
    lines = [
        ("wheel", "hub", 3),
        *((end, key, n) for key in "abc" for end, n in [("hub", 3), ("wheel", 5)]),
    ]
    nodes = {
        key: Node(id=key, name=key, kind=Kind.START, at=(1, 0))
        for key in ["wheel", "web", "hub", *"abc"]
    }
    charts = Charts(Chart("wheel", "", "wheel", nodes, lines), Chart("web", "", "web", {}, ()))
    knight = Hero(LIBRARY, hero(captures=["hub", "a", "b", "c"]))
    knight.start = opening_of(LIBRARY, charts, 1, "points", 6)
    assert (knight.build.points, dependants(knight, "hub")) == (0, ["c"])


def test_giving_back_a_free_node_makes_the_next_one_free():
    character = hero("hale", *DRAGOON, opening="three-nodes", level=2)
    assert points(picked(character, "give-back:warrior-hale")) == 6


def test_a_node_with_another_way_to_it_stays_and_pays_that_line():
    loop = hero("squires-drill", "heavy-blow", "riposte", "sunder", level=2)
    assert held(picked(loop, "give-back-all:warrior-heavy-blow")) == ("squires-drill", "sunder")
    assert points(picked(loop, "give-back-all:warrior-heavy-blow")) == 18 - 3 - 4


def test_the_dependants_are_offered_back_too():
    (button,) = selected(hero(*KNIGHT), "warrior-heavy-blow").buttons
    assert (button.label, held(picked(hero(*KNIGHT), button.code))) == (
        "Give back all 3",
        KNIGHT[:1],
    )


def test_a_capture_that_is_a_problem_never_takes_the_points_of_a_sound_one():
    character = hero("battle-rhythm", "deep-well", "rallying-cry", "hale")
    after = picked(character, "give-back:warrior-deep-well")
    assert "warrior-hale" in hero_of(after).build.paid


@pytest.mark.parametrize("key", ["warrior-hale", "warrior-wheel", "nothing"])
@pytest.mark.parametrize("verb", ["give-back", "give-back-all", "forget"])
def test_only_a_captured_node_can_be_given_back(verb, key):
    assert "not captured" in refusal(hero(), f"{verb}:{key}")


def test_spells_go_back_with_their_node():
    chain = ("folded-steel", "quick-draw", "sheathed-calm")
    spells = {"warrior-chaplains-lessons": ["mend", "spark"]}
    character = hero(*chain, "chaplains-lessons", level=2, spells=spells)
    assert picked(character, "give-back:warrior-chaplains-lessons") == hero(*chain, level=2)


def test_a_spell_goes_back_with_the_core_that_it_needed():
    character = picked(hero(job="sorcerer", level=5), f"way:{STAR}", f"way:{PRIMER}")
    character = picked(character, f"learn:{STAR}:fire", f"learn:{STAR}:mend")
    assert "Fire" in selected(character, PRIMER).status
    assert picked(character, f"give-back-all:{PRIMER}").choices["spells"] == {STAR: ["mend"]}


def test_a_goal_beyond_the_level_can_be_pinned_and_unpinned():
    pinned = picked(hero(), "goal:warrior-crown-splitter")
    assert (pinned.choices["goal"], problems(pinned)) == ("warrior-crown-splitter", [])
    assert picked(pinned, "goal:") == hero()


def test_a_goal_ends_with_its_capture():
    assert "goal" not in picked(hero(goal="warrior-riposte"), "way:warrior-riposte").choices


def test_a_goal_survives_a_change_of_class_and_back():
    pinned = hero(goal="warrior-riposte")
    assert picked(pinned, "class:thief", "class:warrior") == pinned


def test_the_goal_of_another_class_is_no_problem():
    assert problems(picked(hero(goal="warrior-riposte"), "class:thief")) == []


def test_another_classs_node_cannot_be_pinned():
    assert "one of the Thief's nodes" in refusal(hero(), "goal:thief-hale")


def test_a_goal_that_is_no_node_is_a_problem():
    assert problems(hero(goal="nothing")) == [("goal", refusal(hero(), "goal:nothing"))]


def test_a_held_node_is_no_goal():
    assert "held already" in refusal(hero("hale"), "goal:warrior-hale")


@pytest.mark.parametrize("seed", range(35))
def test_whatever_is_captured_or_given_back_the_build_is_connected_and_within_budget(seed):
    for character in wander(seed, 30):
        charts = LIBRARY.charts[character.choices["class"]]
        free = 3 if character.choices["opening"] == "three-nodes" else 0
        holding, left = set(charts.starts), (0 if free else 12) + 6 * (character.level - 1)
        for at, key in enumerate(character.choices.get("captures", ())):
            lines = [cost for other, cost in charts.neighbours[key].items() if other in holding]
            assert lines
            assert key not in holding
            assert charts.nodes[key].level <= (1 if at < free else character.level)
            left -= 0 if at < free else min(lines)
            holding.add(key)
        assert points(character) == left >= 0
        assert problems(character) == []
