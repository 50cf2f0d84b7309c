"""What only home-made content asks of the engine. Every die shows 3 and every d20 18."""

import pytest

from rules.core.actions import Command
from rules.systems.wizardry import cards
from tests.rules.wizardry.battle.table import Table, homemade
from tests.rules.wizardry.heroes import plain

FIRE = {"does": "strike", "element": "fire"}


def weapon(**art):
    return homemade("item", kind="weapon", price=1, type="sword", art=art)


def against(game, monster, hero, key, **faces):
    who = f"{monster}-1"
    table = Table(monster, ada=hero, game=game).dummy(who)
    return table.declare("ada", key, monster if key == "try-sweep" else who).play(**faces)


@pytest.mark.parametrize(
    ("monster", "test", "lost"),
    [("ogre", 18, 7), ("creeping-slime", 18, 14), ("hell-hound", 18, 3), ("creeping-slime", 1, 6)],
)
def test_a_strikes_element_counts_after_damage_resistance(monster, test, lost):
    game = weapon(**FIRE)
    table = against(
        game, monster, plain(equipment=["made"]), "fight-with-made", d20=(18, test), d8=[7]
    )
    assert table.lost(f"{monster}-1") == lost
    assert table.log[1].endswith(f" for {lost}.")


def test_a_talent_strikes_with_its_weapons_element():
    game = weapon(**FIRE)
    table = against(game, "creeping-slime", plain(equipment=["made"]), "try-sweep")
    assert table.lost("creeping-slime-1") == 6


def test_a_strikes_element_is_shown_and_is_weighed_by_the_policy():
    game = weapon(**FIRE)
    hero = plain("valkyrie", equipment=["sword", "made"])
    assert cards.item(game.library, "made").lines == (
        "Makes a full round of attacks, dealing fire damage.",
    )
    assert Table("troll", ada=hero, game=game).offer("ada", "fight-with-made").lines == (
        "Deals fire damage.",
    )
    chosen = [
        Table(it, ada=hero, game=game).battle.suggest().action for it in ("troll", "hell-hound")
    ]
    assert chosen == ["fight-with-made-in-round-1", "fight-with-sword-in-round-1"]


def test_a_weapon_that_only_names_an_ailment_still_strikes():
    game = weapon(afflicts="afraid")
    table = against(game, "ogre", plain(equipment=["made"]), "fight-with-made")
    assert (table.lost("ogre-1"), table.effects("ogre-1")) == (3, ["stunned", "afraid"])


def test_a_weapons_art_keeps_its_own_die_and_initiative():
    game = weapon(does="damage", die=20, initiative=5)
    table = against(game, "ogre", plain(equipment=["made"]), "fight-with-made")
    assert (table.lines[1].rolls[0].total, table.lost("ogre-1")) == (3 + 2 + 5, 18)


def test_a_spell_or_supply_that_strikes_rolls_the_weapons_die():
    game = homemade("spell", school="arcane", circle=1, art={"does": "strike"})
    hero = plain("mage", equipment=["sword"], spells=["made"])
    assert against(game, "ogre", hero, "cast-made", d8=[7]).lost("ogre-1") == 7
    game = homemade("item", kind="supply", price=1, art={"does": "strike"})
    hero = plain(equipment=["sword"], supplies={"made": 1})
    assert against(game, "ogre", hero, "use-made", d8=[7]).lost("ogre-1") == 7


def test_a_charms_art_can_be_used_once_a_battle():
    game = homemade("item", kind="charm", price=1, art={"does": "damage", "die": 6, "count": 2})
    table = against(game, "ogre", plain(equipment=["made"]), "try-made")
    assert cards.item(game.library, "made").lines[0] == "Can be used on one foe once a battle."
    assert table.lost("ogre-1") == 6
    assert table.refusal("ada", "try-made", "ogre-1") == "It is spent for this battle."


def test_a_card_does_not_promise_what_a_supply_cannot_give():
    art = {"aim": "ally", "cures": ["asleep"]}
    game = homemade("item", kind="supply", price=1, art=art, enchantment=2, bonuses={"hp": 3})
    assert cards.item(game.library, "made").lines == ("The target is no longer asleep.",)


def test_immunity_keeps_off_a_helpful_effect_too():
    game = homemade("item", kind="charm", price=1, immune=["blessed"])
    hero = plain("cleric", equipment=["made"], spells=["benediction"])
    table = (
        Table(ada=hero, bo=plain(), game=game).dummy("ogre-1").declare("ada", "cast-benediction")
    )
    in_camp = game.play.track(hero, Command("cast-benediction")).character
    assert (table.play().effects("ada"), table.effects("bo")) == ([], ["blessed"])
    assert "effects" not in in_camp.play


def test_help_for_one_family_is_no_help_to_heroes_in_camp():
    art = {"aim": "self", "does": "heal", "die": 4, "only": "undead"}
    game = homemade("spell", school="divine", circle=1, art=art)
    refusal = game.play.track(plain("cleric", spells=["made"]), Command("cast-made"))
    assert refusal.reason == "Made helps only the undead."


def test_extra_hp_reach_the_sheet_at_once_and_go_with_their_effect():
    game = homemade("effect", bonuses={"hp": 10})
    table = Table(game=game).dummy("ogre-1").give("ada", "made", 1)
    gauge = table.sheet("ada").gauges[0]
    assert (gauge.value, gauge.most) == (12, 22)
    assert table.do("ada", "set:heal", amount=10)["ada"].hp == 22
    assert table.play()["ada"].hp == 12
