"""Focus, immunity, absorbing, critical dice, consumables and rising again."""

from rules.core.combat.battle import Foes
from tests.rules.ffd20.battle.table import (
    HIT,
    Table,
    attack,
    character,
    condition,
    duel,
    effect,
    hero,
    melee,
    monster,
    player,
    spell,
)

FIRE = attack("fire", damage={"dice": "1d8", "amount": 3, "element": "fire"})


def against(*powers, **body):
    return Table(hero("knight", *powers), monster("goblin", **body), hero("mage"))


def test_focus_builds_to_five_and_is_spent():
    table = duel(spell(effect("focus", to="self", amount=2)), attack("blast", focus=3))
    assert table.use("spell").refusal("knight", "use:blast", targets="goblin") == (
        "Needs 3 focus, and Knight has 2."
    )
    assert table.skip(2).use("spell").skip(2).use("spell").row("knight").effects == ("5 focus",)
    assert table.use("blast", "goblin", HIT, 1)["knight"].focus == 2


def test_a_bomb_swells_as_it_is_hit_and_its_blast_destroys_it():
    table = Table.called({"cid": character("fighter", "longsword")}, Foes("bomb"))
    table.do("", "begin", 20, 1).use("longsword", "bomb-1", 19, 1).set("bomb-1", "hp", 5).end()
    table.use("bomb-self-destruct", "cid", 19, 1, 1)
    assert (table.lost("cid"), table["bomb-1"].vitals.dead) == (1 + 1 + 5 + 1, True)


def test_an_immunity_turns_a_condition_away_but_not_the_gm():
    table = against(spell(condition("dazed")), immune=["dazed"]).use("spell", "goblin")
    assert (table.log[-1], table["goblin"].has("dazed")) == ("Goblin cannot be dazed.", False)
    assert table.inflict("goblin", "dazed")["goblin"].has("dazed")


def test_a_lent_immunity_works_as_well():
    ward = spell(effect("immune", conditions=["dazed"], until="encounter"), condition("dazed"))
    assert not duel(ward).use("spell", "goblin")["goblin"].has("dazed")


def test_an_absorbed_element_heals():
    table = against(FIRE, resist=[{"element": "fire", "absorb": True}]).hurt("goblin", 10)
    assert table.use("fire", "goblin", HIT, 4).lost("goblin") == 3


def test_needles_pass_stone_which_resists_all_else_by_ten():
    needles = spell(effect("damage", amount=10, pierce=True))
    table = duel(needles).inflict("goblin", "petrified").use("sword", "goblin", HIT, 8)
    assert (table.lost("goblin"), table.use("spell", "goblin").lost("goblin")) == (1, 11)


def test_the_cursed_neither_heal_nor_lose_the_surge():
    table = duel().hurt("knight", 10).inflict("knight", "cursed").do("knight", "second-wind")
    assert (table.lost("knight"), table["knight"].vitals.surges) == (10, 6)


def test_the_berserk_make_only_basic_attacks():
    table = duel(FIRE).inflict("knight", "berserk")
    assert (table.can("knight", "use:sword"), table.can("knight", "use:fire")) == (True, False)


def test_gravity_takes_half_and_does_not_tell_a_monsters_hit_points():
    table = duel(spell(effect("gravity", amount=20))).hurt("goblin", 5).use("spell", "goblin")
    assert (table.hp("goblin"), table.log[1]) == (13, "Goblin loses half its hit points, up to 20.")


def test_critical_dice_are_rolled_on_top_of_the_most_damage():
    keen = {"riders": [{"when": "critical", "dice": "1d6"}]}
    assert duel(**keen).use("sword", "goblin", 20, 1, 2).lost("goblin") == 8 + 3 + 2
    assert duel(**keen).use("sword", "goblin", 19, 1).lost("goblin") == 1 + 3


def test_a_20_that_is_no_critical_hit_takes_the_same_faces():
    table = duel(riders=[{"when": "critical", "dice": "1d6"}]).set("goblin", "ac", 40)
    assert table.use("sword", "goblin", 20, 1, 2).lost("goblin") == 1 + 3


def test_a_weakness_is_not_forecast_to_a_player():
    spark = FIRE | {"riders": [{"when": "target-weak", "damage": 2}]}
    table = against(spark, resist=[{"element": "fire", "amount": -5}])
    assert table.note("knight", "goblin", "fire", player("knight")) == "+5"
    assert table.note("knight", "goblin", "fire").endswith("Fire +2")


def test_a_consumable_is_counted_down_and_no_power_gives_it_back():
    potion = spell(effect("heal", to="self", amount=5), key="potion", usage="consumable", uses=2)
    table = duel(potion, spell(effect("recover", to="self"))).hurt("knight", 12).use("potion")
    offer = table.offers("knight")["use:potion"]
    assert (offer.group, offer.tags[0]) == ("Items", "Consumable: 1 left")
    assert table.use("potion").use("spell").refusal("knight", "use:potion") == "None are left."
    assert table.lost("knight") == 2


def test_the_gm_gives_back_one_use_at_a_time():
    potion = spell(effect("heal", to="self", amount=5), key="potion", usage="consumable", uses=2)
    table = duel(potion).use("potion").use("potion").do("knight", "set:restore", power="potion")
    assert table["knight"].vitals.spent == ("potion",)


def test_only_reviving_reaches_the_dead_and_it_clears_their_death_saves():
    down = spell(effect("heal", amount=6, revive=True), key="down", side="other-friend")
    table = melee(down, spell(effect("heal", amount=6), side="other-friend"))
    table.hurt("mage", 30).set("mage", "failures", 3)
    assert table.refusal("knight", "use:spell", targets="mage") == "There is nobody to use it on."
    vitals = table.use("down", "mage")["mage"].vitals
    assert (vitals.hp, vitals.dead, vitals.failures) == (6, False, 0)


def test_a_monster_that_rises_again_does_so_once():
    rise = {
        "on": "falls",
        "once": True,
        "effects": [effect("heal", to="self", amount=9, revive=True)],
    }
    table = against(triggers=[rise]).hurt("goblin", 30)
    assert (table.hp("goblin"), table.hurt("goblin", 9)["goblin"].vitals.dead) == (9, True)


def test_triggers_that_feed_each_other_come_to_an_end():
    effects = [
        effect("heal", to="self", amount=1, revive=True),
        effect("damage", to="foes", amount=40),
    ]
    body = {"triggers": [{"on": "falls", "effects": effects}]}
    table = Table(hero("knight", **body), monster("goblin", **body)).hurt("goblin", 30)
    assert table["goblin"].vitals.dead


def test_an_aura_reaches_only_those_in_melee_with_its_owner():
    aura = {"on": "turn-start", "effects": [effect("damage", to="near", amount=3)]}
    table = against(triggers=[aura]).use("sword", "goblin", HIT, 1).end()
    assert (table.lost("knight"), table.lost("mage")) == (3, 0)


def test_a_requirement_that_no_target_meets_closes_a_power_with_its_reason():
    table = melee(attack("finish", requires="target-bloodied"))
    reason = "Only against a bloodied target."
    assert table.offers("knight")["use:finish"].closed == reason
    assert table.hurt("orc", 15).refusal("knight", "use:finish", targets="goblin") == reason
    assert table.use("finish", "orc", HIT, 1).lost("orc") == 19


def test_what_can_be_used_is_in_the_first_group_and_what_is_spent_is_in_the_last():
    table = duel(attack("smite", usage="daily"), spell(condition("marked")))
    offers = [
        it
        for it in table.use("smite", "goblin", HIT, 1).offers("knight", player("knight")).values()
        if it.key.startswith("use:")
    ]
    assert [(each.name, each.group, each.closed) for each in offers] == [
        ("Spell", "Attacks and powers", ""),
        ("Sword", "Spent or not usable now", "No standard action is left."),
        ("Smite", "Spent or not usable now", "Spent until an extended rest."),
    ]
