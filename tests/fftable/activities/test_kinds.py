"""The step store serves any kind of activity. The second kind here is a walk down a corridor."""

import json
from dataclasses import dataclass, replace

import pytest

from fftable.activities import store
from fftable.activities.kinds import Kind
from fftable.activities.models import Block
from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES
from fftable.web.writes import Refused, Stale
from rules.core.actions import GM, Action, Command, Refusal
from rules.core.combat.storage import Storage, StoredOnce
from rules.core.log import LogLine
from rules.dice import TableDice


@dataclass(frozen=True)
class Corridor:
    rooms: tuple[str, ...]


@dataclass(frozen=True)
class Went:
    after: "Walk"
    lines: tuple[LogLine, ...] = ()
    events: tuple = ()


@dataclass(frozen=True)
class Walk:
    corridor: StoredOnce[Corridor]
    at: int = 0
    trapped: bool = False

    def view(self, viewer):
        return self.corridor.rooms[self.at], viewer.gm and self.trapped

    def actions(self, who, viewer, draft=None):
        own = (Action("trap", "Set a trap"), Action("dig", "Dig a room")) if viewer.gm else ()
        return Action("on", "Walk on"), *own

    def apply(self, command, dice):
        rooms = self.corridor.rooms
        if command.action == "trap":
            return Went(replace(self, trapped=True), (LogLine("A trap is set."),))
        if command.action == "dig":
            return Went(replace(self, corridor=Corridor((*rooms, "pit"))))
        if self.at + 1 == len(rooms):
            return Refusal("It is a dead end.")
        line = LogLine(f"The party enters the {rooms[self.at + 1]}.", public=True)
        return Went(replace(self, at=self.at + 1), (line,))

    def stored(self):
        return Storage(Walk).write(self)


class Walks(Kind[Walk]):
    KEY = "walk"

    def read(self, game, snapshot):
        return Storage(Walk).read(snapshot)


WALKS = Walks()


class Walker:
    def __init__(self, campaign, browser):
        self.access = TableAccess(campaign.memberships.get(user=browser.user))

    @property
    def seen(self):
        return WALKS.current(self.access).revision(self.access)

    @property
    def room(self):
        return WALKS.current(self.access).view(self.access.viewer)[0]

    def do(self, action, seen=None):
        command = Command(action, by=self.access.viewer)
        return WALKS.act(self.access, command, seen or self.seen, TableDice(()))

    def undo(self):
        WALKS.undo(self.access, self.seen)


@pytest.fixture
def gm(table):
    WALKS.start(table.campaign, Went(Walk(Corridor(("gate", "hall", "crypt")))))
    return Walker(table.campaign, table.gm)


@pytest.fixture
def ann(table, gm):
    return Walker(table.campaign, table.ann)


def test_a_command_is_stored_and_told(table, ann):
    ann.do("on")
    stored = store.snapshot(store.on_table(table.campaign))
    assert WALKS.read(None, stored).view(GM) == ("hall", False)
    assert "The party enters the hall." in table.log(table.bob)


def test_a_refusal_stores_nothing(table, ann):
    ann.do("on")
    ann.do("on")
    with pytest.raises(Refused, match="dead end"):
        ann.do("on")
    assert table.campaign.activities.get().steps.count() == 3


def test_a_form_from_an_earlier_step_is_stale(ann):
    seen = ann.seen
    ann.do("on")
    with pytest.raises(Stale, match="The walk has moved on"):
        ann.do("on", seen)


def test_undo_goes_back_a_step_at_a_time_to_the_start(table, gm):
    gm.do("on")
    gm.do("on")
    gm.undo()
    assert gm.room == "hall"
    assert "The GM takes back: The party enters the crypt." in table.log(table.bob)
    gm.undo()
    with pytest.raises(Refused, match="This is the start of the walk"):
        gm.undo()


def test_a_secret_step_and_its_undoing_tell_a_player_nothing(table, gm, ann):
    before = ann.seen, log.read(ann.access.membership)
    gm.do("trap")
    assert (ann.seen, log.read(ann.access.membership)) == before
    gm.undo()
    assert (ann.seen, log.read(ann.access.membership)) == before
    assert "The GM takes back: A trap is set." in table.log(table.gm)


def test_a_block_is_stored_once_however_many_steps_hold_it(gm):
    gm.do("on")
    gm.do("dig")
    gm.undo()
    gm.do("dig")
    assert sorted(len(json.loads(it.text)["rooms"]) for it in Block.objects.all()) == [3, 4]


def test_finishing_keeps_only_the_first_and_last_steps_with_their_blocks(table, gm):
    gm.do("dig")
    gm.do("dig")
    WALKS.finish(table.campaign, WALKS.current(gm.access))
    kept = map(store.snapshot, table.campaign.activities.get().steps.order_by("pk"))
    assert [len(WALKS.read(None, each).corridor.rooms) for each in kept] == [3, 5]
    assert (Block.objects.count(), store.on_table(table.campaign)) == (2, None)


def test_a_kind_cannot_interrupt_itself(table, gm):
    with pytest.raises(Stale, match="A walk is on the table already"):
        WALKS.start(table.campaign, Went(Walk(Corridor(("cellar",)))))


def test_an_interrupted_activity_takes_no_command(table, gm):
    seen = gm.seen
    table.prepare(seen={"goblin": 1})
    assert BATTLES.on_table(gm.access).row == store.on_table(table.campaign)
    with pytest.raises(Stale, match="The walk is interrupted"):
        gm.do("on", seen)


def test_after_a_battle_the_table_returns_to_what_it_interrupted_with_its_undo(table, gm):
    gm.do("on")
    table.prepare(seen={"goblin": 1})
    table.end_battle()
    assert gm.room == "hall"
    gm.undo()
    assert gm.room == "gate"
