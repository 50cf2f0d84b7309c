"""What the policy declares in hand-made positions, and how a battle can be staged."""

from dataclasses import replace
from itertools import islice

import pytest

from rules.core.actions import GM, Command, Refusal
from rules.core.combat.battle import Foes
from rules.dice import RandomDice
from rules.simulation.matches import ready_match
from rules.simulation.runs import played, run
from tests.rules.wizardry.battle.table import ADA, Loaded, Table, homemade
from tests.rules.wizardry.heroes import plain, wizardry

FIGHTER = plain("valkyrie", equipment=["sword"])
CLERIC = plain("cleric", 10, spells=["mend", "rebuke", "circle-of-healing", "recall-soul"])
MAGE = plain("mage", 10, scores={"int": 16}, spells=["ember-dart", "flame-fan", "frost-lance"])


def choice(table, who="ada"):
    command = table.battle.suggest(who)
    return command.action.rpartition("-in-round-")[0], command.one("target")


def follow(table, who=""):
    return table._keep(table.battle.apply(table.battle.suggest(who), Loaded()))


def started(*foes, setup=""):
    table = Table()
    return table._keep(wizardry.combat.start(table.party, foes, Loaded(), None, setup))


def test_the_heroes_declare_and_then_the_round_is_played():
    table = Table(ada=FIGHTER, bo=FIGHTER)
    assert table.battle.suggest().who == "ada"
    assert follow(table).battle.suggest("ada") is None
    assert table.battle.suggest().who == "bo"
    assert follow(table).battle.suggest() == Command("play-round-1")


def test_a_monsters_order_is_the_next_of_its_pattern():
    table = Table("tomb-spider")
    assert choice(table, "tomb-spider-1") == ("order:make-web", "any")
    assert follow(table, "tomb-spider-1").battle.suggest("tomb-spider-1") is None


def test_it_finishes_the_weakest_and_does_not_pile_on():
    table = Table(Foes("ogre", 3), ada=FIGHTER, bo=FIGHTER).set("ogre-2", hp=1).set("ogre-3", hp=20)
    assert choice(table) == ("fight-with-sword", "ogre-2")
    assert choice(follow(table.set("ogre-3", hp=8), "ada"), "bo")[1] == "ogre-3"


def test_it_passes_over_a_doomed_monster_among_others_just_like_it():
    table = Table(Foes("cellar-rat", 3), ada=plain(level=20, equipment=["sword"]), bo=FIGHTER)
    table.declare("ada", "fight-with-sword", "cellar-rat-1")
    assert choice(table, "bo") == ("fight-with-sword", "cellar-rat-2")


def test_it_attacks_the_dangerous_before_the_harmless_and_lets_sleepers_lie():
    table = Table("cellar-rat", "ogre", ada=FIGHTER).set("cellar-rat-1", full_hp=20)
    assert choice(table.set("ogre-1", hp=25))[1] == "ogre-1"
    assert choice(Table(Foes("ogre", 2), ada=FIGHTER).give("ogre-1", "asleep"))[1] == "ogre-2"


@pytest.mark.parametrize(
    ("foes", "expected"),
    [
        (Foes("troll"), ("cast-ember-dart", "troll-1")),
        (Foes("hell-hound"), ("cast-frost-lance", "hell-hound-1")),
        (Foes("ogre", 4), ("cast-flame-fan", "ogre")),
    ],
)
def test_it_prefers_a_weakness_and_an_area_spell_for_a_crowd(foes, expected):
    assert choice(Table(foes, ada=MAGE)) == expected


def test_it_casts_nothing_when_silenced_or_out_of_mp():
    for table in (Table(ada=MAGE).give("ada", "silenced"), Table(ada=MAGE).set("ada", mp=0)):
        assert not choice(table)[0].startswith("cast")


def wounded(**hp):
    table = Table(Foes("iron-golem", 3), ada=CLERIC, bo=FIGHTER, cy=FIGHTER, di=FIGHTER)
    for who in ("bo", "cy", "di"):
        table.set(who, full_hp=60, hp=hp.get(who, 60))
    return table


@pytest.mark.parametrize(
    ("hp", "expected"),
    [
        ({"bo": 50}, ("cast-rebuke", "iron-golem-1")),
        ({"bo": 28, "cy": 3}, ("cast-mend", "cy")),
        ({"bo": 9, "cy": 9, "di": 9}, ("cast-circle-of-healing", "")),
        ({"di": 0}, ("cast-recall-soul", "di")),
    ],
)
def test_it_heals_those_who_are_low_and_revives_the_fallen(hp, expected):
    assert choice(wounded(**hp)) == expected


def test_two_heroes_do_not_revive_the_same_friend():
    medic = plain("valkyrie", equipment=["sword"], supplies={"smelling-salts": 1})
    table = Table("troll", ada=medic, bo=medic, cy=FIGHTER).set("cy", hp=0)
    assert choice(table, "bo") == ("use-smelling-salts", "cy")
    assert choice(follow(table, "ada"), "bo")[0] == "fight-with-sword"


def test_it_cures_a_friend_who_cannot_act():
    hero = plain("valkyrie", equipment=["sword"], supplies={"holy-water": 1})
    table = Table("troll", ada=hero, bo=FIGHTER).give("bo", "petrified")
    assert choice(table) == ("use-holy-water", "bo")


def test_it_blesses_the_party_once_in_a_long_fight():
    table = Table("troll", ada=plain("lord", spells=["benediction"]), bo=FIGHTER)
    assert choice(table)[0] == "cast-benediction"
    assert choice(table.give("ada", "blessed").give("bo", "blessed"))[0] != "cast-benediction"


def test_a_thief_hides_for_a_big_foe_and_then_strikes():
    table = Table("troll", ada=plain("thief", equipment=["bow"]))
    assert choice(table)[0] == "try-hide"
    assert choice(table.give("ada", "lurking"))[0] == "fight-with-bow"


def test_a_hero_with_nothing_in_reach_comes_forward():
    table = Table(ada=plain(equipment=["sword"], rank="back"), bo=FIGHTER)
    assert choice(table)[0] == "change-rank"


def test_it_casts_a_home_made_spell_that_does_not_outlive_its_pack():
    game = homemade("spell", school="arcane", circle=1, art={"does": "damage", "die": 20})
    hero = plain("mage", scores={"int": 16}, spells=["ember-dart", "made"])
    assert choice(Table(ada=hero, game=game))[0] == "cast-made"
    assert choice(Table(ada=hero))[0] == "cast-ember-dart"


@pytest.mark.parametrize("art", [{"afflicts": "afraid"}, {"does": "strike", "afflicts": "afraid"}])
def test_whatever_is_only_for_one_family_spares_the_rest(art):
    game = homemade("talent", owner="valkyrie", art=art | {"aim": "foes", "only": "undead"})
    table = Table("ogre", "skeleton", ada=FIGHTER, game=game).dummy("ogre-1", "skeleton-1")
    table.declare("ada", "try-made").play()
    assert (table.lost("ogre-1"), table.effects("ogre-1")) == (0, ["stunned"])
    assert table.effects("skeleton-1") == ["stunned", "afraid"]


def test_a_revived_monster_stands_with_its_group():
    move = {"id": "raise", "name": "Raise", "art": {"aim": "fallen", "does": "revive", "die": 4}}
    numbers = {"level": 1, "size": "tiny", "family": "folk", "hp": 9, "skill": 0, "rank": "back"}
    game = homemade("monster", moves=[move], **numbers)
    table = (
        Table(Foes("made", 2), "kobold", game=game).set("made-2", hp=0).set("kobold-1", hp=0).play()
    )
    assert [(table[who].out, table[who].rank) for who in ("made-1", "made-2")] == [
        ("", "front")
    ] * 2


@pytest.mark.parametrize(
    ("setup", "first_round"), [("monsters-surprised", (0, 3)), ("party-surprised", (4, 0))]
)
def test_a_surprised_side_loses_the_first_round_and_no_more(setup, first_round):
    table = started(Foes("kobold"), setup=setup)
    if table.battle.suggest("ada"):
        table.declare("ada", "fight-with-sword", "kobold-1")
    assert (table.play().lost("ada"), table.lost("kobold-1")) == first_round
    assert all(each.able for each in table.battle.state.combatants)


def test_a_place_sets_the_rank_of_the_whole_kind():
    table = started(Foes("ogre"), Foes("ogre", place="back"), Foes("kobold-slinger", place="front"))
    assert [each.rank for each in table.battle.state.combatants[1:]] == ["back", "back", "front"]


def test_an_unknown_place_or_set_up_is_refused():
    party = Table().party
    assert (
        "no place “roof”"
        in wizardry.combat.start(party, [Foes("ogre", place="roof")], Loaded()).reason
    )
    assert (
        "no set-up “fog”"
        in wizardry.combat.start(party, [Foes("ogre")], Loaded(), None, "fog").reason
    )


def test_the_report_counts_a_hero_who_came_round_as_down():
    table = Table(ada=FIGHTER, bo=plain("mage", supplies={"antidote": 2})).dummy("ogre-1").play()
    report = table.set("bo", hp=0).set("ogre-1", hp=0).battle.report()
    assert (report.won, report.length, report.heroes["ada"].down) == (True, 1, False)
    assert report.heroes["bo"].down
    assert report.heroes["bo"].reserves == {"hp": 0, "mp": 12, "supplies": 2}


def test_a_battle_with_only_hidden_monsters_is_played_to_its_end():
    *_, last = played(started(Foes("kobold", hidden=True)).battle, RandomDice(0))
    assert last.battle.over


def positions():
    for key in ("the-ossuary", "the-dragons-audit"):
        steps = islice(run(ready_match(wizardry, key), "policy", 0), 0, 20, 5)
        yield from (each.battle for each in steps if not each.battle.over)


def test_a_declaration_is_taken_exactly_when_its_form_allows_it():
    for battle in positions():
        everyone = battle.state.combatants
        targets = dict.fromkeys(name for it in everyone for name in ("", it.id, it.group))
        for it in everyone:
            forms = [each for each in battle.actions(it.id, GM) if "-in-round-" in each.key]
            for form, target in ((form, target) for form in forms for target in targets):
                command = Command(form.key, it.id, (("target", target),))
                result = battle.apply(command, Loaded())
                assert (result if isinstance(result, Refusal) else None) == form.refusal(command)


def test_a_player_cannot_declare_on_a_hidden_monster():
    table = Table("ogre", Foes("kobold", hidden=True))
    command = replace(table.battle.suggest("ada"), values=(("target", "hidden-1"),), by=ADA)
    assert isinstance(table.battle.apply(command, Loaded()), Refusal)
