"""Hidden monsters, and the numbers and odds that are the GM's alone."""

from rules.core.actions import GM
from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import (
    HIT,
    MISS,
    Table,
    character,
    duel,
    effect,
    hero,
    modifier,
    monster,
    player,
    spell,
)

KNIGHT = player("knight")


def ambush(*powers):
    return Table(hero("knight", *powers), monster("lurker", hidden=True), hero("mage"))


def test_a_hidden_monster_leaves_no_name_row_or_gap():
    table, without = (
        ambush().end(),
        Table(hero("knight"), hero("mage")).set("mage", "initiative", 16),
    )
    assert (table.turn, table.log) == ("mage", [])
    assert table.battle.view(KNIGHT) == without.end().battle.view(KNIGHT)


def test_the_gm_sees_a_hidden_monster_marked_as_such():
    assert ambush().row("lurker").hidden


def test_a_hidden_monster_keeps_its_actions_through_other_turns():
    assert not ambush().can("lurker", "use:sword")
    assert ambush().skip(2).can("lurker", "use:sword")


def test_a_hidden_monster_stunned_for_its_turn_keeps_none():
    assert not ambush().inflict("lurker", "stunned", "target-end").end().can("lurker", "use:sword")


def test_using_a_power_reveals_a_monster_without_taking_the_turn():
    table = ambush().end().do("lurker", "use:sword", HIT, 4, targets="knight")
    assert table.log == ["Lurker appears.", "Lurker hits Knight with Sword for 7 damage."]
    assert table.turn == "mage"


def test_a_hidden_monster_moves_and_suffers_unseen():
    table = ambush().end()
    assert table.do("lurker", "move").log == table.hurt("lurker", 30).log == []


def test_a_player_is_refused_a_hidden_monster_as_if_it_were_not_there():
    def refusals(who):
        return (
            table.refusal(who, "set:damage", by=KNIGHT, amount=1),
            table.refusal("knight", "use:sword", by=KNIGHT, targets=who),
            table.offers(who, KNIGHT),
        )

    table = ambush()
    assert refusals("lurker") == refusals("nobody")


def test_the_gm_can_aim_a_heros_attack_at_a_hidden_monster_and_that_reveals_it():
    assert "Lurker" in ambush().use("sword", "lurker", MISS, 1).names(KNIGHT)


def test_an_effect_on_a_side_does_not_reach_its_hidden_members():
    chief = monster("chief", spell(modifier("ac", 2, to="party")))
    table = Table(chief, monster("lurker", hidden=True), hero("knight")).use("spell")
    assert (table.stat("chief", "AC"), table.stat("lurker", "AC")) == (17, 15)


def goblins():
    return Table.called({"knight": character("fighter")}, Foes("goblin", 2, True), Foes("goblin"))


def test_numbers_do_not_count_the_hidden():
    assert goblins().log == ["A battle with Goblin!"]


def test_a_monster_takes_its_id_and_number_as_it_appears():
    rows = goblins().do("hidden-2", "set:reveal").battle.view(KNIGHT).rows
    assert {(it.id, it.name) for it in rows[1:]} == {
        ("goblin-1", "Goblin 1"),
        ("goblin-2", "Goblin 2"),
    }


def test_a_monster_that_hides_again_comes_back_as_itself():
    table = goblins().do("goblin-1", "set:hide").do("goblin-1", "set:reveal")
    assert table.row("goblin-1", KNIGHT).name == "Goblin"


def test_a_number_is_never_given_out_twice():
    table = goblins().do("goblin-1", "set:remove").do("hidden-1", "set:reveal")
    assert table.names(KNIGHT) == ["Cid", "Goblin 2"]


def test_players_see_only_whether_a_monster_is_bloodied():
    row = duel().hurt("goblin", 15).row("goblin", KNIGHT)
    assert (row.status, row.gauges, row.stats, row.notes) == ("bloodied", (), (), ())


def test_a_player_sees_the_attack_bonus_but_no_odds_against_a_secret_defence():
    assert duel().note("knight", "goblin", viewer=KNIGHT) == "+5"


def test_the_gm_sees_the_odds():
    assert duel().note("knight", "goblin", viewer=GM) == "+5 · 55% to hit"


def test_a_player_sees_the_odds_only_while_the_numbers_are_shown():
    table = duel().do("goblin", "set:scan")
    assert table.note("knight", "goblin", viewer=KNIGHT) == "+5 · 55% to hit"
    assert table.do("goblin", "set:veil").note("knight", "goblin", viewer=KNIGHT) == "+5"


def test_the_odds_follow_what_is_ticked():
    assert "70% to hit" in duel().note("knight", "goblin", ticks=["advantage", "charge"])


def test_the_odds_allow_for_natural_1s_and_20s():
    assert "95%" in duel().set("goblin", "ac", 0).note("knight", "goblin")
    assert " 5%" in duel().set("goblin", "ac", 99).note("knight", "goblin")


def test_a_known_monster_under_a_secret_protector_shows_no_odds():
    table = Table(hero("knight"), monster("goblin"), monster("orc")).do("goblin", "set:scan")
    table.inflict("goblin", "covered", source="orc")
    assert table.note("knight", "goblin", viewer=KNIGHT) == "+5 (covered by Orc)"


def test_a_player_sees_the_odds_of_each_save():
    table = duel().inflict("knight", "slowed", "save").hurt("knight", 30)
    table.do("knight", "set:modifier", amount=1, stat="saves", until="encounter")
    assert table.offers("knight", KNIGHT)["end-turn"].lines == (
        "Chance to save: 60% against death and 60% against being slowed.",
    )


def test_players_see_their_own_rolls_but_not_the_defence():
    event = duel().use("sword", "goblin", HIT, 4).lines[0]
    assert (event.aside, event.for_players().aside) == ("AC 15", "")
    assert [each.total for each in event.for_players().rolls] == [20, 7]


def test_players_do_not_see_a_monsters_rolls():
    assert duel().end().use("sword", "knight", HIT, 4).lines[0].for_players().rolls == ()


def test_players_are_not_told_when_the_gm_sets_a_monsters_number():
    assert duel().set("goblin", "ac", 20).log == []


def test_a_monsters_healing_does_not_tell_its_wounds():
    table = Table(monster("troll", spell(effect("heal", amount=9, to="self"))), hero("knight"))
    assert table.hurt("troll", 2).use("spell").log[-1] == "Troll is healed."
