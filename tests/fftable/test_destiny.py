"""The Destiny Wheel game through the same pages as the first game."""

import random
import re
from dataclasses import replace
from functools import cache

import pytest

from fftable.encounters.battles import BATTLES
from rules.core.character.stored import Character
from rules.dice import RandomDice
from tests.fftable.archive.moving import exported, imported
from tests.fftable.factories import (
    AccountFactory,
    CampaignFactory,
    GuestFactory,
    HeroFactory,
    kiera,
)
from tests.fftable.tables import Table, fresh, gauge, pick, then_forgotten
from tests.rules.destiny.game import destiny

JOBS = [each.entry.id for each in destiny.content()["classes"]]


@cache
def built(job, level=1):
    return destiny.builder.recommend(
        Character("destiny", job.title(), level, {"class": job}), RandomDice(1)
    )


class Wheel(Table):
    """Ann plays a Warrior with Courage 4, and Bob a Sorcerer."""

    def __init__(self):
        self.campaign, self.seats = CampaignFactory(system="destiny"), {}
        self.url = self.campaign.get_absolute_url()
        self.gm = self.seat(AccountFactory(name="Gwen"), is_gm=True)
        self.ann = self.seat(GuestFactory(name="Ann"))
        self.bob = self.seat(GuestFactory(name="Bob"))
        self.warrior = self.place(self.ann, built("warrior"), system="destiny")
        self.sorcerer = self.place(self.bob, built("sorcerer"), system="destiny")

    def start(self, **hidden):
        """The Warrior is next, at tick −10, then the Sorcerer and then a goblin."""
        self.prepare(seen={"goblin": 1}, hidden=hidden, heroes=(self.warrior, self.sorcerer))
        for who, tick in ((self.warrior.code, -10), (self.sorcerer.code, -8), ("goblin-1", -3)):
            self.set(who, "tick", tick)
        self.do(self.gm, "begin")

    def state(self):
        return BATTLES.present(self.campaign).row.state


@pytest.fixture
def wheel():
    return Wheel()


@pytest.fixture
def blank(cid):
    return HeroFactory(owner=cid.user, system="destiny")


@pytest.mark.parametrize("step", [each.key for each in destiny.builder.STEPS])
def test_every_step_opens_for_an_empty_a_complete_and_a_spoilt_hero(cid, blank, step):
    for code in ("@name", "@recommend", "class:thief", "class:dan"):
        assert pick(cid, blank, code, step=step).status == 200


@pytest.mark.parametrize("job", JOBS)
def test_a_chart_partial_is_under_60_kb_for_a_top_level_hero(cid, job):
    hero = HeroFactory(owner=cid.user, like=built(job, 10), system="destiny")
    page = cid.get(hero.builder_url("charts"), htmx=True, look=hero.choices["captures"][0])
    assert "Give back" in page
    assert len(page.html.encode()) < 60_000


def test_a_forged_capture_is_refused_with_its_reason(cid, blank):
    pick(cid, blank, "class:warrior", step="class")
    page = pick(cid, blank, "capture:warrior-riposte", step="charts")
    assert page.status == 422
    assert "Riposte does not touch" in page
    assert "captures" not in fresh(blank).choices


def test_giving_back_a_chain_that_held_spells_and_undoing_restores_them(cid):
    hero = HeroFactory(owner=cid.user, like=built("theurge"), system="destiny")
    before, first = hero.choices, hero.choices["captures"][0]
    assert len(before["spells"][first]) == 2
    assert pick(cid, hero, f"give-back:{first}", step="charts").status == 422
    pick(cid, hero, f"give-back-all:{first}", step="charts")
    assert first not in fresh(hero).choices.get("spells", {})
    assert not fresh(hero).sheet.problems
    pick(cid, hero, "@undo", step="charts")
    assert fresh(hero).choices == before


def test_the_sheet_leads_to_a_level_up_that_tells_the_table(wheel):
    hero = wheel.warrior
    assert wheel.ann.get(hero.get_absolute_url()).links("level-up")
    pick(wheel.ann, hero, "@advance", "2", step="level-up")
    assert fresh(hero).sheet.stats["option_points"].value == 6
    assert "Warrior is now level 2" in wheel.log(wheel.bob)


def test_a_hero_of_another_game_cannot_be_brought(wheel):
    archer = HeroFactory(owner=wheel.ann.user, like=kiera())
    page = wheel.ann.post(f"{wheel.url}party/", action="bring", hero=archer.code)
    assert page.status == 422
    assert "Kiera is made for FFd20, and this table plays Destiny Wheel." in page
    assert wheel.campaign.party_members.count() == 2


@pytest.mark.parametrize(("shown", "told"), [("all", True), ("outcome", False)])
def test_a_trait_is_rolled_against_the_gms_pool(wheel, shown, told):
    fields = {"stat": "check.courage", "dc": 3, "heroes": wheel.warrior.code, "shown": shown}
    wheel.gm.post(f"{wheel.url}call/", action="plain", **fields)
    page = wheel.ann.get(wheel.url)
    assert "Roll 6 dice" in page
    assert ("against 3 dice" in page) is told
    page = wheel.ann.send(page.form("answer/"), faces="6 6 5 4 1 1")
    assert "Warrior rolls Courage for 4 successes" in page
    assert "success" in page
    assert ("The opposition" in page) is told


def test_one_hero_is_set_against_anothers_pool(wheel):
    sides = {"heroes": wheel.sorcerer.code, "rival": wheel.warrior.code}
    stats = {"stat": "check.insight", "rival_stat": "check.courage"}
    wheel.gm.post(f"{wheel.url}call/", action="rivals", **sides, **stats)
    wheel.ann.send(wheel.ann.get(wheel.url).form("answer/"), faces="6 6 5 4 1 1")
    assert "to beat 4" in wheel.bob.get(wheel.url)


def test_a_tap_on_a_square_steps_there_and_an_occupied_one_is_refused(wheel):
    wheel.start()
    board = wheel.ann.get(wheel.url).form(action="step", square="6-3")
    assert "off the board" in wheel.ann.send(board, square="12-3", token="a")
    assert "Goblin is on that square" in wheel.ann.send(board, square="5-3", token="b")
    page = wheel.ann.send(board, square="6-3")
    assert "Warrior, column 6, row 3, facing left" in page.html
    assert "Tick −8" in page


def test_any_number_of_actions_and_as_many_undos_give_back_the_start(wheel):
    wheel.start()
    start, chance, steps = wheel.state(), random.Random(3), 0
    while steps < 12 and not wheel.view().over:
        forms = wheel.gm.get(wheel.url).forms_with("act/")
        form = chance.choice(
            [it for it in forms if it.values["action"][0].startswith(("use:", "guard"))]
        )
        target = {"target": form.choices["target"][0]} if "target" in form.choices else {}
        steps += wheel.gm.send(form, **target).status == 200
    assert wheel.state() != start
    for _ in range(steps):
        wheel.undo(htmx=False)
    assert wheel.state() == start
    assert gauge(wheel.sorcerer, "mp") == fresh(wheel.sorcerer).sheet.stats["mp"].value


def test_secrets_leave_a_players_page_the_same(wheel):
    def history(*, secrets):
        with then_forgotten():
            wheel.start(**({"goblin": 2} if secrets else {}))
            if secrets:
                wheel.set("goblin-1", "stat:defense", 9)
                story = {"name": "Rockfall", "after": 30, "every": 0, "chance": 1, "amount": 5}
                wheel.do(wheel.gm, "event", whom="bag", what="damage", flags="secret", **story)
            before = wheel.ann.get(wheel.url).without_tokens
            wheel.do(wheel.ann, "guard", wheel.warrior.code)
            return before, wheel.ann.get(wheel.url).without_tokens

    assert history(secrets=True) == history(secrets=False)


def test_the_sample_table_is_ready_with_its_set_up_and_its_event(cid):
    page = cid.submit("/tables/sample/", system="destiny")
    assert "Thieves behind" in page
    assert "Windfall" in page
    assert page.forms_with(action="begin")


def test_the_reference_lists_nodes_and_leads_to_the_other_game(anyone):
    page = anyone.get("/rules/destiny/", q="riposte")
    assert "Warrior, Destiny Wheel" in page
    assert page.links("/rules/ffd20/")


def test_the_charts_offer_the_other_opening_until_a_fourth_node_is_held(cid, blank):
    assert "opening:three-nodes" in pick(cid, blank, "class:warrior", step="charts").html
    assert "opening:points" in pick(cid, blank, "opening:three-nodes", step="charts").html
    for code in ("opening:points", "way:warrior-riposte", "way:warrior-long-reach"):
        page = pick(cid, blank, code, step="charts")
    assert "Open with" not in page


def test_a_folded_list_of_spells_says_what_it_holds_and_what_is_left(cid):
    hero = HeroFactory(owner=cid.user, like=built("sorcerer", 8), system="destiny")
    at, (kept, dropped) = next(iter(hero.choices["spells"].items()))
    page = pick(cid, hero, f"unlearn:{at}:{dropped}", step="spells")
    assert f": {kept.title()}, 1 to choose" in page


def test_the_sheet_uses_no_word_of_another_game(wheel):
    assert "surges" not in wheel.ann.get(wheel.warrior.get_absolute_url())


def test_a_crowd_on_one_tick_is_counted_rather_than_drawn(wheel):
    wheel.prepare(seen={"goblin": 6}, hidden={}, heroes=(wheel.warrior,))
    for number in range(1, 7):
        wheel.set(f"goblin-{number}", "tick", -3)
    page = wheel.gm.get(wheel.url)
    assert page.html.count('<b class="foe">') == 2
    assert '<b class="more">+4</b>' in page.html
    assert "Tap a token to move it." in page


def test_two_names_that_begin_alike_get_different_marks(wheel):
    twin = wheel.place(wheel.bob, replace(built("dan"), name="Wakka"), system="destiny")
    wheel.prepare(seen={"goblin": 1}, hidden={}, heroes=(wheel.warrior, twin))
    marks = re.findall(r'class="token-mark"[^>]*>(W\w)<', wheel.gm.get(wheel.url).html)
    assert len(set(marks)) == 2


def test_a_contest_with_a_pool_that_cannot_be_rolled_leaves_the_table_open(wheel, cid):
    hero, url = wheel.warrior, wheel.url
    form = wheel.gm.get(url).form(action="plain")
    hero.adjustments = [{"stat": form.values["stat"][0], "label": "Curse", "value": -50}]
    hero.save()
    assert wheel.gm.send(form, shown="all").status == 200
    answer = wheel.ann.get(url).form("answer/", action=hero.code)
    assert "A pool has 0 dice or more" in wheel.ann.send(answer, action=hero.code)
    assert imported(cid, exported(wheel.gm, wheel.campaign)).calls.count() == 1
