import pytest

from fftable.activities.models import Activity
from rules import systems
from rules.core.combat.battle import Foes
from tests.fftable.factories import HeroFactory, example, kiera
from tests.fftable.tables import fresh


def names(table, viewer=None):
    return {row.name for row in table.view(viewer).rows}


def bring_in(table, hero):
    return table.gm.post(f"{table.url}battle/bring-in/", action="bring-in", heroes=hero.code)


def test_the_gm_starts_a_saved_encounter_with_some_monsters_hidden(table):
    plan = table.plan(Foes("goblin", 2), Foes("bomb", hidden=True))
    form = table.gm.get(f"{table.url}battle/prepare/").form("prepare/", plan=plan.code)
    assert table.gm.send(form, plan=plan.code).leads_to == table.url
    assert names(table, table.ann) == {"Kiera", "Alek", "Goblin 1", "Goblin 2"}
    assert len(names(table)) == 5


@pytest.mark.parametrize("ready", systems.game("ffd20").encounters(), ids=lambda each: each.id)
def test_a_ready_encounter_starts_with_its_scene_for_the_gm_alone(table, ready):
    page = table.gm.submit(f"{table.url}battle/prepare/", ready=ready.id, heroes=table.kiera.code)
    assert len(names(table)) == 1 + sum(foes.count for foes in ready.foes)
    assert (ready.text in page, ready.text in table.ann.get(table.url)) == (True, False)


def test_starting_wakes_everyone(table, waking):
    with waking() as woken:
        table.prepare(hidden={"bomb": 1})
    assert woken == {"Gwen", "Ann", "Bob"}


@pytest.mark.parametrize(
    ("foes", "reason"),
    [({}, "at least one hero and one monster"), ({"goblin": 40}, "40 combatants at most")],
)
def test_a_bad_line_up_is_refused_and_the_ticks_are_kept(table, foes, reason):
    page = table.prepare(seen=foes, heroes=[table.kiera])
    assert (page.status, reason in page, Activity.objects.exists()) == (422, True, False)
    assert page.form("prepare/").values["heroes"] == [table.kiera.code]


def test_a_hero_with_a_problem_cannot_fight(table):
    hero = table.place(table.ann, kiera(feats=["cheat"]))
    assert "cannot join a battle yet" in table.prepare(seen={"goblin": 1}, heroes=[hero])


def test_a_hero_from_elsewhere_cannot_be_put_in_a_battle(table):
    hero = HeroFactory(like=kiera())
    assert "not at this table" in table.prepare(seen={"goblin": 1}, heroes=[hero])


def test_one_battle_at_a_time(battle):
    battle.prepare(seen={"bomb": 1})
    assert "A battle is on the table already." in battle.gm.get(battle.url)
    assert Activity.objects.count() == 1


def test_a_latecomer_is_brought_in_once(battle):
    hero = battle.place(battle.ann, example("door-breaker"))
    assert "Door-breaker joins the battle." in bring_in(battle, hero)
    assert fresh(hero).in_battle
    assert bring_in(battle, hero).status == 422


def test_a_latecomer_is_pointed_out_to_their_player_and_the_gm_until_brought_in(battle):
    hero = battle.place(battle.ann, example("door-breaker"))
    battle.place(battle.bob, None)
    told = "Not in this battle: Door-breaker."
    assert told in battle.ann.get(battle.url)
    assert told in battle.gm.get(battle.url)
    assert "Not in this battle" not in battle.bob.get(battle.url)
    assert "Not in this battle" not in bring_in(battle, hero)


def test_a_latecomer_must_be_ready(battle):
    assert bring_in(battle, battle.place(battle.ann, None)).status == 422


def test_undoing_a_latecomer_frees_their_sheet(battle):
    hero = battle.place(battle.ann, example("door-breaker"))
    bring_in(battle, hero)
    battle.undo()
    assert not fresh(hero).in_battle


def test_the_gm_adds_and_removes_monsters(battle):
    battle.do(battle.gm, "add", monster="flan", count=1)
    battle.do(battle.gm, "set:remove", "goblin-1")
    assert names(battle, battle.ann) == {"Kiera", "Alek", "Flan"}


def see_the_odds(table, *heroes):
    ready, codes = table.campaign.game.encounters()[0], [each.code for each in heroes]
    return table.gm.submit(f"{table.url}battle/prepare/", make=ready.id, heroes=codes)


def saved(table):
    return table.gm.get(f"{table.url}battle/prepare/").links("/plan/")


def test_the_odds_are_for_the_ticked_heroes_who_then_start_the_battle(table):
    page = see_the_odds(table, table.kiera)
    assert page.form(action="party").values["heroes"] == [table.kiera.code]
    table.gm.send(page.form(action="start"), action="start")
    assert names(table) & {"Kiera", "Alek"} == {"Kiera"}


def test_seeing_the_odds_again_takes_the_new_ticks_and_saves_nothing(table):
    see_the_odds(table, table.kiera)
    page = see_the_odds(table, table.alek)
    assert page.form(action="party").values["heroes"] == [table.alek.code]
    assert (saved(table), table.campaign.prepared_encounters.count()) == ([], 1)


@pytest.mark.parametrize("change", [{"action": "keep"}, {"action": "add", "monster": "bomb"}])
def test_an_encounter_is_saved_once_it_is_kept_or_changed(table, change):
    path = see_the_odds(table, table.kiera).path
    table.gm.post(path, **change)
    assert see_the_odds(table, table.alek).path != path
    assert saved(table) == [path]


def test_start_leaves_out_whom_a_saved_encounter_benches(table):
    plan = table.plan(Foes("goblin"))
    table.gm.post(plan.get_absolute_url(), action="party", heroes=table.kiera.code)
    page = table.gm.get(f"{table.url}battle/prepare/")
    assert "1 × Goblin, without Alek" in page
    table.gm.send(page.form("prepare/", plan=plan.code), plan=plan.code)
    assert names(table) == {"Kiera", "Goblin"}


def test_the_only_hero_who_can_be_brought_in_is_ticked(table):
    table.prepare(seen={"goblin": 1}, heroes=[table.kiera])
    table.gm.send(table.gm.get(table.url).form(action="bring-in"))
    assert "Alek" in names(table)
