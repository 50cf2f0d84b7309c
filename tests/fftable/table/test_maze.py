"""What a maze's page shows, and how much of it a step sends."""

import re
from dataclasses import replace

import pytest

from fftable.campaigns import membership
from fftable.table import maze_chart
from fftable.table.screen import Screen
from rules import systems
from rules.adventures.maze.views import Chart, MazeView, Sight
from rules.core.actions import Command
from rules.core.content.mapped import written_map
from rules.grid import mazes
from tests.fftable.evenings import Evening
from tests.fftable.pages import Browser, Page
from tests.fftable.table.mazes import maze_data
from tests.fftable.tables import fresh

MOST_BYTES = 10_000


@pytest.fixture
def maze():
    return Evening("wizardry", maze_data())


def words(page):
    return re.search(r'id="maze-words"[^>]*>([^<]*)', page.html)[1]


def go(maze, *moves):
    for each in moves:
        maze.do(maze.ann, each)
    return maze.ann.get(maze.url)


def update_size(watcher, url):
    """With every fold closed, as it is until someone opens it."""
    headers = watcher.screen.headers | {"X-Unfolded": "-"}
    page = Page(watcher.client.get(url, headers=headers), watcher.screen)
    watcher.screen = page.screen
    return len(page.content)


def test_the_view_has_an_equal_in_words(maze):
    said = words(go(maze, "forward", "forward"))
    assert said.startswith("A door ahead, a wall to the left and a wall to the right.")


def test_healing_everyone_is_one_tap_in_the_corridor():
    maze = Evening("wizardry", maze_data(), by_app=True)
    hero = fresh(maze.heroes[2])
    hurt = hero.game.play.track(hero.character, Command("damage", values=(("amount", "5"),)))
    hero.become(hurt.character).save()
    assert "heal-all" in maze.gm.get(maze.url).html.partition("maze-helm")[0]
    maze.gm.send(maze.gm.get(maze.url).form(action="heal-all"))
    assert fresh(hero).sheet.gauges[0].value > hero.sheet.gauges[0].value


def test_an_arrow_works_without_scripts(maze):
    form = maze.ann.get(maze.url).form(action="right")
    assert "South at 0,0" in maze.ann.submit(form.url, **form.values, action="right")


def test_writing_on_a_wall_is_shown_as_text(maze):
    assert "Mind the &lt;b&gt;step&lt;/b&gt;." in go(maze, "forward", "forward").html


def test_whoever_does_not_lead_sees_who_does_and_can_still_search_and_write(maze):
    maze.do(maze.gm, "lead", hero=maze.heroes[0].code)
    page = maze.bob.get(maze.url)
    assert f"{maze.heroes[0]} leads the way." in page
    offered = [bool(page.forms_with(action=key)) for key in ("forward", "walk", "search", "note")]
    assert offered == [False, False, True, True]


def test_only_the_gm_has_the_secret_door_on_the_map(maze):
    door = 'class="chart-door secret" d="M1 1h1"'
    assert [door in each.get(maze.url).html for each in (maze.gm, maze.ann)] == [True, False]


def test_a_note_is_shown_on_its_square_and_in_the_list(maze):
    maze.do(maze.bob, "note", to="1,0", text="Hollow?")
    assert "1,0 Hollow? Bob" in maze.ann.get(maze.url)
    assert "Bob: Hollow?" in go(maze, "forward")


def test_monsters_stand_in_the_corridor_that_their_battle_keeps(maze):
    page = go(maze, "right", "forward")
    assert 'class="maze-foes"' in page.html
    assert not page.forms_with(action="forward")
    address = re.search(r'class="backdrop" src="([^"]*)"', go(maze, "fight").html)[1]
    picture = Browser().get(address)
    assert address.startswith("/art/corridors/maze-brick-")
    assert '<g id="wall">' in picture.html


def test_the_pieces_of_the_view_are_cached_for_good(maze):
    address, piece = re.search(r'"(/art/brick[^#]*)#(\w+)"', maze.ann.get(maze.url).html).groups()
    sheet = Browser().get(address)
    assert f'<g id="{piece}">' in sheet.html
    assert "immutable" in sheet.response["Cache-Control"]


def test_a_maze_has_hints_of_its_own(maze):
    hints, page = systems.hints("wizardry"), maze.ann.get(maze.url)
    assert [hints[key][0] in page for key in ("maze-player", "player")] == [True, False]
    assert hints["maze-player"][1] in maze.ann.send(page.form("hints", topic="maze"), read=1)


def test_a_step_on_a_full_map_with_notes_sends_each_watcher_little():
    data = maze_data()
    floor = written_map(mazes.from_seed(9, "a full map"))
    data["steps"][0]["map"] = floor.model_dump(mode="json", exclude_defaults=True)
    maze = Evening("wizardry", data)
    membership.set_display(maze.campaign, "tv")
    maze.do(maze.gm, "maze-wandering")
    maze.do(maze.gm, "maze-reveal")
    for x in range(10):
        maze.do(maze.bob, "note", to=f"{x},{x}", text="x" * 80)
    watchers = {maze.gm: maze.url, maze.ann: maze.url, Browser(): "/display/tv/"}
    sizes = []
    for move in ("left", "right", "forward", "around", "forward"):
        maze.do(maze.bob, move)
        sizes += [update_size(each, url) for each, url in watchers.items()]
    assert max(sizes[len(watchers) :]) <= MOST_BYTES


def test_neighbouring_walls_are_one_line_on_the_map():
    sides = [(0, 0, 100, 0), (100, 0, 200, 0), (300, 0, 400, 0), (0, 0, 0, 100), (0, 100, 0, 200)]
    walls = tuple((each, "wall") for each in sides)
    chart = Chart(20, 20, frozenset({(0, 0), (1, 0)}), walls, (), (), None, None)
    view = MazeView("", 1, Sight("ice", (), 0), chart)
    paths = dict(maze_chart.panel(view, (), Screen("wizardry")).strips[0].paths)
    assert paths == {"chart-ground known": "M0 0h2", "chart-wall": "M0 0h2M3 0h1M0 0v2"}


def test_the_gms_overrides_come_before_the_ways_on(maze):
    page = maze.gm.get(maze.url).html
    assert page.index("Put the party anywhere") < page.index("Ways on")


def test_a_search_and_a_chest_send_the_gm_little_once_compressed():
    data = maze_data()
    data["steps"][0]["map"]["features"].append({"kind": "chest", "at": [1, 0]})
    maze, sizes = Evening("wizardry", data), []
    maze.gm.get(maze.url)
    for action in ("search", "forward"):
        maze.do(maze.ann, action)
        headers = maze.gm.screen.headers | {"X-Unfolded": "-", "Accept-Encoding": "gzip"}
        sizes.append(len(maze.gm.client.get(maze.url, headers=headers).content))
    assert maze.run.state.maze_chest
    assert max(sizes) <= MOST_BYTES


def test_a_poisoned_hero_is_marked_in_the_party(maze):
    hero = fresh(maze.heroes[0])
    assert 'aria-label="Poisoned:"' not in maze.bob.get(maze.url).html
    hero.become(replace(hero.character, play={"effects": [{"effect": "poisoned"}]})).save()
    assert 'aria-label="Poisoned:"' in maze.bob.get(maze.url).html


def test_explore_says_when_nothing_is_left():
    cell = Evening("wizardry", maze_data("+--+--+\n|Up Dn|\n+--+--+", features=[]))
    assert "Explore No open way is left." in cell.ann.get(cell.url)
