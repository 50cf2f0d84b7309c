"""What heroes roll and spend in the maze, and what they meet and find there."""

from dataclasses import replace
from typing import get_args

import pytest

from rules.core.delving import Knack, Task
from rules.dice import Faces, RandomDice
from rules.systems.wizardry.maze import finds
from tests.rules.wizardry.battle.table import Table, homemade
from tests.rules.wizardry.heroes import choose, plain, values, wizardry

FOUND, delving = wizardry.library, wizardry.adventuring.delving
DEPTHS = range(1, 21)


def skills(hero):
    return dict(zip(get_args(Task), values(hero, *map(delving.stat, get_args(Task))), strict=True))


def means(hero, name, game=wizardry):
    return next(it for it in game.adventuring.delving.means(hero) if it.name == name)


def using(hero, name):
    return delving.use(hero, means(hero, name).key)


def with_play(hero, **play):
    return replace(hero, play=hero.play | play)


def test_a_roll_is_the_sum_of_labelled_parts():
    hero = plain("thief", 4, scores={"dex": 14}, equipment=["lockpicks"])
    hero = with_play(hero, effects=[{"effect": "cursed"}])
    assert [(it.label, it.value) for it in wizardry.sheet(hero).stats["maze.pick"].parts] == [
        ("Base", 8),
        ("Level 4 / 2", 2),
        ("Dexterity", 2),
        ("Handy", 1),
        ("Light Fingers", 7),
        ("Lockpicks", 2),
        ("Cursed", -2),
    ]


def test_half_the_depth_counts_against_a_roll():
    assert [delving.number("pick", depth) for depth in (1, 2, 20)] == [0, -1, -10]


@pytest.mark.parametrize("task", ["pick", "inspect", "disarm"])
def test_the_thief_is_clearly_the_best_at_locks_and_chests(task):
    others = [skills(plain(job))[task] for job in FOUND.jobs if job != "thief"]
    assert skills(plain("thief"))[task] >= max(others) + 4


def test_every_class_is_the_best_at_a_roll_or_has_a_talent_that_no_other_has():
    rolled = {job: skills(plain(job)) for job in FOUND.jobs}
    best = {max(rolled, key=lambda job: rolled[job][task]) for task in get_args(Task)}
    gifted = [it for it in FOUND.talents.values() if it.knack and it.owner in FOUND.jobs]
    assert len({it.knack.does for it in gifted}) == len(gifted)
    assert best | {it.owner for it in gifted} == set(FOUND.jobs)


def test_no_two_races_roll_alike():
    assert len({tuple(skills(plain(race=race)).values()) for race in FOUND.races}) == 6


@pytest.mark.parametrize("kind", ["spells", "items", "talents"])
def test_every_knack_has_a_spell_an_item_and_a_talent_but_unlocking_is_rolled(kind):
    found = {it.knack.does for it in getattr(FOUND, kind).values() if it.knack}
    assert set(get_args(Knack)) - found == ({"unlock"} if kind == "talents" else set())


def test_a_caster_knows_the_maze_spells_of_the_open_circles():
    names = [it.name for it in delving.means(plain("mage", 4))]
    assert names == ["Witchlight", "Reckoning", "Open Says I"]


def test_a_maze_spell_takes_no_place_among_those_learnt():
    assert "comes with the class" in choose(plain("mage"), "learn:witchlight").reason


def test_a_spell_costs_its_mp():
    assert using(plain("mage"), "Witchlight").play["mp_spent"] == 3


def test_a_spell_is_refused_without_the_mp():
    hero = with_play(plain("mage"), mp_spent=10)
    assert using(hero, "Witchlight").reason == "Witchlight takes 3 mp and Ada has 2."


def test_a_supply_is_used_up():
    assert delving.means(using(plain(supplies={"torch": 1}), "Torch")) == []


def test_a_talent_comes_back_with_a_rest():
    spent = using(plain("valkyrie"), "Raven's Road")
    rested = wizardry.play.finish_rest(spent, wizardry.RESTS[0])
    assert [bool(means(it, "Raven's Road").why_not) for it in (spent, rested)] == [True, False]


def test_a_lantern_shines_until_its_bearer_falls():
    hero = plain(equipment=["lantern"])
    lit, dropped = means(hero, "Lantern"), means(with_play(hero, wounds=99), "Lantern")
    assert (lit.constant, lit.why_not, dropped.why_not) == (True, "", "Ada has fallen.")


def test_a_battle_offers_nothing_that_is_for_the_maze_and_refunds_none_of_it():
    hero = using(plain("mage", supplies={"torch": 2}, equipment=["wand", "compass"]), "Torch")
    table = Table(ada=hero)
    assert list(table["ada"].profile.abilities) == ["fight-with-wand", "try-gather-power"]
    assert table.battle.settle("ada", hero).play["used"] == {"torch": 1}


def test_a_home_made_tool_has_a_knack_and_rules_text():
    game = homemade("item", kind="tool", price=5, knack={"does": "ward", "steps": 7, "uses": 2})
    card = next(it.card for it in game.content()["items"] if it.entry.id == "made")
    assert means(plain(equipment=["made"]), "Made", game).strength == 7
    assert card.lines == ("Twice between rests it keeps wandering monsters away for 7 steps.",)


def test_the_best_watch_of_those_standing_guards_the_camp():
    ranger, fallen = plain("ranger"), with_play(plain("ranger"), wounds=99)
    assert [delving.camp_risk([plain(), it]) for it in (ranger, fallen)] == [15, 40]


def test_a_temple_cures_ailments_and_leaves_blessings():
    hero = with_play(plain(), effects=[{"effect": "poisoned"}, {"effect": "blessed"}])
    assert delving.ailments(hero) == ["Poisoned"]
    assert [it["effect"] for it in delving.cured(hero).play["effects"]] == ["blessed"]


def sprung(trap, depth, *faces, **party):
    dice = Faces(*faces)
    found = delving.spring(trap, depth, "ada", party or {"ada": plain(level=5)}, dice)
    dice.finish()
    return found


@pytest.mark.parametrize(
    ("trap", "depth", "faces", "told"),
    [
        ("poison-needle", 1, (20, 4), "Ada loses 4 hp and is poisoned."),
        ("poison-needle", 1, (1, 4), "Ada loses 2 hp."),
        ("crossbow-bolt", 4, (9, 8, 8, 8), "Ada loses 24 hp."),
        ("crossbow-bolt", 4, (8, 8, 8, 8), "Ada loses 12 hp."),
        ("crossbow-bolt", 10, (20, *[8] * 6), "Ada loses 40 hp and falls."),
        ("collection-plate", 2, (20, 6, 1), "Ada loses 70 gold."),
        ("gas-bomb", 5, (1,), "Ada is unharmed."),
    ],
)
def test_a_trap(trap, depth, faces, told):
    assert [it.text for it in sprung(trap, depth, *faces).lines] == [told]


def test_a_trap_catches_only_those_whom_it_is_for():
    found = sprung("spell-leech", 1, 20, 5, ada=plain(), bo=plain("mage"))
    assert {key: it.play["mp_spent"] for key, it in found.heroes.items()} == {"bo": 5}


def test_deeper_chests_have_more_traps_and_each_does_its_own_thing():
    assert len(delving.traps(1)) < len(delving.traps(8)) < len(delving.traps(20))
    assert len({it.warning for it in delving.traps(20)}) == len(FOUND.traps) >= 10


@pytest.mark.parametrize("depth", DEPTHS)
def test_every_depth_has_equipment_supplies_and_curses_that_look_like_sound_things(depth):
    found = finds.at_depth(FOUND, depth)
    sound = [it for it in found if not it.cursed and it.kind != "supply"]
    assert len(sound) >= 6
    assert any(it.kind == "supply" for it in found)
    cursed = {it.guise for it in found if it.cursed}
    assert cursed
    assert cursed <= {it.guise for it in FOUND.items.values() if it.guise and not it.cursed}


def test_one_find_in_ten_is_cursed():
    assert [delving.find(5, Faces(face, 1)).cursed for face in range(1, 21)].count(True) == 2


def test_wanderers_belong_to_the_depth_and_grow_with_the_party():
    dice = RandomDice(1)

    def met(depth, size, **more):
        parties = (delving.wanderers(depth, [plain()] * size, dice, **more) for _ in range(10))
        return [
            FOUND.monsters[it.monster] for foes in parties for it in foes for _ in range(it.count)
        ]

    for depth in DEPTHS:
        few, many, lair = met(depth, 2), met(depth, 6), met(depth, 6, lair=True)
        assert all(depth - 2 <= it.level <= depth and not it.boss for it in few + many + lair)
        assert sum(it.hp for it in few) < sum(it.hp for it in many) < sum(it.hp for it in lair)


def test_named_wanderers_come_even_if_they_are_too_strong():
    (foes,) = delving.wanderers(1, [plain()], RandomDice(0), among=["ogre"])
    assert (foes.monster, foes.count) == ("ogre", 1)
