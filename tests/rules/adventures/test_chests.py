"""A maze's chest. At depth 1 there are four traps, and Wick inspects on 15 and disarms on 16."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.adventures.maze import chests, inspecting
from rules.adventures.moment import Play
from rules.adventures.narrator import narrated
from rules.adventures.state import Chest, Found
from rules.core.actions import GM, Command, Viewer
from rules.core.combat.referee import unoffered
from rules.core.log import for_players
from rules.dice import RandomDice, TableDice
from tests.rules.adventures.making import END
from tests.rules.adventures.table import HEROES, Table

FIGHTER, CLERIC, THIEF, MAGE = HEROES
PLAYER = Viewer(heroes=frozenset(HEROES))
SWORD = Found("keen-sword", "a notched sword", False, 1)


class Room:
    def __init__(self, trap="poison-needle", depth=1, seed="seed"):
        run = Table(END, system="wizardry").run
        self.play = Play(run.game, replace(run.state, phase="playing"), run.party, RandomDice(0))
        chests.discover(self.play, depth, "here", seed)
        filled = Chest(100, (), {"antidote": 1})
        self.play.set(maze_chest=replace(self.chest, trap=trap, contents=filled, finds=(SWORD,)))

    @property
    def chest(self):
        return self.play.state.maze_chest

    def offers(self, who, viewer=PLAYER):
        return {it.key: it for it in chests.actions(self.play, who, viewer)}

    def do(self, action, who="", face=0, by=PLAYER, **values):
        command, offers = Command(action, who, tuple(values.items()), by), self.offers(who, by)
        if refusal := unoffered(offers.values(), command):
            return refusal
        typed = {it.key: (face,) for it in offers[action].dice if face}
        self.play.dice = TableDice(typed, RandomDice(0))
        return chests.apply(self.play, command)

    def seen(self):
        lines = for_players(narrated(self.play.events))
        return chests.view(self.play, PLAYER), [self.offers(it) for it in HEROES], lines


def test_a_player_sees_the_same_whatever_the_trap_and_the_contents():
    one, other = Room("none"), Room("alarm-bell")
    other.play.set(maze_chest=replace(other.chest, contents=Chest(5, (), {}), finds=()))
    assert one.seen() == other.seen()
    assert chests.suggest(one.play) == chests.suggest(other.play) == Command(chests.INSPECT, THIEF)


def test_the_gm_sees_the_trap_and_the_contents():
    truth = chests.view(Room().play, GM).truth
    assert truth == "Poison Needle. It holds 100 gold, Antidote and a notched sword (Keen Sword)."


def test_a_guess_looks_just_like_the_truth():
    guessed = Room("none")
    guessed.do(chests.INSPECT, THIEF, 16, by=GM)
    named = guessed.chest.readings[THIEF].trap
    right = Room(named)
    right.do(chests.INSPECT, THIEF, 15, by=GM)
    assert named != "none"
    assert guessed.seen() == right.seen()


def test_a_players_real_die_keeps_the_odds_and_gives_nothing_away():
    def wrong_faces(seed):
        room, wrong = Room(seed=seed), set()
        state = room.play.state
        for face in range(1, 21):
            room.play.state = state
            room.do(chests.INSPECT, THIEF, face)
            wrong |= {face} if "failure" in room.play.events[-1].line.aside else set()
        return frozenset(wrong)

    faces = {wrong_faces(seed) for seed in "abc"}
    assert ({len(each) for each in faces}, len(faces) > 1) == ({5}, True)


def test_one_reading_gives_the_exact_chance_of_each_trap():
    room = Room()
    room.do(chests.INSPECT, THIEF, 1, by=GM)
    # Five answers are equally likely beforehand, and a guess is right one time in five.
    right = Fraction(15, 20) + Fraction(5, 20) / 5
    assert inspecting.likelihoods(room.play, room.chest)[0] == ("poison-needle", right)
    assert chests.view(room.play, PLAYER).verdict == "Poison Needle (80%)"


def test_each_hero_inspects_once():
    room = Room()
    room.do(chests.INSPECT, THIEF, 1)
    assert [chests.INSPECT in room.offers(it) for it in (THIEF, MAGE)] == [False, True]


@pytest.mark.parametrize(("face", "sprung"), [(16, ""), (17, "Poison Needle")])
def test_a_look_that_fails_by_more_than_ten_springs_it(face, sprung):
    room = Room()
    assert room.offers(FIGHTER)[chests.INSPECT].lines == ("20% to set it off",)
    room.do(chests.INSPECT, FIGHTER, face, by=GM)
    assert room.chest.sprung == sprung


def test_magic_names_the_trap_for_certain_and_is_spent():
    room = Room()
    room.play.put(
        MAGE,
        room.play.game.inventory.with_item(room.play.party.heroes[MAGE], "canary", gained=True),
    )
    room.do(chests.DIVINE, MAGE, means="item-canary")
    assert chests.view(room.play, PLAYER).verdict == "Poison Needle (100%)"
    assert "canary" not in room.play.belongings(MAGE).items


def test_a_disarmed_chest_opens_with_its_money_and_finds():
    room = Room()
    wealth = room.play.wealth
    assert room.do(chests.DISARM, THIEF, 16, trap="poison-needle").opened
    assert (room.chest.sprung, room.play.wealth - wealth) == ("", 100)
    assert list(room.play.state.finds.values()) == [SWORD]


@pytest.mark.parametrize(("face", "opened"), [(9, False), (11, False), (12, True)])
def test_a_near_miss_may_be_tried_again_and_a_worse_one_springs_it(face, opened):
    room = Room()
    room.do(chests.DISARM, FIGHTER, face, trap="poison-needle")
    assert (room.chest.open, bool(room.chest.sprung)) == (opened, opened)


def test_the_wrong_name_springs_it_whatever_the_roll():
    room = Room("crossbow-bolt")
    room.do(chests.DISARM, THIEF, 1, trap="poison-needle")
    assert room.chest.sprung == "Crossbow Bolt"
    assert [it for it in HEROES if room.play.share_left(it) < 1] == [THIEF]


def test_an_alarm_leaves_the_chest_to_be_opened_after_the_fight():
    room = Room("alarm-bell")
    assert room.do(chests.OPEN, FIGHTER) == chests.Upshot(alarm=True)
    assert room.do(chests.OPEN, FIGHTER) == chests.Upshot(opened=True)


def test_a_teleporter_leaves_the_chest_behind():
    room = Room("teleporter", depth=4)
    assert room.do(chests.OPEN, FIGHTER) == chests.Upshot(teleport=True)
    assert (room.chest, list(room.play.state.left_chests)) == (None, ["here"])


def test_acid_leaves_only_the_money():
    room = Room("acid-bladder", depth=2)
    room.do(chests.OPEN, FIGHTER)
    assert (room.chest.contents, room.play.state.finds) == (Chest(100, (), {}), {})


def test_a_chest_that_was_left_is_as_it_was():
    room = Room()
    room.do(chests.INSPECT, THIEF, 1)
    before = room.chest
    room.do(chests.LEAVE, MAGE)
    chests.discover(room.play, 1, "here", "another seed")
    assert (room.chest, room.play.state.left_chests) == (before, {})


def test_finding_it_again_after_an_undo_rolls_nothing_anew():
    room, found = Room(), []
    state = replace(room.play.state, maze_chest=None)
    for dice in range(3):
        room.play.state, room.play.dice = state, RandomDice(dice)
        chests.discover(room.play, 5, "there", "seed")
        found.append(room.chest)
    assert found[0] == found[1] == found[2]


def test_two_who_take_one_thing_count_once():
    room = Room("none")
    room.do(chests.OPEN, FIGHTER)
    room.do("take", THIEF, item="antidote")
    assert room.do("take", MAGE, item="antidote").reason == "Antidote has been taken."


def test_what_nobody_takes_is_stashed():
    room = Room("none")
    room.do(chests.OPEN, FIGHTER)
    room.do(chests.LEAVE, FIGHTER)
    assert (room.play.party.stash, room.play.state.left_chests) == ({"antidote": 1}, {})


def test_the_gm_changes_the_trap_unseen():
    room = Room()
    before = room.seen()
    room.do(chests.SET_TRAP, by=GM, trap="alarm-bell")
    assert (room.chest.trap, room.seen()) == ("alarm-bell", before)
    assert not set(chests.GM_KEYS) & set(room.offers(""))


def test_the_gm_disarms_or_springs_it():
    safe, sprung = Room(), Room()
    safe.do(chests.MAKE_SAFE, by=GM)
    sprung.do(chests.SET_OFF, by=GM, hero=MAGE)
    assert [(it.chest.open, it.chest.sprung) for it in (safe, sprung)] == [
        (True, ""),
        (True, "Poison Needle"),
    ]


def test_the_policy_disarms_what_it_was_told_and_not_what_is_there():
    room = Room()
    room.do(chests.INSPECT, THIEF, 1, by=GM)
    room.do(chests.SET_TRAP, by=GM, trap="alarm-bell")
    assert chests.suggest(room.play) == Command(chests.DISARM, THIEF, (("trap", "poison-needle"),))


def test_a_save_against_a_trap_is_shown_with_nothing_added_to_its_die():
    room = Room("pepper-bellows")
    room.do(chests.OPEN, FIGHTER)
    rolls = [each for line in narrated(room.play.events) for each in line.rolls]
    assert [each.parts for each in rolls] == [()] * len(HEROES)
