"""Derived stats and attacks. A Warrior starts from hp 22, mp 2, Defense 3, Ward 2 and Attack 4."""

import pytest

from rules.dice import Faces
from rules.errors import Unreadable
from rules.systems.destiny.hero import arsenal, numbers
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.schema.effects import Trigger
from rules.systems.destiny.schema.entries import Node
from rules.systems.destiny.terms import Group, Kind
from tests.rules.destiny.game import LIBRARY, destiny, hero_of
from tests.rules.destiny.hero.drafts import JOBS, TRAITS, adjusted, built, draft, hero, value

SPREAD = dict(zip(TRAITS, (4, 3, 2, 1, 2, 3), strict=True))
CHAPLAIN = {"warrior-chaplains-lessons": ["spark", "mend"]}


def ability(character, key):
    return next(each for each in arsenal.abilities(hero_of(character)) if each.id == key)


def attack(character, key):
    found = ability(character, key)
    return found.pool.value, found.art.recovery, found.table


def gifted(character, **benefits):
    """The hero with one more node, which gives these."""
    found = Hero(LIBRARY, character)
    found.nodes.append(Node.model_construct(id="gift", name="Gift", kind=Kind.STATIC, **benefits))
    return found


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("hp", 22 + 5 * 3 + 2 * 4),
        ("mp", 2 + 2 * 2 + 2 * 1),
        ("defense", 3 + 1),
        ("ward", 2 + 1),
        ("armour", 1),
        ("resistance", 1),
        ("quickness", 1 + 1 + 1),
        ("focus", 3 + 3),
        ("check.courage", 2 + 4),
    ],
)
def test_each_derived_stat_follows_from_class_and_traits(key, expected):
    assert value(hero(traits=SPREAD), key) == expected


def test_each_level_adds_the_classs_hp_and_mp():
    assert [value(hero(level=4), key) - value(hero(), key) for key in ("hp", "mp")] == [21, 3]


@pytest.mark.parametrize("trait", TRAITS)
def test_each_trait_feeds_at_least_two_derived_stats(trait):
    plain = hero("chaplains-lessons", spells=CHAPLAIN)
    strong = hero("chaplains-lessons", spells=CHAPLAIN, traits={trait: 4})
    keys = [key for key in destiny.sheet(plain).stats if trait not in key]
    assert sum(value(strong, key) > value(plain, key) for key in keys) >= 2


def test_perseverance_feeds_hp_most():
    assert max(TRAITS, key=lambda trait: value(hero(traits={trait: 4}), "hp")) == "perseverance"


def test_a_core_on_the_web_adds_1_to_its_defence():
    assert value(hero("footwork"), "defense") == 3 + 1


def test_an_attack_has_its_weapons_recovery_and_table():
    character = hero(traits=SPREAD, equipment=["bronze-sword"])
    assert attack(character, "bronze-sword") == (4 + 2, 6, (7, 9, 11, 14))


def test_a_weapon_core_adds_a_die_and_1_damage_to_its_own_group_only():
    character = hero("squires-drill", equipment=["bronze-sword", "iron-spear"])
    assert attack(character, "bronze-sword") == (5, 6, (8, 10, 12, 15))
    assert attack(character, "iron-spear") == (4, 7, (9, 11, 13, 16))


def test_a_weapon_technique_adds_to_the_first_weapon():
    way = ("battle-rhythm", "hearth-blade", "oathkeeper")
    character = hero(*way, level=2, equipment=["iron-spear", "bronze-sword"])
    # The Hearth Blade adds 3 to each row, with any weapon.
    assert attack(character, "warrior-oathkeeper") == (4 + 2, 7, (21, 25, 29, 34))


def test_a_hero_with_no_weapon_still_has_an_attack():
    assert attack(hero(), "bare-hands")[:2] == (4, 4)


def test_a_spell_takes_dice_from_insight_and_damage_from_passion():
    character = hero("chaplains-lessons", spells=CHAPLAIN, traits={"insight": 4, "passion": 2})
    assert attack(character, "spark") == (2 + 2, 4, (5, 7, 8, 10))


def test_a_magic_core_adds_a_die_to_its_own_school_only():
    spells = {"spellsword-duellists-cantrip": ["fire"], "spellsword-field-prayers": ["dia"]}
    character = hero("duellists-cantrip", "field-prayers", job="spellsword", spells=spells)
    labels = [part.label for part in ability(character, "fire").pool.parts]
    assert ("Duellist's Cantrip" in labels, "Field Prayers" in labels) == (True, False)


def test_heavy_armour_costs_quickness_and_magic():
    plated = hero("chaplains-lessons", spells=CHAPLAIN, equipment=["iron-plate"])
    assert [value(plated, key) for key in ("armour", "quickness", "magic.spark")] == [4, 0, 0]


def test_only_the_first_armour_counts():
    assert value(hero(equipment=["leather-jerkin", "iron-plate"]), "armour") == 2


def test_a_bonus_to_healing_raises_spells_and_not_items():
    medic = hero("chaplains-lessons", spells=CHAPLAIN, equipment=["oak-staff", "potion"])
    assert [ability(medic, key).art.effect[0].amount for key in ("mend", "potion")] == [7 + 1, 15]


def test_a_spell_is_never_made_free():
    thrifty = gifted(hero("chaplains-lessons", spells=CHAPLAIN), bonuses={"spell_cost": -5})
    assert [it.art.mp for it in arsenal.abilities(thrifty) if it.sort == "spell"] == [1, 1]


def test_a_bonus_to_potency_reaches_the_ailment_of_a_trigger():
    sting = {"on": "struck", "effects": ({"do": "ailment", "ailment": "poison", "potency": 2},)}
    triggers = (Trigger.model_validate(sting, strict=False),)
    (reaction,) = arsenal.reactions(gifted(hero(), bonuses={"potency": 1}, triggers=triggers))
    assert reaction.trigger.effects[0].potency == 3


def test_a_draft_without_a_class_leaves_out_what_it_cannot_give():
    assert not {"hp", "defense", "option_points"} & set(destiny.sheet(draft()).stats)


def test_the_gm_can_adjust_every_stat():
    character = built("spellsword", 3)
    for key in destiny.sheet(character).stats:
        assert value(adjusted(character, key, 2), key) == value(character, key) + 2, key


def test_a_trait_roll_counts_successes_on_2_dice_more_than_the_trait():
    (roll,) = destiny.play.roll(hero(traits=SPREAD), "check.passion", Faces(3, 4, 6, 1))
    assert (roll.total, len(roll.faces)) == (2, 4)


@pytest.mark.parametrize("key", ["hp", "nothing"])
def test_only_a_pool_can_be_rolled(key):
    with pytest.raises(Unreadable):
        destiny.play.roll(hero(), key, Faces())


def powers(character, nodes):
    """All that a battle takes from a hero who holds these nodes."""
    found = Hero(LIBRARY, character)
    found.nodes = nodes
    return (
        [stat.value for stat in numbers.derived(found, found.job).values()],
        [(it.art, it.pool and it.pool.value, it.table) for it in arsenal.abilities(found)],
        arsenal.mods(found),
        arsenal.reactions(found),
        [found.total(key) for key in ("behind", "backstab", "shake")],
        {each for _, it in found.benefits for each in (*it.resists, *it.immune)},
        sum(node.spells for node in nodes),
    )


@pytest.mark.parametrize("job", JOBS)
def test_every_node_is_of_use_at_the_end_of_its_way_and_with_all_else_held(job):
    charts, start, idle = LIBRARY.charts[job], hero_of(hero(job=job, level=10)).build, []
    weapons = {it.weapon.group: key for key, it in LIBRARY.items.items() if it.weapon}
    for key, node in charts.nodes.items():
        weapon = weapons[node.core if isinstance(node.core, Group) else "sword"]
        way = [charts.nodes[each] for each in start.way_to(key)[0]]
        for nodes in (way, list(charts.nodes.values())) if way else ():
            others = [each for each in nodes if each is not node]
            spells = (
                ["spark", "mend", "sand-veil", "keen-edge"]
                if any(it.spells for it in others)
                else []
            )
            character = hero(job=job, equipment=[weapon, "potion"], spells={"any": spells})
            if powers(character, others) == powers(character, [*others, node]):
                idle.append(key)
    assert idle == []
