"""In every game, the rolls that an action makes for its actor are those that its form names."""

from dataclasses import replace
from random import Random

import pytest

from rules import systems
from rules.core.actions import ANY_TIME, GM, Refusal, Viewer
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.dice import RandomDice, TableDice
from rules.dice.table import merged
from rules.errors import Unreadable
from tests.rules.playing import filled, form_for, in_boxes, party_of, play, players_of

STEPS = 40


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def builds(game):
    """Every class, at the top level."""
    jobs = [each.entry.id for each in game.content()["classes"]]
    drafts = (Character(game.KEY, job, game.MAX_LEVEL, {"class": job}) for job in jobs)
    return [game.builder.recommend(each, RandomDice(seed)) for seed, each in enumerate(drafts)]


def positions(game):
    """The battles along the way, as threes of every class fight the hardest encounters."""
    heroes = [replace(each, began_at=each.level) for each in builds(game)]
    encounters = sorted(game.encounters(), key=lambda each: -each.level)
    for at in range(0, len(heroes), 3):
        party = {f"hero-{n}": each for n, each in enumerate(heroes[at : at + 3])}
        dice, encounter = RandomDice(at), encounters[at // 3]
        battle = game.combat.start(party, encounter.foes, dice, encounter).battle
        yield battle
        for step, (_, progress) in enumerate(play(battle, dice, Random(at), STEPS)):
            if step % 2:
                yield progress.battle


def commands(battle, chance):
    """One for every form of someone who can act, sent by its own player or else the GM."""
    acting = [row for row in battle.view(GM).rows if row.acting]
    for row in chance.sample(acting, min(len(acting), 1)):
        viewer = Viewer(heroes=frozenset({row.id})) if row.id in battle.heroes else GM
        for action in battle.actions(row.id, viewer):
            if not action.closed and action.group != ANY_TIME:
                yield filled(action, row.id, viewer, chance)


def test_every_roll_that_an_action_makes_for_its_actor_is_one_that_its_form_named(game):
    chance, seen = Random(0), set()
    for battle in positions(game):
        for command in commands(battle, chance):
            dice = TableDice(chance=RandomDice(len(seen)))
            if not isinstance(battle.apply(command, dice), Refusal):
                named = {each.key for each in merged(form_for(battle, command).dice)}
                assert set(dice.rolled) <= named, command
                seen |= set(dice.rolled)
    assert len(seen) >= 8


def test_a_sheets_roll_takes_every_face_that_its_form_asks_for(game):
    for hero in builds(game)[:3]:
        for key in (key for key, stat in game.sheet(hero).stats.items() if stat.rollable):
            boxes = [each for each in merged(game.play.dice_for(hero, key)) if not each.rare]
            dice = TableDice({each.key: (2,) * each.dice for each in boxes})
            faces = [face.value for each in game.play.roll(hero, key, dice) for face in each.faces]
            assert (faces, dice.unneeded) == ([2] * sum(each.dice for each in boxes), ""), key


def in_play(game, *foes):
    """A battle in which a hero can make a roll, and the command that makes it."""
    encounter, chance = game.encounters()[0], Random(0)
    party, dice = party_of(game, encounter.level), RandomDice(0)
    battle = game.combat.start(party, (*encounter.foes, *foes), dice).battle
    for _, progress in play(battle, dice, chance, STEPS):
        for command in commands(progress.battle, chance):
            form = form_for(progress.battle, command)
            if not command.by.gm and form.fields and form.dice:
                return progress.battle, command
    raise AssertionError("no hero came to roll")


def test_a_face_for_which_the_form_has_no_box_is_refused(game):
    battle, command = in_play(game)
    with pytest.raises(Unreadable, match="do not fit"):
        battle.apply(command, TableDice({("Goblin defends", 6): (1,)}))


def test_a_typed_face_is_counted_as_real(game):
    battle, command = in_play(game)
    dice = in_boxes(battle, command, 2)
    battle.apply(command, dice)
    assert dice.used == 1


def test_a_players_boxes_do_not_name_a_hidden_monster(game):
    monster = game.content()["monsters"][-1].entry
    battle, _ = in_play(game, Foes(monster.id, hidden=True))
    forms = [it for who in battle.heroes for it in battle.actions(who, players_of(battle))]
    assert monster.name not in repr([each.dice for each in forms])
