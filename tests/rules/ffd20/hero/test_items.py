"""Buying magic items, and using up consumables on the sheet."""

from dataclasses import replace

import pytest

from rules.core.actions import Viewer
from rules.core.character.purse import priced
from rules.dice import Faces
from rules.files.characters import as_file, read_character
from rules.systems.ffd20.hero.play import EXTENDED, SHORT
from tests.rules.ffd20.game import ffd20
from tests.rules.ffd20.hero import drafts
from tests.rules.ffd20.hero.drafts import hero, magic, picked, problems, value, waived
from tests.rules.ffd20.hero.test_trackers import attempt, did, health, rested, spent

TWO_POTIONS = {"item": "potion", "quantity": 2}


def carrying(*items, **play):
    """83 hit points, surges that heal 20, and 13,000 gil."""
    return replace(hero(10, powers=["armor-break", "braver"], equipment=list(items)), play=play)


def left(character):
    action = next(
        (it for it in ffd20.play.trackers(character, Viewer()) if it.key == "cross-off"), None
    )
    return {it.value: it.note for it in action.fields[0].choices} if action else {}


@pytest.mark.parametrize(
    ("item", "play", "after"),
    [
        ("potion", {"wounds": 10}, (81, "")),
        ("potion", {"wounds": 90}, (8, "bloodied")),
        ("hi-potion", {"wounds": 40}, (73, "")),
        ("hi-potion", {"wounds": 90, "surges_spent": 11}, (10, "bloodied")),
        ("mega-potion", {"wounds": 20}, (78, "")),
        ("elixir", {"wounds": 80}, (83, "")),
        ("hero-drink", {}, (83, "+10 temporary")),
        ("phoenix-down", {"wounds": 90, "failures": 2}, (10, "bloodied")),
        ("phoenix-down", {"wounds": 90, "failures": 3, "dead": True}, (10, "bloodied")),
    ],
)
def test_an_item_has_its_effect_and_is_gone(item, play, after):
    used = did(carrying(item, **play), "item", item=item)
    assert (health(used), left(used)) == (after, {})


@pytest.mark.parametrize(("item", "still"), [("ether", "braver"), ("elixir", "armor-break")])
def test_ether_gives_back_an_encounter_power_and_elixir_a_daily(item, still):
    assert spent(did(carrying(item, spent=["armor-break", "braver"]), "item", item=item)) == [still]


@pytest.mark.parametrize(
    ("item", "play", "reason"),
    [
        ("potion", {}, "Potion would do nothing"),
        ("remedy", {"wounds": 9}, "Remedy would do nothing"),
        ("phoenix-down", {"wounds": 9}, "dying or dead"),
        ("potion", {"wounds": 200, "dead": True}, "Nothing in the pack would help"),
        ("potion", {"wounds": 9, "used": {"potion": 1}}, "not one of the choices"),
    ],
)
def test_an_item_that_would_not_help_is_not_wasted(item, play, reason):
    assert reason in attempt(carrying(item, "hero-drink", **play), "item", item=item).reason


@pytest.mark.parametrize("rest", [SHORT, EXTENDED], ids=["short", "extended"])
def test_no_rest_and_no_file_brings_a_potion_back(rest):
    after = rested(did(carrying(TWO_POTIONS), "cross-off", item="potion"), rest)
    assert left(read_character(as_file(after).encode())) == {"potion": "1 left"}


def test_a_potion_that_is_used_up_stays_paid_for():
    used = did(carrying(TWO_POTIONS), "cross-off", item="potion")
    returned = picked(used, "sell:0:potion")
    assert (value(used, "gil"), value(returned, "gil")) == (12950, 12975)
    assert "cannot be returned" in drafts.attempt(returned, "sell:0:potion").reason
    assert value(picked(used, "discard:0:potion"), "gil") == 12975


@pytest.mark.parametrize("pack", [[], [TWO_POTIONS]])
def test_a_potion_bought_after_the_others_are_gone_is_a_full_one(pack):
    bought = picked(carrying(*pack, used={"potion": 2}), "buy:potion")
    assert (left(bought), value(bought, "gil")) == ({"potion": "1 left"}, 12925)


def test_the_sheet_counts_what_is_left():
    (section,) = (
        it for it in ffd20.sheet(carrying(TWO_POTIONS)).sections if it.name == "Consumables"
    )
    assert [(card.name, card.tags[0]) for card in section.cards] == [("Potion", "2 left")]


def test_the_gm_gives_back_one_at_a_time():
    empty = carrying(TWO_POTIONS, used={"potion": 2})
    assert left(did(empty, "unuse", item="potion")) == {"potion": "1 left"}
    assert "cannot be done" in attempt(empty, "unuse", Viewer(), item="potion").reason


def test_a_daily_power_of_an_item_put_aside_does_not_return_with_a_short_rest():
    assert spent(rested(carrying(spent=["second-cut"]), SHORT)) == ["second-cut"]


def test_a_magic_items_price_includes_its_enhancement_and_raising_it_costs_the_difference():
    plain, raised = carrying("flametongue"), carrying(magic("flametongue", 2))
    assert (value(plain, "gil"), value(raised, "gil")) == (13000 - 680, 13000 - 680 - 1440)
    assert value(raised, "attack.flametongue") == value(plain, "attack.flametongue") + 1
    assert picked(raised, "enchant-1:0:flametongue") == priced(ffd20.inventory.account(plain))
    assert "+1 by its nature" in drafts.attempt(plain, "enchant-0:0:flametongue").reason


def test_a_magic_weapon_takes_the_proficiency_of_its_base():
    thief = hero(1, "thief", equipment=["alley-cat-blade", "flametongue"])
    assert (value(thief, "attack.alley-cat-blade"), value(thief, "attack.flametongue")) == (7, 4)


def test_a_finished_hero_needs_consent_for_a_magic_item_but_not_for_a_potion():
    finished = replace(carrying(), began_at=10)
    bought = picked(finished, "buy:ribbon")
    assert ffd20.sheet(bought).unready == "Getting the ribbon needs the GM's consent."
    assert problems(waived(bought)) == problems(picked(finished, "buy:potion")) == []


def test_an_evil_hero_is_told_why_a_good_blade_is_closed_and_keeps_one_already_owned():
    reason = "Only good heroes can use Excalibur."
    assert drafts.attempt(hero(10, alignment="evil"), "buy:excalibur").reason == reason
    fallen = picked(hero(10, alignment="good"), "buy:excalibur", "alignment:chaotic-evil")
    (problem,) = ffd20.sheet(fallen).problems
    stowed = picked(fallen, problem.fix.code)
    assert (problem.message, problems(stowed)) == (reason, [])
    assert drafts.attempt(stowed, "use:0:excalibur").reason == reason
    assert value(picked(stowed, "alignment:good", "use:0:excalibur"), "attack.excalibur") == 13


def test_a_potion_given_to_a_companion_heals_them_8_and_leaves_the_giver_one_fewer():
    giver = carrying(TWO_POTIONS)
    (potion,) = ffd20.play.remedies(giver)
    assert health(ffd20.play.treated(carrying(wounds=10), giver, potion.key, Faces())) == (81, "")
    assert left(potion.spent) == {"potion": "1 left"}


def test_a_phoenix_down_raises_a_dead_companion_with_10_hit_points():
    dead, giver = carrying(wounds=130, dead=True), carrying("phoenix-down")
    assert health(ffd20.play.treated(dead, giver, "phoenix-down", Faces())) == (10, "bloodied")


def test_a_phoenix_down_does_nothing_for_a_companion_who_is_standing():
    hurt = carrying(wounds=40)
    assert ffd20.play.treated(hurt, carrying("phoenix-down"), "phoenix-down", Faces()) == hurt
