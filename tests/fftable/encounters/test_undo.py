import pytest

from fftable.campaigns.models import Entry
from fftable.encounters.battles import BATTLES
from tests.fftable.tables import fresh, gauge


def snapshot(table):
    sheets = [fresh(hero).character for hero in (table.kiera, table.alek)]
    return BATTLES.present(table.campaign).row.state, sheets


def test_each_undo_gives_back_the_battle_and_the_sheets_of_one_step_before(table):
    table.prepare(seen={"goblin": 1}, hidden={"bomb": 1})
    kiera, alek = table.kiera.code, table.alek.code
    steps = [
        (table.gm, "set:number", alek, {"number": "initiative", "value": 99}),
        (table.gm, "begin", "", {}),
        (table.bob, "use:fira", alek, {"targets": "goblin-1", "faces": "15 3 3"}),
        (table.bob, "action-point", alek, {}),
        (table.gm, "set:damage", alek, {"amount": 20}),
        (table.bob, "second-wind", alek, {}),
        (table.gm, "set:damage", kiera, {"amount": 999}),
        (table.gm, "set:reveal", "hidden-1", {}),
        (table.bob, "end-turn", alek, {}),
        (table.gm, "set:remove", kiera, {}),
        (table.gm, "end", "", {"ending": "victory"}),
    ]
    history = []
    for player, action, who, values in steps:
        history.append(snapshot(table))
        table.do(player, action, who, **values)
    for before in reversed(history):
        table.undo(htmx=False)
        assert snapshot(table) == before
    assert "there is nothing to undo" in table.undo()


def test_undo_after_a_new_action_skips_what_was_already_undone(battle):
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=1)
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=10)
    battle.undo()
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=20)
    battle.undo()
    assert gauge(battle.kiera, "hp") == 60
    battle.undo()
    assert gauge(battle.kiera, "hp") == 61


def test_undo_adds_to_the_log_and_takes_nothing_out(battle):
    battle.do(battle.gm, "set:damage", battle.kiera.code, amount=7)
    entries = Entry.objects.count()
    battle.undo()
    assert Entry.objects.count() == entries + 1
    assert "The GM takes back: Kiera takes 7 damage" in battle.log(battle.bob)


def test_a_double_tap_undoes_one_step(battle):
    for amount in (1, 10):
        battle.do(battle.gm, "set:damage", battle.kiera.code, amount=amount)
    form = battle.gm.get(battle.url).form("undo/")
    for _ in range(2):
        battle.gm.send(form)
    assert gauge(battle.kiera, "hp") == 60


def test_undo_does_not_take_back_a_step_that_the_gm_has_not_seen(battle):
    form = battle.gm.get(battle.url).form("undo/")
    battle.do(battle.ann, "end-turn", battle.kiera.code)
    page = battle.gm.send(form)
    assert (page.status, "Alek's turn" in page) == (409, True)


def test_undo_does_not_take_back_an_unseen_step_that_changed_no_number(battle):
    form = battle.gm.get(battle.url).form("undo/")
    battle.do(battle.ann, "improvise", battle.kiera.code, what="Whistles", cost="free")
    assert battle.gm.send(form).status == 409


def test_an_ended_turn_is_named_as_such_when_it_is_taken_back(battle):
    battle.do(battle.ann, "end-turn", battle.kiera.code)
    battle.undo()
    assert "The GM takes back: Kiera: End turn." in battle.log(battle.bob)


@pytest.mark.parametrize(
    ("party", "label"),
    [
        ("ffd20", "Vivi uses Potion"),
        ("destiny", "Vivi uses Potion"),
        ("wizardry", "Vivi: Healing Draught."),
        ("ffviii", "Vivi uses Potion"),
    ],
    indirect=["party"],
)
def test_a_step_is_named_in_the_words_of_the_page(fight, label):
    fight.do(fight.gm, **fight.turn_to_drink(fight.vivi))
    assert f"Undo {label}" in fight.gm.get(fight.url)
    assert f"The GM takes back: {label}" in fight.undo()


def test_the_name_of_a_monsters_action_is_the_gms_alone(battle):
    for hero in (battle.kiera, battle.alek):
        battle.do(battle.gm, "end-turn", hero.code)
    battle.do(battle.gm, "move", "goblin-1")
    assert "Undo Goblin: Move up to 6 squares." in battle.gm.get(battle.url)
    battle.undo()
    assert "The GM takes back: Goblin's last action." in battle.log(battle.bob)
