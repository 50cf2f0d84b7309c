"""The laws that hold for every game. A new game is held to them as soon as it is registered."""

import json
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from fftable.cli import main
from rules import systems
from rules.core.actions import ANY_TIME, GM, Command, Refusal, Viewer
from rules.core.character.builder import LEVEL_UP, Pick
from rules.core.character.stored import Adjustment, Character
from rules.core.combat.battle import Foes
from rules.core.house import USUAL
from rules.core.log import for_players
from rules.dice import Faces, RandomDice
from rules.dice.sources import Nameless
from rules.files import characters
from tests.rules.playing import filled, is_free_form, offered, party_of, play, players_of

STEPS = 30


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def ids(game, kind):
    return [each.entry.id for each in game.content().get(kind, ())]


@cache
def builds(game):
    """Every class at the first, a middle and the top level."""
    levels = (1, game.MAX_LEVEL // 2, game.MAX_LEVEL)
    drafts = [
        Character(game.KEY, "", n, {"class": job}) for job in ids(game, "classes") for n in levels
    ]
    return [game.builder.recommend(draft, RandomDice(seed)) for seed, draft in enumerate(drafts)]


def lurker(game, encounter):
    """A monster whose name nothing else in the encounter contains."""
    seen = repr(
        game.combat.start(party_of(game, encounter.level), encounter.foes, RandomDice(0), encounter)
    )
    monsters = (each.entry for each in game.content()["monsters"])
    return next(it for it in monsters if it.name.lower() not in seen.lower())


def opening(game, encounter, dice, *more):
    foes = (*(replace(each, hidden=False) for each in encounter.foes), *more)
    return game.combat.start(party_of(game, encounter.level), foes, dice, encounter)


@cache
def history(game):
    """Seeded random play of the first and the last ready encounter, with a monster hidden."""
    found = []
    for seed, encounter in enumerate((game.encounters()[0], game.encounters()[-1]), 1):
        dice, hidden = RandomDice(seed), lurker(game, encounter)
        first = opening(game, encounter, dice, Foes(hidden.id, hidden=True))
        later = (progress for _, progress in play(first.battle, dice, Random(seed), STEPS))
        found += [(hidden, each) for each in (first, *later)]
    return found


def states(game, every=1):
    return [progress.battle for _, progress in history(game)[::every]]


# Heroes


def test_recommended_builds_are_legal_and_complete(game):
    for character in builds(game):
        sheet = game.sheet(character)
        assert (sheet.unready, sheet.problems) == ("", ()), sheet.title
        # Points too few to buy anything may be left over, but nothing more can be chosen.
        assert game.builder.recommend(character, RandomDice(1)) == character, sheet.title


def test_an_empty_draft_has_no_problems_and_cannot_fight(game):
    sheet = game.sheet(Character(game.KEY))
    assert not sheet.problems
    assert sheet.todo
    foes = game.encounters()[0].foes
    assert isinstance(game.combat.start({"a": Character(game.KEY)}, foes, RandomDice(0)), Refusal)


def test_parts_sum_to_values_in_the_command_line(game, tmp_path, capsys):
    paths = [tmp_path / f"{at}.json" for at in range(len(builds(game)))]
    for path, character in zip(paths, builds(game), strict=True):
        path.write_text(characters.as_file(character), encoding="utf-8")
    assert main(["sheet", *map(str, paths), "--json"]) == 0
    sheets = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert len(sheets) == len(paths)
    for key, stat in (each for sheet in sheets for each in sheet["stats"].items()):
        assert sum(part["value"] for part in stat["parts"]) == stat["value"], key
        assert all(part["label"] for part in stat["parts"]), key


def test_a_gms_adjustment_is_a_part_of_any_stat(game):
    character = builds(game)[1]
    for key, stat in game.sheet(character).stats.items():
        adjusted = replace(character, adjustments=(Adjustment(key, "A blessing", 2),))
        assert game.sheet(adjusted).stats[key].value == stat.value + 2, key


def test_an_unknown_choice_is_flagged_on_one_plain_line(game):
    (flag,) = game.sheet(Character(game.KEY, choices={"\x1b[31mlucky\nhat": 1})).flags
    assert "“lucky hat”" in flag.message


def test_a_character_survives_its_file(game):
    for character in builds(game):
        assert characters.read_character(characters.as_file(character).encode()) == character


def test_every_open_option_in_the_builder_can_be_picked(game):
    for character in (Character(game.KEY), builds(game)[1]):
        steps = (*game.builder.STEPS, LEVEL_UP)
        questions = [each for step in steps for each in game.builder.questions(character, step.key)]
        for option in (each for question in questions for each in question.options):
            for control in (it for it in (option, *option.buttons) if it.code):
                result = game.builder.choose(character, Pick(control.code), RandomDice(0))
                assert isinstance(result, Refusal) == bool(control.closed), (control, result)


def test_every_rollable_stat_rolls(game):
    character = builds(game)[-1]
    rollable = [key for key, stat in game.sheet(character).stats.items() if stat.rollable]
    assert rollable
    assert all(game.play.roll(character, key, RandomDice(0)) for key in rollable)


def test_every_open_tracker_can_be_used(game):
    character, chance = builds(game)[1], Random(0)
    actions = [each for each in game.play.trackers(character, GM) if not each.closed]
    assert actions
    for action in (each for each in actions if not is_free_form(each)):
        assert not isinstance(game.play.track(character, filled(action, "", GM, chance)), Refusal)


# House rules and checks


def alternatives(switch):
    field = switch.field
    values = [each.value for each in field.choices] or [str(field.least), str(field.most)]
    return [switch.set(USUAL, [value]) for value in (values[0], values[-1])]


def test_each_switch_names_a_ruling_and_one_is_the_starting_level(game):
    assert {each.ruling for each in game.SWITCHES} <= set(ids(game, "rulings"))
    assert "starting-level" in [each.key for each in game.SWITCHES]


def test_a_recommended_build_is_legal_under_any_house_rule(game):
    for house in (each for switch in game.SWITCHES for each in alternatives(switch)):
        built = game.builder.recommend(Character(game.KEY, level=4, house=house), RandomDice(0))
        assert game.sheet(built).unready == "", house


def test_odds_sum_to_one_and_hold_every_outcome_that_is_rolled(game):
    dice = RandomDice(0)
    for check in game.checks(USUAL):
        for value, vs in ((0, 0), (5, 10), (15, 15), (25, 3)):
            odds = check.odds(value, vs)
            assert sum(odds.values()) == 1
            assert all(odds.values())
            assert {check.roll(value, vs, dice).outcome for _ in range(50)} <= set(odds)


def test_a_check_gives_the_same_result_from_its_own_faces(game):
    dice = RandomDice(0)
    for check in game.checks(USUAL):
        for result in (check.roll(6, 7, dice) for _ in range(200)):
            faces = Faces(*(each.value for each in result.faces))
            assert check.roll(6, 7, faces) == result
            faces.finish()


# Battles


def test_every_ready_encounter_starts(game):
    for encounter in game.encounters():
        party = party_of(game, encounter.level)
        progress = game.combat.start(party, encounter.foes, RandomDice(0), encounter)
        assert progress.battle.heroes == set(party)


def test_random_play_draws_blood(game):
    """Or the laws below would hold of a battle in which nothing happens."""
    rows = [row for battle in states(game) for row in battle.view(GM).rows if row.gauges]
    assert {row.hero for row in rows if row.gauges[0].value < row.gauges[0].most} == {True, False}


@pytest.mark.parametrize("as_gm", [True, False], ids=["gm", "player"])
def test_every_offered_action_can_be_applied(game, as_gm):
    chance, tried = Random(0), set()
    for battle in states(game, every=4):
        viewer = GM if as_gm else players_of(battle)
        for who, action in offered(battle, viewer):
            if action.group == ANY_TIME and (who, action.key) in tried:
                continue
            tried.add((who, action.key))
            result = battle.apply(filled(action, who, viewer, chance), RandomDice(0))
            assert is_free_form(action) or not isinstance(result, Refusal), (
                who,
                action.key,
                result,
            )


def test_a_closed_action_is_refused_with_the_reason_shown(game):
    for battle in states(game, every=4):
        for row in (each for each in battle.view(GM).rows if each.acting):
            for action in (each for each in battle.actions(row.id, GM) if each.closed):
                command = filled(action, row.id, GM, Random(0))
                assert battle.apply(command, RandomDice(0)) == Refusal(action.closed)


def test_a_player_can_do_nothing_for_anyone_else(game):
    onlooker = Viewer(heroes=frozenset({"someone-else"}))
    for battle in states(game, every=12):
        for who, action in offered(battle, GM):
            command = filled(action, who, onlooker, Random(0))
            assert isinstance(battle.apply(command, RandomDice(0)), Refusal), command


def test_state_survives_a_json_round_trip(game):
    for battle in states(game, every=2):
        again = game.combat.read_battle(battle.stored())
        assert again == battle
        assert again.view(GM) == battle.view(GM)


def test_applying_a_command_leaves_the_old_state_as_it_was(game):
    battle = states(game)[10]
    before = battle.stored()
    assert list(play(battle, RandomDice(0), Random(0), 10))
    assert battle.stored() == before


def test_a_hero_leaves_a_battle_with_the_hit_points_shown_in_it(game):
    battle = states(game)[-1]
    party = party_of(game, game.encounters()[-1].level)
    for row in (each for each in battle.view(GM).rows if each.id in party):
        sheet = game.sheet(battle.settle(row.id, party[row.id]))
        assert (sheet.gauges[0].value, sheet.problems) == (row.gauges[0].value, ())


# Secrets


def known_to_players(progress):
    battle = progress.battle
    players = players_of(battle)
    return battle.view(players), offered(battle, players), for_players(progress.lines)


def test_a_players_view_holds_no_hidden_monster(game):
    lurking = [
        (monster, progress)
        for monster, progress in history(game)
        if any(row.hidden for row in progress.battle.view(GM).rows)
    ]
    assert len(lurking) > STEPS / 2
    for monster, progress in lurking:
        assert monster.name.lower() not in repr(known_to_players(progress)).lower()


def test_a_players_view_holds_no_monsters_numbers(game):
    battle = states(game)[0]
    for viewer, shown in ((GM, True), (players_of(battle), False)):
        foes = [row for row in battle.view(viewer).rows if not row.hero]
        assert {bool(row.gauges or row.stats or row.notes) for row in foes} == {shown}


class Loaded(Nameless):
    """Always the same face, so that a hidden monster's rolls shift nobody else's."""

    def roll(self, sides):
        return sides * 2 // 3 or 1


def test_players_cannot_tell_whether_a_monster_is_hidden(game):
    encounter = game.encounters()[0]
    # Of a kind that is in sight too, since its number could give it away.
    hidden = Foes(encounter.foes[0].monster, 2, hidden=True)
    plain, ambush = opening(game, encounter, Loaded()), opening(game, encounter, Loaded(), hidden)
    assert known_to_players(ambush) == known_to_players(plain)
    for command, progress in play(plain.battle, Loaded(), Random(0), 8):
        ambush = ambush.battle.apply(command, Loaded())
        assert known_to_players(ambush) == known_to_players(progress)


def test_a_hidden_monster_is_refused_in_the_words_for_an_absent_one(game):
    battle = states(game)[0]
    hidden = next(row.id for row in battle.view(GM).rows if row.hidden)
    commands = [Command("set:damage", who, by=players_of(battle)) for who in (hidden, "nobody")]
    assert len({battle.apply(each, RandomDice(0)) for each in commands}) == 1
