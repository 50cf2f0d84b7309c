import json
import re

import pytest

from fftable.cli import main
from tests.server import ROOT

MANUAL = (ROOT / "docs" / "adventure-files.md").read_text(encoding="utf-8")
TOLL = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]


@pytest.fixture
def call(tmp_path, capsys):
    def run(*words, pack=TOLL):
        path = tmp_path / "pack.toml"
        path.write_text(f'format = 1\nsystem = "destiny"\n{pack}', encoding="utf-8")
        return main([*words, "--pack", str(path)]), *capsys.readouterr()

    return run


@pytest.fixture
def listed(call):
    return json.loads(call("content", "destiny", "--json")[1])["adventures"][-1]


@pytest.fixture
def simulate(call, listed, tmp_path):
    def run(*flags, pack=TOLL, **changes):
        path = tmp_path / "party.json"
        path.write_text(json.dumps(listed["file"] | changes), encoding="utf-8")
        return call("simulate", str(path), "--runs", "4", "--seed", "1", *flags, pack=pack)

    return run


def test_content_lists_an_adventures_steps(listed):
    assert [(it["id"], it["kind"], it["next"]) for it in listed["steps"]] == [
        ("gate", "scene", ["through", "brawl"]),
        ("brawl", "battle", ["through"]),
        ("through", "scene", []),
    ]


@pytest.mark.parametrize(("ending", "rate"), [("good", 1), ("bad", 0)])
def test_the_win_rate_is_the_share_of_good_endings(simulate, ending, rate):
    found = json.loads(simulate("--json", pack=TOLL.replace("good", ending))[1])
    assert (found["win_rate"], found["endings"], found["unfinished"]) == (rate, {"through": 1}, 0)


def test_wounds_are_carried_to_the_next_step(simulate):
    pack = TOLL.replace('title = "The gate"', 'title = "The gate"\ntakes = { hp = "20%" }')
    steps = json.loads(simulate("--json", pack=pack.replace("money = 10 ", "money = 999 "))[1])[
        "steps"
    ]
    assert next(it["health"] for it in steps if it["id"] == "brawl") == pytest.approx(0.8, abs=0.02)


def test_it_says_where_the_party_falls_and_the_same_again_from_the_same_seed(simulate):
    pack = TOLL.replace("money = 10 ", "money = 999 ").replace(
        'monster = "goblin"', 'monster = "lich"'
    )
    status, out, _ = simulate(pack=pack)
    assert status == 0
    assert re.search("Grub's cousins: .* sees a hero fall in 100%; does not win in 100%", out)
    assert simulate(pack=pack)[1] == out


@pytest.mark.parametrize(
    ("changes", "status", "said"),
    [
        ({"adventure": "nowhere"}, 1, "There is no adventure “nowhere”"),
        ({"foes": [{"monster": "goblin"}]}, 2, "or else an `adventure` in their place"),
    ],
)
def test_a_file_that_names_no_one_adventure_is_refused(simulate, changes, status, said):
    result = simulate(**changes)
    assert (result[0], said in result[2]) == (status, True)
