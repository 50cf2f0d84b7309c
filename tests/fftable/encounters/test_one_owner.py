"""A change to a hero in battle reaches the battle, or is refused with the reason."""

from dataclasses import replace

import pytest

from fftable.activities.models import Step
from fftable.campaigns.models import PartyMember
from fftable.characters.models import Hero
from fftable.encounters.battles import BATTLES
from fftable.web.writes import Refused
from rules.core.character.stored import Adjustment, Character
from rules.dice import RandomDice
from tests.fftable.tables import fresh, pick, track

LOCKED = "Vivi is in a battle. Until the GM finishes it, only the name"


def build(party, code, text="", by=None):
    return pick(by or party.ann, party.vivi, code, text, step=party.game.builder.STEPS[0].key)


def names(party):
    return {row.name for row in party.view().rows if row.hero}


def adjust(party):
    stat = next(iter(party.vivi.sheet.stats))
    return track(party.gm, party.vivi, "gm:adjust", stat=stat, value=3, label="Blessing")


CHANGES = {
    "level": lambda party: build(party, "@level", "2", party.gm),
    "advance": lambda party: build(party, "@advance", "2", party.gm),
    "purchase": lambda party: build(party, f"buy:{party.potion}"),
    "adjustment": adjust,
    "trade": lambda party: party.stash("put-coin", party.vivi, amount=80),
    "delete": lambda party: party.ann.submit(f"{party.vivi.get_absolute_url()}delete/"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_change_is_refused_until_the_battle_is_finished(fight, change):
    before = fresh(fight.vivi).character
    assert LOCKED in CHANGES[change](fight)
    fight.do(fight.gm, "end", ending="over")
    assert LOCKED in CHANGES[change](fight)
    assert replace(fresh(fight.vivi).character, play={}) == replace(before, play={})
    fight.gm.post(f"{fight.url}battle/finish/")
    assert LOCKED not in CHANGES[change](fight)


def test_a_refused_adjustment_is_not_announced(fight):
    adjust(fight)
    assert "Blessing" not in fight.log(fight.gm)


@pytest.mark.parametrize(
    "change",
    [
        {"level": 9},
        {"xp": 5},
        {"began_at": None},
        {"play": {"wounds": 1}},
        {"waivers": ("Anything goes",)},
        {"adjustments": (Adjustment("ac", "Blessing", 3),)},
    ],
    ids=lambda each: next(iter(each)),
)
def test_a_write_that_asks_nobody_is_refused_and_leaves_the_hero_as_stored(battle, change):
    hero = fresh(battle.kiera)
    with pytest.raises(Refused, match="Kiera is in a battle"):
        hero.become(replace(hero.character, **change)).save()
    assert hero.character == fresh(hero).character == battle.kiera.character


@pytest.mark.parametrize(
    "write",
    [lambda hero: Hero.objects.update(xp=5), Hero.delete, lambda hero: hero.party_member.delete()],
    ids=["update", "delete", "leave"],
)
def test_the_other_ways_to_the_database_are_refused_too(battle, write):
    with pytest.raises(Refused, match="Kiera is in a battle"):
        write(fresh(battle.kiera))


@pytest.mark.parametrize(
    ("path", "values", "reason"),
    [
        ("reward/", {"action": "milestone"}, "Kiera is in a battle."),
        ("stash/", {"action": "hand-out", "coin": 100}, "handed out as it is finished"),
    ],
)
def test_a_reward_from_an_old_page_is_refused_with_the_reason(battle, path, values, reason):
    assert reason in battle.gm.post(battle.url + path, heroes=battle.kiera.code, **values)


def test_the_builder_offers_only_the_name_and_the_story(fight):
    for step in (fight.game.builder.STEPS[1].key, "level-up"):
        page = fight.ann.get(fight.vivi.builder_url(step))
        picks = [form.values.get("pick") for form in page.forms_with("/build/")]
        assert (LOCKED in page, picks) == (
            True,
            [[it] for it in ("@name", *fight.game.builder.STORY)],
        )


def test_the_sheet_offers_no_ruling_level_or_deletion(battle):
    for page in (it.get(battle.kiera.get_absolute_url()) for it in (battle.gm, battle.ann)):
        assert "Kiera is in a battle." in page
        assert (page.forms_with("track/"), page.links("level-up|delete")) == ([], [])


def test_a_story_is_written_in_battle(fight):
    for key in fight.game.builder.STORY:
        build(fight, key, "Raised by moogles.")
    choices = fresh(fight.vivi).choices
    told = {key for key, value in choices.items() if value == "Raised by moogles."}
    assert told == set(fight.game.builder.STORY)


def test_a_new_name_reaches_the_battle_and_outlasts_an_undo(fight):
    for _ in range(2):
        fight.do(fight.gm, "set:damage", fight.vivi.code, amount=1)
    build(fight, "@name", "Ornitier")
    assert names(fight) == {"Ornitier", "Zell"}
    assert "Vivi is now called Ornitier." in fight.log(fight.bob)
    assert "The GM takes back: Ornitier " in fight.undo()
    assert names(fight) == {"Ornitier", "Zell"}
    assert "Undo Ornitier " in fight.gm.get(fight.url)


def test_a_hero_stored_with_no_record_of_their_purse_can_be_renamed_in_battle(table):
    choices = {key: value for key, value in table.kiera.choices.items() if key != "purse"}
    Hero.objects.filter(pk=table.kiera.pk).update(choices=choices)
    table.prepare(seen={"goblin": 1})
    pick(table.ann, table.kiera, "@name", "Kira")
    assert fresh(table.kiera).name == "Kira"


def test_a_companion_takes_its_heros_new_name(table):
    game = table.campaign.game
    draft = Character("ffd20", "Rinoa", 1, {"class": "beastmaster"})
    rinoa = table.place(table.ann, game.builder.recommend(draft, RandomDice(1)))
    table.prepare(seen={"goblin": 1}, heroes=[rinoa])
    pick(table.ann, rinoa, "@name", "Julia")
    assert {row.name.partition(" ")[0] for row in table.view().rows} == {
        "Julia",
        "Julia's",
        "Goblin",
    }


def test_a_removed_hero_who_is_unchanged_comes_back_by_undo(fight):
    fight.remove(fight.vivi)
    build(fight, "@name", "Ornitier")
    fight.undo()
    assert (names(fight), fresh(fight.vivi).in_battle) == ({"Ornitier", "Zell"}, True)


def test_what_a_removed_hero_put_in_the_stash_is_not_theirs_again(fight):
    fight.remove(fight.vivi)
    fight.stash("put-coin", fight.vivi, amount=80)
    reason = "This cannot be undone, since Vivi has changed after leaving the battle."
    assert reason in fight.gm.get(fight.url)
    assert (fight.undo().status, fight.purses()) == (422, (3, 80))


def test_what_a_removed_hero_gained_comes_back_into_the_battle_with_them(fight):
    fight.remove(fight.vivi)
    track(fight.ann, fight.vivi, fight.game.COIN, amount=100)
    fight.undo()
    fight.bring_in(fight.vivi)
    fight.do(fight.gm, "set:damage", fight.vivi.code, amount=1)
    assert fight.purses() == (183, 0)


def test_undo_does_not_bring_back_a_hero_at_their_old_level(fight):
    fight.remove(fight.vivi)
    build(fight, "@level", "2", fight.gm)
    assert (fight.undo().status, names(fight)) == (422, {"Zell"})


def test_a_second_entry_that_is_undone_does_not_lead_back_to_the_first(fight):
    fight.remove(fight.vivi)
    fight.stash("put", fight.vivi, item=fight.potion, count=2)
    fight.bring_in(fight.vivi)
    assert [fight.undo().status for _ in range(2)] == [200, 422]
    assert fight.potion not in fight.held(fight.vivi).items


def test_a_latecomer_who_is_undone_out_keeps_their_trades(party):
    party.fight(party.zell)
    party.do(party.gm, "set:damage", party.zell.code, amount=1)
    party.bring_in(party.vivi)
    party.undo()
    party.stash("put-coin", party.vivi, amount=80)
    assert (party.undo().status, party.purses()) == (200, (3, 80))


def test_a_removal_with_no_record_of_how_the_hero_left_is_not_undone(battle):
    battle.do(battle.gm, "set:remove", battle.kiera.code)
    Step.objects.update(memo={})
    assert "Kiera may have changed after leaving the battle" in battle.undo()


def test_a_removed_members_hero_leaves_the_battle_with_their_wounds(fight):
    full = fight.hit_points(fight.vivi.code)
    fight.do(fight.gm, "set:damage", fight.vivi.code, amount=2)
    fight.manage("remove", fight.ann)
    assert names(fight) == {"Zell"}
    assert (fresh(fight.vivi).sheet.gauges[0].value, fresh(fight.vivi).in_battle) == (
        full - 2,
        False,
    )


@pytest.mark.parametrize("ended", [False, True])
def test_undo_does_not_bring_back_the_hero_of_one_who_has_left(fight, ended):
    if ended:
        fight.do(fight.gm, "end", ending="over")
    fight.ann.submit(f"{fight.url}leave/")
    assert "it would bring back a hero who has left the party" in fight.undo()
    assert not fresh(fight.vivi).in_battle


def test_a_battle_whose_players_have_all_gone_can_be_finished(fight):
    for player in (fight.ann, fight.bob):
        assert fight.manage("remove", player).status == 200
    fight.act(fight.gm, "end", ending="over")
    fight.gm.post(f"{fight.url}battle/finish/")
    assert BATTLES.present(fight.campaign) is None


def test_a_borrowed_hero_fights_on_for_the_gm(fight):
    PartyMember.objects.filter(hero=fight.vivi).update(lent=True)
    fight.manage("remove", fight.ann)
    assert (names(fight), fresh(fight.vivi).owner) == ({"Vivi", "Zell"}, fight.gm.user)


def test_a_house_rule_is_announced_as_waiting_for_the_battle_to_be_finished(battle):
    battle.switch("starting-level", 3)
    assert "The battle on the table keeps the rules that it began with." in battle.log(battle.ann)
    assert fresh(battle.kiera).house == {}


def test_a_fallen_hero_can_be_renamed(fight):
    fight.do(fight.gm, "set:damage", fight.vivi.code, amount=fight.hit_points(fight.vivi.code) + 3)
    build(fight, "@name", "Ornitier")
    assert names(fight) == {"Ornitier", "Zell"}
