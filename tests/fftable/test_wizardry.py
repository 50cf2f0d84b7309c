"""Wizardry Legacy through the app's own pages."""

from functools import cache

import pytest

from fftable.campaigns import log
from fftable.encounters.battles import BATTLES
from rules.core.character.stored import Character
from rules.dice import RandomDice
from tests.fftable.factories import (
    AccountFactory,
    CampaignFactory,
    GuestFactory,
    HeroFactory,
    kiera,
)
from tests.fftable.tables import Table, fresh, gauge, pick, track
from tests.rules.wizardry.heroes import wizardry


@cache
def built(job):
    draft = Character("wizardry", job.title(), 1, {"class": job})
    return wizardry.builder.recommend(draft, RandomDice(1))


class Maze(Table):
    """Ann plays a Fighter with a sword, and Bob a Mage with 10 mp."""

    def __init__(self):
        self.campaign, self.seats = CampaignFactory(system="wizardry"), {}
        self.url = self.campaign.get_absolute_url()
        self.gm = self.seat(AccountFactory(name="Gwen"), is_gm=True)
        self.ann = self.seat(GuestFactory(name="Ann"))
        self.bob = self.seat(GuestFactory(name="Bob"))
        self.fighter = self.place(self.ann, built("fighter"), system="wizardry")
        self.mage = self.place(self.bob, built("mage"), system="wizardry")

    def start(self, **hidden):
        """Against a slime that outlasts any round, and cannot reach the Mage."""
        self.prepare(seen={"creeping-slime": 1}, hidden=hidden, heroes=(self.fighter, self.mage))
        for who in (SLIME, self.fighter.code):
            self.set(who, "stat:hp", 900)

    def state(self):
        return BATTLES.present(self.campaign).row.state


SLIME, SWORD, DART = "creeping-slime-1", "fight-with-sword-in-round-1", "cast-ember-dart-in-round-1"


@pytest.fixture
def maze():
    return Maze()


@pytest.mark.parametrize("step", [*(each.key for each in wizardry.builder.STEPS), "level-up"])
def test_every_step_opens_for_an_empty_a_complete_and_a_spoilt_hero(cid, step):
    hero = HeroFactory(owner=cid.user, system="wizardry")
    for code in ("@name", "class:cleric", "@recommend", "class:mage"):
        assert pick(cid, hero, code, step=step).status == 200


def test_a_score_past_its_cap_is_refused_and_changes_nothing(maze):
    before = fresh(maze.mage).choices
    page = pick(maze.bob, maze.mage, "score:str:16", step="attributes")
    assert (page.status, fresh(maze.mage).choices) == (422, before)
    assert "Strength runs from 5 to 15" in page


def test_rolling_a_level_again_after_undo_shows_on_the_record(cid):
    rolled = {"hit-points": ["rolled"]}
    hero = HeroFactory(
        owner=cid.user, like=built("fighter"), system="wizardry", level=2, house=rolled
    )
    for code, text in (("type:2", "1"), ("@undo", ""), ("type:2", "12")):
        assert pick(cid, hero, code, text, step="level-up").status == 200
    assert fresh(hero).record == [f"Typed in for level 2, {n} on the hp d12." for n in (1, 12)]


def test_the_sheet_strikes_out_an_effect_that_came_twice(maze):
    for _ in range(2):
        page = track(maze.ann, maze.fighter, "effect", effect="blessed", rounds=3)
    assert "<s><b>+2</b> Blessed (the table)</s>" in page.html


def test_a_hero_of_another_game_cannot_join(maze):
    stranger = HeroFactory(owner=maze.ann.user, like=kiera())
    page = maze.ann.post(f"{maze.url}party/", action="bring", hero=stranger.code)
    assert (page.status, maze.campaign.party_members.count()) == (422, 2)
    assert "this table plays Wizardry Legacy" in page


def test_the_gm_can_have_a_heros_turn_played_but_monsters_need_no_button(maze):
    maze.start()
    orders = maze.gm.get(f"{maze.url}?open={SLIME}")
    assert "order:make-engulf" in orders.html
    assert "App plays this" not in orders
    page = maze.gm.get(f"{maze.url}?open={maze.mage.code}")
    assert "App plays this hero's turn" in page
    page = maze.gm.send(page.form("battle/play/"), who=maze.mage.code)
    assert "Still to choose: Fighter" in page
    assert "Ember Dart on Creeping Slime" in page


def test_two_players_declare_from_the_same_moment_and_the_gm_plays_from_it_too(maze):
    maze.start()
    ann, bob, gm = (each.get(maze.url) for each in (maze.ann, maze.bob, maze.gm))
    assert "Still to choose: Fighter and Mage" in gm
    assert "Still to choose: Mage" in maze.ann.send(ann.form(action=SWORD))
    assert "Everyone has chosen" in maze.bob.send(bob.form(action=DART), faces="20 8")
    page = maze.gm.send(gm.form(action="play-round-1"))
    assert "Mage casts Ember Dart. Creeping Slime takes 22." in page
    assert ">8+3</span>" in page.html
    assert gauge(maze.mage, "mp") == 7


def test_a_form_from_a_round_that_has_been_played_is_stale(maze):
    maze.start()
    form = maze.ann.get(maze.url).form(action=SWORD)
    maze.do(maze.gm, "play-round-1")
    before = maze.state()
    assert (maze.ann.send(form).status, maze.state()) == (409, before)


def test_a_player_who_has_declared_can_open_their_hero_and_change(maze):
    maze.start()
    page = maze.act(maze.ann, SWORD, maze.fighter.code, target=SLIME)
    assert "Your move" not in page
    assert not page.forms_with(action=SWORD)
    opened = maze.ann.get(maze.url, open=maze.fighter.code)
    assert "Parry" in maze.ann.send(opened.form(action="parry-in-round-1"))
    assert "Sword on" not in maze.gm.get(maze.url)


def test_bad_declarations_are_refused_and_change_nothing(maze):
    maze.start()
    maze.set(maze.mage.code, "mp", 2)
    before = maze.state()
    broke = maze.act(maze.bob, DART, maze.mage.code, target=SLIME)
    loaded = maze.act(maze.ann, SWORD, maze.fighter.code, target=SLIME, faces="21")
    assert (broke.status, loaded.status, maze.state()) == (422, 422, before)
    assert "It takes 3 mp and Mage has 2." in broke
    assert "a d20 shows 1 to 20" in loaded


def test_orders_and_their_undoing_leave_a_players_page_as_it_was(maze):
    maze.start(ogre=1)
    before = maze.ann.get(maze.url).without_tokens
    maze.do(maze.gm, "order:parry-in-round-1", SLIME)
    assert maze.ann.get(maze.url).without_tokens == before
    maze.undo()
    assert maze.ann.get(maze.url).without_tokens == before
    assert "Ogre" not in before


def test_undoing_a_round_gives_back_the_declarations_and_the_mp(maze):
    maze.start()
    maze.do(maze.bob, DART, maze.mage.code, target=SLIME)
    maze.do(maze.gm, "play-round-1")
    assert "Ember Dart on Creeping Slime" in maze.undo()
    assert gauge(maze.mage, "mp") == 10


def test_the_live_page_keeps_only_the_last_few_long_rounds(maze, monkeypatch):
    monkeypatch.setattr(log, "MOST_ROLLS", 1)
    maze.start()
    for number in (1, 2):
        maze.do(maze.gm, f"play-round-{number}")
    assert "Round 1" not in maze.gm.get(maze.url)
    assert "Round 1" in maze.log(maze.gm)
