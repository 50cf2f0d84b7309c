"""What Undo, earlier levels and the GM's consent ask of every game."""

import itertools
from dataclasses import replace

import pytest

from rules import systems
from rules.core import levels
from rules.core.character.builder import LEVEL_UP, Pick
from rules.core.character.builds import only_adds
from rules.core.character.pick_words import UNKNOWN, Phrase
from rules.core.character.stored import Character
from rules.dice import RandomDice


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def lives(game):
    """Each class at every level up to 10, levelled by "Choose the rest for me"."""
    for each in game.content()["classes"]:
        draft = Character(game.KEY, "Ada", 1, {"class": each.entry.id})
        life = [replace(game.builder.recommend(draft, RandomDice(0)), began_at=1)]
        for level in range(2, 11):
            life.append(game.builder.recommend(levels.moved(game, life[-1], level), RandomDice(0)))
        yield life


def test_levelling_only_adds_to_a_build(game):
    for life in lives(game):
        for before, after in itertools.pairwise(life):
            assert only_adds(game.builder.build_of(before), game.builder.build_of(after)), (
                game.sheet(after).title
            )


def test_a_level_worked_back_from_today_has_no_problem_and_the_hit_points_that_it_had(game):
    for *life, today in lives(game):
        for then in life:
            guess = game.sheet(levels.as_it_was(game, replace(today, past={}), then.level))
            expected = ((), game.sheet(then).gauges[0].most)
            assert (guess.problems, guess.gauges[0].most) == expected, guess.title


def test_every_pick_on_offer_has_words_of_its_own(game):
    for character in (Character(game.KEY), *game.sample_party(8)):
        steps = (*game.builder.STEPS, LEVEL_UP)
        questions = [it for step in steps for it in game.builder.questions(character, step.key)]
        options = [it for question in questions for it in question.options]
        buttons = [it for option in options for it in option.buttons]
        blanks = [it for question in questions for it in question.blanks]
        for code in filter(None, (each.code for each in (*options, *buttons, *blanks))):
            assert game.builder.pick_words(Pick(code)) not in (UNKNOWN, Phrase("").otherwise), code
