"""Figures, looks and backdrops on the pages."""

import re

import pytest

from fftable.encounters.battles import BATTLES
from fftable.web.art import figure_url
from rules.art import Figure
from rules.art.looks import Look
from rules.core.combat.battle import Foes
from tests.fftable.characters.building import finished, other_class
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh, pick


def look(hero):
    return Look.read(fresh(hero).sheet.figure.layers)


def restyle(player, hero, **parts):
    return player.post(f"{hero.get_absolute_url()}look/", **parts)


def backdrop(table):
    return BATTLES.present(table.campaign).row.activity.backdrop


def test_a_finished_hero_changes_look_without_consent(table):
    table.kiera.began_at = 1
    table.kiera.save()
    restyle(table.ann, table.kiera, hair="crest", hair_colour="teal")
    assert (look(table.kiera).hair, look(table.kiera).hair_colour) == ("crest", "teal")


def test_a_look_changed_in_battle_shows_there_and_outlasts_an_undo(table):
    table.prepare(seen={"goblin": 1})
    table.set("goblin-1", "hp", 3)
    restyle(table.ann, table.kiera, hair="crest")
    table.undo()
    [row] = [each for each in table.view(table.bob).rows if each.id == table.kiera.code]
    assert Look.read(row.figure.layers).hair == "crest"


def test_a_part_that_is_not_offered_is_refused(table):
    page = restyle(table.ann, table.kiera, hair="mullet")
    assert (page.status, "“mullet” is not one of the choices for hair." in page) == (422, True)


def test_the_look_page_saves_without_scripts(table):
    page = table.ann.get(f"{table.kiera.get_absolute_url()}look/")
    form = next(each for each in page.forms if "hair" in dict(each.values))
    table.ann.send(form, colour="white")
    assert look(table.kiera).colour == "white"


@pytest.mark.parametrize("system", ["ffd20", "destiny", "wizardry", "ffviii"])
def test_each_class_card_shows_this_hero_in_its_dress(table, system):
    hero = finished(table.ann, system)
    restyle(table.ann, hero, skin="blue")
    html = table.ann.get(hero.builder_url("class")).html
    cards = [Look.read(it) for it in re.findall(r'"pose">[^>]*/heroes/(\S+)\.svg', html)]
    assert [it.dress for it in cards] == [it.entry.id for it in hero.game.content()["classes"]]
    assert {(it.body, it.skin) for it in cards} == {(look(hero).body, "blue")}


def test_a_new_problem_is_shown_once_under_the_question_that_caused_it(table):
    hero = finished(table.ann, "wizardry")
    html = pick(table.ann, hero, other_class(hero), step="class").html
    above, below = html.split('class="fresh"')
    assert "Problem." not in above
    assert below.index("Problem.") < below.index("Where you stand")


def test_a_new_problem_follows_the_reader_on_the_level_up_page_too(table):
    hero = finished(table.ann, "wizardry")
    above, below = pick(table.ann, hero, other_class(hero), step="level-up").html.split('"fresh" d')
    assert ("Problem." in above, "Problem." in below) == (False, True)


@pytest.mark.parametrize("figure", [Figure("goblin"), Figure("goblin", tint="blue"), Figure()])
def test_a_figure_is_cached_for_good(db, figure):
    response = Browser().client.get(figure_url(figure))
    assert (response.status_code, "immutable" in response["Cache-Control"]) == (200, True)


@pytest.mark.parametrize("path", ["heroes/human.thief", "plaid/goblin", "red/snark"])
def test_a_figure_that_we_have_not_drawn_is_not_found(db, path):
    assert Browser().get(f"/art/{path}.svg").status == 404


def test_a_copy_of_a_monster_starts_with_its_figure(table):
    page = table.gm.get(f"{table.url}workshop/new/monster/", copy="bomb")
    assert 'name="figure" value="bomb" checked' in page.html


def test_the_bestiary_draws_only_what_has_been_seen(table):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    html = table.ann.get(f"{table.url}bestiary/").html
    assert re.findall(r"/monsters/([\w-]+)\.svg", html) == ["goblin"]


def test_a_monster_met_before_there_were_figures_is_known_by_name(table):
    table.campaign.sightings.create(name="Bomb", met=1)
    assert "/monsters/bomb.svg" in table.ann.get(f"{table.url}bestiary/").html


def test_a_ready_encounter_starts_with_its_backdrop(table):
    table.gm.post(f"{table.url}battle/prepare/", heroes=[table.kiera.code], ready="the-toll-bridge")
    assert backdrop(table) == "bridge"


def test_a_prepared_encounter_starts_with_the_backdrop_picked_for_it(table):
    url = table.plan(Foes("goblin")).get_absolute_url()
    table.gm.post(url, action="backdrop", backdrop="snow")
    table.gm.post(url, action="start")
    assert backdrop(table) == "snow"


def test_a_backdrop_changed_in_battle_outlasts_an_undo(table):
    table.prepare(seen={"goblin": 1})
    table.set("goblin-1", "hp", 3)
    table.gm.post(f"{table.url}battle/backdrop/", backdrop="cave")
    table.undo()
    assert backdrop(table) == "cave"


def test_a_backdrop_that_is_not_ours_is_refused(table):
    table.prepare(seen={"goblin": 1})
    page = table.gm.post(f"{table.url}battle/backdrop/", backdrop="moon")
    assert (page.status, backdrop(table)) == (422, "plains")
