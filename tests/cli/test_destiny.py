"""Each command with the Destiny Wheel game."""

import json

import pytest

from tests.cli.calls import CHARACTERS, answer, call, complaint

KINDS = {"start", "core", "static", "active", "overdrive", "engine", "spells"}


@pytest.fixture(scope="module")
def content():
    return answer("content", "destiny")


@pytest.fixture
def saved(tmp_path):
    def save(file):
        path = tmp_path / "hero.json"
        path.write_text(json.dumps(file), encoding="utf-8")
        return path

    return save


def warrior(**choices):
    return {"format": 1, "system": "destiny", "choices": {"class": "warrior"} | choices}


@pytest.mark.parametrize(
    ("faces", "total", "outcome"),
    [
        ([4, 5, 6, 4, 1], 2, "success"),
        ([4, 3, 2, 6, 1], 0, "failure"),
        ([1, 2, 3, 4, 5], -2, "failure"),
    ],
)
def test_a_checks_total_is_our_successes_less_theirs(faces, total, outcome):
    found = answer("check", "destiny", 3, "--vs", 2, "--faces", ",".join(map(str, faces)))
    assert found == {"total": total, "outcome": outcome, "faces": faces}


@pytest.mark.parametrize(
    ("words", "odds"),
    [
        ("5 --vs 3", {"success": "163/256", "failure": "93/256"}),
        ("1 --vs 0 --kind opposed", {"success": "1/2", "failure": "1/2"}),
        ("0 --vs 2", {"failure": "1/1"}),
    ],
)
def test_a_checks_odds_are_exact(words, odds):
    assert answer("check", "destiny", *words.split(), "--odds") == {"odds": odds}


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("check destiny 5", "--vs"),
        ("check destiny -1 --vs 3", "0 dice or more"),
        ("check destiny 1000 --vs 1 --odds", "1,000"),
        ("check destiny 1 --vs 1 --faces 4", "Too few"),
        ("check destiny 1 --vs 1 --faces 4,4,4", "Too many"),
        ("check destiny 1 --vs 1 --faces 4,7", "1 to 6"),
        ("check destiny 1 --vs 1 --kind attack", "opposed"),
        ("build destiny --class paladin", "no class “paladin”"),
        ("build destiny --race hume", "no race “hume”"),
        ("build destiny --level 11", "levels 1 to 10"),
    ],
)
def test_a_call_that_cannot_be_read_exits_2_with_its_cause(words, cause):
    assert cause in complaint(*words.split())


def test_build_writes_the_fixed_choices():
    built = answer("build", "destiny", "--class", "Dan", "--level", 6)
    assert (built["system"], built["level"], built["choices"]["class"]) == ("destiny", 6, "dan")
    assert {"opening", "captures", "traits"} <= set(built["choices"])


def test_the_seed_decides_the_hero():
    heroes = [call("build", "destiny", "--seed", seed).out for seed in (0, 0, 1, 2, 3)]
    assert (heroes[0] == heroes[1], len(set(heroes)) > 1) == (True, True)


@pytest.mark.parametrize("job", ["warrior", "spellsword"])
def test_a_built_hero_is_complete_with_the_fixed_stats_and_parts_that_sum(saved, job):
    found = answer("sheet", saved(answer("build", "destiny", "--class", job, "--level", 10)))
    fixed = {"hp", "mp", "defense", "ward", "armour", "resistance", "quickness", "option_points"}
    assert (found["problems"], found["todo"], fixed - set(found["stats"])) == ([], [], set())
    for key, stat in found["stats"].items():
        assert sum(part["value"] for part in stat["parts"]) == stat["value"], key


def test_a_draft_exits_0_and_a_bad_capture_1(saved):
    assert answer("sheet", saved(warrior()))["todo"]
    status, out, _ = call("sheet", saved(warrior(captures=["warrior-riposte"])), "--json")
    assert (status, json.loads(out)["problems"][0]["choice"]) == (1, "captures")


def test_one_call_takes_files_of_different_games(saved):
    lines = call("sheet", saved(warrior()), CHARACTERS / "kiera.json", "--json").out.splitlines()
    assert [json.loads(line)["system"] for line in lines] == ["destiny", "ffd20"]


def test_the_sheet_for_people_shows_each_attacks_table(saved):
    assert "7 / 9 / 11 / 14" in call("sheet", saved(warrior(equipment=["bronze-sword"]))).out


def test_every_entry_has_its_own_id_a_name_and_an_origin(content):
    assert {"classes", "spells", "items", "monsters", "encounters", "rulings"} <= set(content)
    for entries in content.values():
        assert len({each["id"] for each in entries}) == len(entries)
        assert all(each["name"] and each["origin"] in ("source", "house") for each in entries)


def test_a_class_has_two_charts_of_nodes_and_lines(content):
    for chart in (job[key] for job in content["classes"] for key in ("wheel", "web")):
        kinds = {node["id"]: node["kind"] for node in chart["nodes"]}
        assert (kinds[chart["start"]], set(kinds.values()) - KINDS) == ("start", set())
        assert {node["level"] for node in chart["nodes"]} <= {1, 6}
        assert all(a in kinds and b in kinds and 3 <= n <= 5 for a, b, n in chart["lines"])


def test_an_encounters_file_has_known_foes_and_a_legal_party_of_its_level(content, saved):
    monsters = {each["id"] for each in content["monsters"] if each["level"]}
    for each in content["encounters"]:
        assert {foe["monster"] for foe in each["file"]["foes"]} <= monsters
        for hero in each["file"]["party"]:
            assert answer("sheet", saved(hero))["level"] == each["level"]
