"""Drawing a map."""

import gzip
from dataclasses import replace

import pytest
from django.template import engines

from rules.art import gallery
from rules.grid.marks import MARKS, THEMES
from tests.fftable.maps.drawing import draw, file_of, hut, new_map, upload
from tests.fftable.pictures import samples
from tests.rules.grid.samples import drawn, jumble


@pytest.fixture
def url(table):
    return new_map(table)


def ground(on):
    source = '{% import "parts/ground.html" as maps %}{{ maps.ground(map) }}'
    return engines.all()[0].from_string(source).render({"map": on})


@pytest.mark.parametrize("theme", THEMES)
def test_every_mark_has_a_look_of_its_own_from_tiles_that_exist(theme):
    looks = {ground(drawn(f".{mark}.", theme=theme)) for mark in MARKS}
    tiles = {
        part.split('"')[0].split("#")[1] for it in looks for part in it.split("ground.svg")[1:]
    }
    assert len(looks) == len(MARKS)
    assert [it for it in tiles if f'id="{it}"' not in gallery.text_of("ground.svg")] == []


def test_a_large_map_is_a_few_kilobytes():
    walls = [(x * 200, y * 200, x * 200 + 100, y * 200) for x in range(20) for y in range(25)]
    assert len(gzip.compress(ground(replace(jumble(1, 40), walls=tuple(walls))).encode())) < 6000


def test_the_plain_form_draws_and_keeps_its_tool(table, url):
    page = table.gm.submit(url, action="draw", tool="pit", start="1,1", end="2 1")
    assert file_of(table, url)["rows"][1].startswith(".OO.")
    assert page.form(action="draw").values["tool"] == ["pit"]


def test_a_refused_plain_form_keeps_what_was_typed(table, url):
    page = table.gm.submit(url, action="draw", tool="room", start="1,1", end="2,70")
    assert "from 0,0 to 13,10" in page
    assert page.form(action="draw").values["end"] == ["2,70"]


def test_a_stroke_that_is_sent_twice_counts_once(table, url):
    for _ in range(2):
        draw(table, url, "door", (1.5, 1), token="again")
    assert file_of(table, url)["doors"] == [{"at": [1, 1, 2, 1], "open": False}]


def test_as_many_undos_give_back_the_start_and_redos_the_end(table, url):
    start = file_of(table, url)
    draw(table, url, "room", (1.5, 1.5), (5.5, 5.5))
    draw(table, url, "fire", (2.5, 2.5), (4.5, 4.5), rectangle="on")
    table.gm.post(url, action="resize", width=4, height=4, anchor="all round")
    table.gm.post(url, action="describe", name="Oven", theme="metal", fog="on")
    end = file_of(table, url)
    for action, reached in (("undo", start), ("redo", end)):
        for _ in range(4):
            table.gm.post(url, action=action)
        assert file_of(table, url) == reached
    assert "nothing to redo" in table.gm.post(url, action="redo")


def test_the_generated_map_is_the_one_that_was_shown(table):
    form = table.gm.get(f"{table.url}maps/", seed="x", size="medium").form(kind="cave")
    first, second = (table.gm.send(form, kind="cave", token=it).leads_to for it in "ab")
    assert file_of(table, first)["rows"] == file_of(table, second)["rows"]
    assert (len(file_of(table, first)["rows"]), file_of(table, second)["name"]) == (14, "A cave 2")


def test_a_very_wide_picture_is_served_smaller_over_the_same_grid(table):
    page = upload(table, "coast.png", samples.saved(samples.flag((10_000, 3000)), compress_level=1))
    found = table.campaign.maps.get().battle_map
    assert (found.width, found.height, found.picture.at) == (100, 30, (0, 0, 10_000, 3000))
    served = table.gm.get(page.links("/full/")[0])
    assert served.response["Content-Type"] == "image/jpeg"
    assert samples.opened(served.content, "JPEG").size == (6000, 1800)


def test_the_party_starts_inside_an_imported_building(table):
    start = file_of(table, hut(table))["start"]
    assert len(start) == 6
    assert all(1 <= x <= 4 and 1 <= y <= 4 for x, y in start)


def test_aligning_sets_the_size_of_the_map(table):
    url = upload(table, "inn.png", samples.saved(samples.flag((400, 300)))).path
    table.gm.post(url, action="align", across="20", left="5", top="0")
    found = file_of(table, url)
    assert (len(found["rows"]), found["picture"]["at"]) == (15, [-0.25, 0, 19.75, 15])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"rows": ["..", "."]}', "row 1 has 1 squares"),
        (b'{"resolution": {"map_size": {"x": 2, "y": 2}}, "image": "?"}', "picture cannot be used"),
        (samples.claiming(50_000, 50_000), "100 megapixels"),
    ],
)
def test_a_bad_upload_names_its_cause_and_stores_nothing(table, data, cause):
    assert cause in upload(table, "map.uvtt", data)
    assert not table.campaign.maps.exists()
