"""In every game, the log gives the amount that was gained or lost, not the one that was offered."""

import re
from dataclasses import replace

import pytest

from rules import systems
from rules.core.actions import GM, Command
from rules.core.log import for_players
from rules.dice import RandomDice
from rules.simulation.runs import played
from tests.rules.playing import party_of

HERO = "hero-0"


@pytest.fixture(params=systems.KEYS)
def game(request):
    return systems.game(request.param)


def opening(game, ready, **shown):
    foes = [replace(each, hidden=False, **shown) for each in ready.foes]
    return game.combat.start(party_of(game, ready.level), foes, RandomDice(0), ready).battle


def first_battle(game, **shown):
    battle = opening(game, game.encounters()[0], **shown)
    return battle, next(row.id for row in battle.view(GM).rows if not row.hero)


def hp(battle, who):
    return next(row for row in battle.view(GM).rows if row.id == who).gauges[0].value


def tool(battle, who, key, amount):
    return battle.apply(Command(f"set:{key}", who, (("amount", str(amount)),)), RandomDice(0))


def figures(text, name):
    return [int(each) for each in re.findall(r"\d+", text.replace(name, ""))]


def first_figures(progress, who):
    name = next(row.name for row in progress.battle.view(GM).rows if row.id == who)
    return figures(for_players(progress.lines)[0].text, name)


def test_a_healing_in_battle_gives_what_was_gained(game):
    hurt = tool(first_battle(game)[0], HERO, "damage", 3).battle
    assert first_figures(tool(hurt, HERO, "heal", 20), HERO) == [3]


def test_damage_in_battle_gives_what_was_lost(game):
    battle, foe = first_battle(game, known=True)
    assert first_figures(tool(battle, foe, "damage", 9999), foe) == [hp(battle, foe)]


def test_what_a_secret_monster_gains_is_for_the_gm_alone(game):
    battle, foe = first_battle(game, known=False)
    healed = tool(tool(battle, foe, "damage", 1).battle, foe, "heal", 20)
    assert first_figures(healed, foe) == []
    assert re.search(r"\b1 hp", healed.lines[0].aside, re.IGNORECASE)


def test_what_a_secret_monster_had_left_is_for_the_gm_alone(game):
    battle, foe = first_battle(game, known=False)
    felled = tool(battle, foe, "damage", 9999)
    assert first_figures(felled, foe) == [9999]
    assert f"only {hp(battle, foe)} hp lost" in felled.lines[0].aside


def tracked(game, hero, action, amount):
    changed = game.play.track(hero, Command(action, values=(("amount", str(amount)),)))
    return changed.character, figures(changed.lines[0].text, hero.called)


def test_a_healing_on_the_sheet_gives_what_was_gained(game):
    hurt, _ = tracked(game, party_of(game, 1)[HERO], "damage", 3)
    assert tracked(game, hurt, "heal", 20)[1] == [3]


def test_damage_on_the_sheet_gives_what_was_lost(game):
    hero = party_of(game, 1)[HERO]
    hurt, said = tracked(game, hero, "damage", 500)
    assert said == [game.sheet(hero).gauges[0].value - game.sheet(hurt).gauges[0].value]


@pytest.mark.parametrize("key", ["destiny", "wizardry"])
def test_mp_on_the_sheet_gives_what_was_gained(key):
    game = systems.game(key)
    heroes = party_of(game, 1).values()
    caster = next(it for it in heroes if "mp" in [each.key for each in game.play.trackers(it, GM)])
    spent, _ = tracked(game, caster, "mp", -1)
    assert tracked(game, spent, "mp", 20)[1] == [1]


@pytest.mark.parametrize("key", ["ffd20", "destiny", "ffviii"])
def test_whoever_is_only_healed_by_a_command_gains_what_the_log_says(key):
    """Wizardry plays a whole round at once, and has a test of its own."""
    game, checked = systems.game(key), 0
    for seed, ready in enumerate(game.encounters()):
        battle = opening(game, ready, known=True)
        for progress in played(battle, RandomDice(seed)):
            text = " ".join(each.text for each in progress.lines)
            for row in battle.view(GM).rows if re.search("heals|regains", text) else ():
                said = re.findall(rf"{re.escape(row.name)} (?:heals|regains) (\d+)(?! mp)", text)
                others = len(re.findall(rf"(?<!on ){re.escape(row.name)}", text)) - len(said)
                if said and not (others or row.down or progress.battle.over):
                    gained = hp(progress.battle, row.id) - row.gauges[0].value
                    assert sum(map(int, said)) == gained, text
                    checked += 1
            battle = progress.battle
    assert checked
