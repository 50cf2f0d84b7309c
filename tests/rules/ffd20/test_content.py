"""FFd20's content is complete, matches the rulings, and says where it is broken when it is."""

import shutil
from collections import Counter, defaultdict
from itertools import groupby

import pytest

from rules.errors import Unreadable
from rules.systems.ffd20.library import CONTENT, Library
from tests.rules.ffd20.game import LIBRARY

ROLES = {
    "defender": {"fighter", "paladin", "knight"},
    "striker": {"archer", "thief", "dragoon", "monk"},
    "leader": {"white-mage", "bard", "red-mage"},
    "controller": {"black-mage", "beastmaster"},
}
CLASSES = sorted(set().union(*ROLES.values()))

each_class = pytest.mark.parametrize("job_id", CLASSES)


def entries():
    found = LIBRARY
    kinds = (found.races, found.jobs, found.skills, found.feats, found.powers, found.items)
    return [each for kind in (*kinds, found.monsters, found.encounters) for each in kind.values()]


def powers_of(job_id):
    return [each for each in LIBRARY.powers.values() if each.job == job_id and each.level == 1]


def hero_powers():
    found = LIBRARY
    signatures = [job.signature for job in found.jobs.values()]
    companions = [each.companion for each in signatures if each.companion]
    holders = [*signatures, *companions]
    for kind in (found.races, found.jobs, found.feats, found.items):
        holders += kind.values()
    return [*found.powers.values(), *(power for each in holders for power in each.powers)]


def repeats(values):
    return [value for value, count in Counter(values).items() if count > 1]


def test_there_is_enough_of_everything():
    found = LIBRARY
    assert len(found.races) == 6
    assert len(found.feats) >= 60
    assert sum(not feat.needs.model_fields_set for feat in found.feats.values()) >= 12
    assert len(found.monsters) >= 60
    assert {each.level for each in found.monsters.values()} == set(range(1, 14))
    assert len(found.encounters) >= 10
    assert {each.level for each in found.encounters.values()} == set(range(1, 11))
    ranks = Counter(monster.rank for monster in found.monsters.values())
    assert ranks >= Counter(minion=2, elite=2, solo=1)


@each_class
def test_a_class_has_two_powers_to_choose_from_at_each_level_that_gives_one(job_id):
    powers = [each for each in LIBRARY.powers.values() if each.job == job_id]
    kinds = {2: "utility", 3: "encounter", 5: "daily", 6: "utility", 7: "encounter", 9: "daily"}
    wanted = Counter([*kinds.items(), (10, "utility")] * 2)
    later = [(it.level, it.usage if it.attack else "utility") for it in powers if it.level > 1]
    assert set(later) == set(wanted)
    assert Counter(later) >= wanted
    assert len(powers) >= 24


def test_the_engine_applies_nine_powers_in_ten_in_full():
    beastly = [power for each in LIBRARY.monsters.values() for power in each.powers]
    for powers in (hero_powers(), beastly):
        assert sum(not each.table for each in powers) >= 0.9 * len(powers)


def test_the_twelve_classes_have_their_roles():
    assert {job.id: job.role for job in LIBRARY.jobs.values()} == {
        job_id: role for role, ids in ROLES.items() for job_id in ids
    }


def test_skills_have_the_abilities_of_the_source():
    by_ability = {
        "str": "athletics",
        "con": "endurance",
        "dex": "acrobatics stealth thievery",
        "int": "arcana history religion",
        "wis": "dungeoneering heal insight nature perception",
        "cha": "bluff diplomacy intimidate streetwise",
    }
    assert {skill.id: skill.ability for skill in LIBRARY.skills.values()} == {
        skill: ability for ability, skills in by_ability.items() for skill in skills.split()
    }


def test_only_the_skills_are_credited_to_the_source():
    assert [each for each in entries() if each.origin == "source"] == [*LIBRARY.skills.values()]


def test_the_rulings_credited_to_the_source_are_those_that_it_gives():
    assert {each.id for each in LIBRARY.rulings.values() if each.origin == "source"} == {
        *("core-roll", "opposed-checks", "rounding", "specific-beats-general", "bonuses"),
        *("creation", "standard-array", "point-buy", "rolled-scores", "defence-abilities"),
        *("skills-and-feats", "power-usage", "alignment", "starting-gil", "weapon-bonuses"),
        *("basic-attacks", "daily-charge", "constitution", "short-rest", "extended-rest"),
        "making-magic",
    }


def test_each_topics_rulings_stand_together():
    topics = (each.topic for each in LIBRARY.rulings.values())
    assert repeats(topic for topic, _ in groupby(topics)) == []


def test_what_the_source_names_is_marked():
    assert {each.id for each in entries() if each.named_in_source} == {
        *CLASSES,
        *("hume", "elezen", "lalafell", "moogle"),
        *("longsword", "battleaxe", "mace", "longbow"),
        *("fira", "ogre-savage", "quickling"),
    }


def test_the_facts_that_the_source_gives_in_passing_hold():
    found = LIBRARY
    fira = found.powers["fira"]
    assert (fira.job, fira.attack.ability, fira.attack.vs) == ("black-mage", "int", "reflex")
    assert found.monsters["ogre-savage"].ac == 19
    assert any(power.usage == "daily" and power.charge for power in powers_of("dragoon"))


def test_no_id_or_name_means_two_things():
    # A consumable's power is the item itself.
    powers = (each for each in hero_powers() if each.usage != "consumable")
    everything = {id(each): each for each in (*entries(), *powers)}.values()
    assert repeats(each.id for each in everything) == []
    assert repeats(each.name.casefold() for each in everything) == []
    for monster in LIBRARY.monsters.values():
        assert repeats(power.id for power in monster.powers) == []


def outline(effect):
    """An effect without its size or element, and with its duration only if that is sustained."""
    detail = getattr(effect, "condition", None) or getattr(effect, "stat", "")
    if effect.do == "rider":
        detail = effect.rider.when
    if effect.do == "trigger":
        detail = trigger_outline(effect.trigger)
    sequels = getattr(effect, "worsens", None), getattr(effect, "after", None)
    sustained = getattr(effect, "until", None) == "sustained"
    return effect.do, effect.to, effect.when, detail, sequels, sustained


def trigger_outline(trigger):
    return trigger.on, frozenset(map(outline, trigger.effects))


def mechanics(power):
    """What is left of a power when its abilities, defence, element, range and numbers are gone."""
    return (
        power.targets > 1,
        power.strikes > 1,
        power.damage is not None,
        power.side == "foe",
        power.requires,
        power.on,
        power.focus > 0,
        frozenset((rider.when, rider.per_focus) for rider in power.riders),
        frozenset(map(outline, power.hit + power.effect)),
        frozenset(map(outline, power.miss)),
    )


def alike(entries, likeness):
    groups = defaultdict(list)
    for each in entries:
        groups[likeness(each)].append(each.id)
    return [ids for ids in groups.values() if len(ids) > 1]


def test_no_two_powers_have_the_same_mechanics():
    assert alike(LIBRARY.powers.values(), mechanics) == []


def test_no_two_monsters_have_the_same_mechanics():
    def tricks(monster):
        return (
            frozenset(map(mechanics, monster.powers)),
            frozenset(rider.when for rider in monster.riders),
            frozenset(map(trigger_outline, monster.triggers)),
        )

    assert alike(LIBRARY.monsters.values(), tricks) == []


def test_no_two_magic_items_or_consumables_have_the_same_mechanics():
    def properties(item):
        effects = [each for power in item.powers for each in power.effects]
        return (
            frozenset(each.to for each in item.bonuses),
            frozenset(map(mechanics, item.powers)),
            frozenset((each.when, each.only, each.element) for each in item.riders),
            frozenset(map(trigger_outline, item.triggers)),
            frozenset(each.element for each in item.resist),
            item.immune,
            frozenset(each.conditions for each in effects if each.do == "cleanse"),
            frozenset(each.surge for each in effects if each.do == "heal"),
            item.armor,
            item.weapon and (item.weapon.element, item.weapon.riders),
        )

    assert alike((each for each in LIBRARY.items.values() if each.level), properties) == []


def test_every_feat_does_something_of_its_own():
    words = {"id", "name", "origin", "text", "needs", "table"}
    effects = [
        feat.model_dump_json(exclude=words, exclude_defaults=True)
        for feat in LIBRARY.feats.values()
    ]
    assert "{}" not in effects
    assert repeats(effects) == []


@each_class
def test_a_class_has_ten_first_level_attacks_on_its_own_abilities(job_id):
    powers = powers_of(job_id)
    assert Counter(each.usage for each in powers) == {"at-will": 4, "encounter": 3, "daily": 3}
    assert {each.attack.ability for each in powers} == set(LIBRARY.jobs[job_id].key_abilities)


def test_monsters_keep_near_the_numbers_for_their_level():
    for monster in LIBRARY.monsters.values():
        level, basic = monster.level, monster.powers[0]
        assert abs(monster.ac - (level + 14)) <= 3, monster.id
        average = (monster.fortitude + monster.reflex + monster.will) / 3
        assert abs(average - (level + 12)) <= 1, monster.id
        assert basic.usage == "at-will", monster.id
        assert basic.attack.bonus == level + (5 if basic.attack.vs == "ac" else 3), monster.id
        if monster.rank == "minion":
            assert (monster.hp, basic.damage.dice) == (1, None), monster.id
        else:
            usual = (4 * level + 28) * {"standard": 1, "elite": 2, "solo": 4}[monster.rank]
            assert 0.6 <= monster.hp / usual <= 1.25, monster.id


def test_monsters_have_no_abilities_to_add():
    for monster in LIBRARY.monsters.values():
        written = monster.model_dump_json(exclude_none=True)
        assert '"ability":' not in written, monster.id
        assert '"plus":' not in written, monster.id


@pytest.mark.parametrize(
    ("file", "old", "new", "named"),
    [
        pytest.param(
            "items.toml",
            'id = "mace"\n',
            'id = "mace"\nweight = 6\n',
            ["items.toml", "item mace", "weight"],
            id="unknown field",
        ),
        pytest.param(
            "powers/black-mage.toml",
            'id = "fira"\n',
            'id = "fira"\nstrikes = "two"\n',
            ["black-mage.toml", "power fira", "strikes"],
            id="wrong type",
        ),
        pytest.param(
            "races.toml",
            'proficiencies = ["longbow"]',
            'proficiencies = ["longbough"]',
            ["races.toml", "race elezen", "proficiencies", "longbough"],
            id="bad reference",
        ),
        pytest.param(
            "skills.toml",
            'id = "bluff"',
            'id = "arcana"',
            ["skills.toml", "skill arcana", "id: another entry has the same id"],
            id="duplicate id",
        ),
        pytest.param(
            "monsters.toml",
            'id = "goblin"',
            "id = goblin",
            ["monsters.toml", "not valid TOML", "line "],
            id="bad TOML",
        ),
    ],
)
def test_a_broken_file_is_reported_with_its_place(tmp_path, file, old, new, named):
    folder = shutil.copytree(CONTENT, tmp_path / "content")
    text = (folder / file).read_text(encoding="utf-8")
    assert old in text
    (folder / file).write_text(text.replace(old, new, 1), encoding="utf-8")
    with pytest.raises(Unreadable) as raised:
        Library(folder=folder).check()
    assert [words for words in named if words not in str(raised.value)] == []
