"""Any battle that can be played can be exported and imported."""

from fftable.archive import shapes, steps
from fftable.campaigns import log
from fftable.encounters.battles import BATTLES
from fftable.workshop.shelf import Shelf
from rules.core.combat import bounds
from rules.core.combat.bounds import MAX_LINES, TOO_BIG
from rules.core.log import LogLine
from tests.fftable.archive.moving import exported, imported, opened
from tests.rules.test_bounds import BOMB, FIRST, pest


def test_a_battle_in_which_nine_reviving_bombs_went_off_arrives(table, cid):
    Shelf(table.campaign).put([pest("ffd20", BOMB)])
    table.prepare(seen={"home-pest": 9})
    table.do(table.gm, "set:damage", FIRST, amount=1)
    copy = imported(cid, exported(table.gm, table.campaign))
    assert "Pest 9 is back in the fight." in cid.get(f"{copy.get_absolute_url()}log/")


def test_a_step_that_a_file_could_not_hold_is_refused(battle, monkeypatch):
    monkeypatch.setattr(bounds, "MAX_STATE", BATTLES.present(battle.campaign).state.stored().size)
    page = battle.act(battle.gm, "set:condition", "goblin-1", condition="dazed", until="save")
    assert (page.status, TOO_BIG in page) == (422, True)


def test_a_large_battle_travels_with_fewer_steps_to_undo(battle, monkeypatch):
    for _ in range(4):
        battle.do(battle.gm, "set:damage", "goblin-1", amount=1)
    stored = BATTLES.present(battle.campaign).state.stored()
    blocks = sum(len(each.encode()) for each in stored.blocks.values())
    monkeypatch.setattr(steps, "ROOM", blocks + 2.5 * len(stored.state.encode()))
    assert len(opened(exported(battle.gm, battle.campaign))["battle"]["steps"]) == 3


def test_a_line_stored_with_more_events_than_a_file_holds_travels_abridged(table):
    log.write(table.campaign, [LogLine("Boom.", public=True)] * (shapes.MAX_EVENTS + 1))
    assert len(opened(exported(table.gm, table.campaign))["log"][-1]["events"]) == MAX_LINES
