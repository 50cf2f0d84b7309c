"""The encounter builder, its forecast, and the policy at the live table."""

import subprocess

import pytest

from fftable.activities.models import Step
from fftable.encounters import forecasts
from fftable.encounters.battles import BATTLES
from fftable.encounters.models import PreparedEncounter, Search, Simulation
from rules.core.combat.battle import Foes
from tests.fftable.factories import CampaignFactory
from tests.fftable.tables import fresh


@pytest.fixture
def plan(table):
    return table.plan(Foes("goblin", 2))


@pytest.fixture
def jobs(monkeypatch):
    """What would go to the simulator's thread."""
    ordered = []
    monkeypatch.setattr(forecasts, "_submit", ordered.append)
    monkeypatch.setattr(forecasts, "RUNS", 20)
    return ordered


@pytest.fixture
def look(table, committed):
    def at(plan):
        with committed():
            return table.gm.get(plan.get_absolute_url())

    return at


def change(table, plan, action, **values):
    return table.gm.post(plan.get_absolute_url(), action=action, **values)


def test_a_line_up_is_built_from_a_search(table):
    page = table.gm.submit(f"{table.url}battle/prepare/", make="")
    found = table.gm.get(page.path, q=" CACTUAR ")
    assert ("monster", "goblin") not in found.form(action="add").buttons
    for _ in range(2):
        found = table.gm.send(found.form(action="add"), monster="cactuar")
    assert PreparedEncounter.objects.get().line_up == (Foes("cactuar", 2),)


def test_a_search_for_a_level_finds_that_level_alone(table, plan):
    buttons = table.gm.get(plan.get_absolute_url(), q="level 1").form(action="add").buttons
    levels = {it.entry.id: it.facts["level"] for it in table.campaign.game.content()["monsters"]}
    assert {levels[key] for _, key in buttons} == {1}


def test_numbers_and_secrets_reach_the_battle_and_the_plan_is_kept(table, plan):
    change(table, plan, "group", who="0:goblin", count=3, secrets="hidden")
    change(table, plan, "add", monster="goblin")
    change(table, plan, "group", who="1:goblin", count=1, secrets="known")
    change(table, plan, "describe", name="The ford", notes="They want the\r\nwagon.")
    change(table, plan, "party", heroes=table.kiera.code)
    assert change(table, plan, "start").leads_to == table.url
    seen = {row.name: bool(row.gauges) for row in table.view(table.ann).rows}
    assert (seen, len(table.view().rows)) == ({"Kiera": True, "Goblin": True}, 5)
    assert ["They want the wagon" in it.get(table.url) for it in (table.gm, table.ann)] == [
        True,
        False,
    ]
    assert fresh(plan).name == "The ford"


def test_a_copy_is_changed_alone(table, plan):
    url = change(table, plan, "copy").leads_to
    table.gm.post(url, action="remove", who="0:goblin")
    assert [(it.name, it.line_up) for it in PreparedEncounter.objects.all()] == [
        ("Ambush", (Foes("goblin", 2),)),
        ("Ambush (copy)", ()),
    ]


def test_a_ready_encounter_is_a_starting_point(table):
    ready = table.campaign.game.encounters()[0]
    table.gm.submit(f"{table.url}battle/prepare/", make=ready.id)
    assert (PreparedEncounter.objects.get().line_up, PreparedEncounter.objects.get().notes) == (
        ready.foes,
        ready.text,
    )


@pytest.mark.parametrize(
    ("action", "values", "reason"),
    [
        ("group", {"who": "0:goblin", "count": "many"}, "whole number from 1 to 40"),
        ("group", {"who": "0:bomb", "count": 1}, "no longer in the line-up"),
        ("add", {"monster": "jabberwock"}, "no monster “jabberwock”"),
        ("describe", {"name": "x", "notes": "x" * 5001}, "Notes take 5,000 characters"),
    ],
)
def test_bad_input_is_refused_and_changes_nothing(table, plan, action, values, reason):
    page = change(table, plan, action, **values)
    assert (page.status, reason in page) == (422, True)
    assert (fresh(plan).name, fresh(plan).line_up) == ("Ambush", (Foes("goblin", 2),))


def test_a_line_up_holds_no_more_than_a_battle(table):
    assert "40 combatants" in change(table, table.plan(Foes("goblin", 40)), "add", monster="bomb")


def test_another_campaigns_plan_does_not_exist_here(table):
    other = CampaignFactory().prepared_encounters.create(name="Theirs")
    assert table.gm.get(f"{table.url}battle/plan/{other.code}/").status == 404


def test_the_forecast_comes_from_another_process(table, plan, jobs, look):
    assert "Simulating" in look(plan)
    forecasts.work(*jobs)
    page = look(plan)
    # Two heroes of levels 6 and 8 against two of level 1. Wilson's bound for 20 of 20 is 83.9%.
    assert "100% to win Easy 84% to 100% (95% interval), from 20 simulated battles" in page
    assert "200 XP" in page
    assert "What the simulation leaves out" in page
    assert (len(jobs), "Simulating" in page) == (1, False)
    assert "Victory!" in table.gm.get(page.links("sample/")[0])


@pytest.mark.parametrize("what", ["line-up", "wound"])
def test_a_change_begins_another_and_the_old_one_never_starts(
    table, plan, jobs, look, monkeypatch, what
):
    look(plan)
    if what == "wound":
        table.ann.post(f"{table.kiera.get_absolute_url()}track/", action="damage", amount=5)
    else:
        PreparedEncounter.objects.update(foes=[{"monster": "bomb"}])
    look(plan)
    old, new = jobs
    monkeypatch.setattr(subprocess, "Popen", None)
    forecasts.work(old)
    assert Simulation.objects.get().key == new.key != old.key


def test_one_that_is_dropped_under_way_is_killed(plan, jobs, look, monkeypatch):
    monkeypatch.setattr(forecasts, "RUNS", 10**6)
    look(plan)
    started, popen = [], subprocess.Popen

    def start_and_drop(*args, **options):
        forecasts.drop(plan)
        started.append(popen(*args, **options))
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_and_drop)
    forecasts.work(*jobs)
    assert started[0].returncode == -9


def test_a_line_up_that_cannot_be_played_says_why(table, jobs, look):
    assert "deleted: Deleted monster." in look(table.plan(Foes("home-gone")))
    assert not jobs


def play(table, who, **more):
    return table.gm.post(
        f"{table.url}battle/play/", **{"who": who, "seen": table.seen(table.gm)} | more
    )


def test_no_turn_is_offered_to_play_before_the_battle_or_once_every_foe_is_down(table):
    table.prepare(seen={"goblin": 1})
    assert "App plays this" not in table.gm.get(table.url)
    table.begin(table.kiera.code, "goblin-1", table.alek.code)
    assert "App plays this hero's turn" in table.gm.get(table.url)
    table.act(table.gm, "set:damage", "goblin-1", amount=999)
    assert "App plays this" not in table.gm.get(table.url)


def test_a_monsters_whole_turn_is_played_as_one_step(table):
    table.prepare(seen={"goblin": 1})
    table.begin("goblin-1", table.kiera.code, table.alek.code)
    page, steps = table.gm.get(table.url), Step.objects.count()
    assert "App plays this monster's turn" in page
    assert "App plays this" not in table.ann.get(table.url)
    table.gm.send(page.form("battle/play/"), who="goblin-1")
    assert [row.name for row in table.view().rows if row.acting] == ["Kiera"]
    assert Step.objects.count() == steps + 1
    table.undo()
    assert [row.name for row in table.view().rows if row.acting] == ["Goblin"]


def test_a_turn_is_not_played_out_of_turn_or_from_an_old_page(battle):
    assert play(battle, "goblin-1").status == 422
    assert play(battle, battle.kiera.code, seen="0").status == 409


def test_finishing_a_battle_keeps_only_its_first_and_last_step(battle):
    first = Step.objects.earliest("pk").pk
    battle.end_battle()
    kept = list(Step.objects.order_by("pk"))
    last = BATTLES.load(kept[1].activity.campaign, kept[1]).state
    assert (len(kept), kept[0].pk, last.over) == (2, first, True)


def suggest(table, plan, jobs, committed, **values):
    with committed():
        change(table, plan, "suggest", **values)
    forecasts.work(next(each for each in reversed(jobs) if each.model is Search))
    return table.gm.get(plan.get_absolute_url())


def test_a_suggested_line_up_changes_nothing_until_it_is_used(table, jobs, committed):
    plan = table.plan(Foes("goblin", 1, known=True))
    change(table, plan, "party", heroes=table.kiera.code)
    page = suggest(table, plan, jobs, committed, difficulty="hard", keep="yes")
    assert fresh(plan).line_up == (Foes("goblin", 1, known=True),)
    table.gm.send(page.form(action="take-suggestion"))
    [goblins] = fresh(plan).line_up
    # One goblin is no hard battle for a hero of level 6 or more.
    assert (goblins.monster, goblins.known, goblins.count > 1) == ("goblin", True, True)
    assert f"Goblin ×{goblins.count}" in page
    assert "no suggestion to take" in change(table, plan, "take-suggestion")


def test_a_suggestion_is_dropped_with_the_party_that_it_was_for(table, plan, jobs):
    assert "Trying line-ups" in change(table, plan, "suggest", difficulty="hard")
    change(table, plan, "party", heroes=table.kiera.code)
    assert "Trying line-ups" not in table.gm.get(plan.get_absolute_url())


def test_a_suggestion_needs_a_difficulty_and_a_party(table, plan, jobs):
    assert change(table, plan, "suggest", difficulty="spicy").status == 422
    change(table, plan, "party")
    assert "no finished hero fights" in change(table, plan, "suggest", difficulty="easy")
