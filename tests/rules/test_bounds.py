"""Whatever is home-made, one command's work and log are bounded, and the battle can go on."""

from dataclasses import replace

import pytest

from rules import systems
from rules.core.actions import GM, Command, Refusal
from rules.core.combat import bounds
from rules.core.combat.battle import Foes
from rules.core.combat.bounds import (
    MAX_DETAILS,
    MAX_LASTING,
    MAX_LINE,
    MAX_LINES,
    MAX_WORK,
    TOO_BIG,
    abridged,
)
from rules.core.combat.referee import with_room
from rules.core.log import LogLine, Rolled, for_players
from rules.dice import Face, RandomDice
from rules.homemade.pieces import Piece, starter, under_id
from rules.homemade.reading import read_entry
from rules.simulation import runs
from rules.simulation.runs import MAX_BATTLE_WORK, played
from tests.rules.homemade.making import game_of, kind_of
from tests.rules.playing import party_of

FIRST = "home-pest-1"
CUT_SHORT = "This action has reached its limit of effects. The rest are skipped."
BURST = [
    {"do": "damage", "to": "allies", "amount": 99},
    {"do": "heal", "to": "self", "amount": 1, "revive": True},
]
BOMB = {"hp": 1, "triggers": [{"on": "falls", "effects": BURST}]}
SWARM = {"hp": 999, "triggers": [{"on": "turn-start", "effects": [BURST[0] | {"amount": 1}] * 20}]}
AVENGE = [{"do": "revive", "to": "allies", "amount": 1}, {"do": "fall", "to": "allies"}]
MOURNER = {"triggers": [{"on": "ally-falls", "effects": AVENGE}] * 20}
CHEER = {"aim": "allies", "effects": [{"do": "heal", "amount": 1}] * 20}
CHORUS = {
    "hp": 999,
    "skill": 0,
    "dodge": 0,
    "attributes": dict.fromkeys(("strength", "vitality", "magic", "spirit", "speed", "luck"), 1),
    "tricks": [
        {"id": "bite", "name": "Bite", "roll": "physical", "power": 1},
        *({"id": f"cheer-{at}", "name": "Cheer", "when": "counter"} | CHEER for at in range(4)),
    ],
}
FLURRY = {"does": "strike", "aim": "foes", "count": 20, "skill": 50, "bonus": -50}
FLAIL = {"hp": 9999, "moves": [{"id": "flurry", "name": "Flurry", "art": FLURRY}]}
PESTS = [
    ("ffd20", BOMB),
    ("ffd20", SWARM),
    ("destiny", MOURNER),
    ("ffviii", CHORUS),
    ("wizardry", FLAIL),
]


def pest(system, fields):
    kind = kind_of(system, "monsters")
    entry = read_entry(kind, under_id(starter(kind), "home-pest").data | {"name": "Pest"} | fields)
    assert isinstance(entry, dict), entry
    return Piece(kind, entry)


def infested(system, fields, count):
    game = game_of(system, pest(system, fields))
    party = party_of(systems.game(system), 1)
    return game.combat.start(party, [Foes("home-pest", count)], RandomDice(0)).battle


def do(battle, action, who="", **fields):
    values = tuple((name, str(value)) for name, value in fields.items())
    return battle.apply(Command(action, who, values), RandomDice(0))


def texts(progress):
    return [each.text for each in progress.lines]


def test_each_of_nine_bombs_that_revive_themselves_goes_off_once():
    progress = do(infested("ffd20", BOMB, 9), "set:damage", FIRST, amount=1)
    assert sum("is back in the fight" in each for each in texts(progress)) == 9
    assert CUT_SHORT not in texts(progress)


def test_a_bomb_that_revives_itself_can_be_put_down_by_setting_its_hit_points():
    battle = do(infested("ffd20", BOMB, 1), "set:number", FIRST, number="hp", value=0).battle
    assert "victory" in [each.key for each in battle.actions("", GM)]


@pytest.mark.parametrize(("system", "fields"), PESTS)
def test_a_field_full_of_pests_logs_little_and_plays_on(system, fields):
    battle = infested(system, fields, 36)
    for _, progress in zip(range(12), played(battle, RandomDice(0)), strict=False):
        assert len(for_players(progress.lines)) <= MAX_LINES
        shown = [roll for each in progress.lines for roll in each.rolls]
        assert sum(len(it.faces) + len(it.parts) for it in shown) <= 2 * MAX_DETAILS
        battle = progress.battle
    assert battle.over or battle.suggest()


@pytest.mark.parametrize(("system", "fields"), [("destiny", MOURNER), ("ffd20", BOMB)])
def test_no_chain_of_triggers_does_more_than_the_allowance(system, fields):
    assert do(infested(system, fields, 36), "set:damage", FIRST, amount=999).work <= MAX_WORK


def test_the_log_says_when_a_command_is_cut_short():
    assert texts(do(infested("destiny", MOURNER, 36), "set:damage", FIRST, amount=999))[-1] == (
        CUT_SHORT
    )


def test_counters_stop_at_the_allowance():
    """Four counters of 20 effects on 36 allies would be 2,880."""
    steps = played(infested("ffviii", CHORUS, 36), RandomDice(0))
    assert next(each.work for each in steps if CUT_SHORT in texts(each)) < 2 * MAX_WORK


def test_a_monster_that_surprises_everyone_each_round_does_not_stop_the_turn_coming():
    daze = [{"do": "condition", "condition": "surprised", "to": it} for it in ("foes", "party")]
    fields = {"initiative": 99, "triggers": [{"on": "turn-start", "effects": daze}]}
    battle = do(infested("ffd20", fields, 1), "begin").battle
    assert any(row.acting for row in battle.view(GM).rows)


def test_events_past_the_allowance_wait_until_somebody_has_had_a_turn():
    battle = do(infested("destiny", {}, 36), "begin").battle
    story = {"name": "Rain", "after": 1, "every": 1, "chance": 1}
    battle = do(battle, "event", **story, whom="everyone", what="focus", amount=1).battle
    later = battle.state.now + 99
    for it in battle.state.combatants:
        progress = do(battle, "set:number", it.id, number="tick", value=battle.state.now + 99)
        battle = progress.battle
    assert progress.work <= MAX_WORK
    assert (battle.state.markers[0].tick, bool(battle.state.up)) >= (later, True)


def tireless():
    """Its attack never hits, and gives it another."""
    again = {"do": "action", "to": "self", "action": "standard"}
    bite = starter(kind_of("ffd20", "monsters")).data["powers"][0]
    power = bite | {"attack": {"vs": "ac", "bonus": -99}, "effect": [again] * 2}
    return do(infested("ffd20", {"initiative": 99, "powers": [power]}, 1), "begin").battle


def test_playing_a_turn_stops_at_its_limit_of_actions(monkeypatch):
    monkeypatch.setattr(runs, "MAX_TURN_ACTIONS", 3)
    assert len(list(played(tireless(), RandomDice(0), FIRST))) == 3


def test_actions_gained_do_not_pile_up():
    battle = tireless()
    attack = battle.actions(FIRST, GM)[0].key
    for _ in range(12):
        battle = do(battle, attack, FIRST, targets="hero-0").battle
    assert len(battle.find(FIRST).budget) == 10


def test_a_simulated_battle_stops_at_its_own_allowance():
    healing = [{"do": "heal", "to": it, "amount": 99} for it in ("party", "foes")] * 10
    fields = {"triggers": [{"on": "turn-start", "effects": healing}], "hp": 999}
    steps = played(infested("ffd20", fields, 36), RandomDice(0))
    assert MAX_BATTLE_WORK <= sum(each.work for each in steps) <= MAX_BATTLE_WORK + MAX_WORK


@pytest.mark.parametrize(
    ("system", "tool", "fields"),
    [
        ("ffd20", "set:modifier", {"stat": "ac", "until": "encounter"}),
        ("destiny", "set:boost", {"stat": "armour", "ticks": 9}),
        ("ffviii", "set:boost", {"stat": "defence", "turns": 9}),
    ],
)
def test_lasting_effects_do_not_pile_up(system, tool, fields):
    battle = infested(system, {}, 1)
    for _ in range(MAX_LASTING + 2):
        battle = do(battle, tool, FIRST, amount=1, **fields).battle
    (row,) = (each for each in battle.view(GM).rows if each.id == FIRST)
    assert len(row.effects) == MAX_LASTING


@pytest.fixture
def wordy(monkeypatch):
    """At over 80 kB each, 36 of them pass half of this limit, and one does not."""
    monkeypatch.setattr(bounds, "MAX_STATE", 4_000_000)
    bite = starter(kind_of("ffd20", "monsters")).data["powers"][0]
    words = {"text": "a" * 2000, "table": "b" * 2000}
    return {"powers": [bite | words | {"id": f"bite-{at}"} for at in range(20)]}


def test_monsters_that_would_make_the_battle_too_big_to_store_are_not_added(wordy):
    battle = infested("ffd20", wordy, 1)
    assert do(battle, "add", monster="home-pest", count=35) == Refusal(TOO_BIG)


def test_a_battle_too_big_to_store_is_not_started(wordy):
    game, party = game_of("ffd20", pest("ffd20", wordy)), party_of(systems.game("ffd20"), 1)
    assert with_room(game.combat.start(party, [Foes("home-pest", 36)], RandomDice(0))) == Refusal(
        TOO_BIG
    )


def test_a_long_log_keeps_its_start_and_its_end_and_says_what_is_left_out():
    kept = [each.text for each in abridged([LogLine(str(at), True) for at in range(1000)])]
    assert kept[178:181] == ["178", "801 more lines are left out.", "980"]
    assert (len(kept), kept[0], kept[-1]) == (MAX_LINES, "0", "999")


def test_a_long_line_is_clipped():
    assert len(abridged([LogLine("a" * 30_000, True)])[0].text) == MAX_LINE


def test_what_players_read_of_a_long_log_does_not_depend_on_its_secrets():
    roll = Rolled("Roll", 1, (Face(6, 1),) * 30)
    public = [LogLine(str(at), True, rolls=(roll,)) for at in range(300)]
    secret = replace(roll, secret=True)
    mixed = [it for each in public for it in (LogLine("x"), replace(each, rolls=(secret, roll)))]
    assert for_players(abridged(mixed)) == abridged(public)
