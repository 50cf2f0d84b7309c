"""The drawings keep to docs/art.md."""

import re
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).parents[3]
MONSTERS = sorted((ROOT / "rules/art/drawings/monsters").glob("*.svg"))
SHAPES = {"svg", "g", "defs", "use", "path", "circle", "ellipse", "rect", "line", "polygon"}


def colours(path):
    return set(re.findall(r"#[0-9a-f]{6}\b", path.read_text().lower()))


def test_monsters_use_only_the_palette():
    palette = colours(ROOT / "docs/art.md")
    assert {it.stem: strays for it in MONSTERS if (strays := colours(it) - palette)} == {}


def test_monsters_are_plain_shapes_on_one_canvas():
    for each in MONSTERS:
        root = ElementTree.parse(each).getroot()
        assert root.get("viewBox") == "0 0 128 128", each.stem
        assert {part.tag.partition("}")[2] for part in root.iter()} <= SHAPES, each.stem


def test_each_monster_is_under_8_kb():
    assert [each.stem for each in MONSTERS if each.stat().st_size >= 8000] == []


def test_no_two_monsters_are_the_same_shapes():
    outlines = {frozenset(re.findall(r' d="(.*?)"', each.read_text())) for each in MONSTERS}
    assert len(outlines) == len(MONSTERS) > 1
