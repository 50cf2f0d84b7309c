"""Opportunity attacks, reactions, interrupts and readied actions."""

import pytest

from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Table,
    attack,
    condition,
    duel,
    effect,
    hero,
    melee,
    monster,
    player,
    spell,
)

KNIGHT, MAGE = player("knight"), player("mage")
BOW = attack("bow", reach="ranged", range=10)
RIPOSTE = attack("riposte", on="struck")


def parry(on="struck", **blunting):
    aim = {"to": "self"} if on == "struck" else {}
    how = {"on": on, "action": "standard", "side": "other-friend", "usage": "encounter"}
    return spell(effect("blunt", **aim, **blunting), key="parry", **how)


def locked(*powers):
    """The knight has swung at the goblin, whose turn it is."""
    table = Table(hero("knight", *powers), monster("goblin", BOW), monster("orc"), hero("mage"))
    return table.use("sword", "goblin", MISS, 1).end()


def struck(*powers):
    """The goblin has hit the knight for 9."""
    return locked(*powers).use("sword", "knight", HIT, 6)


def prompts(table, who="knight"):
    return [key for key, it in table.offers(who).items() if it.group == "Out of turn"]


def test_moving_out_of_melee_offers_an_opportunity_attack_and_the_turn_goes_on():
    table = locked().do("goblin", "move")
    assert (prompts(table), prompts(table, "mage")) == (["opportunity", "let-pass"], [])
    table.do("knight", "opportunity", HIT, 4, by=KNIGHT, targets="goblin")
    assert (table.lost("goblin"), table.turn, prompts(table)) == (7, "goblin", [])
    assert table.log[0] == "Knight makes an opportunity attack."


def test_shooting_in_melee_provokes():
    assert "opportunity" in prompts(locked().use("bow", "mage", MISS, 1))


def test_shifting_leaves_melee_and_provokes_nobody():
    assert prompts(locked().do("goblin", "shift").use("bow", "mage", MISS, 1)) == []


def test_being_pushed_away_ends_a_melee():
    table = duel(attack(hit=[effect("push", squares=1)])).use("sword", "goblin", HIT, 1).end()
    assert prompts(table.do("goblin", "move")) == []


def test_a_move_names_those_whom_it_provokes():
    assert locked().offers("goblin")["move"].tags == ("Move action", "Provokes Knight")


def test_an_opportunity_attack_is_on_whoever_provoked_it():
    table = locked().do("goblin", "move")
    assert "not one of the choices" in table.refusal("knight", "opportunity", targets="orc")


def test_the_table_can_take_one_opportunity_a_turn_that_the_app_did_not_see():
    table = locked().do("mage", "opportunity", HIT, 4, by=MAGE, targets="goblin")
    assert "no such opening" in table.refusal("mage", "opportunity", targets="goblin")
    assert table.end().do("mage", "opportunity", HIT, 4, targets="orc").lost("orc") == 7


@pytest.mark.parametrize("name", ["dazed", "stunned", "unconscious"])
def test_the_dazed_and_the_senseless_cannot_act_out_of_turn(name):
    table = locked(RIPOSTE).inflict("knight", name).use("sword", "knight", HIT, 1)
    assert prompts(table.do("goblin", "move")) == []


def test_a_reaction_waits_for_its_occasion():
    assert duel(RIPOSTE).refusal("knight", "use:riposte", targets="goblin") == (
        "Offered out of turn, when the user is hit by an attack."
    )
    assert prompts(locked(RIPOSTE).use("sword", "knight", MISS, 1)) == []


def test_only_its_player_sees_that_a_hero_can_react():
    table = struck(RIPOSTE)
    assert (table.row("knight", KNIGHT).poised, table.row("knight", KNIGHT).left) == (
        True,
        "Out of turn",
    )
    assert table.battle.view(MAGE) == struck().battle.view(MAGE)


def test_players_cannot_tell_that_a_monster_can_react():
    def hit(*powers):
        return Table(hero("knight"), monster("goblin", *powers)).use("sword", "goblin", HIT, 1)

    assert hit(RIPOSTE).can("goblin", "use:riposte")
    assert hit(RIPOSTE).battle.view(KNIGHT) == hit().battle.view(KNIGHT)


def test_an_opening_outlasts_the_next_turn_and_no_more():
    table = struck(RIPOSTE).end()
    assert prompts(table) == ["use:riposte", "let-pass"]
    assert prompts(table.end()) == []


def test_an_opening_can_be_let_pass():
    assert not struck(RIPOSTE).do("knight", "let-pass", by=KNIGHT).row("knight").poised


def test_a_reaction_can_open_ones_own_turn_but_not_follow_an_action():
    def own_turn():
        return duel(RIPOSTE).end().use("sword", "knight", HIT, 1).end()

    assert own_turn().use("riposte", "goblin", HIT, 4).can("knight", "use:sword")
    assert not own_turn().do("knight", "shift").can("knight", "use:riposte")


def test_there_is_one_reaction_between_turns():
    table = struck(RIPOSTE).do("knight", "use:riposte", HIT, 4, targets="goblin").end()
    assert prompts(table.use("sword", "knight", HIT, 1)) == []
    assert "use:riposte" in prompts(table.skip(3).use("sword", "knight", HIT, 1))


@pytest.mark.parametrize(
    ("blunting", "lost"),
    [({"amount": 3}, 6), ({"amount": 20}, 0), ({"share": "half"}, 5), ({"share": "all"}, 0)],
)
def test_an_interrupt_takes_back_damage(blunting, lost):
    table = struck(parry(**blunting))
    assert table.offers("knight")["use:parry"].lines[0] == "Knight took 9 from Sword."
    assert table.do("knight", "use:parry").lost("knight") == lost


def test_an_interrupt_gives_back_temporary_hit_points_last():
    table = locked(parry(amount=6)).do("knight", "set:temp", amount=5)
    vitals = table.use("sword", "knight", HIT, 6).do("knight", "use:parry")["knight"].vitals
    assert (vitals.wounds, vitals.temp) == (0, 2)


def test_an_interrupt_undoes_the_blow_that_felled_and_stunned_its_user():
    goblin = monster("goblin", attack(hit=[condition("stunned", "save")]))
    table = Table(goblin, hero("knight", parry(share="all"))).set("knight", "hp", 4)
    table.use("sword", "knight", HIT, 6).do("knight", "use:parry")
    assert (table.hp("knight"), table["knight"].effects) == (4, ())


def test_an_interrupt_for_an_ally_is_for_the_one_who_was_hit():
    table = locked(parry("ally-struck", share="all")).use("sword", "mage", HIT, 6)
    assert table.do("knight", "use:parry", targets="mage").lost("mage") == 0


def test_a_readied_power_is_used_later_and_spent_only_then():
    table = melee(attack("smite", usage="daily")).do(
        "knight", "ready", power="smite", what="it nears"
    )
    assert table.log == ["Knight readies Smite: “it nears”."]
    assert (table.can("knight", "use:sword"), table["knight"].vitals.spent) == (False, ())
    table.skip(3).do("knight", "readied", HIT, 4, by=KNIGHT, targets="orc")
    assert (table.lost("orc"), table.turn, table["knight"].vitals.spent) == (7, "orc", ("smite",))


def test_a_readied_power_lapses_as_its_users_turn_starts():
    assert not duel().do("knight", "ready", power="sword").skip(2).can("knight", "readied")


def test_players_are_not_told_what_a_monster_readies():
    event = duel().end().do("goblin", "ready", power="sword", what="he turns").lines[0]
    assert (event.text, event.aside) == ("Goblin readies an action.", "readies Sword: “he turns”")


def test_a_granted_attack_is_free_and_comes_once_in_a_turn():
    calls = [spell(effect("strike"), key=key, side="other-friend") for key in ("go", "again")]
    table = melee(*calls).use("go", "mage").do("mage", "strike", HIT, 4, by=MAGE, targets="orc")
    assert (table.lost("orc"), table.use("again", "mage").can("mage", "strike")) == (7, False)


def guarded(*, hp=20, temp=0, **own):
    """The knight, who can take back 4, and the mage, who can take back all, see a hit for 9."""
    order = hero("knight", parry(amount=4), **own), hero("mage", parry("ally-struck", share="all"))
    table = Table(monster("goblin"), *order).set("knight", "hp", hp).set("knight", "temp", temp)
    return table.use("sword", "knight", HIT, 6)


def shielded(table):
    return table.do("mage", "use:parry", targets="knight")


def test_two_interrupts_give_back_no_more_than_the_hit_took():
    table = shielded(guarded().do("knight", "use:parry"))
    assert (table.hp("knight"), table.log[-1]) == (
        20,
        "Knight is spared 5 of the damage from Sword.",
    )


def test_an_interrupt_finds_nothing_left_after_one_that_took_all_back():
    assert shielded(guarded()).do("knight", "use:parry").hp("knight") == 20


def test_two_interrupts_give_back_no_more_temporary_hit_points_than_the_hit_took():
    table = shielded(guarded(temp=7).do("knight", "use:parry"))
    assert (table.hp("knight"), table["knight"].vitals.temp) == (20, 7)


def test_two_effects_of_one_interrupt_give_back_no_more_than_the_hit_took():
    twice = parry(amount=6) | {"effect": [effect("blunt", to="self", amount=6)] * 2}
    table = locked(twice).set("knight", "hp", 20).use("sword", "knight", HIT, 6)
    assert table.do("knight", "use:parry").hp("knight") == 20


def test_what_healing_from_below_zero_made_good_is_not_given_back_again():
    """With no hit at all, 3 and a healing of 5 would make 8."""
    assert shielded(guarded(hp=3).do("knight", "set:heal", amount=5)).hp("knight") == 8


def test_nor_is_what_a_trait_made_good_as_its_owner_fell():
    rally = {"on": "falls", "effects": [effect("heal", to="self", amount=5)]}
    assert shielded(guarded(hp=3, triggers=[rally])).hp("knight") == 8


def test_temporary_hit_points_given_back_do_not_add_to_new_ones():
    table = shielded(guarded(temp=9).do("knight", "set:temp", amount=9))
    assert table["knight"].vitals.temp == 9


def test_an_interrupt_adds_nothing_to_the_hit_points_that_the_gm_has_set():
    assert shielded(guarded().set("knight", "hp", 20)).hp("knight") == 20


def test_an_interrupt_after_a_healing_says_what_was_still_missing():
    table = shielded(guarded(hp=30).do("knight", "set:heal", amount=7))
    assert table.log[-1] == "Knight is spared 2 of the damage from Sword."
