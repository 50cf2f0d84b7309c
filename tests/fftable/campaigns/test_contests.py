"""Hero against hero, and who may roll at all, in every game."""

from dataclasses import replace

import pytest

from fftable.campaigns.models import Entry
from rules import systems
from rules.core.actions import Command
from tests.fftable.factories import AccountFactory, CampaignFactory, GuestFactory
from tests.fftable.tables import Table, fresh
from tests.rules.playing import sample_party

# A stat for each game, and the faces of a low roll and of a high one.
ROLLS = {
    "ffd20": ("skill.arcana", "5", "15"),
    "destiny": ("check.courage", "1 " * 30, "6 " * 30),
    "wizardry": ("contest.str", "5", "15"),
    "ffviii": ("attribute.speed", "5 5", "9 1"),
}


class Twins(Table):
    """Ann plays Ada and Bob plays Bo, who are alike in everything."""

    def __init__(self, system):
        self.campaign, self.seats = CampaignFactory(system=system), {}
        self.url, (self.stat, self.low, self.high) = self.campaign.get_absolute_url(), ROLLS[system]
        self.gm = self.seat(AccountFactory(name="Gwen"), is_gm=True)
        self.ann, self.bob = (self.seat(GuestFactory(name=name)) for name in ("Ann", "Bob"))
        like = sample_party(systems.game(system), 1)[0]
        self.ada = self.place(self.ann, replace(like, name="Ada"), system=system)
        self.bo = self.place(self.bob, replace(like, name="Bo"), system=system)

    def call(self, action="rivals", **changes):
        values = {"heroes": self.ada.code, "rival": self.bo.code, "shown": "all"}
        values |= {"stat": self.stat, "rival_stat": self.stat} | changes
        return self.gm.post(f"{self.url}call/", action=action, **values)

    def answer(self, player, faces):
        form = player.get(self.url).form("answer/")
        room = len(player.boxes(form.url, **form.values))
        return player.send(form, faces=" ".join(faces.split()[:room]))

    def fell(self, hero):
        hero = fresh(hero)
        harm = Command("damage", values=(("amount", "999"),))
        hero.become(hero.game.play.track(hero.character, harm).character).save()


@pytest.fixture(params=systems.KEYS)
def twins(request):
    return Twins(request.param)


def test_the_rivals_own_player_rolls_first(twins):
    twins.call()
    assert not twins.ann.get(twins.url).forms_with("answer/")
    assert "Bo rolls" in twins.answer(twins.bob, twins.low)


@pytest.mark.parametrize("ada_wins", [True, False])
def test_the_higher_roll_wins(twins, ada_wins):
    twins.call()
    twins.answer(twins.bob, twins.low if ada_wins else twins.high)
    page = twins.answer(twins.ann, twins.high if ada_wins else twins.low)
    assert (": success." if ada_wins else ": failure.") in page


def test_equal_rolls_tie_except_where_the_source_says_that_meeting_succeeds(twins):
    twins.call()
    twins.answer(twins.bob, twins.high)
    outcome = "success" if twins.campaign.system == "ffd20" else "tie"
    assert f": {outcome}." in twins.answer(twins.ann, twins.high)


def test_the_gm_types_an_opponents_dice(twins):
    values = {"opponent": "the troll", "bonus": 3, "faces": "4"}
    assert "1 real die" in twins.call("opposed", **values)


def test_a_player_has_no_box_for_the_oppositions_die():
    twins = Twins("wizardry")
    twins.call("contest", dc=2)
    form = twins.ann.get(twins.url).form("answer/")
    (box,) = twins.ann.boxes(form.url, **form.values)
    assert "do not fit" in twins.ann.send(form, **{box: ["20", "1"]})


def test_a_fallen_hero_cannot_be_called_on(twins):
    twins.fell(twins.ada)
    page = twins.call()
    assert (page.status, "and cannot roll." in page, Entry.objects.count()) == (422, True, 0)


def test_a_fallen_hero_cannot_be_a_rival(twins):
    twins.fell(twins.bo)
    page = twins.call()
    assert (page.status, "and cannot roll." in page, Entry.objects.count()) == (422, True, 0)


def test_a_check_does_not_wait_for_a_hero_who_has_since_fallen(twins):
    form = twins.call().form("answer/")
    twins.fell(twins.bo)
    assert "not waiting for you" in twins.bob.send(form)


def test_a_fallen_hero_cannot_roll_on_the_sheet(twins):
    twins.fell(twins.ada)
    page = twins.ann.post(f"{twins.ada.get_absolute_url()}roll/", stat=twins.stat)
    assert (page.status, Entry.objects.count()) == (422, 0)


def test_a_dying_hero_can_still_roll_a_death_save():
    twins = Twins("ffd20")
    twins.ann.post(
        f"{twins.ada.get_absolute_url()}track/",
        action="damage",
        amount=twins.ada.sheet.gauges[0].value,
    )
    url = f"{twins.ada.get_absolute_url()}roll/"
    assert [twins.ann.post(url, stat=it).status for it in ("death_saves", twins.stat)] == [200, 422]
