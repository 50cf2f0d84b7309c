import shutil
from collections import Counter

import pytest

from rules.core.content.packs import NO_PACK
from rules.errors import Unreadable
from rules.systems.ffviii.library import CONTENT, read_library
from rules.systems.ffviii.schema import Art
from tests.rules.ffviii.game import LIBRARY, ffviii


def test_there_is_as_much_as_the_rules_ask_for():
    sizes = {kind: len(found) for kind, found in ffviii.content().items()}
    exact = {"skills": 24, "classes": 6, "spells": 20, "guardians": 6, "limits": 6}
    assert sizes.items() >= (exact | {"monsters": 20, "encounters": 11}).items()
    assert sizes["items"] >= 20
    assert {each.level for each in LIBRARY.monsters.values()} == set(range(1, 11))
    assert [each.level for each in ffviii.encounters()] == [1, *range(1, 11)]


def test_most_encounters_are_standard_and_four_are_hard():
    hard = [each.level for each in ffviii.encounters() if each.difficulty == "hard"]
    assert hard == [1, 3, 5, 10]
    assert sum(each.difficulty == "standard" for each in ffviii.encounters()) == 7


def test_only_the_dice_are_the_authors():
    listings = [each for found in ffviii.content().values() for each in found]
    dice = "action-value unskilled tens criticals second-ten two-tens meet-or-beat"
    assert [each.entry.id for each in listings if each.entry.origin == "source"] == dice.split()
    assert [each.entry.id for each in listings if each.entry.named_in_source] == ["martial-arts"]


def powers():
    entries = (*LIBRARY.spells.values(), *LIBRARY.guardians.values(), *LIBRARY.limits.values())
    return [*entries, *LIBRARY.items.values()]


def test_no_two_powers_or_items_share_an_id_or_their_mechanics():
    assert max(Counter(each.id for each in powers()).values()) == 1
    assert max(Counter(each.art for each in powers() if each.art).values()) == 1
    worn = [repr((it.bonuses, it.traits)) for it in LIBRARY.items.values() if not it.art]
    assert len(set(worn)) == len(worn)


def test_no_two_monsters_fight_alike_even_with_other_numbers():
    def shape(art: Art):
        effects = [
            (it.do, getattr(it, "status", ""), getattr(it, "stat", "")) for it in art.effects
        ]
        return repr((art.aim, art.roll, art.element, art.strikes, art.pierce, effects))

    shapes = [frozenset(map(shape, each.tricks)) for each in LIBRARY.monsters.values()]
    assert len(set(shapes)) == len(shapes)


def test_every_spell_can_be_drawn_from_some_monster():
    held = {key for each in LIBRARY.monsters.values() for key in each.holds}
    assert held == set(LIBRARY.spells)


@pytest.mark.parametrize(
    ("key", "lines"),
    [
        (
            "bio",
            [
                "damage of 17 + Magic + the margin",
                "On a hit, the target suffers Poison for 3 turns.",
            ],
        ),
        ("meteor", ["3 attacks at −3 against Magic defence", "adds 5 to Speed or 4 to another"]),
        ("phoenix-down", ["The target gets up with 25% of its HP."]),
        ("bomb", ["Detonate (all foes, at a quarter of its HP)", "Defence 11", "Holds Fire"]),
    ],
)
def test_rules_text_is_written_from_the_data(key, lines):
    listings = (each for found in ffviii.content().values() for each in found)
    text = " ".join(next(each.card.lines for each in listings if each.entry.id == key))
    assert [line for line in lines if line not in text] == []


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("spells", 'do = "mend"', 'do = "wish"', "spells.toml, spell cure, art.effects"),
        ("spells", 'roll = "magic", power = 12', "power = 12", "spell fire, art: without a roll"),
        ("items", 'skill = "gunblade"\n', "", "item cadet-gunblade, as a whole: a weapon needs"),
        ("monsters", 'id = "venom-needle"', 'id = "bite"', "bite-bug, as a whole: two of its"),
        ("monsters", 'name = "Bite",', 'name = "Bite", when = "limit",', "the first trick is"),
        ("monsters", '"fire", "scan"', '"fira"', "bite-bug, holds: there is no “fira”"),
    ],
)
def test_faulty_content_names_the_entry_and_field(tmp_path, file, old, new, message):
    folder = shutil.copytree(CONTENT, tmp_path / "content")
    path = folder / f"{file}.toml"
    path.write_text(path.read_text("utf-8").replace(old, new, 1), "utf-8")
    with pytest.raises(Unreadable, match=message):
        read_library(NO_PACK, folder)
