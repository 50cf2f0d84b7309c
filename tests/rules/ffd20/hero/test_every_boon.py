"""What each feat and item does to a sheet. A row gives every number that moves, and by how much.

A `*` stands for a whole family of stats. Words are what the sheet must say of the rest.
"""

from fnmatch import fnmatch

import pytest

from rules.systems.ffd20.hero import arsenal
from rules.systems.ffd20.hero.hero import hero_of
from tests.rules.ffd20.game import LIBRARY, ffd20
from tests.rules.ffd20.hero.drafts import hero, question, scores, value

# Modifiers: Strength +3, Constitution +2, Dexterity +1, Intelligence +4 and the others 0.
SCORES = scores(16, 14, 12, 18, 10, 10)
MELEE = ("longsword", "battleaxe", "mace", "spear", "knuckles")
WEAPONS = (*MELEE, "longbow", "javelin")
# They deal fire, lightning, wind and holy damage.
SPELLS = ("fire", "thunder", "aero", "dia")
PHYSICAL_SKILLS = ("acrobatics", "athletics", "endurance", "stealth", "thievery")


def each(family, names, amount):
    return {f"{family}.{name}": amount for name in names}


def saves(amount):
    return {"saves": amount, "death_saves": amount}


def charm(plus):
    return each("defense", ("fortitude", "reflex", "will"), plus)


def shield(bonus, check=0):
    return each("defense", ("ac", "reflex"), bonus) | each("skill", PHYSICAL_SKILLS, check)


def light(bonus, check=0):
    return {"defense.ac": bonus} | each("skill", PHYSICAL_SKILLS, check)


def heavy(bonus, check=0):
    """It takes the place of the +4 from Intelligence."""
    return light(bonus - 4, check) | {"speed": -1}


def magic(plus):
    return each("attack", SPELLS, plus) | each("damage", SPELLS, plus)


FEATS = {
    # From 29 hit points, of which a surge heals a quarter.
    "hard-to-fell": [{"hp": 5, "surge_value": 1}],
    "harder-to-fell": [{"hp": 12, "surge_value": 3, "death_saves": 1}],
    "deep-reserves": [{"surges": 2}],
    "hearty-appetite": [{"surge_value": 2}],
    "stubborn-streak": [saves(1)],
    "phoenix-touched": [{"death_saves": 3}, "Resistance 2 to fire"],
    "ox-blooded": [{"defense.fortitude": 2}],
    "light-on-the-toes": [{"defense.reflex": 2}],
    "unclouded-mind": [{"defense.will": 2}],
    "armour-like-skin": [{"defense.ac": 1}],
    "critical-rally": ["bloodied", "5 temporary"],
    "victory-fanfare": ["fells a foe", "3 temporary"],
    "auto-protect": ["battle starts", "resistance 3 to physical"],
    "fresh-start": ["second wind", "slowed, weakened"],
    "giant-lungs": ["second wind", "3 + Constitution"],
    "shrug-it-off": ["saving throw", "4 temporary"],
    "light-sleeper": ["put to sleep or surprised"],
    "rolling-with-it": ["the user is hit", "+1 to AC"],
    "not-today": ["0 hit points", "spends a surge"],
    "weapon-drill": [each("damage", WEAPONS, 1)],
    "whirling-haft": [{"damage.battleaxe": 1}],
    "hammer-and-anvil": [{"damage.mace": 2}],
    "sword-saint": [{"attack.longsword": 1, "damage.longsword": 2}],
    "long-point": [{"attack.spear": 1}, "+3 damage"],
    "full-draw": [{"damage.longbow": 3}],
    "iron-knuckles": [{"attack.knuckles": 1}, "critical", "slowed"],
    "limit-breaker": ["action point", "+2 to attack", "+3 to damage"],
    "opening-gambit": ["first round", "+1 to hit and deal +2 damage"],
    "running-start": ["charge", "+2 damage"],
    "pincer-attack": ["in melee with an ally", "+2 damage"],
    "finishing-touch": ["bloodied target", "+1d6"],
    "overkill": ["critical", "+2d8"],
    "spell-polish": [each("damage", SPELLS, 1)],
    "high-incantation": [each("attack", SPELLS, 1)],
    "field-surgeon": [{"healing": 2}],
    "fire-in-the-blood": [{"damage.fire": 2}],
    "storm-caller": [each("attack", ("thunder", "aero"), 1), "Resistance 3 to lightning"],
    "winters-grip": ["hits with an ice", "−2 to Reflex"],
    "inner-light": ["hits with a holy", "2 temporary"],
    "wordless-casting": ["Cannot be silenced"],
    "salt-in-the-wound": ["dazed", "+3 damage"],
    "quick-off-the-mark": [{"initiative": 4}],
    "chocobo-legs": [{"speed": 1}],
    "job-dabbler": ["Job Dabbler"],
    "well-travelled": [{"skill.*": 1}],
    "long-ears": [{"skill.perception": 3, "initiative": 2}],
    "counting-house-wits": [{"skill.insight": 2, "skill.streetwise": 4}],
    "small-target": ["the user is missed", "−1 to AC"],
    "bone-rattler": ["critical", "prone"],
    "try-try-again": ["miss", "+1 to the next attack"],
    "first-arrow": ["not bloodied", "+2 damage"],
    "contagious-luck": ["each ally", "+2 to saving throws"],
    "sea-legs": ["Resistance 3 to water", "Cannot be knocked prone"],
    "old-scales": ["Resistance 1 to physical", "Resistance 3 to poison"],
    "turned-back": ["marked", "exposed"],
    "nobody-leaves": ["+2 to hit", "slowed"],
    "sentinels-vow": ["the user is hit", "marked"],
    "answer-for-the-fallen": ["felled", "5 + Wisdom", "weakened"],
    "blood-price": ["fells a foe", "1 + Constitution"],
    "red-ledger": ["While bloodied", "1 + Constitution"],
    "hawks-eye": ["quarry", "+1 to hit"],
    "run-to-ground": ["quarry", "slowed"],
    "gone-before-dawn": ["battle starts", "unseen"],
    "quick-pockets": ["5 + Charisma", "concealed"],
    "high-jump": ["air", "+1d6"],
    "thin-air": ["air", "3 + Constitution"],
    "return-the-favour": ["the user is missed", "2 damage"],
    "one-more-for-luck": ["critical", "free basic attack"],
    "esuna-adept": ["Esuna", "no longer asleep"],
    "lingering-glow": ["heals someone", "+2 to all defences"],
    "overture": ["battle starts", "3 temporary"],
    "key-change": ["action point", "each ally gets +2"],
    "spell-and-steel": ["hits with a weapon", "+1 to the next attack"],
    "parry-and-incant": ["the user is missed", "quickened"],
    "manaward": ["Mana Wall", "6 temporary"],
    "bestiary-by-heart": ["vulnerable", "Intelligence"],
    "share-the-kill": ["fells a foe", "each ally gets +1"],
    "one-breath": ["companion gains 5 temporary", "second wind"],
}
# Each with something that a black mage can use only through it, and the attack that this gains.
DRILLS = {
    "leather-drill": ("leather-armor", "dagger", 2),
    "hide-drill": ("hide-armor", "dagger", 2),
    "chain-drill": ("chain-armor", "dagger", 2),
    "scale-drill": ("scale-armor", "dagger", 2),
    "plate-drill": ("plate-armor", "dagger", 2),
    "shield-drill": ("heavy-shield", "dagger", 2),
    "equip-blades": ("greatsword", "greatsword", 3),
    "equip-bows": ("longbow", "longbow", 2),
}
WORN = {
    "cloth-armor": [light(0)],
    "leather-armor": [light(2)],
    "hide-armor": [light(3, -1)],
    "chain-armor": [heavy(6, -1)],
    "scale-armor": [heavy(7)],
    "plate-armor": [heavy(8, -2)],
    "light-shield": [shield(1)],
    "heavy-shield": [shield(2, -2)],
    "white-robe": [light(1) | {"surge_value": 2}, "Resistance 3 to shadow"],
    "black-robe": [light(2) | each("damage", SPELLS, 1), "5 shadow"],
    "power-sash": [light(1) | {"damage.knuckles": 1, "skill.athletics": 2}],
    "mirage-vest": [light(3), "concealed"],
    "behemoth-hide": [light(5, -1), "bloodied", "+2 to damage"],
    "mythril-mail": [heavy(7) | {"speed": 0}],
    "dragon-mail": [heavy(9), "3 to fire", "3 to ice", "3 to lightning"],
    "demon-plate": [heavy(10, -2), "3 shadow"],
    "crystal-plate": [heavy(10, -2), "regeneration 2"],
    "ice-shield": [shield(1), "Resistance 5 to fire"],
    "aegis-shield": [shield(2, -2), "Cannot be petrified", "Aegis Ward"],
    "amulet": [{}],
    "star-pendant": ["Resistance 3 to poison"],
    "saints-locket": [{"death_saves": 1}, "Resistance 5 to shadow"],
    "jade-collar": [charm(1), "Cannot be slowed"],
    "moogle-charm": [charm(1) | saves(1) | {"skill.stealth": 2}],
    "phoenix-pendant": [charm(2), "8 fire", "5 temporary"],
    "green-beret": [{"hp": 4, "surge_value": 1, "initiative": 1}],
    "silver-spectacles": [{"skill.perception": 2}, "Cannot be blinded"],
    "scholars-circlet": [{"skill.arcana": 2}, "Read the Foe"],
    "ribbon": ["sleep, sent berserk, blinded, cursed, petrified, silenced or weakened"],
    "giants-gloves": [each("damage", MELEE, 1) | {"check.str": 2}],
    "fletchers-bracers": [each("damage", ("longbow", "javelin"), 2)],
    "thiefs-gloves": [{"skill.thievery": 3}, "5 gil"],
    "genji-gloves": ["Second Cut", "free basic attack"],
    "sprint-shoes": [{"speed": 1}],
    "winged-boots": ["Resistance 5 to earth", "Cannot be knocked prone"],
    "hermes-sandals": [{"initiative": 3}, "move action"],
    "black-belt": ["Belt Counter", "free basic attack"],
    "muscle-belt": [{"surges": 1, "defense.fortitude": 1}],
    "protect-ring": [{"defense.ac": 1, "defense.reflex": 1}],
    "flame-ring": ["Fire damage heals", "Vulnerability 5 to ice"],
    "ring-of-peace": [{"defense.will": 1}, "Cannot be sent berserk"],
    "cursed-ring": [{"attack.*": 1, "surges": -2, "death_saves": -2}],
    "travellers-pack": [{}],
    "tent": ["Shelters four"],
    "lantern": ["10 squares"],
    "rope": [{"skill.athletics": 1}],
    "lockpicks": [{"skill.thievery": 2}],
    "soft-boots": [{"skill.stealth": 1}],
    "spyglass": [{"skill.perception": 1}],
    "bandage-roll": [{"skill.heal": 2}],
    "gysahl-greens": [{"skill.nature": 1}],
    "court-clothes": [{"skill.diplomacy": 1}],
    "chronicle": [{"skill.history": 1}],
    "prayer-beads": [{"skill.religion": 1}],
    "cave-map": [{"skill.dungeoneering": 1}],
}
# Each after a class that can use it.
IMPLEMENTS = {
    "rod": ["black-mage", "single target", "+1 damage"],
    "flame-rod": ["black-mage", magic(1) | {"damage.fire": 3}],
    "wizard-rod": ["black-mage", magic(2), "+1 to hit and deal +2 damage"],
    "grimoire": ["black-mage", "ongoing damage", "+1 to hit"],
    "tome-of-woes": ["black-mage", magic(1), "−2 to saving throws"],
    "cane": ["white-mage", {"healing": 1}],
    "healing-staff": ["white-mage", magic(1) | {"healing": 3}],
    "staff-of-dawn": ["white-mage", magic(2) | {"healing": 2, "damage.dia": 4}, "Daybreak Call"],
    "chime": ["bard", saves(1)],
    "temple-bell": ["bard", magic(1) | saves(1), "resistance 1"],
    "harp": ["bard", "first round", "+1 to hit"],
    "dream-harp": ["bard", magic(1), "asleep"],
    "focus-crystal": ["red-mage", "advantage", "+2 damage"],
    "prism-crystal": ["red-mage", magic(1), "+1 to hit and deal +1 damage"],
    "hunting-horn": ["beastmaster", "bloodied", "+1 damage"],
    "horn-of-the-hunt": ["beastmaster", magic(1), "companion gets +3"],
}
# A fighter's basic attack and its damage.
ARMS = {
    "dagger": (6, "1d4+3"),
    "mace": (5, "1d8+3"),
    "spear": (5, "1d8+3"),
    "quarterstaff": (5, "1d8+3"),
    "knuckles": (5, "1d8+3"),
    "longsword": (6, "1d8+3"),
    "battleaxe": (5, "1d10+3"),
    "greatsword": (6, "1d10+3"),
    "short-sword": (6, "1d6+3"),
    "rapier": (6, "1d8+3", "first round"),
    "lance": (5, "1d10+3", "On a charge"),
    "great-hammer": (5, "2d6+3"),
    "cat-claws": (6, "1d6+3", "advantage"),
    "blood-sword": (6, "1d8+3", "bloodied target, this weapon deals +2"),
    "throwing-knife": (4, "1d4+1"),
    "javelin": (3, "1d6+1"),
    "shortbow": (3, "1d8+1"),
    "longbow": (3, "1d10+1"),
    "chakram": (4, "1d6+1"),
    "flametongue": (7, "1d8+4", "1d8+4 fire", "5 ongoing fire"),
    "icebrand": (7, "1d10+4", "1d10+4 ice", "−2 to speed"),
    "coral-rapier": (7, "1d8+4", "1d8+4 lightning", "+3 damage"),
    "mage-masher": (7, "1d4+4", "silenced"),
    "alley-cat-blade": (7, "1d6+4", "+1 to hit and deals +1 damage"),
    "wind-spear": (6, "1d10+4", "1d10+4 wind", "+1d6"),
    "tiger-fangs": (7, "1d6+4", "3 ongoing"),
    "killer-bow": (4, "1d10+2", "critical hit, this weapon deals +1d10"),
    "homing-star": (5, "1d4+2", "+2 to hit"),
    "defender-sword": (8, "1d8+5", "+1 item bonus to AC"),
    "earthshaker": (7, "2d6+5", "2d6+5 earth", "prone"),
    "rune-axe": (7, "1d10+5", "regains the last encounter power"),
    "kaiser-knuckles": (7, "1d10+5", "dazed"),
    "yoichi-bow": (5, "1d10+3", "Range 30"),
    "excalibur": (8, "1d10+5", "1d10+5 holy", "2 temporary"),
    "deathbringer": (8, "1d10+5", "1d10+5 shadow", "half its hit points"),
    "gungnir": (8, "1d10+6", "1d10+6 lightning", "5 lightning"),
}
# The price, and what the sheet says of it.
CONSUMABLES = {
    "potion": (25, "heals 8"),
    "hi-potion": (120, "surge's worth + 10"),
    "mega-potion": (600, "whole side heals 15"),
    "phoenix-down": (150, "heals 10", "dead"),
    "ether": (250, "last encounter power"),
    "elixir": (2000, "heals 100", "last daily power"),
    "antidote": (15, "resistance 5 to poison"),
    "eye-drops": (10, "no longer blinded"),
    "gold-needle": (60, "petrified"),
    "remedy": (200, "no longer asleep"),
    "hero-drink": (400, "10 temporary", "+2 to damage"),
    "smoke-bomb": (50, "concealed"),
    "bomb-fragment": (60, "2d6 fire", "half damage"),
    "antarctic-wind": (160, "2d8 ice", "slowed"),
    "spider-silk": (70, "restrained"),
    "holy-water": (90, "5 holy"),
}


def probe(job="paladin", *items, feats=()):
    """A pick counts even where it is a problem, so one hero can try them all."""
    feats = [*feats, "equip-bows"]
    pack = [*items, *WEAPONS]
    return hero(1, job, abilities=SCORES, feats=feats, powers=[*SPELLS, "cura"], equipment=pack)


def numbers(character):
    found = {key: it.value for key, it in ffd20.sheet(character).stats.items() if key != "gil"}
    cura = next(move for move in arsenal.moves(hero_of(character, LIBRARY)) if move.id == "cura")
    return found | {"healing": cura.how.effect[0].amount}


def lines(character):
    cards = (card for section in ffd20.sheet(character).sections for card in section.cards)
    return {line for card in cards for line in (card.name, *card.tags, *card.lines)}


def check_words(before, after, words):
    new = " ".join(lines(after) - lines(before))
    assert [each for each in words if each not in new] == []


def check(before, after, row):
    given = next((it for it in row if isinstance(it, dict)), {})
    old, new = numbers(before), numbers(after)
    expected = {key: n for pattern, n in given.items() for key in old if fnmatch(key, pattern)}
    assert len(expected) >= len(given)
    assert {key: new[key] - old[key] for key in old} == dict.fromkeys(old, 0) | expected
    check_words(before, after, [it for it in row if isinstance(it, str)])


def test_every_feat_and_item_has_a_row():
    assert sorted([*FEATS, *DRILLS]) == sorted(LIBRARY.feats)
    assert sorted([*WORN, *IMPLEMENTS, *ARMS, *CONSUMABLES]) == sorted(LIBRARY.items)


@pytest.mark.parametrize("key", FEATS)
def test_a_feat(key):
    check(probe(), probe(feats=[key]), FEATS[key])


@pytest.mark.parametrize("key", DRILLS)
def test_a_drill(key):
    item, weapon, gain = DRILLS[key]
    before, after = (
        hero(1, "black-mage", feats=it, equipment=[item, "dagger"]) for it in ([], [key])
    )
    assert value(after, f"attack.{weapon}") - value(before, f"attack.{weapon}") == gain


@pytest.mark.parametrize("key", WORN)
def test_what_is_worn_or_carried(key):
    check(probe(), probe("paladin", key), WORN[key])


@pytest.mark.parametrize("key", IMPLEMENTS)
def test_an_implement(key):
    job, *row = IMPLEMENTS[key]
    check(probe(job), probe(job, key), row)


@pytest.mark.parametrize("key", ARMS)
def test_a_weapon(key):
    attack, damage, *words = ARMS[key]
    armed = hero(equipment=[key])
    assert value(armed, f"attack.{key}") == attack
    assert ffd20.sheet(armed).stats[f"damage.{key}"].text == damage
    check_words(hero(), armed, words)


@pytest.mark.parametrize("key", CONSUMABLES)
def test_a_consumable(key):
    price, *words = CONSUMABLES[key]
    check(probe(), probe("paladin", key), words)
    assert value(hero(10, equipment=[key]), "gil") == 13000 - price


def test_job_dabbler_trains_one_more_skill():
    assert question(hero(feats=["job-dabbler"]), "skills", "skills").left == "0 of 5 chosen"


def test_two_item_bonuses_do_not_stack_but_a_feat_bonus_adds():
    both = hero(equipment=["defender-sword", "protect-ring"], feats=["armour-like-skin"])
    assert value(both, "defense.ac") == value(hero(), "defense.ac") + 2


def test_only_the_first_of_a_kind_works():
    spare = hero(equipment=["mace", "defender-sword", "ring-of-peace", "protect-ring"])
    wielded = hero(equipment=["defender-sword", "mace"])
    assert (value(spare, "defense.ac"), value(wielded, "defense.ac")) == (11, 12)


def test_a_potion_heals_the_same_in_a_white_mages_hand():
    healer = hero(1, "white-mage", abilities=scores(10, 10, 10, 10, 18, 10), equipment=["potion"])
    check_words(hero(1, "white-mage"), healer, ["heals 8 hit points"])
