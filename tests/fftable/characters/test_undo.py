"""The builder's Undo and Redo."""

from dataclasses import replace

import pytest

from fftable.characters.history import MAX_UNDO
from rules.core.actions import GM
from tests.fftable.characters.building import attempt, coin, do, finished, other_class, ready
from tests.fftable.factories import HeroFactory
from tests.fftable.tables import fresh, pick, track


def test_undo_stops_at_finish(cid, system):
    hero = HeroFactory(owner=cid.user, system=system)
    do(cid, hero, "@recommend", "@finish")
    whole = fresh(hero).character
    do(cid, hero, "@advance 2", "@undo")
    assert "no further than finishing" in attempt(cid, hero, "@undo")
    assert fresh(hero).character == whole


def test_a_hero_just_finished_is_offered_no_undo(cid, draft):
    do(cid, draft, "@recommend", "@finish")
    assert not cid.get(draft.builder_url()).forms_with(pick="@undo")


@pytest.mark.parametrize(
    ("system", "codes", "words"),
    [
        ("ffd20", ["race:elezen"], "choosing the race Elezen"),
        ("ffd20", ["power:fira", "drop-power:fira"], "dropping Fira"),
        ("ffd20", ["method:point-buy", "score:str:more"], "raising Strength"),
        ("destiny", ["class:warrior", "goal:warrior-riposte"], "pinning Riposte"),
        ("destiny", ["trait:courage:3"], "setting Courage to 3"),
        ("wizardry", ["buy:sword"], "buying Sword"),
        ("wizardry", ["@recommend"], "“Choose the rest for me”"),
        ("ffviii", ["guardian:ifrit"], "choosing the Guardian Force Ifrit"),
        ("ffviii", ["@level 4"], "advancing to level 4"),
    ],
)
def test_undo_and_redo_say_what_they_do(cid, system, codes, words):
    hero = HeroFactory(owner=cid.user, system=system)
    do(cid, hero, *codes)
    assert f"Undo {words}" in cid.get(hero.builder_url())
    undone = do(cid, hero, "@undo")
    assert f"Undone: {words}." in undone
    assert f"Redo {words}" in undone
    assert f"Redone: {words}." in do(cid, hero, "@redo")


def test_redo_goes_forward_through_all_that_was_undone(cid, system):
    hero, states = HeroFactory(owner=cid.user, system=system), []
    for code in ("@name Ada", other_class(hero), "@recommend", "@level 4", "@recommend"):
        do(cid, hero, code)
        states.append(fresh(hero).character)
    do(cid, hero, *["@undo"] * 5)
    assert fresh(hero).character == hero.character
    for state in states:
        do(cid, hero, "@redo")
        assert fresh(hero).character == state
    assert "There is nothing to redo." in attempt(cid, hero, "@redo")


def test_a_new_change_ends_redo(cid, draft):
    do(cid, draft, "race:hume", "@undo", "class:bard")
    assert attempt(cid, draft, "@redo").status == 422


def test_a_name_saved_as_it_is_typed_is_one_step(cid, draft):
    do(cid, draft, "@name Ba", "@name Bar", "@name Bartz", "@undo")
    assert fresh(draft).name == ""


def test_only_so_many_steps_are_kept(cid, draft):
    do(cid, draft, *["race:hume", "race:elezen"] * (MAX_UNDO // 2 + 1))
    assert len(fresh(draft).earlier) == MAX_UNDO


def junction_in_play(player, hero):
    hero = fresh(hero)
    action = next(it for it in hero.game.play.trackers(hero.character, GM) if it.key == "junction")
    held = [f"{at}:{key}" for at, key in hero.choices["junctions"].items()]
    link = next(it.value for it in action.fields[0].choices if it.value not in held)
    assert track(player, hero, "junction", link=link).status == 200
    assert fresh(hero).choices["junctions"] != hero.choices["junctions"]
    return fresh(hero).choices["junctions"]


def test_undo_and_redo_leave_a_junction_made_in_play(cid):
    hero = finished(cid, "ffviii")
    do(cid, hero, "@name Quis")
    junctions = junction_in_play(cid, hero)
    do(cid, hero, "@undo")
    assert (fresh(hero).name, fresh(hero).choices["junctions"]) == ("Ada", junctions)
    do(cid, hero, "@redo")
    assert (fresh(hero).name, fresh(hero).choices["junctions"]) == ("Quis", junctions)


def test_undo_passes_over_a_junction_that_play_has_replaced(cid):
    hero = finished(cid, "ffviii", 4)
    do(cid, hero, "@name Quis", f"unjunction:{next(iter(hero.choices['junctions']))}")
    junctions = junction_in_play(cid, hero)
    assert "Undone: editing the name." in do(cid, hero, "@undo")
    assert fresh(hero).choices["junctions"] == junctions


def test_undo_leaves_wounds(cid, system):
    hero = finished(cid, system)
    do(cid, hero, "@name Quis")
    track(cid, hero, "damage", amount=2)
    do(cid, hero, "@undo")
    assert fresh(hero).play["wounds"] == 2


def test_undo_does_not_hand_back_an_issue_that_has_been_cast(cid):
    hero = finished(cid, "ffviii", 3)
    do(cid, hero, "@advance 4", "spell:bio")
    track(cid, hero, "stock", spell="bio", count=1)
    assert "Some Bio has been cast" in attempt(cid, hero, "@undo")


def test_redo_cannot_buy_with_money_that_has_gone(cid):
    hero = finished(cid, "ffviii")
    track(cid, hero, "gil", amount=500)
    do(cid, hero, "buy:potion", "@undo")
    track(cid, hero, "gil", amount=-coin(hero))
    assert (attempt(cid, hero, "@redo").status, coin(hero)) == (422, 0)


def stored_by_the_first_release(player, character, *earlier):
    steps = [[each.name, each.level, each.choices] for each in earlier]
    values = {"system": character.system, "began_at": character.began_at, "earlier": steps}
    return HeroFactory(owner=player.user, like=character, **values)


def test_a_drafts_steps_from_the_first_release_are_undone_and_redone(cid, system):
    whole = ready(system)
    empty = replace(whole, name="", choices={})
    hero = stored_by_the_first_release(cid, whole, empty, replace(empty, name="Ada"))
    assert "Undone: an earlier change." in do(cid, hero, "@undo")
    assert (fresh(hero).name, "class" in fresh(hero).choices) == ("Ada", False)
    do(cid, hero, "@undo", "@redo", "@redo")
    assert fresh(hero).sheet == hero.sheet


def test_a_finished_heros_steps_from_the_first_release_stop_short_of_emptying_it(cid, system):
    whole = replace(ready(system), began_at=1)
    empty = replace(whole, name="", choices={})
    hero = stored_by_the_first_release(cid, replace(whole, level=2), empty, whole)
    do(cid, hero, "@undo")
    assert pick(cid, hero, "@undo", step="level-up").status == 422
    assert (fresh(hero).name, fresh(hero).level, fresh(hero).xp) == ("Ada", 1, 0)
