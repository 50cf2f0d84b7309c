"""A maze's chest and its finds on the page, where a player and the TV learn no secret."""

import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from fftable.adventures import runs
from fftable.campaigns import membership
from rules.adventures.maze import chests
from rules.adventures.moment import Play
from rules.adventures.run import Run, Turn
from rules.adventures.state import Found
from rules.core.actions import GM
from rules.dice import RandomDice
from rules.homemade.pieces import Piece
from rules.homemade.reading import read_entry
from tests.fftable import shelves
from tests.fftable.evenings import Evening
from tests.fftable.pages import Browser
from tests.fftable.tables import fresh, then_forgotten
from tests.rules.homemade.making import kind_of

PACK = Path(__file__).parents[2] / "browser" / "descent.toml"
SWORD = Found("keen-sword", "a notched sword", False, 1)
CURSED = Found("sword-of-second-thoughts", "a notched sword", True, 1)


def at_the_entrance(by_app=False):
    data = tomllib.loads(PACK.read_text(encoding="utf-8"))["adventure"][0]
    evening = Evening("wizardry", data, by_app)
    for player in (evening.ann, evening.bob, evening.gm)[: 2 + by_app]:
        evening.vote(player, "Into the maze")
    return evening


def put_down(evening, trap, found, wares=None):
    """The party finds a chest with this in it, as a step of the run."""
    access = evening.access()
    step = runs.current(access)
    play = Play(step.state.game, step.state.state, step.state.party, RandomDice(0))
    chests.discover(play, 1, "here", "seed")
    chest = play.state.maze_chest
    contents = replace(chest.contents, wares=wares) if wares else chest.contents
    play.set(maze_chest=replace(chest, trap=trap, finds=(found,), contents=contents))
    runs.ADVENTURES.play(access, step, Turn(Run(play.game, play.state, play.party), ()))


@pytest.mark.parametrize("opened", [False, True])
def test_a_trap_and_a_finds_truth_leave_no_trace(opened):
    evening = at_the_entrance()
    membership.set_display(evening.campaign, "tv")

    def shown(trap, found):
        with then_forgotten():
            put_down(evening, trap, found)
            if opened:
                evening.do(evening.gm, chests.MAKE_SAFE)
            pages = (evening.ann.get(evening.url), Browser().get("/display/tv/"))
            return [each.without_tokens for each in pages]

    one = shown("alarm-bell", SWORD)
    assert one == shown("none", CURSED)
    assert ("A notched sword" if opened else "Brannoch inspects it") in one[0]


def test_the_gm_has_the_truth_and_the_overrides_on_the_page():
    evening = at_the_entrance()
    put_down(evening, "alarm-bell", CURSED)
    page = evening.gm.get(evening.url)
    assert all(it in page for it in ("Only you see: Alarm Bell", "cursed", "Change its trap"))


def test_a_cursed_find_is_named_worn_and_lifted_by_the_pages_own_forms():
    evening = at_the_entrance()
    hero = evening.heroes[0]
    put_down(evening, "none", CURSED)
    evening.do(evening.gm, chests.MAKE_SAFE)
    evening.gm.send(evening.gm.get(evening.url).form(action="find-reveal"))
    page = evening.ann.get(evening.url)
    assert "Cursed: it will not come off" in page
    assert "The curse takes hold" in evening.ann.send(page.form(action="find-wear"), who=hero.code)
    evening.jump("temple")
    page = evening.ann.get(evening.url)
    assert "Lift the curse on Brannoch, 60 gold" in page
    assert "The curse lifts" in evening.ann.send(
        page.form(action="tend"), rite=f"uncurse:{hero.code}"
    )


def test_undoing_a_sprung_trap_leaves_the_same_chest():
    evening = at_the_entrance()
    put_down(evening, "crossbow-bolt", SWORD)
    before = evening.run.state.maze_chest, evening.characters()
    evening.do(evening.ann, chests.OPEN, evening.heroes[0].code)
    evening.undo()
    assert (evening.run.state.maze_chest, evening.characters()) == before


def test_giving_up_the_adventure_stashes_its_finds():
    evening = at_the_entrance(by_app=True)
    put_down(evening, "none", SWORD)
    evening.do(evening.ann, chests.OPEN, evening.heroes[0].code)
    evening.post(evening.gm, "adventure/put-away")
    assert (evening.kind, evening.campaign.lots.filter(ware=SWORD.item).exists()) == (None, True)


@pytest.mark.parametrize(
    ("form", "shown"),
    [
        ({"action": "shop", "speaker": "Tally", "market": "yes", "prices": 100}, "Weapons ("),
        ({"action": "rest", "place": "temple", "price": 0, "risk": 0}, "Leave the temple"),
    ],
)
def test_a_market_and_a_temple_can_be_improvised(form, shown):
    evening = Evening()
    evening.gm.post(f"{evening.url}adventure/improvise/", **form)
    assert shown in evening.ann.get(evening.url)


def at_an_improvised_market():
    """In the middle of an adventure, with an unknown sword."""
    evening = at_the_entrance()
    put_down(evening, "none", SWORD)
    for action in (chests.MAKE_SAFE, chests.LEAVE):
        evening.do(evening.gm, action)
    market = {"action": "shop", "speaker": "Tally", "market": "yes", "prices": 100}
    evening.gm.post(f"{evening.url}adventure/improvise/", **market)
    return evening


def leave_the_market(evening):
    evening.do(evening.gm, "end")
    assert evening.kind == "adventure"


def test_a_find_that_an_improvised_market_names_is_named_in_the_adventure():
    evening = at_an_improvised_market()
    evening.do(evening.ann, "identify", evening.heroes[0].code, item="1")
    leave_the_market(evening)
    assert evening.run.state.finds == {"1": replace(SWORD, named=True)}


def test_an_improvised_market_leaves_the_finds_that_it_did_not_touch():
    evening = at_an_improvised_market()
    stash = evening.run.party.stash
    leave_the_market(evening)
    assert (evening.run.state.finds, evening.run.party.stash) == ({"1": SWORD}, stash)


def test_undoing_the_sale_of_a_find_at_an_improvised_market_trades_its_price_back():
    evening = at_an_improvised_market()
    before, seller = evening.run.now.wealth, evening.heroes[0].code
    selling = next(it for it in evening.run.actions(seller, GM) if it.key == "sell")
    wares = selling.fields[0]
    sword = next(it.value for it in wares.choices if "notched" in it.label)
    evening.do(evening.ann, "sell", seller, **{wares.name: sword})
    leave_the_market(evening)
    assert not evening.run.state.finds
    assert evening.run.now.wealth > before
    evening.undo()
    assert (evening.run.state.finds, evening.run.now.wealth) == ({"1": SWORD}, before)


@pytest.mark.parametrize("before", [(), (chests.MAKE_SAFE,)])
def test_a_chest_loses_a_home_made_item_that_is_deleted(before):
    evening = at_the_entrance()
    raw = {"id": "home-toffee", "name": "Toffee", "text": "Chewy.", "kind": "supply", "price": 1}
    kind = kind_of("wizardry", "items")
    raw["art"] = {"aim": "ally", "cures": ["poisoned"]}
    shelves.put(fresh(evening.campaign), [Piece(kind, read_entry(kind, raw))])
    put_down(evening, "none", Found(raw["id"], "a sweet", False, 1), {raw["id"]: 1})
    for action in before:
        evening.do(evening.gm, action)
    assert "Toffee" in evening.gm.get(evening.url)
    shelves.withdraw(fresh(evening.campaign), (kind.table, raw["id"]), for_good=True)
    if not before:
        assert "It holds" in evening.gm.get(evening.url)
        evening.do(evening.gm, chests.MAKE_SAFE)
    assert "Found:" in evening.ann.get(evening.url)
    evening.do(evening.gm, chests.LEAVE)
    assert not evening.run.party.stash
