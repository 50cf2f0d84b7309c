"""Drawing a floor of a maze, and using it."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from fftable.adventures.runs import ADVENTURES
from fftable.workshop.models import Creation
from rules.files import maps
from rules.grid import mazes
from rules.grid.files import read_map
from rules.grid.floors import between
from tests.fftable.archive import moving
from tests.fftable.maps.drawing import draw, file_of, upload
from tests.fftable.workshop.writing import Writer, stored

FLOOR = mazes.from_seed(9, "a")


@pytest.fixture
def maze(table):
    table.campaign.party_members.all().delete()
    table.campaign.system = "wizardry"
    table.campaign.save()
    table.place(table.ann, table.campaign.game.sample_party(1)[0], system="wizardry")
    return table


def new_floor(table, kind="floor", depth=3):
    sent = {"action": "make", "floor": kind, "depth": depth, "seed": "s"}
    return table.gm.post(f"{table.url}maps/", **sent).leads_to


@pytest.fixture
def url(maze):
    return new_floor(maze)


def test_only_a_game_with_a_maze_offers_floors(table):
    assert "A new floor of the maze" not in table.gm.get(f"{table.url}maps/")
    assert "FFd20 has no maze" in upload(table, "a.json", maps.write_file(FLOOR).encode())


def test_the_table_leads_its_gm_alone_to_the_floors(maze):
    link = f'href="{maze.url}maps/"'
    assert [link in each.get(maze.url).html for each in (maze.gm, maze.ann)] == [True, False]


def test_the_floor_that_is_offered_is_the_one_that_is_kept(maze):
    page = maze.gm.get(f"{maze.url}maps/?depth=12&seed=s")
    kept = file_of(maze, new_floor(maze, "second", 12))
    assert (kept["depth"], kept["look"]) == (12, "library")
    assert kept["name"] in page


def test_each_kind_of_door_is_hung_in_a_rooms_wall(maze, url):
    draw(maze, url, "room", (2.5, 2.5), (4.5, 4.5))
    draw(maze, url, "door", (2.5, 2))
    draw(maze, url, "secret", (3.5, 2))
    draw(maze, url, "locked", (4.5, 2), key=" The Brass Key ")
    for _ in range(2):
        draw(maze, url, "one-way", (5, 3.5))
    file = file_of(maze, url)
    assert sorted(file["doors"], key=lambda it: it["at"]) == [
        {"at": [2, 2, 3, 2], "open": False},
        {"at": [3, 2, 4, 2], "open": False, "kind": "secret"},
        {"at": [4, 2, 5, 2], "open": False, "kind": "locked", "key": "brass-key"},
        {"at": [5, 3, 5, 4], "open": False, "kind": "one-way", "towards": "west"},
    ]
    assert between(read_map(file), (2, 3), "west") == "wall"


def test_a_fault_is_shown_until_it_is_mended(maze, url):
    assert "No way leads to 2,2, even" in draw(maze, url, "room", (2.5, 2.5))
    assert "needs the brass key" in draw(maze, url, "locked", (2.5, 2), key="brass key")
    assert "behind its own lock" in draw(maze, url, "key", (2.5, 2.5), key="Brass")
    assert "always a way back" in draw(maze, url, "key", (8.5, 8.5), key="Brass")


def test_features_are_placed_without_scripts(maze, url):
    monster = maze.campaign.game.content()["monsters"][0].entry.id
    maze.gm.submit(url, action="draw", tool="teleporter", start="1,1", end="5 6")
    maze.gm.submit(url, action="draw", tool="fight", start="2,1", monster=monster, count="3")
    page = maze.gm.submit(url, action="draw", tool="message", start="3,1", text="<b>Hi</b>")
    assert file_of(maze, url)["features"] == [
        {"at": [1, 1], "kind": "teleporter", "to": [5, 6]},
        {"at": [2, 1], "kind": "fight", "foes": [{"monster": monster, "count": 3}]},
        {"at": [3, 1], "kind": "message", "text": "<b>Hi</b>"},
    ]
    assert "<b>Hi" not in page.html


def test_rock_buries_what_it_covers_and_undo_digs_it_out(maze, url):
    draw(maze, url, "door", (1.5, 1))
    draw(maze, url, "teleporter", (5.5, 5.5), (1.5, 1.5))
    before = file_of(maze, url)
    draw(maze, url, "rock", (1.5, 1.5))
    assert [file_of(maze, url)[it] for it in ("doors", "features")] == [[], []]
    maze.gm.post(url, action="undo")
    assert file_of(maze, url) == before


def test_generating_afresh_can_be_undone(maze, url):
    before = file_of(maze, url)
    maze.gm.post(url, action="generate")
    assert file_of(maze, url)["look"] == "crypt"
    maze.gm.post(url, action="undo")
    assert file_of(maze, url) == before


@pytest.mark.parametrize(
    ("sent", "cause"),
    [
        ({"tool": "pit", "start": "0,19"}, "cannot be on the stairs"),
        ({"tool": "teleporter", "start": "3,3"}, "needs two squares"),
        ({"tool": "message", "start": "3,3", "text": " "}, "Write what the message says"),
        ({"tool": "door", "start": "0,0", "end": "1,0"}, "an open square on each side"),
        ({"tool": "fight", "start": "3,3", "monster": "nobody"}, "no monster “nobody”"),
        ({"action": "describe", "name": "A", "depth": "21"}, "from 1 to 20"),
        ({"action": "encounter"}, "cannot be done to a floor"),
    ],
)
def test_a_bad_change_is_refused_with_the_cause(maze, url, sent, cause):
    before = file_of(maze, url)
    assert cause in maze.gm.post(url, **{"action": "draw"} | sent)
    assert file_of(maze, url) == before


def test_a_file_comes_back_as_it_was_brought(maze):
    url = upload(maze, "a.json", maps.write_file(FLOOR).encode()).path
    assert read_map(file_of(maze, url)) == FLOOR


def test_the_party_is_led_into_a_stored_floor(maze):
    url = upload(maze, "a.json", maps.write_file(FLOOR).encode()).path
    assert maze.gm.post(url, action="delve").leads_to == maze.url
    assert ADVENTURES.present(maze.campaign).state.state.adventure.steps[0].map.read == FLOOR


def test_a_steps_floor_is_redrawn_and_chosen_again(maze):
    city = {"id": "city", "kind": "scene", "title": "City", "next": "deep"}
    deep = {"id": "deep", "kind": "maze", "title": "Deep", "up": "city"}
    writer = Writer(maze.gm, stored(maze.campaign, city, deep, on=False))
    writer.save("steps/deep", {"map": "new:5", "squares.1.at": "", "squares.1.to": "city"})
    url = writer.save("steps/deep", {"@then": "redraw"}).leads_to
    maze.gm.post(url, action="describe", name="Mine", depth=6, look="ice", wandering=0)
    writer.save("steps/deep", {"map": f"stored:{maze.campaign.maps.get().code}"})
    step = Creation.objects.get().piece.data["steps"][1]
    assert [step["map"][it] for it in ("name", "depth", "look")] == ["Mine", 6, "ice"]
    assert (step["up"], step["squares"]) == ("city", [{"to": "city"}])


def test_a_new_floor_is_improvised_at_a_depth(maze):
    form = maze.gm.get(maze.url).form("improvise", action="maze")
    maze.gm.send(form, depth=7, deeper="yes")
    assert ADVENTURES.present(maze.campaign).state.state.adventure.steps[0].depths == range(7, 21)


def test_a_floor_moves_with_its_campaign_and_comes_back_from_the_bin(maze, cid):
    url = upload(maze, "a.json", maps.write_file(FLOOR).encode()).path
    maze.gm.submit(f"{url}delete/")
    form = maze.gm.get("/deleted/").forms[0]
    maze.gm.send(form, **dict(form.buttons))
    moved = moving.imported(cid, moving.exported(maze.gm, maze.campaign))
    assert moved.maps.get().battle_map == FLOOR


def test_a_copy_of_a_ready_maze_takes_a_redrawn_floor_and_travels_in_a_pack(maze):
    new = reverse("new-adventure", args=[maze.campaign.code])
    maze.gm.post(new, copy="keep-it-down")
    writer = Writer(maze.gm, Creation.objects.get())
    before = writer.step("maze")
    url = writer.save("steps/maze", {"@then": "redraw"}).leads_to
    assert writer.step("maze") == before
    maze.gm.post(url, action="describe", name="Mine", depth=1, look="ice", wandering=0)
    writer.save("steps/maze", {"map": f"stored:{maze.campaign.maps.get().code}"})
    redrawn = writer.data
    assert writer.row.on
    assert writer.step("maze")["map"]["look"] == "ice"
    assert maze.gm.get(f"{writer.url}steps/maze/preview/", line=99).status == 200
    pack = SimpleUploadedFile("pack.toml", maze.gm.get(f"{maze.url}workshop/export/").content)
    writer.row.delete()
    maze.gm.send(maze.gm.submit(f"{maze.url}workshop/import/", file=pack).form("import/"))
    assert Creation.objects.get().piece.data == redrawn
