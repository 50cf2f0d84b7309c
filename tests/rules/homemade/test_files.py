"""Pack files, clean, untidy and broken."""

import json
import re
import tomllib
from pathlib import Path

import pytest

from rules import systems
from rules.errors import Unreadable
from rules.files.packs import MAX_BYTES, read_pack, write_pack
from rules.homemade.pieces import Piece, checked, under_id
from tests.cli.calls import answer, complaint
from tests.rules.homemade.making import KINDS, built_in, ids, kind_of

MANUAL = Path(__file__).parents[3] / "docs" / "workshop.md"
IMPS, MAP, *_ = re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)
IMP = "In the monster “Frost Imp” (frost-imp), "


def imported(text, system="ffd20"):
    found = read_pack(text if isinstance(text, bytes) else text.encode(), system)
    checked(system, found, found)
    return found


def refusal(text, system="ffd20"):
    with pytest.raises(Unreadable) as error:
        imported(text, system)
    return str(error.value)


def imps(old, new):
    assert old in IMPS
    return IMPS.replace(old, new, 1)


def copy_of(piece):
    key = f"my-{piece.id}"
    return (
        under_id(piece, key) if piece.kind.has_form else Piece(piece.kind, piece.data | {"id": key})
    )


@pytest.mark.parametrize(("system", "kind"), KINDS, ids=ids(KINDS))
def test_a_copy_of_every_built_in_entry_survives_a_pack(system, kind):
    copies = [copy_of(each) for each in built_in(system, kind)]
    text = write_pack(system, copies)
    assert text.count(f"\n[[{kind.table}]]\n") == len(copies)
    assert read_pack(text.encode(), system) == copies


@pytest.mark.parametrize("system", systems.KEYS)
def test_a_game_takes_an_entry_of_every_kind_at_once(system):
    """A class comes with the powers that belong to it, under ids of their own."""
    kinds = systems.game(system).KINDS
    job = built_in(system, kind_of(system, "classes"))[0]
    powers = [
        it for kind in kinds for it in built_in(system, kind) if it.data.get("class") == job.id
    ]
    others = [copy_of(it) for k in kinds if k is not job.kind for it in built_in(system, k)[-1:]]
    text = write_pack(system, [job, *powers])
    for each in (job, *powers):
        text = text.replace(f'"{each.id}"', f'"my-{each.id}"')
    pieces = read_pack(text.encode(), system) + others
    content = systems.game(system, checked(system, pieces, pieces)).content()
    marked = {(it.table, e.entry.id) for it in kinds for e in content[it.key] if e.entry.home_made}
    assert marked == {each.key for each in pieces}


@pytest.mark.parametrize(
    "data",
    [
        IMPS.encode("utf-8-sig"),
        IMPS.encode("utf-16"),
        IMPS.encode("utf-16-be"),
        IMPS.replace("\n", "\r\n").encode() + b"\x1a",
        IMPS.replace("\n", "\r").encode(),
        f"```toml\n{IMPS}```\n".replace(" ", "\xa0").encode(),
        ("# Café\n" + IMPS).encode("cp1252"),
        re.sub(r"\w+ =|\[\[.*", lambda it: it[0].upper(), IMPS).encode(),
        re.sub(r"= (\d+)", r'= "\1"', IMPS).encode(),
        re.sub(r"= (\d+)", r"= \1.0", IMPS).encode(),
        re.sub(r'"[a-z0-9-]+"', lambda it: it[0].upper().replace("-", " "), IMPS).encode(),
        imps("level = 1", 'level = 1\norigin = "source"').encode(),
        imps("[[encounter]]", "[[Encounters]]").encode(),
    ],
    ids=range(13),
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    assert imported(data) == imported(IMPS)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "The file is empty."),
        (b"\x89PNG\r\n\xff\x00", "That is a picture"),
        (IMPS + "#" * MAX_BYTES, "over the limit of 600 kB"),
        (IMPS[: IMPS.index("resents")], "not valid TOML: Unterminated string (at end of document)"),
        (imps("hp = 28", "hp 28"), "not valid TOML: Expected '=' after a key"),
        ('{"format": 1}', "is JSON, and a pack is TOML"),
        (IMPS + "a = " + "[" * 5000, "nested more than 20 deep"),
        (IMPS + "a = " + "[" * 30 + "]" * 30, "nested more than 20 deep"),
        (IMPS + "a." * 200_000 + "a = 1", "nested more than 20 deep"),
        (imps("28", "9" * 5000), "a number that is too long"),
        (imps("28", "0x" + "f" * 5000), "a number that is too long"),
        (imps("format = 1", "format = 2"), "A later format needs a later fftable."),
        (imps("format = 1", ""), 'it has no "format"'),
        (imps('"ffd20"', '"destiny"'), "The pack is for Destiny Wheel, not FFd20."),
        (imps('system = "ffd20"', ""), "must name its game"),
        (IMPS + "[[monstre]]", "cannot hold “monstre”; did you mean monster."),
        (IMPS + "[[skill]]\n" * 499, "A pack holds 500 entries, and this has 501."),
        (IMPS + "[[skill]]", "In skill 1, name: it must be filled in."),
        (imps("hp = 28", ""), IMP + "hp: it must be filled in."),
        (imps("hp = 28", "hp = 28\nHP = 9"), IMP + "as a whole: it gives “HP” twice."),
        (imps("28", "2024-01-01"), IMP + "hp: it must be a single value."),
        (imps("28", "nan"), IMP + "hp: it must be a whole number from 1 to 9,999, not “nan”."),
        (imps("28", "true"), IMP + "hp: it must be a whole number"),
        (imps("speed", "sped"), IMP + "sped: there is no such field; did you mean speed."),
        (imps("1d8", "1000d1000"), IMP + "powers.1.damage.dice: it can be 1 to 20 dice"),
        (imps('"slowed"', '"slowd"'), IMP + "powers.1.hit.1.condition: it cannot be “slowd”"),
        (imps('do = "condition", ', ""), IMP + "powers.1.hit.1.do: it must be filled in."),
        (IMPS[: IMPS.index("[[monster.powers]]")], IMP + "powers: it needs at least 1 item."),
        (imps("frost-imp", "Goblin"), "(goblin), id: that is one of FFd20's own ids."),
        (imps("frost-imp", "ティファ"), "id: an id is letters from a to z"),
        (IMPS + IMPS[IMPS.index("[[monster]]") :], IMP + "id: another monster has the same id."),
        (imps('"goblin"', '"gobbo"'), "“The Ice House” (the-ice-house), foes: there is no “gobbo”"),
        (imps("count = 3", "count = 39"), "foes: A battle holds 40 combatants at most."),
        (imps("count = 3", 'place = "moon"'), "foes: there is no place “moon”."),
        (imps("level = 1\nfoes", "level = 99\nfoes"), "level: FFd20 has levels 1 to 10, not 99."),
    ],
    ids=lambda it: "",
)
def test_a_bad_file_is_refused_with_the_cause(text, message):
    assert message in refusal(text)


def test_an_id_that_the_campaign_has_stays_its_own():
    text = IMPS.replace("frost-imp", "goblin").encode()
    assert read_pack(text, "ffd20", own={"goblin"})[0].id == "goblin"


def samurai(change=lambda data: None):
    warrior = built_in("destiny", kind_of("destiny", "classes"))[0]
    copy = Piece(warrior.kind, warrior.data | {"id": "samurai", "name": "Samurai"})
    (data,) = tomllib.loads(write_pack("destiny", [copy]))["class"]
    change(data)
    return write_pack("destiny", [Piece(warrior.kind, data)])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda it: it.pop("advice"), "advice: it must be filled in."),
        (lambda it: it["wheel"]["lines"].append(["start", "x", 3]), "there is no “samurai-x”."),
        (lambda it: it["wheel"]["nodes"][0].update(at=[40, 0]), "must be on a ring from 1 to 4"),
        (lambda it: it["wheel"]["nodes"][0].update(id="start"), "the place of another node"),
        (lambda it: it["bonuses"].update(attack=500), "Attack dice can be from −30 to 30, not 500"),
    ],
)
def test_a_bad_chart_is_refused_with_the_cause(change, message):
    found = refusal(samurai(change), "destiny")
    assert found.startswith("In the class “Samurai” (samurai), ")
    assert message in found


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_the_command_line_lists_a_pack_and_simulates_its_encounter(saved):
    pack = saved("imps.toml", IMPS)
    listed = answer("content", "ffd20", "--pack", pack)
    marks = {it["id"]: it.get("home_made") for it in listed["monsters"]}
    assert (marks["frost-imp"], marks["goblin"]) == (True, None)
    ready = next(each for each in listed["encounters"] if each["id"] == "the-ice-house")
    match = saved("match.json", json.dumps(ready["file"]))
    assert answer("simulate", match, "--runs", 2, "--pack", pack)["runs"] == 2


def test_the_command_line_builds_and_reads_a_hero_of_a_home_made_class(saved):
    pack = saved("samurai.toml", samurai())
    built = answer("build", "destiny", "--class", "Samurai", "--level", 5, "--pack", pack)
    hero = saved("hero.json", json.dumps(built))
    assert built["choices"]["class"] == "samurai"
    assert answer("sheet", hero, "--pack", pack)["problems"] == []


def test_the_command_line_names_the_file_the_entry_and_the_field(saved):
    pack = saved("imps.toml", imps("hp = 28", "hp = 0"))
    assert f"{pack}: {IMP}hp: " in complaint("content", "ffd20", "--pack", pack)


def test_an_encounter_brings_its_map():
    assert imported(IMPS + MAP)[-1].data["map"]["rows"][2] == "...OO..#"


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"#......#"', '"#....#"', "row 3 has 6 squares"),
        ("[[1, 2]", "[[3, 1]", "3,1 is solid"),
        ('"goblin" }', '"goblin", at = [[3, 1]] }', "Goblin.* cannot start there"),
        ('"goblin" }', '"goblin", at = [[5, 1], [6, 1]] }', "goblin has 2 squares for 1"),
    ],
)
def test_a_fault_in_an_encounters_map_is_named(old, new, cause):
    assert re.search(cause, refusal((IMPS + MAP).replace(old, new)))
