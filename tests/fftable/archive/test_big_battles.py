"""Any battle that can be played can be exported and imported."""

import json

import pytest

from fftable.archive import reading, shapes, steps
from fftable.archive.states import StateReader
from fftable.campaigns import log
from fftable.encounters.battles import BATTLES
from rules import systems
from rules.core.combat import bounds
from rules.core.combat.bounds import MAX_LINES, TOO_BIG
from rules.core.log import LogLine
from rules.errors import Unreadable
from tests.fftable import shelves
from tests.fftable.archive.moving import exported, imported, opened
from tests.rules.test_bounds import BOMB, FIRST, pest


def test_a_battle_in_which_nine_reviving_bombs_went_off_arrives(table, cid):
    shelves.put(table.campaign, [pest("ffd20", BOMB)])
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


def test_a_file_holds_each_stat_block_once_however_many_steps_it_has(battle):
    for _ in range(3):
        battle.do(battle.gm, "set:damage", "goblin-1", amount=1)
    blocks = opened(exported(battle.gm, battle.campaign))["battle"]["blocks"]
    fighters = BATTLES.present(battle.campaign).state.combatants
    titles = sorted(json.loads(each["text"])["title"] for each in blocks)
    assert titles == sorted({each.block.title for each in fighters})


def test_a_file_that_lacks_a_block_is_refused(battle):
    document = opened(exported(battle.gm, battle.campaign))
    document["battle"]["blocks"].pop()
    with pytest.raises(Unreadable, match="one of its blocks is not in the file"):
        reading.read(json.dumps(document).encode())


def test_a_file_cannot_pass_the_limit_by_using_one_block_many_times():
    state = {"version": 2, "order": [{"block": {"$block": "big"}}] * 11}
    blocks = [(1, shapes.Block(digest="big", text=json.dumps({"title": "k" * 1_000_000})))]
    with pytest.raises(Unreadable, match="with its blocks it is over the limit of 10,000 kB"):
        StateReader(systems.game("ffd20"), blocks).read(json.dumps(state))
