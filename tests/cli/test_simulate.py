import json
import os
import pty
import subprocess
import sys

import pytest

from fftable.cli import main
from rules import systems
from rules.simulation import runs
from rules.simulation.matches import read_match, ready_match, write_match
from rules.simulation.runs import wilson
from tests.server import ROOT


def sample(system="ffd20"):
    game = systems.game(system)
    return write_match(ready_match(game, game.encounters()[0].id))


@pytest.fixture
def simulate(tmp_path, capsys):
    def call(file, *flags, encoding="utf-8"):
        path = tmp_path / "battle.json"
        path.write_text(file if isinstance(file, str) else json.dumps(file), encoding=encoding)
        status = main(["simulate", str(path), "--runs", "5", "--seed", "1", *flags])
        return status, *capsys.readouterr()

    return call


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_ready_encounters_file_gives_the_same_result_from_the_same_seed(simulate, system):
    status, out, err = simulate(sample(system), "--json")
    found = json.loads(out)
    assert (status, err, found["runs"], found["unfinished"]) == (0, "", 5, 0)
    assert found["interval"] == list(wilson(round(5 * found["win_rate"]), 5))
    assert found["mean_actions"] > 1
    assert simulate(sample(system), "--json")[1] == out


@pytest.mark.parametrize(
    ("successes", "trials", "interval"),
    # From Newcombe (1998), "Two-sided confidence intervals for the single proportion".
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_the_interval_is_wilsons(successes, trials, interval):
    assert wilson(successes, trials) == pytest.approx(interval, abs=5e-5)


def test_a_battle_that_does_not_end_is_unfinished_and_no_win(simulate, monkeypatch):
    monkeypatch.setattr(runs, "MAX_ACTIONS", 3)
    found = json.loads(simulate(sample(), "--json")[1])
    assert (found["unfinished"], found["win_rate"], found["mean_actions"]) == (5, 0, 3)


def test_a_file_as_people_save_it_reads_the_same(simulate):
    clean = sample() | {"foes": [{"monster": "goblin", "count": 3}]}
    typed = clean | {
        "format": "1",
        "system": "FFd20",
        "foes": [{"Monster": " Goblin", "count": "3"}],
    }
    text = json.dumps(typed, indent=1).replace("\n", "\r\n")
    assert simulate(text, encoding="utf-16") == simulate(clean)


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"foes": [{"monster": "jabberwock"}]}, 1, "no monster “jabberwock”"),
        ({"foes": [{"monster": "goblin", "place": "moon"}]}, 1, "no place “moon”"),
        ({"foes": [{"monster": "goblin", "count": 0}]}, 2, "count"),
        ({"foes": [{"monster": "goblin", "count": 10**6}]}, 2, "40 combatants"),
        ({"party": [{"format": 1, "system": "ffd20"}]}, 1, "cannot join a battle yet"),
        ({"party": sample("destiny")["party"]}, 1, "not made for FFd20"),
        ({"party": [{"format": 9}]}, 2, "Hero 1 of the party"),
        ({"party": []}, 2, "party"),
        ({"format": 99}, 2, "format 99"),
    ],
)
def test_a_bad_file_gets_one_message(simulate, changes, status, cause):
    found, out, err = simulate(sample() | changes)
    assert (found, out, len(err.splitlines())) == (status, "", 1)
    assert cause in err


def test_runs_have_a_limit(simulate):
    assert simulate(sample(), "--runs", "0")[0] == simulate(sample(), "--runs", "1000001")[0] == 2


def test_a_terminal_gets_a_progress_bar(tmp_path):
    path = tmp_path / "battle.json"
    path.write_text(json.dumps(sample()))
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "fftable", "simulate", path, "--runs", "3", "--json"]
    out = subprocess.check_output(command, cwd=ROOT, stderr=terminal)
    os.close(terminal)
    assert (json.loads(out)["runs"], b"0/3" in os.read(screen, 4096)) == (3, True)
    os.close(screen)


def test_ctrl_c_stops_it_without_a_traceback(simulate, monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(runs.Tally, "add", interrupted)
    assert simulate(sample()) == (130, "", "")


def on_map(*rows, **changes):
    foes = [{"monster": "goblin", "count": 2, "at": [[7, 0]]}]
    return sample() | {"map": {"rows": list(rows)}, "foes": foes, "party_at": [[1, 1]]} | changes


def test_a_file_puts_everyone_on_the_squares_that_it_gives():
    match = read_match(on_map("........", "........"))
    state = next(runs.run(match, "", 0)).battle.state
    assert state.all["hero-1"].at == (1, 1)
    assert (7, 0) in [each.at for each in state.order if not each.friendly]
    assert read_match(write_match(match)).deployment == match.deployment


def test_sides_that_cannot_meet_are_unfinished_within_a_few_rounds(simulate):
    foes = [{"monster": "goblin", "at": [[7, 0]]}]
    found = json.loads(simulate(on_map("....#...", "....#...", foes=foes), "--json")[1])
    assert (found["unfinished"], found["fall_rate"], found["damage_share"]) == (5, 0, 0)
    assert found["mean_actions"] < 50


@pytest.mark.parametrize(
    ("changes", "status", "cause"),
    [
        ({"party_at": [[4, 0]]}, 1, "4,0 is solid"),
        ({"party_at": [[40, 0]]}, 1, "40,0"),
        ({"party_at": [[7, 0]]}, 1, "in the way at 7,0"),
        ({"party_at": [1, 1]}, 2, "[x, y]"),
        ({"party_at": [[0, 0]] * 5}, 2, "`party_at` has 5 squares for 4"),
        ({"map": "yard.json"}, 2, "A map must be an object"),
        ({"map": {"rows": ["..", "."]}}, 2, "row 1 has"),
        (sample("wizardry"), 1, "is not played on a map"),
    ],
)
def test_a_bad_map_or_square_is_refused_with_its_cause(simulate, changes, status, cause):
    found, out, err = simulate(on_map("....#...", "........") | changes)
    assert (found, out) == (status, "")
    assert cause in err


def test_squares_without_a_map_get_a_warning(simulate):
    status, _, err = simulate(on_map(map=None))
    assert (status, "There is no `map`" in err) == (0, True)


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_party_that_is_wiped_out_has_fallen_and_lost_all_its_hit_points(simulate, system):
    game, file = systems.game(system), sample(system)
    foes = write_match(ready_match(game, max(game.encounters(), key=lambda it: it.level).id))[
        "foes"
    ]
    file |= {"party": file["party"][:1], "foes": foes, "encounter": None, "map": None}
    found = json.loads(simulate(file, "--json")[1])
    assert (found["win_rate"], found["fall_rate"]) == (0, 1)
    assert found["damage_share"] >= 1
