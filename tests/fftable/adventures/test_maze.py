"""A maze through the real write path: bad input, undo, notes, storage, secrets and files."""

import json

import pytest

from fftable.activities.models import Block, Step
from fftable.campaigns import downtime, membership
from fftable.campaigns.models import Entry
from fftable.memory.models import Fact
from tests.fftable.adventures.test_keeping import moved
from tests.fftable.evenings import Evening
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh, then_forgotten
from tests.rules.adventures.mazes import floor, on, steps

STALE = "has moved on since you saw it"


def data(drawn, **more):
    whole = {"id": "hall", "name": "Hall", "text": "A hall.", "level": 1}
    return json.loads(json.dumps(whole | {"steps": steps(drawn, **more)}))


@pytest.fixture
def evening():
    return Evening("wizardry", data(floor(on("c", "fight")), deepest=2))


def body(evening):
    return evening.run.view(evening.access().viewer).body


def to_battle(evening):
    for action in ("forward", "forward", "forward", "fight"):
        evening.do(evening.ann, action)


def test_a_step_into_a_wall_gets_a_reason_and_stores_nothing(evening):
    before = Step.objects.count()
    assert "A wall is in the way." in evening.act(evening.ann, "back")
    assert Step.objects.count() == before


def test_of_two_who_steer_from_the_same_moment_only_the_first_moves(evening):
    seen = evening.seen(evening.bob)
    evening.do(evening.ann, "forward")
    assert STALE in evening.act(evening.bob, "forward", seen=seen)
    assert body(evening).chart.at == (1, 0)


def test_a_page_is_stale_though_the_party_has_come_round_to_the_same_sight(evening):
    for action in ("around", "around"):
        evening.do(evening.bob, action)
    seen = evening.seen(evening.ann)
    for action in ("around", "around"):
        evening.do(evening.bob, action)
    assert STALE in evening.act(evening.ann, "forward", seen=seen)


def test_nobody_walks_away_from_monsters(evening):
    for _ in range(3):
        evening.do(evening.ann, "forward")
    assert "That cannot be done now" in evening.act(evening.ann, "back")


@pytest.mark.parametrize("action", ["back", "stairs", "maze-put"])
def test_nobody_leaves_the_maze_in_mid_fight(evening, action):
    to_battle(evening)
    assert "nothing was done" in evening.act(evening.gm, action, to="0,0")
    assert evening.kind == "battle"


def test_the_maze_goes_on_when_its_leader_leaves_the_table_in_mid_fight(evening):
    evening.do(evening.gm, "lead", hero=evening.heroes[0].code)
    to_battle(evening)
    evening.ann.submit(f"{evening.url}leave/")
    evening.win()
    evening.do(evening.gm, "chest-leave")
    evening.do(evening.gm, "lead", hero="")
    evening.do(evening.bob, "back")
    assert body(evening).chart.at == (2, 0)


def test_undo_goes_back_through_a_battle_to_the_monsters(evening):
    to_battle(evening)
    evening.undo()
    assert body(evening).sight.foes


def test_undo_takes_back_a_step_and_its_minute_but_not_a_later_note(evening):
    clock = downtime.clock_of(fresh(evening.campaign))
    evening.do(evening.ann, "forward")
    evening.do(evening.bob, "note", to="2,0", text="<b>Drip</b>", seen="long ago")
    evening.undo()
    assert (body(evening).chart.at, downtime.clock_of(fresh(evening.campaign))) == ((0, 0), clock)
    assert body(evening).chart.notes == (((2, 0), "Bob", "<b>Drip</b>"),)


def test_a_note_that_is_sent_once_a_battle_has_begun_is_kept(evening):
    to_battle(evening)
    evening.do(evening.bob, "note", to="3,0", text="Kobolds", depth=1)
    evening.win()
    assert body(evening).chart.notes[0].text == "Kobolds"


def test_a_step_on_known_ground_stores_one_small_row_and_nothing_else(evening):
    def counts():
        return [each.objects.count() for each in (Step, Block, Entry, Fact)]

    evening.do(evening.ann, "forward")
    (rows, *rest), heroes = counts(), evening.characters()
    evening.do(evening.ann, "back")
    assert (counts(), evening.characters()) == ([rows + 1, *rest], heroes)
    assert len(Step.objects.latest("pk").state) < 2000


def test_a_run_travels_with_its_floors_notes_and_undo(evening):
    evening.do(evening.ann, "note", to="1,0", text="Start")
    evening.do(evening.gm, "maze-put", to="5,0")
    evening.do(evening.ann, "stairs")
    below = body(evening)
    evening.gm.get(moved(evening).url)
    assert body(evening) == below
    evening.undo()
    assert body(evening).chart.notes[0].text == "Start"


def test_a_floor_keeps_its_secrets(evening):
    evening.undo()
    membership.set_display(evening.campaign, "tv")
    walled = floor(plan="+--+--+--+--+--+\n|Up a  b {door}c |Dn|\n+  +--+--+--+  +\n"
                        "|d  e  f  g  h |\n+--+--+--+--+--+", door="D")  # fmt: skip
    tricky = walled | {
        "plan": walled["plan"].replace("Dc |", "Lc S").replace("+  +--+--+", "+  +--+SS+"),
        "features": [on("b", "pit"), on("a", "fight"), on("g", "key", key="brass")],
    }

    def shown(drawn):
        with then_forgotten():
            evening.write(data(drawn))
            evening.gm.post(f"{evening.url}adventure/start/", adventure="hall", htmx=False)
            evening.do(evening.ann, "right")
            evening.do(evening.ann, "left")
            pages = (evening.ann.get(evening.url), Browser().get("/display/tv/"))
            return [each.without_tokens for each in pages]

    assert shown(walled) == shown(tricky)


def test_a_maze_that_the_gm_improvises_has_a_city_and_battles(evening):
    evening.undo()
    evening.gm.send(evening.gm.get(evening.url).form("improvise", action="maze"), depth=2)
    evening.do(evening.gm, "maze-call")
    evening.do(evening.ann, "fight")
    evening.win()
    if evening.run.state.maze_chest:
        evening.do(evening.gm, "chest-leave")
    assert "The temple" in evening.act(evening.ann, "stairs")
