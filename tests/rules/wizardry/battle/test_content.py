"""Every spell, supply, talent, weapon's trick and monster's move, played and checked by hand.

Every die shows 3 and every d20 18. A result is written for each one whom it changed, as hp
gained or lost, then each effect gained, and then each lost with a minus.
"""

import pytest

from rules.core.combat.battle import Foes
from tests.rules.wizardry.battle.table import Table
from tests.rules.wizardry.heroes import plain, wizardry

FOES = ("ogre-1", "ogre-2", "skeleton-1")

# A level 9 Mage casts: two dice and no bonus. Bo is the ally, cursed and afraid; Cy has fallen.
SPELLS = {
    "ember-dart": {"ogre-1": "-6"},
    "slumber": {"ogres": "asleep"},
    "glass-skin": {"bo": "shielded"},
    "flame-fan": {"ogres": "-6"},
    "keen-edge": {"bo": "sharpened"},
    "frost-lance": {"ogre-1": "-6 slowed"},
    "quicken": {"bo": "hasted"},
    "chain-lightning": {"ogres": "-6"},
    "unravel": {"ogre-1": "dazed -mighty", "ogre-2": "dazed", "skeleton-1": "dazed"},
    "starfall": {"ogres": "-6", "skeleton-1": "-6"},
    "mend": {"bo": "+10"},
    "benediction": {"party": "blessed"},
    "rebuke": {"ogre-1": "-6"},
    "cleanse": {"bo": "+6 -cursed"},
    "hush": {"ogres": "silenced"},
    "circle-of-healing": {"party": "+6"},
    "aegis": {"party": "warded"},
    "recall-soul": {"cy": "+36"},
    "pillar-of-dawn": {"ogres": "-6 blinded"},
    "miracle": {"ada": "+6", "bo": "+6 -cursed -afraid"},
    "acid-splash": {"ogre-1": "-6 corroded"},
    "flash-powder": {"ogres": "blinded"},
    "quickening-salve": {"bo": "+12 regenerating"},
    "venom-cloud": {"ogres": "-31 poisoned"},
    "stoneskin": {"bo": "stone-skinned"},
    "tar-pit": {"ogres": "slowed", "skeleton-1": "slowed"},
    "giants-draught": {"party": "mighty"},
    "gorgons-breath": {"ogres": "petrified"},
    "panacea": {"bo": "+36"},
    "dragonfire-retort": {"ogres": "-56 burning"},
    "mind-spike": {"ogre-1": "-6 dazed"},
    "dread": {"ogres": "afraid"},
    "foresight": {"party": "forewarned"},
    "mind-leech": {"ogre-1": "-6", "ada": "+3"},
    "bewilder": {"ogre-1": "confused"},
    "psychic-scream": {"ogres": "-6"},
    "iron-will": {"ada": "resolute", "bo": "resolute -afraid"},
    "hold-fast": {"ogres": "paralysed"},
    "mind-over-flesh": {"ada": "+42 regenerating"},
    "heartstop": {"ogre-1": "-44"},
}
SUPPLIES = {
    "phoenix-egg": {"cy": "+68 regenerating"},
    "bottled-thunder": {"ogres": "-12", "skeleton-1": "-12"},
    "water-of-the-deep-spring": {"bo": "+9mp"},
    "healing-draught": {"bo": "+8"},
    "elixir": {"bo": "+36"},
    "mana-tonic": {"bo": "+12mp"},
    "antidote": {},
    "holy-water": {"bo": "-cursed"},
    "smelling-salts": {"cy": "+9"},
    "fire-flask": {"ogres": "-6"},
    "dream-dust": {"ogres": "asleep"},
}
# At level 10, bare-handed, with three dice of a talent's own.
TALENTS = {
    "acid-breath": {"ogres": "-9"},
    "sweep": {"ogres": "-5"},
    "challenge": {"ada": "defiant"},
    "rally": {"ada": "+9", "bo": "+9 -afraid"},
    "quick-draw": {"ogre-1": "-12"},
    "not-today": {"ada": "+50"},
    "stunning-palm": {"ogre-1": "-9 stunned"},
    "hunters-mark": {"ogre-1": "-6 marked"},
    "volley": {"ogres": "-6"},
    "hide": {"ada": "lurking"},
    "dirty-trick": {"ogre-1": "-27 blinded"},
    "death-blow": {"ogre-1": "-9"},
    "turn-undead": {},
    "gather-power": {"ada": "empowered"},
    "field-still": {"bo": "+9mp"},
    "read-minds": {"ogres": "known"},
}
WEAPONS = {
    "adders-fangs": {"ogre-1": "-29 poisoned"},
    "thunder-flail": {"ogre-1": "-4 dazed"},
    "thirsting-spear": {"ogre-1": "-4", "ada": "+2"},
    "flail": {"ogre-1": "-3"},
    "bailiffs-crossbow": {"ogre-1": "-4 marked"},
    "sappers-delight": {"ogre-1": "-5"},
    "icicle": {"ogre-1": "-6 slowed"},
    "morning-bell": {"ogre-1": "-6"},
    "winter-of-the-giants": {"ogre-1": "-7"},
    "quiet": {"ogre-1": "-8 silenced"},
}
CHARMS = {"ring-of-small-mercies": {"ada": "+3"}}
# On Ada in front, with Bo behind her. Both have 100 hp of 200.
MOVES = {
    "cellar-rat gnaw": {"ada": "-3"},
    "cellar-rat up-the-trouser-leg": {"ada": "-3 afraid"},
    "kobold rusty-spear": {"ada": "-4"},
    "kobold egg-on": {"kobold-1": "blessed"},
    "kobold-slinger sling": {"ada": "-3"},
    "kobold-slinger pepper-pot": {"ada": "-2 silenced"},
    "creeping-slime engulf": {"ada": "-5 corroded"},
    "creeping-slime spread-underfoot": {"ada": "slowed"},
    "skeleton notched-sword": {"ada": "-6"},
    "skeleton who-goes-there": {"ada": "-5 marked"},
    "lamp-moth batter": {"ada": "-4"},
    "lamp-moth smother-the-lamp": {"ada": "blinded"},
    "hedge-witch evil-eye": {"ada": "-4 cursed"},
    "tomb-spider fangs": {"ada": "-17 poisoned"},
    "tomb-spider web": {"ada": "slowed"},
    "battering-ram charge": {"ada": "-13"},
    "battering-ram paw-the-ground": {"battering-ram-1": "mighty"},
    "battering-ram see-stars": {"battering-ram-1": "marked"},
    "ghoul claws": {"ada": "-12"},
    "ghoul numbing-touch": {"ada": "-12 paralysed"},
    "knocker knock": {"ada": "-3 afraid"},
    "knocker cave-in": {"party": "-5"},
    "barbers-leech let-blood": {"ada": "-12", "barbers-leech-1": "+6"},
    "barbers-leech transfusion": {"barbers-leech-1": "+5"},
    "highwayman cutlass": {"ada": "-12"},
    "highwayman pistol-crossbow": {"ada": "-11"},
    "redcap iron-boots": {"ada": "-12 slowed"},
    "redcap dye-the-cap": {"ada": "-100"},
    "bookwyrm eat-your-words": {"ada": "-8 silenced", "bookwyrm-1": "+4"},
    "corpse-candle cold-spark": {"ada": "-6"},
    "corpse-candle beckon": {"ada": "confused"},
    "ogre door": {"ada": "-14"},
    "ogre overhead-smash": {"ada": "-17 stunned"},
    "empty-suit mace": {"ada": "-16"},
    "empty-suit shield-wall": {"empty-suit-1": "shielded"},
    "gargoyle talons": {"ada": "-14"},
    "gargoyle swoop": {"ada": "-14"},
    "sandman bad-dream": {"ada": "-10 afraid"},
    "sandman pinch-of-sand": {"ada": "asleep"},
    "thunder-jelly stingers": {"ada": "-12"},
    "thunder-jelly crackle": {"thunder-jelly-1": "empowered"},
    "thunder-jelly discharge": {"ada": "-6"},
    "ash-priest cinders": {"ada": "-10"},
    "hell-hound bite": {"ada": "-16"},
    "hell-hound fiery-breath": {"ada": "-26 burning"},
    "mummy crook": {"ada": "-20"},
    "mummy tomb-curse": {"party": "-3 cursed"},
    "mummy wind-in-linen": {"ada": "-10 paralysed"},
    "troll rend": {"ada": "-22"},
    "troll throw-an-arm": {"ada": "-21"},
    "banshee sob": {"ada": "-8"},
    "banshee keen": {"party": "-100"},
    "tin-drummer drum-roll": {"ada": "-20"},
    "tin-drummer double-time": {"tin-drummer-1": "hasted"},
    "tin-drummer wind-down": {"tin-drummer-1": "slowed"},
    "basilisk jaws": {"ada": "-27"},
    "basilisk gaze": {"ada": "petrified"},
    "jenny-greenteeth green-teeth": {"ada": "-24"},
    "jenny-greenteeth drag-under": {"ada": "-16 silenced"},
    "jenny-greenteeth sink": {"jenny-greenteeth-1": "+9 shielded"},
    "resurrection-man grave-dirt": {"ada": "-12 blinded"},
    "resurrection-man dig-up": {"ogre-1": "+18"},
    "wraith withering-hand": {"ada": "-30 drained"},
    "wraith old-grudge": {"ada": "-15 marked"},
    "minotaur gore": {"ada": "-24"},
    "minotaur see-red": {"minotaur-1": "sharpened"},
    "minotaur short-cut": {"party": "-8"},
    "plague-doctor lancet": {"ada": "-14"},
    "plague-doctor bad-air": {"party": "-14 poisoned"},
    "shadow-assassin throwing-stars": {"ada": "-24"},
    "shadow-assassin killing-stroke": {"ada": "-100"},
    "wicker-man warm-embrace": {"ada": "-50 burning", "wicker-man-1": "-17"},
    "wicker-man shed-sparks": {"party": "-9", "wicker-man-1": "-17"},
    "sphinx wrong-answer": {"ada": "-18 confused"},
    "sphinx riddle": {"party": "dazed"},
    "iron-golem fists": {"ada": "-42"},
    "iron-golem stamp": {"ada": "-18 stunned"},
    "quicksilver needles": {"ada": "-27"},
    "quicksilver hatters-fumes": {"ada": "-9 confused"},
    "quicksilver run-together": {"quicksilver-1": "+9"},
    "gremlin spanner": {"ada": "-27"},
    "gremlin loosen-rivets": {"ada": "-9 corroded"},
    "gremlin tinker": {"iron-golem-1": "+21"},
    "vampire kiss": {"ada": "-36", "vampire-1": "+18"},
    "vampire mesmerise": {"ada": "confused"},
    "wyvern snap": {"ada": "-33"},
    "wyvern take-wing": {"wyvern-1": "lurking"},
    "wyvern stoop-and-sting": {"ada": "-43 poisoned"},
    "snow-bride cold-feet": {"ada": "-15 slowed"},
    "snow-bride till-death": {"ada": "-15 petrified"},
    "frost-giant ice-axe": {"ada": "-52"},
    "frost-giant boulder": {"ada": "-35"},
    "thunderbird flash": {"ada": "-20 blinded"},
    "thunderbird thunderclap": {"ada": "-10 stunned"},
    "looking-glass shards": {"ada": "-28"},
    "looking-glass home-truth": {"ada": "-12"},
    "looking-glass seven-years": {"ada": "cursed"},
    "pit-imp barbed-tail": {"ada": "-34 poisoned"},
    "pit-imp snicker": {"ada": "silenced"},
    "hydra a-head-each": {"ada": "-24"},
    "hydra grow-another": {"hydra-1": "+72 hasted"},
    "royal-aspic digest": {"ada": "-40", "royal-aspic-1": "+20"},
    "royal-aspic marinade": {"ada": "-12 corroded"},
    "royal-aspic set": {"ada": "paralysed"},
    "greater-demon scourge": {"ada": "-36"},
    "greater-demon black-frost": {"party": "-12"},
    "devils-advocate small-print": {"ada": "-24 drained"},
    "devils-advocate objection": {"ada": "-24 stunned"},
    "devils-advocate acquittal": {"devils-advocate-1": "resolute"},
    "gold-digging-ant mandibles": {"ada": "-40"},
    "gold-digging-ant stake-a-claim": {"ada": "-12 marked"},
    "cyclops olive-trunk": {"ada": "-74"},
    "cyclops count-sheep": {"cyclops-1": "+72 asleep"},
    "phoenix pyre": {"ada": "-40 burning"},
    "phoenix rise-again": {"phoenix-1": "+103"},
    "dancing-sword cut-in": {"ada": "-40"},
    "dancing-sword reel": {"ada": "-24"},
    "dancing-sword take-a-bow": {"dancing-sword-1": "marked"},
    "elder-dragon tooth-and-claw": {"ada": "-95"},
    "elder-dragon inferno": {"party": "-36"},
    "elder-dragon roar": {"party": "afraid"},
    "hatchling teethe": {"ada": "-48 corroded"},
    "hatchling cry-for-mother": {"hatchling-1": "sharpened"},
    "hatchling hiccup": {"ada": "-24"},
    "djinn a-place-in-the-sun": {"ada": "-24"},
    "djinn a-good-rest": {"ada": "asleep"},
    "djinn your-weight-in-gold": {"ada": "-24 slowed"},
    "lich-archmage grave-bolt": {"ada": "-25 drained"},
    "tarasque swallow": {"ada": "-60 stunned"},
    "tarasque tail-sweep": {"party": "-16"},
    "tarasque draw-in": {"tarasque-1": "stone-skinned"},
    "grimalkin cross-your-path": {"ada": "-40 cursed"},
    "grimalkin sit-on-the-book": {"party": "silenced"},
    "grimalkin another-life": {"ogre-1": "+15"},
    "hired-hand stone": {"ada": "-10 stunned"},
    "hired-hand paper": {"ada": "-6 silenced"},
    "hired-hand scissors": {"ada": "-10"},
    "blot both-sides": {"ada": "-8 blinded"},
    "blot what-do-you-see": {"party": "-6 afraid"},
    "blot soak-in": {"ada": "-16", "blot-1": "+8"},
    "earworm verse": {"ada": "-16 dazed"},
    "earworm chorus": {"party": "-12"},
    "earworm from-the-top": {"earworm-1": "+12 hasted"},
}
# The friend that a move needs, and its hp.
PATIENTS = {
    "resurrection-man dig-up": {"ogre": 0},
    "gremlin tinker": {"iron-golem": 1},
    "grimalkin another-life": {"ogre": 0},
}


def changes(table, who, key, targets):
    before = table.battle
    fields = table.offer(who, key).fields
    aim = next(it.value for it in fields[0].choices if it.value in targets) if fields else ""
    table.declare(who, key, aim).play()
    found = {}
    for old in before.state.combatants:
        new, had = table[old.id], [each.effect.id for each in old.effects]
        words = [f"{new.hp - old.hp:+}"] if new.hp != old.hp else []
        words += [f"+{new.mp - old.mp}mp"] if new.mp > old.mp else []
        words += table.effects(old.id)[len([it for it in had if it in table.effects(old.id)]) :]
        words += [f"-{it}" for it in had if it not in table.effects(old.id)]
        words += ["known"] if new.known else []
        found |= {old.id: " ".join(words)} if words else {}
    return found


def spelt_out(expected):
    sets = {"ogres": FOES[:2], "party": ("ada", "bo")}
    return {who: words for key, words in expected.items() for who in sets.get(key, (key,))}


def by_hero(hero, key):
    table = Table(Foes("ogre", 2), "skeleton", ada=hero, bo=plain("mage", 5), cy=plain(level=9))
    table.dummy(*FOES).give("ogre-1", "mighty").give("bo", "cursed").give("bo", "afraid")
    table.set("ada", full_hp=100, hp=50).set("bo", full_hp=100, hp=50, mp=0).set("cy", hp=0)
    return changes(table, "ada", key, ("ogre-1", "ogre", "bo", "cy"))


def test_the_tables_leave_nothing_out():
    found = wizardry.library
    assert set(SPELLS) == {key for key, it in found.spells.items() if it.art}
    assert {*SUPPLIES, *WEAPONS, *CHARMS} == {key for key, it in found.items.items() if it.art}
    assert set(TALENTS) == {key for key, it in found.talents.items() if it.art}
    assert set(MOVES) == {f"{k} {move.id}" for k, it in found.monsters.items() for move in it.moves}


@pytest.mark.parametrize(("key", "expected"), SPELLS.items())
def test_a_spell(key, expected):
    assert by_hero(plain("mage", 9, spells=[key]), f"cast-{key}") == spelt_out(expected)


@pytest.mark.parametrize(("key", "expected"), SUPPLIES.items())
def test_a_supply(key, expected):
    assert by_hero(plain(supplies={key: 1}), f"use-{key}") == spelt_out(expected)


@pytest.mark.parametrize(("key", "expected"), WEAPONS.items())
def test_a_weapons_trick(key, expected):
    assert by_hero(plain(equipment=[key]), f"fight-with-{key}") == spelt_out(expected)


@pytest.mark.parametrize(("key", "expected"), CHARMS.items())
def test_a_charm(key, expected):
    assert by_hero(plain(equipment=[key]), f"try-{key}") == expected


@pytest.mark.parametrize(("key", "expected"), TALENTS.items())
def test_a_talent(key, expected):
    owner = wizardry.library.talents[key].owner
    hero = plain(owner, 10) if owner in wizardry.library.jobs else plain("thief", 10, race=owner)
    assert by_hero(hero, f"try-{key}") == spelt_out(expected)


@pytest.mark.parametrize(("key", "expected"), MOVES.items())
def test_a_monsters_move(key, expected):
    monster, move = key.split()
    art = next(it.art for it in wizardry.library.monsters[monster].moves if it.id == move)
    friends = PATIENTS.get(key, {})
    table = Table(monster, *friends, ada=plain("ranger", rank="front"), bo=plain("ranger"))
    table.set("ada", full_hp=200, hp=100).set("bo", full_hp=200, hp=100)
    who = f"{monster}-1"
    if art.drains or art.does == "heal":
        table.set(who, hp=1)
    for friend, hp in friends.items():
        table.give(f"{friend}-1", "stunned").set(f"{friend}-1", hp=hp)
    targets = ("ada", "front") if art.hostile else ("any",)
    assert changes(table, who, f"make-{move}", targets) == spelt_out(expected)


def test_cures_and_turning_find_what_they_are_for():
    hero = plain("cleric", 9, spells=["panacea"], supplies={"antidote": 1})
    table = Table("skeleton", ada=hero).dummy("skeleton-1")
    for key, ailment in (("use-antidote", "poisoned"), ("cast-panacea", "blinded")):
        assert table.give("ada", ailment).declare("ada", key, "ada").play().effects("ada") == []
    assert table.declare("ada", "try-turn-undead", "skeleton").play().lost("skeleton-1") == 12


@pytest.mark.parametrize(
    ("choices", "monster", "move", "expected"),
    [
        ({"equipment": ["salamander-ring"]}, "hell-hound", "fiery-breath", {"ada": "-3"}),
        ({"equipment": ["pilgrims-beads"]}, "elder-dragon", "roar", {}),
        ({"equipment": ["trollskin-belt"]}, "kobold", "rusty-spear", {"ada": "+8"}),
        ({"race": "dwarf"}, "tomb-spider", "fangs", {"ada": "-7"}),
    ],
)
def test_a_guard(choices, monster, move, expected):
    table = Table(monster, ada=plain(**choices)).set("ada", full_hp=200, hp=100)
    assert changes(table, f"{monster}-1", f"make-{move}", ("ada", "front")) == expected


def test_a_monster_casts_without_mp_and_heals_the_worst_hurt():
    table = Table(Foes("ogre", 2), "hedge-witch").dummy("ogre-1", "ogre-2").set("ogre-2", hp=100)
    table.declare("hedge-witch-1", "cast-mend", "any").play()
    assert table["ogre-2"].hp == 100 + 3 + 2 + 1
