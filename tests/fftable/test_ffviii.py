"""The FFVIII RPG through the shared pages."""

import re

import pytest

from tests.fftable.factories import AccountFactory, CampaignFactory, GuestFactory, HeroFactory
from tests.fftable.tables import Table, fresh, pick, track
from tests.rules.ffviii.game import ffviii
from tests.rules.ffviii.heroes import plain

BUG = "bite-bug-1"


class Garden(Table):
    """Ann's Zell has 6 in everything, and 8 Fire junctioned to Strength."""

    def __init__(self):
        self.campaign, self.seats = CampaignFactory(system="ffviii"), {}
        self.url = self.campaign.get_absolute_url()
        self.gm = self.seat(AccountFactory(name="Gwen"), is_gm=True)
        self.ann = self.seat(GuestFactory(name="Ann"))
        magic = {"guardian": "ifrit", "spells": ["fire"], "junctions": {"strength": "fire"}}
        self.zell = self.place(self.ann, plain(name="Zell", **magic), system="ffviii")

    def start(self):
        self.prepare(seen={"bite-bug": 1}, hidden={"tonberry": 1}, heroes=[self.zell])
        self.begin(self.zell.code, BUG)
        return self

    @property
    def strength(self):
        return fresh(self.zell).sheet.stats["attribute.strength"].value


@pytest.fixture
def garden():
    return Garden()


def test_every_step_opens_for_an_empty_and_a_complete_hero(cid):
    hero = HeroFactory(owner=cid.user, system="ffviii")
    for code in ("@name", "@recommend"):
        for step in ffviii.builder.STEPS:
            assert pick(cid, hero, code, step=step.key).status == 200


def test_an_overspent_budget_is_refused_and_changes_nothing(garden):
    page = pick(garden.ann, garden.zell, "attribute:luck:7", step="attributes")
    assert (page.status, "you have 0 left" in page) == (422, True)
    assert fresh(garden.zell).choices == garden.zell.choices


def test_a_junction_is_changed_from_the_sheet(garden):
    track(garden.ann, garden.zell, "junction", link="spirit:fire")
    assert (garden.strength, fresh(garden.zell).choices["junctions"]) == (6, {"spirit": "fire"})


def test_a_roll_from_the_sheet_shows_its_dice_and_reason_in_the_line(garden):
    url = f"{garden.zell.get_absolute_url()}roll/"
    garden.ann.post(url, stat="attribute.luck", faces="10 3 10 4")
    line = garden.log(garden.gm).html.split("<summary>")[1].split("</summary>")[0]
    assert "Luck 27. Critical success: the plus die came up 10 twice." in line
    assert [line.count(f'"face {it}"') for it in ("plus", "minus", "plus again")] == [1, 1, 2]


@pytest.mark.parametrize("difficulty", [10, 60])
def test_the_faces_that_are_accepted_do_not_depend_on_a_secret_difficulty(garden, difficulty):
    fields = {"stat": "attribute.speed", "heroes": garden.zell.code, "shown": "outcome"}
    garden.gm.post(f"{garden.url}call/", action="plain", dc=difficulty, **fields)
    form = garden.ann.get(garden.url).form("answer/")
    assert "The plus die came up 10 twice" in garden.ann.send(form, faces="10 3 10 10 4")


def test_a_called_check_names_the_score_that_it_rolls(garden):
    fields = {"stat": "attribute.strength", "heroes": garden.zell.code, "shown": "outcome"}
    garden.gm.post(f"{garden.url}call/", action="plain", dc=10, **fields)
    assert "Roll Strength 8 for Zell" in garden.ann.get(garden.url)


def test_the_sheet_follows_a_casting_and_its_undoing(garden):
    garden.start().do(garden.ann, "magic:fire", garden.zell.code, target=BUG, faces="1 2")
    assert garden.strength == 7
    garden.undo()
    assert garden.strength == 8


def test_a_players_page_has_the_menu_and_none_of_the_gms_secrets(garden):
    theirs, gms = (each.get(garden.url) for each in (garden.start().ann, garden.gm))
    assert "Whatever it holds" in theirs
    for secret in ("Tonberry", "30/30", "Defence 13", "draw-cast:scan"):
        assert (secret in theirs.html, secret in gms.html) == (False, True), secret


def test_a_refused_command_comes_back_with_its_own_pane_open(garden):
    values = {"target": BUG, "faces": "11", "htmx": False}
    page = garden.start().act(garden.ann, "magic:fire", garden.zell.code, **values)
    opened = re.findall(r'data-command="(\w+)"[^>]* open>', page.html)
    assert (page.status, opened, garden.strength) == (422, ["Magic"], 8)


def test_the_gm_alone_can_have_a_turn_played(garden):
    garden.start()
    assert "App plays this hero's turn" in garden.gm.get(garden.url)
    assert "App plays this" not in garden.ann.get(garden.url)
    play = f"{garden.url}battle/play/"
    garden.gm.post(play, who=garden.zell.code, seen=garden.seen(garden.gm))
    assert "App plays this monster's turn" in garden.gm.get(garden.url)
    garden.gm.post(play, who=BUG, seen=garden.seen(garden.gm))
    assert "Zell with" in garden.log(garden.gm).html
