"""The content is all there, matches the rulebook's tables, and holds no renamed copy."""

import shutil
from collections import Counter

import pytest

from rules.core.content.packs import NO_PACK
from rules.errors import Unreadable
from rules.homemade.reading import read_entry, written
from rules.systems.wizardry.kinds import KINDS
from rules.systems.wizardry.library import CONTENT, read_library
from tests.rules.wizardry.heroes import plain, values, wizardry

FOUND = wizardry.library
BATTLE_SPELLS = [it for it in FOUND.spells.values() if it.art]
_ = None
# Defences, hp and mp dice, saves, dividers, skills, magic, armour.
CLASSES = {
    "fighter": (0, 0, 12, _, 12, 6, 5, _, 12, 4, "", "heavy"),
    "lord": (0, 0, 12, 6, 6, 8, 6, 11, 10, 2, "low divine", "heavy"),
    "samurai": (0, 0, 12, 6, 8, 10, 6, 11, 12, 12, "low arcane", "medium"),
    "valkyrie": (0, 0, 10, _, 10, 12, 5, _, 10, 10, "", "medium"),
    "monk": (8, 0, 10, 8, 8, 10, 5, 8, 8, 8, "low psionic", "minimal"),
    "ranger": (2, 0, 10, _, 10, 8, 6, _, 8, 12, "", "medium"),
    "thief": (6, 0, 8, _, 6, 6, 8, _, 6, 8, "", "light"),
    "ninja": (12, 0, 8, 8, 12, 12, 8, 8, 6, 10, "low alchemy", "minimal"),
    "cleric": (0, 6, 8, 12, 8, 10, 8, 6, 4, 2, "divine", "heavy"),
    "mage": (0, 12, 6, 12, 6, 8, 11, 5, 2, 6, "arcane", "minimal"),
    "alchemist": (0, 2, 6, 10, 12, 6, 11, 6, 4, 6, "alchemy", "light"),
    "psionic": (0, 8, 6, 10, 10, 12, 11, 5, 2, 4, "psionic", "light"),
}
WEAPONS = {
    "sword": "d8 Melee +2",
    "blade": "d10 Melee +4",
    "flail": "d8 Melee −2",
    "battle-axe": "d12 Melee −4",
    "spear": "d8 Melee −2",
    "staff": "d6 Melee +4",
    "rod": "d6 Melee +0",
    "daggers": "d6 Short +2",
    "bombs": "d10 Short −2",
    "bow": "d8 Long +0",
    "crossbow": "d10 Long −4",
    "wand": "d4 Long +2",
}


def test_the_classes_are_the_rulebooks():
    def row(job):
        n, magic = job.numbers, job.magic
        school = f"{'low ' if magic.low else ''}{magic.school}" if magic else ""
        dice = (job.die, magic and magic.die, n["physical_save"], n["mental_save"])
        rest = (job.divider, magic and magic.divider, n["melee"], n["ranged"], school, job.armour)
        return n["active_defense"], n["magic_defence"], *dice, *rest

    assert {key: row(job) for key, job in FOUND.jobs.items()} == CLASSES


def test_the_races_are_the_rulebooks():
    given = {key: tuple(it.base.values()) for key, it in FOUND.races.items() if it.mark == "source"}
    assert given == {
        "faerie": (5, 9, 5, 10, 10, 5),
        "lizard-man": (10, 6, 10, 5, 6, 7),
        "dracon": (9, 7, 10, 7, 6, 7),
    }


@pytest.mark.parametrize(("key", "expected"), WEAPONS.items())
def test_the_weapons_are_the_rulebooks(key, expected):
    die, reach, initiative = expected.split()
    sections = wizardry.sheet(plain(equipment=[key])).sections
    card = next(each for each in sections if each.name == "Attacks and spells").cards[0]
    assert card.stats[1].text == f"1({die})"
    assert (card.tags[1].split()[0], card.tags[2]) == (reach, f"Initiative {initiative}")


def test_the_shields_are_the_rulebooks():
    keys = ("active_defense", "resistance", "melee", "initiative")
    assert values(plain(equipment=["buckler"]), *keys) == (4, 2, 11, -1)
    assert values(plain(equipment=["shield"]), *keys) == (8, 4, 10, -2)


def test_there_is_enough_of_everything():
    counts = {kind: len(found) for kind, found in wizardry.content().items()}
    wanted = {"races": 6, "classes": 12, "spells": 60, "monsters": 63, "encounters": 14}
    assert {kind: counts[kind] for kind in wanted} == wanted
    assert counts["items"] >= 30
    monsters = FOUND.monsters.values()
    assert {it.size for it in monsters} == {"tiny", "small", "medium", "large", "huge"}
    assert wizardry.encounters()[0].level == 1


def test_every_level_has_three_monsters():
    counts = Counter(it.level for it in FOUND.monsters.values())
    assert [level for level in range(1, 21) if counts[level] < 3] == []


def test_every_monster_uses_a_move_that_no_other_has():
    owners = Counter(move.art for it in FOUND.monsters.values() for move in it.moves)
    assert [
        key
        for key, it in FOUND.monsters.items()
        if not any(owners[move.art] == 1 and move.id in it.pattern for move in it.moves)
    ] == []


def test_every_monster_does_more_than_one_thing():
    assert [key for key, it in FOUND.monsters.items() if len(set(it.pattern)) < 2] == []


def test_a_move_names_the_family_that_it_is_for():
    gremlin = next(it for it in wizardry.content()["monsters"] if it.entry.id == "gremlin")
    assert "Only constructs are helped." in " ".join(gremlin.card.lines)


@pytest.mark.parametrize("school", ["arcane", "divine", "alchemy", "psionic"])
def test_a_school_has_ten_battle_spells_of_every_sort(school):
    spells = [it for it in BATTLE_SPELLS if it.school == school]
    assert [it.circle for it in spells] == [1, 1, 1, 2, 2, 3, 3, 4, 4, 5]
    for sort in ("attacks", "afflicts", "grants"):
        assert any(getattr(it.art, sort) for it in spells)


def test_a_higher_circle_never_has_a_smaller_die_for_as_many_targets():
    spells = [it for it in BATTLE_SPELLS if it.art.does == "damage"]
    for low, high in ((a, b) for a in spells for b in spells if a.circle < b.circle):
        assert low.art.aim != high.art.aim or low.art.die <= high.art.die, (low.id, high.id)


@pytest.mark.parametrize("kind", ["races", "jobs", "talents", "conditions", "items", "monsters"])
def test_no_entry_is_a_renamed_copy(kind):
    words = {"id", "name", "text", "origin", "named_in_source", "price", "owner", "names", "level"}
    rules = [repr(it.model_dump(exclude=words)) for it in getattr(FOUND, kind).values()]
    assert len(set(rules)) == len(rules)


def test_no_spell_is_another_in_a_new_element():
    arts = [it.art.model_copy(update={"element": None}) for it in BATTLE_SPELLS]
    assert len(set(arts)) == len(arts)


def test_nothing_that_a_hero_can_do_shares_an_id():
    ids = [*FOUND.spells, *FOUND.items, *FOUND.talents, "bare-hands"]
    assert len(set(ids)) == len(ids)


def test_every_effect_comes_from_something():
    boons = [*FOUND.items.values(), *FOUND.talents.values()]
    arts = [it.art for it in (*boons, *FOUND.spells.values()) if it.art]
    arts += [move.art for it in FOUND.monsters.values() for move in it.moves]
    used = {key for art in arts for key in (art.afflicts, art.grants)}
    assert set(FOUND.conditions) - used == {"parrying", "surprised"}


@pytest.mark.parametrize(
    ("file", "old", "new", "fault"),
    [
        ("spells", '"asleep"', '"sleepy"', "spell slumber, an effect: there is no “sleepy”"),
        ("spells", 'aim = "fallen"', 'aim = "ally"', "recall-soul, art: revive, and only revive"),
        ("spells", 'aim = "party", grants', 'aim = "foes", grants', "must harm if `aim` is foes"),
        ("items", 'type = "rod"', 'type = "pole"', "item rod, type: there is no “pole”"),
        ("monsters", '["web", ', '["net", ', "tomb-spider, pattern: there is no “net”"),
    ],
)
def test_a_fault_names_its_entry_and_field(tmp_path, file, old, new, fault):
    shutil.copytree(CONTENT, tmp_path, dirs_exist_ok=True)
    path = tmp_path / f"{file}.toml"
    path.write_text(path.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    with pytest.raises(Unreadable, match=fault):
        read_library(NO_PACK, tmp_path)


@pytest.mark.parametrize("field", ["die", "magic.die"])
def test_a_home_made_class_needs_dice_for_its_levels(field):
    made = written(wizardry.library.jobs["mage"])
    (made if field == "die" else made["magic"])["die"] = 0
    (fault,) = read_entry(next(it for it in KINDS if it.key == "classes"), made)
    assert fault.field == field
    assert "cannot be 0" in fault.message
