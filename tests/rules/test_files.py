"""The character file, as people and their editors write it."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from rules.core.character.stored import Adjustment
from rules.errors import Unreadable
from rules.files.characters import as_file, read_character, write_character
from tests.rules.ffd20.game import ffd20

ALEK = (Path(__file__).parents[1] / "characters" / "alek.json").read_text(encoding="utf-8")
CLEAN = read_character(ALEK.encode())


def read(**keys):
    return read_character(json.dumps({"format": 1, "system": "ffd20"} | keys).encode())


def retyped(old, new):
    assert old in ALEK
    return ALEK.replace(old, new).encode()


def test_a_file_from_notepad_gives_the_same_sheet_as_the_clean_one():
    text = ALEK.replace("black-mage", "Black Mage").replace('"level": 6', '"level": "6"')
    assert ffd20.sheet(
        read_character(text.replace("\n", "\r\n").encode("utf-8-sig"))
    ) == ffd20.sheet(CLEAN)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_the_usual_encodings_are_read(encoding):
    assert read_character(ALEK.replace("Alek", "Zoë’s").encode(encoding)).name == "Zoë’s"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"format": 1', '"Format": "1"'),
        ('"ffd20"', '"FFd20"'),
        ('"level": 6', '"level": 6.0'),
        ('"level": 6', '"level": 6, "level": 6'),
        ('"racial_bonus": "int"', '"Racial Bonus": "Intelligence"'),
        ('"point-buy"', '" Point Buy "'),
        ('"str": 8', '"STR": "8"'),
        ('"alignment"', '"feats": null, "alignment"'),
        ('"Alek"', '"\\u001b[32mAlek\\u001b[0m"'),
    ],
)
def test_other_spellings_give_the_same_character(old, new):
    assert read_character(retyped(old, new)) == CLEAN


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("name", ["Cid", "é", "ÅÄÖ", "“Q” — €5", "½ × ¿"])
def test_a_one_line_file_is_read_in_each_encoding(name, encoding):
    text = f'{{"name":"{name}","format":1,"system":"ffd20"}}'
    assert read_character(text.encode(encoding)).name == name


@pytest.mark.parametrize("name", ["a\u200db", "😀" * 40, "Иван", "克劳德"])
def test_utf_8_is_never_taken_for_another_encoding(name):
    text = f'{{"name":"{name}","format":1,"system":"ffd20"}}'
    assert read_character(text.encode()).name == name


def test_a_file_copied_with_its_markdown_fence_is_read():
    text = '{"format": 1, "system": "ffd20", "name": "Cid"}'
    assert read_character(f"```json\r\n{text}\r\n```\r\n".encode()).name == "Cid"


def test_an_item_can_be_a_bare_name():
    found = read(choices={"equipment": ["Leather Armour"]})
    assert found.choices == {"equipment": [{"item": "leather-armor"}]}


def test_a_null_score_is_a_missing_one():
    found = read(choices={"abilities": {"scores": {"str": None, "con": 12}}})
    assert found.choices == {"abilities": {"scores": {"con": 12}}}


def test_a_file_with_no_choices_is_a_draft():
    assert (read().level, ffd20.sheet(read()).problems) == (1, ())


@pytest.mark.parametrize("name", ['<b>Cid</b> "=1+1"', "ティファ", "Zoe\u0308"])
def test_a_name_survives_export_and_import_as_typed(name):
    assert ffd20.sheet(read_character(as_file(read(name=name)).encode())).name == name


def test_everything_stored_survives_export_and_import():
    played = replace(
        CLEAN,
        play={"wounds": 3, "spent": ["fira"]},
        began_at=2,
        adjustments=(Adjustment("hp", "Blessing", 2),),
        waivers=("There is no feat “x”.",),
    )
    assert read_character(as_file(played).encode()) == played


def test_a_clean_file_is_written_back_unchanged():
    assert write_character(CLEAN) == json.loads(ALEK)


def test_unknown_choices_are_kept_exactly_as_written():
    choices = {"homeTown": "Ul'dah", "My Notes": {"A-b": None}, "my-notes": None, "job": "cook"}
    assert read(choices=choices).choices == choices


@pytest.mark.parametrize(
    "choices",
    [{"skils": []}, {"abilities": {"skils": 1}}, {"equipment": [{"item": "mace", "skils": 1}]}],
)
def test_a_misspelt_key_is_pointed_out(choices):
    (flag,) = ffd20.sheet(read(choices=choices)).flags
    assert "“skils”" in flag.message


def test_a_file_cut_off_at_any_point_says_so():
    whole = as_file(read(name="テ{ィ}", level=10, play={"dead": True, "gil": -5})).strip().encode()
    for length in range(1, len(whole)):
        with pytest.raises(Unreadable, match="cut off"):
            read_character(whole[:length])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"[]", "one JSON object"),
        (b"{}", 'no "format"'),
        (b"\x89PNG\r\n\x1a\n", "a picture"),
        (b'{"name": "{", oops}', "not valid JSON"),
        (b'\n\n{"format": 1,}', "not valid JSON.*line 3"),
        (b'{"format": 1} x', "not valid JSON"),
        (b'{"format": 1,}', "a comma after the last one"),
        (b'// Kiera\n{"format": 1}', "cannot hold a comment"),
        ("{“format”: 1}".encode(), "straight double quotes"),
        (b'{"level": 1, "level": 2}', "“level” twice"),
        (b'{"level": NaN}', "NaN"),
        (b'{"level": 1e999}', "too long"),
        (b'{"name": "\\u0000"}', "not text"),
        (b'{"name": "\\ud800"}', "not text"),
        pytest.param(b'{"level": ' + b"9" * 5000 + b"}", "too long", id="long number"),
        pytest.param(b'{"a":' * 30 + b"1" + b"}" * 30, "nested", id="deep"),
        pytest.param(b"[" * 100_000, "nested", id="very deep"),
        pytest.param(b" " * 200_001, "200 kB", id="large"),
    ],
)
def test_what_is_not_a_character_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read_character(data)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"format": 99}, "format 99"),
        ({"format": True}, "must be a number"),
        ({"format": "n/a"}, "must be a number"),
        ({"system": "chess"}, "no game “chess”"),
        ({"level": 0}, "levels 1 to 10"),
        ({"level": 11}, "levels 1 to 10"),
        ({"level": 1.5}, "level: .*whole number"),
        ({"level": True}, "level: .*whole number"),
        ({"name": "x" * 81}, "name: .*80"),
        ({"choices": []}, "choices"),
        ({"choices": {"skills": "arcana"}}, "skills: .*list"),
        ({"choices": {"feats": ["x"] * 101}}, "feats: .*100"),
        ({"choices": {"race": "ﷺ" * 50}}, "race: .*100"),
        ({"choices": {"race": "hume", "Race": "moogle"}}, "spelling"),
        ({"choices": {"abilities": {"scores": [16]}}}, "scores: .*object"),
        ({"choices": {"abilities": {"scores": {"str": 16, "Strength": 8}}}}, "spelling"),
        ({"choices": {"increases": {"4": ["str"], "04": ["con"]}}}, "spelling"),
        ({"choices": {"equipment": [{"item": "mace", "quantity": 0}]}}, "quantity"),
        ({"play": {"wounds": -1}}, "wounds"),
    ],
)
def test_a_value_that_cannot_be_read_is_named(keys, cause):
    with pytest.raises(Unreadable, match=cause):
        read(**keys)
