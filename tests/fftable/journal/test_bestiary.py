import pytest

from fftable.campaigns.access import TableAccess
from fftable.encounters import running
from fftable.encounters.battles import BATTLES
from fftable.journal.bestiary import beasts
from rules import systems
from rules.core.actions import Command
from rules.core.combat.battle import Foes
from rules.dice import TableDice
from tests.fftable import shelves
from tests.fftable.archive.moving import Saga, exported, imported, opened
from tests.rules.homemade.making import kind_of, made


def met(campaign):
    return {it.name: (it.met, it.beaten) for it in beasts(campaign.sightings.all())}


def page(table):
    return table.ann.get(f"{table.url}bestiary/")


def undo(campaign):
    access = TableAccess(campaign.memberships.filter(is_gm=True).first())
    BATTLES.undo(access, str(BATTLES.present(campaign).row.pk))


@pytest.fixture
def ambush(table):
    table.prepare(seen={"goblin": 2}, hidden={"bomb": 1})
    return table


def test_the_table_leads_to_a_bestiary_that_begins_empty(table):
    [url] = table.ann.get(table.url).links("bestiary/")
    assert "Nothing met yet" in table.ann.get(url)


def test_a_monster_in_sight_is_listed_once_without_its_numbers(ambush):
    assert "Goblin First met" in page(ambush)
    assert "Met 2 Beaten 0 Its numbers are still unknown" in page(ambush)


def test_a_monster_that_stays_hidden_is_never_listed(ambush):
    ambush.do(ambush.gm, "set:scan", "hidden-1")
    ambush.end_battle()
    assert met(ambush.campaign) == {"Goblin": (2, 0)}


def test_a_reveal_lists_it_and_undo_forgets_it(ambush):
    ambush.do(ambush.gm, "set:reveal", "hidden-1")
    assert met(ambush.campaign) == {"Goblin": (2, 0), "Bomb": (1, 0)}
    ambush.undo()
    assert met(ambush.campaign) == {"Goblin": (2, 0)}


def test_numbers_that_are_shown_stay_until_that_is_undone(ambush):
    ambush.set("goblin-1", "hp", 20)
    ambush.do(ambush.gm, "set:scan", "goblin-1")
    ambush.do(ambush.gm, "set:veil", "goblin-1")
    assert "HP 32 AC 15" in page(ambush)
    ambush.undo()
    assert "HP 32 AC 15" in page(ambush)
    ambush.undo()
    assert "AC" not in page(ambush)


def test_a_monster_that_was_beaten_and_removed_counts_over_many_battles(ambush):
    ambush.set("goblin-1", "hp", 0)
    ambush.do(ambush.gm, "set:remove", "goblin-1")
    ambush.end_battle()
    ambush.prepare(seen={"goblin": 1})
    assert met(ambush.campaign) == {"Goblin": (3, 1)}


def test_a_home_made_monster_keeps_its_whole_name_and_outlives_its_entry(table):
    kind = kind_of("ffd20", "monsters")
    shelves.put(table.campaign, [made("ffd20", kind, "Type 1", "home-type")])
    table.prepare(seen={"home-type": 1})
    table.end_battle()
    shelves.withdraw(table.campaign, (kind.table, "home-type"), for_good=True)
    assert "Type 1 First met" in page(table)


@pytest.mark.parametrize("system", systems.KEYS)
def test_every_game_lists_what_is_in_sight_with_the_numbers_that_are_known(system):
    saga = Saga(system, steps=0)
    campaign = saga.campaign
    campaign.sightings.all().delete()
    campaign.activities.update(open=False)
    plain, known, hidden = (it.entry for it in campaign.game.content()["monsters"][:3])
    foes = Foes(plain.id, 2), Foes(known.id, known=True), Foes(hidden.id, hidden=True, known=True)
    running.start(campaign, saga.codes, foes)
    found = {it.name: it for it in beasts(campaign.sightings.all())}
    assert {name: it.met for name, it in found.items()} == {plain.name: 2, known.name: 1}
    assert found[plain.name].numbers is None
    assert found[known.name].numbers["stats"][0][0] == "HP"
    assert "facing" not in str(found[known.name].numbers)


def test_an_export_carries_the_bestiary_and_undo_still_forgets(ambush, cid):
    ambush.end_battle()
    ambush.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    ambush.do(ambush.gm, "set:reveal", "hidden-1")
    copy = imported(cid, exported(ambush.gm, ambush.campaign))
    step = str(BATTLES.present(copy).row.pk)
    BATTLES.act(
        TableAccess(copy.memberships.get()), Command("set:scan", "bomb-1"), step, TableDice(())
    )
    undo(copy)
    assert met(copy) == {"Goblin": (3, 0), "Bomb": (1, 0)}
    undo(copy)
    assert met(copy) == {"Goblin": (3, 0)}


def test_an_export_carries_the_numbers_and_the_beaten_of_a_finished_battle(ambush, cid):
    ambush.do(ambush.gm, "set:scan", "goblin-1")
    ambush.set("goblin-2", "hp", 0)
    ambush.end_battle()
    copy = imported(cid, exported(ambush.gm, ambush.campaign))
    assert "Met 2 Beaten 1 HP 32 AC 15" in cid.get(f"{copy.get_absolute_url()}bestiary/")


def test_a_file_with_no_bestiary_gets_one_from_its_battle(ambush, cid):
    file = opened(exported(ambush.gm, ambush.campaign))
    del file["bestiary"]
    assert met(imported(cid, file)) == {"Goblin": (2, 0)}
