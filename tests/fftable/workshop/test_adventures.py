"""The adventure editor, as a GM meets it."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from fftable.encounters import forecasts
from fftable.maps import library
from fftable.pictures import albums
from fftable.workshop.adventures.kinds import kinds_in
from fftable.workshop.models import Creation
from rules import systems
from rules.adventures.shelf import adventures
from rules.grid.maps import Door, Map, Picture
from tests.fftable.archive import moving
from tests.fftable.factories import CampaignFactory, MembershipFactory
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh
from tests.fftable.workshop.test_workshop import Shop
from tests.fftable.workshop.writing import KEY, Writer, form_of, stored, stored_example
from tests.rules.adventures.making import END, step

PIXEL = b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"


def gm_of(system):
    campaign = CampaignFactory(system=system)
    return campaign, Browser(MembershipFactory(campaign=campaign, is_gm=True).user)


@pytest.fixture
def writer(table):
    return Writer(table.gm, stored(table.campaign, step("gate", next="end"), END))


def picture():
    return SimpleUploadedFile("a.gif", PIXEL)


def by_ending(data):
    """Lines are kept in their order, under the ending that they follow."""
    for each in data["steps"]:
        each.get("lines", []).sort(key=lambda it: it.get("on", ""))
    return data


@pytest.mark.parametrize("system", systems.KEYS)
def test_saving_every_form_untouched_changes_nothing(system):
    campaign, gm = gm_of(system)
    writer = Writer(gm, stored_example(campaign))
    before = writer.data
    one_of_each = {each["kind"]: each["id"] for each in reversed(before["steps"])}
    for place in (
        "about",
        "cast/marta",
        "cast/grub",
        *(f"steps/{k}" for k in one_of_each.values()),
    ):
        writer.save(place)
    assert by_ending(writer.data) == by_ending(before)


@pytest.mark.parametrize("system", systems.KEYS)
def test_each_kind_of_step_is_made_on_the_spot_and_only_lacks_a_way_on(system):
    campaign, gm = gm_of(system)
    writer, typed = Writer(gm, stored(campaign, END)), {}
    kinds = kinds_in(campaign.game)
    for at, kind in enumerate(kinds, 1):
        typed |= {f"ways.{at}": "", f"ways.{at}.to": f"new:{kind}", f"ways.{at}.to.new": kind}
    writer.save("steps/end", typed)
    assert [(it["id"], it["kind"]) for it in writer.data["steps"][1:]] == [(k, k) for k in kinds]
    page = gm.get(writer.url)
    assert f"{len(kinds) + 1} to put right" in page
    assert "A battle needs foes or an encounter." in page


def test_a_new_adventure_is_a_draft_until_it_has_an_ending(table):
    url = table.gm.post(f"{table.url}workshop/adventures/", name="Rats!").leads_to
    writer = Writer(table.gm, Creation.objects.get())
    assert url == writer.url
    assert writer.row.key not in adventures(fresh(table.campaign).game)
    writer.save("steps/opening", {"ending": "good"})
    assert adventures(fresh(table.campaign).game)[writer.row.key].name == "Rats!"


def test_dialogue_brings_its_speakers_into_the_cast(writer):
    typed = "Rain.\r\n\r\nOld Marta: Go!\r\n[unless Was Rude] marta: Please.\r\n> Warning: ice"
    writer.save("steps/gate", {"lines": typed, "gives.flags": "was rude"})
    assert writer.data["cast"] == [{"id": "old-marta", "name": "Old Marta"}]
    assert writer.step("gate")["lines"] == [
        {"text": "Rain."},
        {"who": "old-marta", "text": "Go!"},
        {"who": "old-marta", "text": "Please.", "unless": ["was-rude"]},
        {"text": "Warning: ice"},
    ]


@pytest.mark.parametrize(
    "text", ["Warning: ice", "> so", "[if only] it were", "Two\nlines", "At 10:30", "Ann: no"]
)
def test_narration_that_looks_like_something_else_stays_narration(table, text):
    lines = [{"text": text}, {"who": "a2", "text": text}, {"who": "dr", "text": text}]
    names = {"a1": "Ann", "a2": "Ann", "dr": "Dr: X"}
    cast = [{"id": key, "name": name} for key, name in names.items()]
    writer = Writer(table.gm, stored(table.campaign, END | {"lines": lines}, cast=cast))
    writer.save("steps/end")
    assert writer.step("end")["lines"] == lines


@pytest.mark.parametrize(
    ("name", "typed", "message"),
    [
        ("lines", "The sign says: no", "Is “The sign says” someone speaking?"),
        ("gives.money", "lots", "It must be a whole number"),
        ("gives.items", "zzz", "no item matches “zzz”"),
        ("takes.hp", "some", "It must be a number, dice such as 2d6+1"),
        ("ways.1.label", "Leave", "It must be filled in."),
    ],
)
def test_a_refused_form_comes_back_as_it_was_typed(writer, name, typed, message):
    before = writer.data
    page = writer.send(writer.open("steps/gate"), {name: typed, "notes": "Mine"})
    assert (page.status, writer.data) == (422, before)
    assert message in page
    assert (form_of(page).values[name][0], form_of(page).values["notes"]) == (typed, ["Mine"])


def test_two_tabs_on_different_steps_both_count(writer):
    first, second = writer.open("steps/gate"), writer.open("steps/end")
    writer.send(first, {"notes": "One"})
    writer.send(second, {"notes": "Two"})
    assert [each["notes"] for each in writer.data["steps"]] == ["One", "Two"]


def test_a_second_tab_on_one_step_is_warned_and_keeps_its_typing(writer):
    first, second = writer.open("steps/gate"), writer.open("steps/gate")
    writer.send(first, {"notes": "One"})
    warned = writer.send(second, {"notes": "Two"})
    assert (warned.status, writer.step("gate")["notes"]) == (409, "One")
    writer.send(form_of(warned))
    assert writer.step("gate")["notes"] == "Two"


def test_a_step_that_was_deleted_in_another_tab_can_be_saved_back(writer):
    form = writer.open("steps/gate")
    writer.gm.submit(writer.url, action="delete-step", key="gate")
    writer.send(form_of(writer.send(form, {"notes": "Mine"})))
    assert writer.step("gate")["notes"] == "Mine"


def test_what_led_to_a_deleted_step_leads_to_its_next(table):
    steps = step("a", ways=[{"to": "b", "label": "Go"}]), step("b", next="end"), END
    writer = Writer(table.gm, stored(table.campaign, *steps))
    table.gm.submit(writer.url, action="delete-step", key="b")
    assert writer.step("a")["ways"] == [{"to": "end", "label": "Go"}]


@pytest.mark.parametrize(("action", "key"), [("step", "a"), ("step", "b"), ("person", "marta")])
def test_what_was_deleted_is_put_back_with_its_ways_and_later_work_is_kept(table, action, key):
    steps = step("a", next="b"), step("b", next="end"), END
    cast = [{"id": "marta", "name": "Marta"}]
    writer = Writer(table.gm, stored(table.campaign, *steps, cast=cast))
    expected, part = writer.data, "steps" if action == "step" else "cast"
    table.gm.submit(writer.url, action=f"delete-{action}", key=key)
    writer.save("steps/end", {"notes": "Later work"})
    table.gm.send(table.gm.get(writer.url).form(kind=part, key=key), action="put-back")
    expected["steps"][-1]["notes"] = "Later work"
    assert writer.data == expected


def test_someone_who_speaks_cannot_leave_the_cast(writer):
    writer.save("steps/gate", {"lines": "Marta: Go!"})
    page = writer.gm.submit(writer.url, action="delete-person", key="marta")
    assert "Marta is still in the step “Gate”." in page


def test_a_fault_links_to_its_box(writer):
    writer.save("steps/gate", {"ways.1.to": "end", "ways.1.needs": "never-set"})
    link = f"{writer.url}steps/gate/#at-ways.1.needs"
    assert f'href="{link}"' in writer.gm.get(writer.url).html
    page = writer.gm.get(link.partition("#")[0])
    assert 'id="at-ways.1.needs"' in page.html
    assert "No step sets or gives “never set”." in page


def test_a_prepared_encounter_is_copied_into_the_step(table):
    battle = step("fight", "battle", foes=[{"monster": "bomb"}], next="end")
    writer, plan = Writer(table.gm, stored(table.campaign, battle, END)), table.plan()
    plan.foes = [{"monster": "goblin", "count": 3, "at": [[1, 0]]}]
    plan.battle_map = Map("Yard", ("...",))
    plan.save()
    writer.save("steps/fight", {"encounter": f"prepared:{plan.code}"})
    assert writer.step("fight")["foes"] == [{"monster": "goblin", "count": 3, "at": [[1, 0]]}]
    assert writer.step("fight")["map"] == {"name": "Yard", "rows": ["..."]}


def test_an_adventure_travels_in_a_pack_with_its_map_and_pictures(table):
    battle = step("fight", "battle", foes=[{"monster": "goblin"}], next="end")
    writer = Writer(table.gm, stored(table.campaign, battle, END))
    writer.save("steps/end", {"backdrop.upload": picture()})
    writer.save("cast", {"name": "Marta", "shown.upload": picture()})
    laid = Picture(writer.step("end")["backdrop"], (-50, 0, 300, 100))
    traced = Map("Yard", ("...",), ((10, 20, 30, 45),), (Door((100, 5, 100, 95)),), picture=laid)
    row = library.add(table.campaign, traced)
    writer.save("steps/fight", {"map": f"stored:{row.code}"})
    row.delete()
    campaign, gm = gm_of("ffd20")
    Shop(campaign, gm).load(table.gm.get(f"{table.url}workshop/export/").html)
    arrived = adventures(fresh(campaign).game)[KEY]
    assert arrived.step["fight"].map.read == traced
    assert {it.key for it in albums.of(campaign.code)} == {laid.key, arrived.cast[0].picture}


def test_a_draft_travels_as_a_draft(table):
    stored(table.campaign, step("gate"), on=False)
    campaign, gm = gm_of("ffd20")
    Shop(campaign, gm).load(table.gm.get(f"{table.url}workshop/export/").html)
    assert [(it.key, it.on) for it in campaign.creations.all()] == [(KEY, False)]


def test_an_adventure_comes_back_from_the_bin(table, writer):
    before = writer.data
    table.gm.submit(f"{table.url}workshop/delete/", table="adventure", entry=KEY)
    assert not Creation.objects.exists()
    form = table.gm.get("/deleted/").form("/deleted/")
    table.gm.send(form, **dict(form.buttons[:1]))
    assert Creation.objects.get().piece.data == before


def test_a_copy_is_a_separate_adventure(table, writer):
    table.gm.submit(f"{table.url}workshop/adventures/", copy=KEY)
    Writer(table.gm, Creation.objects.last()).save("steps/gate", {"title": "Changed"})
    found = [(it.name, it.steps[0].title) for it in adventures(fresh(table.campaign).game).values()]
    assert {("A tale", "Gate"), ("A tale 2", "Changed")} <= set(found)


def test_writing_an_adventure_changes_nothing_that_a_player_is_sent(table):
    urls = table.url, f"{table.url}reference/", table.kiera.get_absolute_url()
    before = [table.ann.get(url).without_tokens for url in urls]
    Writer(table.gm, stored_example(table.campaign)).save("steps/mill", {"notes": "Secret"})
    assert [table.ann.get(url).without_tokens for url in urls] == before


def test_reading_it_through_tells_all_in_words(table):
    page = table.gm.get(f"{stored_example(table.campaign).get_absolute_url()}read/")
    for words in ("Marta left the belfry unlocked", "Hire the ferry", "Sluice key", "Thievery"):
        assert words in page


def test_a_step_that_is_made_for_a_square_leads_back_to_its_dungeon(table):
    cave = step("cave", "dungeon", map={"rows": ["..."], "start": [[0, 0]]}, next="end")
    writer = Writer(table.gm, stored(table.campaign, cave, END))
    writer.save("steps/cave", {"squares.1.at": "(2, 0)", "squares.1.to": "new:treasure"})
    assert writer.step("cave")["squares"] == [{"to": "a-new-treasure", "at": [2, 0]}]
    assert writer.step("a-new-treasure")["next"] == "cave"


def test_a_challenge_shows_the_partys_odds(table):
    table.campaign.party_members.exclude(hero=table.kiera).delete()
    test = step("wall", "challenge", goal="Up.", skills=[{"skill": "athletics"}], next="end")
    page = table.gm.get(f"{stored(table.campaign, test, END).get_absolute_url()}steps/wall/")
    number = table.campaign.game.adventuring.fixed_number("hard", table.kiera.level)
    needed = number - table.kiera.sheet.stats["skill.athletics"].value
    assert f"{number} {(21 - needed) * 5}%" in page


def test_the_forecast_tells_where_the_party_arrives_hurt(table, monkeypatch, committed):
    monkeypatch.setattr(forecasts, "_submit", forecasts.work)
    monkeypatch.setattr(forecasts, "RUNS", 3)
    fight = step("fight", "battle", foes=[{"monster": "goblin"}], next="end")
    row = stored(table.campaign, step("fall", takes={"hp": "50%"}, next="fight"), fight, END)
    with committed():
        assert "Simulating" in table.gm.get(row.get_absolute_url())
    page = table.gm.get(row.get_absolute_url())
    assert "from 3 simulated runs" in page
    assert re.search("Fight Reached in 100% of runs. The party arrives with 5[01]%", page.words)


def test_an_adventure_moves_with_its_campaign_and_keeps_its_picture(table, writer, cid):
    writer.save("steps/end", {"backdrop.upload": picture()})
    moving.imported(cid, moving.exported(table.gm, table.campaign))
    arrived = Creation.objects.get(campaign__memberships__user=cid.user)
    assert arrived.piece.data == writer.data
    assert albums.of(arrived.campaign.code).get().key == writer.step("end")["backdrop"]


@pytest.mark.parametrize(
    ("change", "place"),
    [({"next": "gone"}, "step gate, next"), ({"title": ""}, "step gate, title")],
)
def test_a_campaign_file_with_a_broken_adventure_is_refused(table, writer, cid, change, place):
    file = moving.opened(moving.exported(table.gm, table.campaign))
    file["content"][0]["entry"]["steps"][0] |= change
    assert place in moving.upload(cid, file)
    assert not cid.user.memberships.exists()


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_copy_of_each_ready_adventure_is_the_same_adventure(system):
    campaign, gm = gm_of(system)
    for key, ready in adventures(campaign.game).items():
        gm.post(f"{campaign.get_absolute_url()}workshop/adventures/", copy=key)
        copy = adventures(fresh(campaign).game)[campaign.creations.last().key]
        assert (copy.steps, copy.cast) == (ready.steps, ready.cast)
