"""A battle on a map, as the table serves it."""

import json
import re
from random import Random

import pytest
from PIL import Image

from fftable.campaigns import membership
from fftable.encounters import running
from fftable.encounters.battles import BATTLES
from fftable.pictures import albums, preparing, uses
from rules.core.combat.battle import Foes
from rules.core.combat.deployment import Deployment
from rules.dice import RandomDice
from rules.grid.squares import square_name
from tests.fftable.pages import Browser, Page
from tests.fftable.pictures import samples
from tests.fftable.tables import then_forgotten
from tests.on_map import tokens_in
from tests.rules.grid.samples import drawn

KEY = "pic-" + "0123456789" * 2
ROOMS = ["......#.....", "......#.....", "............", "......#.....", "......#....."]
DOOR = {"at": [6, 2, 6, 3], "open": False}
GOBLIN = Foes("goblin", at=((5, 0),))


def start(table, *foes, rows=ROOMS, exploring=False, **more):
    """Kiera at 1,1 is first to act, and then Alek at 1,3."""
    on = drawn(*rows, doors=[DOOR], **more)
    codes = [table.kiera.code, table.alek.code]
    deployment = Deployment(on, ((1, 1), (1, 3)), exploring)
    running.start(table.campaign, codes, foes, deployment=deployment)
    if not exploring:
        table.begin(*codes, *["goblin-1"] * bool(foes))
    return codes


def plans_in(page):
    return {
        who: json.loads(it)
        for who, it in re.findall(r"<i data-key=\"(\S+)\" \S+ data-plan='(.*?)'", page.html)
    }


def picture_in(page):
    return re.search(r'<image href="([^"]*)"', page.html)[1]


def with_picture(table, size, east):
    """Blue, but for the room behind the door."""
    image = Image.new("RGB", size, samples.BLUE)
    image.paste(east, (size[0] * 7 // 12, 0, *size))
    albums.put(table.campaign.code, KEY, preparing.prepared(samples.saved(image), uses.MAP))
    return {"picture": {"key": KEY, "at": [0, 0, 12, 5]}, "fog": True}


def test_everyone_stands_on_their_square(table):
    kiera, alek = start(table, GOBLIN)
    assert tokens_in(table.bob.get(table.url).html) == {
        kiera: (1, 1),
        alek: (1, 3),
        "goblin-1": (5, 0),
    }


def test_plans_go_only_to_those_who_may_act(table):
    kiera, _ = start(table, GOBLIN)
    sent = [list(plans_in(each.get(table.url))) for each in (table.ann, table.gm, table.bob)]
    assert sent == [[kiera], [kiera], []]


def test_a_plan_has_each_step_and_whom_it_provokes(table):
    rows = ["#######", "~...###", "#######", "#.#####"]
    kiera, _ = start(table, Foes("goblin", at=((2, 1),)), rows=rows)
    plan = plans_in(table.ann.get(table.url))[kiera]
    ways = {it["action"]: it for it in plan["ways"]}
    assert (plan["foes"], ways["move"]["routes"]) == (["goblin-1"], [[[1, 1], [0], [], "4/2"]])


def test_a_move_does_not_send_the_ground_again(table):
    kiera, _ = start(table, GOBLIN)
    table.bob.get(table.url)
    table.do(table.ann, "move", kiera, square="3,1")
    page = table.bob.get(table.url, htmx=True)
    assert tokens_in(page.sent) == {kiera: (3, 1)}
    assert 'class="ground' not in page.sent


def test_a_move_is_played_along_its_path(table):
    kiera, _ = start(table, GOBLIN)
    page = table.act(table.ann, "move", kiera, square="3,1")
    assert f'["move","{kiera}","1,1 2,1 3,1",""]' in page.html


def test_a_move_is_chosen_from_a_list_without_scripts(table):
    kiera, _ = start(table, GOBLIN)
    page = table.ann.get(table.url)
    (square,) = re.findall(r'name="to" value="(\S+)"> <span>Beside Goblin<', page.html)[:1]
    form = page.form(action="move", who=kiera)
    after = table.ann.submit(form.url, **form.values | {"to": square})
    x, y = tokens_in(after.html)[kiera]
    assert max(abs(x - 5), abs(y - 0)) == 1


@pytest.mark.parametrize(
    ("square", "reason"),
    [
        ("6,0", "is a wall|solid"),
        ("8,2", "no way"),
        ("1,3", "Alek"),
        ("99,1", "map"),
        ("x", "not a square"),
    ],
)
def test_a_bad_move_gets_its_reason_and_changes_nothing(table, square, reason):
    kiera, _ = start(table, GOBLIN)
    seen = table.seen(table.gm)
    page = table.act(table.ann, "move", kiera, square=square)
    assert (page.status, table.seen(table.gm)) == (422, seen)
    assert re.search(reason, re.search(r'class="toast refused.*?</', page.html, re.S)[0])


def test_each_explorer_walks_their_own_hero_and_a_fight_starts_where_they_stand(table):
    kiera, alek = start(table, Foes("goblin", at=((10, 2),)), exploring=True, fog=True)
    table.do(table.bob, "move", alek, square="4,4")
    table.do(table.ann, "move", kiera, square="5,2")
    assert table.act(table.ann, "move", alek, square="0,0").status == 422
    page = table.act(table.ann, "door", kiera, door="600,200,600,300")
    assert tokens_in(page.html) == {kiera: (5, 2), alek: (4, 4), "goblin-1": (10, 2)}
    assert not table.view().exploring


def _all_that_ann_gets(table, rows, east, *foes):
    kiera, _ = start(
        table,
        Foes("goblin", at=((2, 1),)),
        *foes,
        rows=rows,
        **with_picture(table, (120, 50), east),
    )
    page = table.ann.get(table.url)
    attack = next(it for it in page.forms_with(who=kiera) if "targets" in it.choices)
    drafted = table.ann.get(
        table.url, action=attack.values["action"], who=kiera, targets="goblin-1"
    )
    refused = [table.act(table.ann, "move", kiera, square=it) for it in ("8,0", "8,2", "9,4")]
    assert {each.status for each in refused} == {422}
    pointed = table.ann.post(f"{table.url}battle/point/", square="8,0")
    pages = [each.without_tokens for each in (page, drafted, *refused, pointed)]
    return pages, table.ann.get(picture_in(page)).content


def test_what_is_under_the_fog_or_hidden_changes_nothing_that_a_player_gets(table, monkeypatch):
    monkeypatch.setattr(RandomDice, "roll", lambda self, sides: 1)
    with then_forgotten():
        plain = _all_that_ann_gets(table, ROOMS, samples.BLUE)
    rows = ["......#.#OO.", "......#.#...", ".........~~.", "......#.....", "......#..f.#"]
    flanker, lurker = Foes("goblin", hidden=True, at=((0, 1),)), Foes("bomb", at=((8, 2),))
    assert _all_that_ann_gets(table, rows, samples.RED, flanker, lurker) == plain


def _is_near(image, share, colour):
    found = image.convert("RGB").getpixel((int(image.width * share), image.height // 2))
    return all(abs(one - other) < 16 for one, other in zip(found, colour, strict=True))


def test_the_picture_is_black_under_the_fog_until_the_door_opens(table):
    start(table, GOBLIN, **with_picture(table, (600, 250), samples.RED))
    membership.set_display(table.campaign, "screen")

    def seen():
        pages = ((table.ann, table.url), (Browser(), "/display/screen/"), (table.gm, table.url))
        sent = (it.get(picture_in(it.get(url))) for it, url in pages)
        return [samples.opened(it.content, it.response["Content-Type"][6:].upper()) for it in sent]

    ann, display, gm = seen()
    assert all(_is_near(it, 0.2, samples.BLUE) for it in (ann, display, gm))
    assert all(_is_near(it, 0.7, (0, 0, 0)) for it in (ann, display))
    assert _is_near(gm, 0.7, samples.RED)
    table.do(table.gm, "door", door="600,200,600,300")
    table.do(table.gm, "set:place", table.kiera.code, square="5,2")
    assert all(_is_near(it, 0.7, samples.RED) for it in seen())


def test_a_player_cannot_have_the_whole_picture_by_another_address(table):
    start(table, GOBLIN, **with_picture(table, (120, 50), samples.RED))
    by_the_gms = table.ann.get(picture_in(table.gm.get(table.url)))
    assert _is_near(samples.opened(by_the_gms.content), 0.7, (0, 0, 0))
    assert by_the_gms.response["Cache-Control"] == "no-store"
    assert table.ann.get(f"/pictures/{KEY}/full/").status == 404


def test_pointing_is_shown_to_all_and_is_no_step(table, waking):
    start(table, GOBLIN)
    before = table.seen(table.gm), table.seen(table.ann)
    with waking() as woken:
        table.bob.post(f"{table.url}battle/point/", square="4, 2")
    assert woken == {"Gwen", "Ann", "Bob"}
    assert "Bob points at 4,2." in table.ann.get(table.url)
    assert (table.seen(table.gm), table.seen(table.ann)) == before


def test_only_the_last_few_points_are_kept(table):
    start(table, GOBLIN)
    for x in range(6):
        page = table.bob.post(f"{table.url}battle/point/", square=f"{x},0")
    assert re.findall(r"Bob points at (\d)", page.words) == ["2", "3", "4", "5"]


@pytest.mark.parametrize("square", ["", "12,0", "-1,2", "here"])
def test_pointing_off_the_map_is_refused(table, square):
    start(table, GOBLIN)
    page = table.bob.post(f"{table.url}battle/point/", square=square)
    assert "Point at a square from 0,0 to 11,4." in page


def test_there_is_no_pointing_without_a_map(battle):
    assert "no map" in battle.bob.post(f"{battle.url}battle/point/", square="1,1")


@pytest.mark.parametrize("seed", [1, 2])
def test_as_many_undos_as_moves_give_back_the_start(table, seed):
    rows = ["...f..#.....", "..~...#.....", "............", "...O..#.....", "......#....."]
    start(table, GOBLIN, Foes("bomb", at=((10, 2),)), rows=rows, fog=True)
    table.do(table.gm, "door", door="600,200,600,300")
    chance, first = Random(seed), BATTLES.present(table.campaign).state.stored()
    squares = tokens_in(table.ann.get(table.url).html)
    for _ in range(10):
        view = table.view()
        who = next(row.id for row in view.rows if row.acting)
        if options := [(way, it) for way in view.plans(who).ways for it in way.destinations]:
            way, there = chance.choice(options)
            table.do(table.gm, way.action, who, square=square_name(there.to))
        else:
            table.do(table.gm, "end-turn", who)
    assert tokens_in(table.ann.get(table.url).html) != squares
    for _ in range(10):
        table.undo(htmx=False)
    assert BATTLES.present(table.campaign).state.stored() == first
    assert tokens_in(table.ann.get(table.url).html) == squares


def _with_folds(table, *unfolded, **query):
    headers = {"HX-Request": "true", "X-Unfolded": " ".join(unfolded)}
    return Page(table.ann.client.get(table.url, query, headers=headers), None)


@pytest.mark.parametrize(("foes", "waits"), [(9, False), (10, True)])
def test_in_a_crowd_attacks_and_their_ranges_are_sent_only_once_opened(table, foes, waits):
    squares = tuple((2 + at // 5, at % 5) for at in range(foes))
    kiera, _ = start(table, Foes("goblin", foes, at=squares))
    shut, opened = _with_folds(table), _with_folds(table, f"{kiera}-attack")
    for page, has in ((shut, not waits), (opened, True)):
        assert ('name="targets"' in page.html) == has
        assert bool(plans_in(page)[kiera]["ranges"]) == has


def test_a_menu_is_still_a_fold_while_one_of_its_forms_is_filled_in(table):
    kiera, _ = start(table, GOBLIN)
    page = _with_folds(table, who=kiera, action="move", square="2,1")
    assert 'data-command="Move" data-fold open' in page.html


def test_the_nearest_targets_are_listed_first(table):
    kiera, _ = start(table, Foes("goblin", 2, at=((5, 1), (4, 3))))
    attack = next(it for it in table.ann.get(table.url).forms_with(who=kiera) if it.choices)
    assert attack.choices["targets"][0].endswith("goblin-2")
