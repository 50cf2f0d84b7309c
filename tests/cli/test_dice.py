"""`fftable roll` and `fftable check`."""

import pytest

from fftable.cli import main
from tests.cli.calls import answer, call, complaint


@pytest.mark.parametrize(
    ("words", "total", "faces"),
    [
        (["3d8 + 6"], 21, [3, 5, 7]),
        (["3d8", "+", "6"], 21, [3, 5, 7]),
        (["d20", "-2"], 7, [9]),
        (["-1d4+6"], 3, [3]),
        (["4d6kh3"], 14, [6, 1, 4, 4]),
        (["d%"], 7, [10, 7]),
    ],
)
def test_a_roll_gives_its_total_and_every_face(words, total, faces):
    typed = ",".join(map(str, faces))
    assert answer("roll", *words, "--faces", typed) == {"total": total, "faces": faces}


def test_a_roll_without_faces_is_left_to_chance():
    found = answer("roll", "3d8+5")
    assert (found["total"], len(found["faces"])) == (sum(found["faces"]) + 5, 3)


def test_a_label_is_given_back():
    assert answer("roll", "1d20+6 dodge the dragon", "--faces", 9)["label"] == "dodge the dragon"


def test_odds_are_fractions_in_lowest_terms():
    found = answer("roll", "4d6kh3", "--odds")
    assert (found["odds"]["3"], found["odds"]["4"]) == ("1/1296", "1/324")
    assert found["mean"] == "15869/1296"


def test_whole_numbers_among_odds_keep_their_denominator():
    assert answer("roll", "5", "--odds") == {"odds": {"5": "1/1"}, "mean": "5/1"}


@pytest.mark.parametrize(
    ("kind", "bonus", "vs", "face", "outcome"),
    [
        ("check", 5, 15, 10, "success"),
        ("check", 5, 15, 9, "failure"),
        ("check", 0, 21, 20, "failure"),
        ("check", 14, 15, 1, "success"),
        ("check", -3, -1, 2, "success"),
        ("attack", 10, 19, 11, "success"),
        ("attack", 10, 19, 8, "failure"),
        ("attack", 0, 20, 20, "critical-success"),
        ("attack", 0, 21, 20, "success"),
        ("attack", 30, 10, 1, "failure"),
    ],
)
def test_only_an_attack_has_automatic_results(kind, bonus, vs, face, outcome):
    found = answer("check", "ffd20", bonus, "--vs", vs, "--kind", kind, "--faces", face)
    assert found == {"total": face + bonus, "outcome": outcome, "faces": [face]}


@pytest.mark.parametrize(
    ("words", "odds"),
    [
        ("6 --vs 15", {"success": "3/5", "failure": "2/5"}),
        ("+20 --vs 0", {"success": "1/1"}),
        ("−2 --vs 19", {"failure": "1/1"}),
        ("0 --vs 30 --kind attack", {"success": "1/20", "failure": "19/20"}),
        (
            "30 --vs 10 --kind Attack",
            {"critical-success": "1/20", "success": "9/10", "failure": "1/20"},
        ),
    ],
)
def test_a_checks_odds_omit_what_cannot_happen(words, odds):
    assert answer("check", "ffd20", *words.split(), "--odds") == {"odds": odds}


@pytest.mark.parametrize(
    ("words", "text"),
    [
        ("roll 4d6kh3 Strength --faces 6,1,4,4", "Strength: 4d6kh3 [6, (1), 4, 4] = 14"),
        ("roll 2d6 --odds", "mean 7.00"),
        ("check ffd20 2 --vs 15 --faces 3", "[3] makes 5 against 15: failure"),
        ("check ffd20 6 --vs 15 --odds", "60%"),
    ],
)
def test_without_json_the_same_is_printed_for_people(words, text):
    status, out, _ = call(*words.split())
    assert (status, text in out) == (0, True)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("roll", "EXPR"),
        ("roll 1d0", "sides"),
        ("roll 1/0", "zero"),
        ("roll 1001d6", "1,000"),
        ("roll 1000d1000 --odds", "limit"),
        ("roll 2d6 --faces 3", "Too few"),
        ("roll 2d6 --faces 3,4,5", "Too many"),
        ("roll d6 --faces 7", "1 to 6"),
        ("roll d6 --faces -1", "not a face"),
        ("roll d6 --faces 3 --odds", "not allowed with"),
        ("check ffd20 5", "--vs"),
        ("check ffd20 5 --odds", "--vs"),
        ("check ffd20 five --vs 10", "five"),
        ("check ffd20 5 --vs 10 --kind save", "check or attack"),
        ("check ffd20 5 --vs 10 --faces 21", "1 to 20"),
        ("check ffd20 5 --vs 10 --faces 2,3", "Too many"),
        ("check ffd20 5 --vs 10 --faces 2 --odds", "not allowed with"),
        ("check chess 5 --vs 10", "chess"),
    ],
)
def test_a_call_that_cannot_be_read_exits_2_with_its_cause(words, cause):
    assert cause in complaint(*words.split())


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("d10", "0", 10),
        ("d%", "70,3", 73),
        ("d%", "00,0", 100),
        ("d%", "90,0", 90),
        ("d%", "10,7", 7),
    ],
)
def test_faces_are_taken_as_the_dice_are_marked(text, faces, total):
    assert answer("roll", text, "--faces", faces)["total"] == total


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (
            "wizardry 6 --kind contest --vs 11 --faces 16,7",
            "[16] makes 22 against [7], which makes 18",
        ),
        ("destiny 2 --vs 1 --faces 6,5,4", "[6, 5] makes 2 against [4], which makes 1"),
    ],
)
def test_a_contest_prints_each_sides_total(words, line, capsys):
    main(["check", *words.split()])
    assert capsys.readouterr().out == f"{line}: success\n"
