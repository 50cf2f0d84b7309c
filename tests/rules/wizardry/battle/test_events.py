"""The facts that a round records. Unless given, a d20 shows 18 and any other die 3."""

from rules.core.combat import events
from rules.core.combat.battle import Foes
from tests.rules.wizardry.battle.table import Table, homemade
from tests.rules.wizardry.heroes import plain


def of(table, kind):
    return [each for each in table.events if isinstance(each, kind)]


def seen(table):
    return [it for each in table.events if (it := each.for_players())]


def test_each_attack_of_a_strike_is_recorded_with_its_outcome():
    table = Table(ada=plain(level=10, equipment=["sword"])).dummy("ogre-1")
    table.declare("ada", "fight-with-sword", "ogre-1").play(d20=(18, 1, 18))
    assert [it.outcome.succeeded for it in of(table, events.Attacked)] == [True, False, True]


def test_a_spell_on_a_group_attacks_and_damages_each_of_it():
    table = Table(Foes("ogre", 2), ada=plain("mage", 9, spells=["flame-fan"]))
    table.dummy("ogre-1", "ogre-2").declare("ada", "cast-flame-fan", "ogre").play()
    assert [it.target.id for it in of(table, events.Attacked)] == ["ogre-1", "ogre-2"]
    assert [(it.amount, it.element) for it in of(table, events.Damaged)] == [(2 * 3, "fire")] * 2


def test_a_blow_takes_only_the_hp_that_were_left():
    (damage,) = of(Table().do("ada", "set:damage", amount=50), events.Damaged)
    assert (damage.amount, damage.blow) == (12, 50)


def test_a_fall_ends_every_effect_without_a_word():
    table = Table(ada=plain(), bo=plain()).give("ada", "blessed").do("ada", "set:damage", amount=12)
    assert [it.name for it in of(table, events.EffectEnded)] == ["Blessed"]
    assert table.log == ["Ada takes 12 damage and falls."]


def test_a_parry_begins_and_ends_in_its_round():
    table = Table().dummy("ogre-1").play()
    begun, ended = of(table, events.EffectBegan), of(table, events.EffectEnded)
    assert [(it.who.id, it.name) for it in (*begun, *ended)] == [("ada", "Parrying")] * 2


def test_each_of_a_rank_that_comes_forward_moves():
    table = Table("kobold", Foes("kobold-slinger", 2)).set("kobold-1", hp=0)
    moves = [(it.who.id, it.to) for it in of(table, events.Moved)]
    assert moves == [("kobold-slinger-1", "front"), ("kobold-slinger-2", "front")]


def test_hp_that_go_with_an_effect_are_on_record():
    table = Table(game=homemade("effect", bonuses={"hp": 10})).give("ada", "made")
    table.do("ada", "set:heal", amount=10).do("ada", "set:end", effect="made")
    assert [it.amount for it in of(table, events.Damaged)] == [10]


def test_poison_does_not_tell_players_a_monsters_full_hp():
    table = Table().dummy("ogre-1").give("ogre-1", "poisoned").play()
    (damage,) = of(table, events.Damaged)
    assert damage.amount == 500 * 5 // 100
    assert (damage.for_players().amount, damage.for_players().blow) == (None, None)


def test_players_cannot_tell_a_monsters_immunity_from_its_save():
    def slumber(immune):
        move = {"id": "bite", "name": "Bite", "art": {"does": "strike"}}
        numbers = {"level": 1, "size": "tiny", "family": "beast", "hp": 9, "skill": 0}
        game = homemade("monster", moves=[move], immune=immune, **numbers)
        table = Table("made", ada=plain("mage", spells=["slumber"]), game=game).dummy("made-1")
        return table.declare("ada", "cast-slumber", "made").play(d20=[1])

    assert seen(slumber(["asleep"])) == seen(slumber([]))
