"""What every spell, Guardian Force, Limit Break, item and monster trick does on an even roll.

Each row lists all that changes: hit points, and then the effects gained.
"""

import pytest

from rules.core.combat.battle import Foes
from tests.rules.ffviii.battle.table import A, B, Table, ann
from tests.rules.ffviii.game import LIBRARY


def changes(table, action, target, names):
    before = {who: table[who] for who in names}
    table.act(action, target=target)
    found = {}
    for who, old in before.items():
        new = table[who]
        had, has = ([each.label for each in it.effects] for it in (old, new))
        notes = [f"{new.hp - old.hp:+}"] if new.hp != old.hp else []
        notes += [each for each in has if each not in had]
        notes += [f"no {each}" for each in had if each not in has]
        notes += ["known"] if new.known else []
        found |= {names[who]: ", ".join(notes)} if notes else {}
    return found


def both(text):
    return {"a": text, "b": text}


# Against a dummy, damage is the base + 6 + a margin of 8 − 4, and so the base + 10.
# Ann has 30 of 127 hit points. Bob has 27 and is blind, or for a revival is knocked out.
HEROES = {
    "magic:fire": {"a": "-22"},
    "magic:blizzard": {"a": "-19, −2 Speed"},
    "magic:thunder": {"a": "-21"},
    "magic:cure": {"bob": "+22"},
    "magic:scan": {"a": "−2 Defence, known"},
    "magic:sleep": {"a": "Sleep"},
    "magic:blind": {"a": "Blind"},
    "magic:esuna": {"bob": "+3 Magic defence, no Blind"},
    "magic:bio": {"a": "-27, Poison"},
    "magic:drain": {"a": "-26", "ann": "+13"},
    "magic:demi": {"a": "-80"},
    "magic:water": both("-18"),
    "magic:haste": {"bob": "Haste"},
    "magic:protect": {"bob": "Protect"},
    "magic:life": {"bob": "+50"},
    "magic:quake": both("-28"),
    "magic:flare": {"a": "-36"},
    "magic:meteor": {"a": "-54"},
    "magic:curaga": {"ann": "+20", "bob": "+20"},
    "magic:aura": {"bob": "Aura"},
    "gf:ifrit": both("-26") | {"ann": "a shield of 10"},
    "gf:shiva": both("-14, Slow") | {"ann": "a shield of 14"},
    "gf:quezacotl": {"a": "-56", "ann": "Haste, a shield of 12"},
    "gf:siren": both("-18, Silence, Blind") | {"ann": "a shield of 8"},
    "gf:diablos": both("-80") | {"ann": "a shield of 18"},
    # Regen gives Ann its first 12 as her turn ends.
    "gf:carbuncle": {"ann": "+12, Shell, Regen, a shield of 20", "bob": "Shell, Regen"},
    # Bare hands add 2 to the base of a physical Limit Break.
    "limit:trigger-storm": {"a": "-36"},
    "limit:iron-rush": {"a": "-32, −3 Vitality", "ann": "Protect"},
    "limit:empty-the-chamber": both("-22"),
    "limit:stolen-breath": both("-14, Poison, Blind"),
    "limit:white-wings": {"a": "-44", "ann": "+22"},
    "limit:lucky-spin": {"ann": "+30", "bob": "+30, no Blind"},
    "attack:cadet-gunblade": {"a": "-17"},
    "attack:azure-gunblade": {"a": "-28"},
    "attack:studded-gloves": {"a": "-15"},
    "attack:quake-knuckles": {"a": "-26, −2 Defence"},
    "attack:chain-flail": {"a": "-16"},
    "attack:crescent-staff": {"a": "-24", "ann": "+6"},
    "attack:barbed-whip": {"a": "-15"},
    "attack:malboro-lash": {"a": "-23, Poison"},
    "attack:wrist-pinwheel": {"a": "-15"},
    "attack:comet-disc": {"a": "-24"},
    "attack:ranch-shotgun": {"a": "-19"},
    "attack:twin-repeater": {"a": "-46"},
    "item:potion": {"bob": "+25"},
    "item:mega-potion": {"ann": "+30", "bob": "+30"},
    "item:phoenix-down": {"bob": "+31"},
    "item:remedy": {"bob": "no Blind"},
    "item:grenade": both("-12"),
    "item:hero-drink": {"bob": "Protect, Shell"},
    "item:spy-lens": both("known"),
}


@pytest.mark.parametrize("action", HEROES)
def test_a_heros_power(action):
    menu, _, key = action.partition(":")
    choices = {"magic": {"spells": [key]}, "gf": {"guardian": key}, "limit": {"limit": key}}
    table = Table(ann(play={"wounds": 97}, **choices.get(menu, {"equipment": {key: 1}})))
    table.status("bob", "blind").set("bob", "hp", 0 if key in ("life", "phoenix-down") else 27)
    target = A if "a" in HEROES[action] else "bob"
    names = {"ann": "ann", "bob": "bob", A: "a", B: "b"}
    assert changes(table, action, target, names) == HEROES[action]


def heroes(text):
    return {"ann": text, "bob": text}


# A physical hit deals base + Strength + (Strength + skill − 12) − 6, and a magical one
# base + Magic + (Magic + skill − 6) − 6. The monster, `it`, has a quarter of its hit points.
MONSTERS = {
    "bite-bug bite": {"ann": "-16"},
    "bite-bug venom-needle": {"ann": "-11, Poison"},
    "deserter rifle-burst": {"ann": "-18"},
    "deserter field-dressing": {"it": "+18"},
    "caterchipillar trample": {"ann": "-15"},
    "caterchipillar sticky-web": {"ann": "Slow"},
    "glacial-eye tail-spike": {"ann": "-8"},
    "glacial-eye frost-stare": {"ann": "-18, −3 Strength"},
    "grat vine-slap": {"ann": "-22"},
    "grat drowsy-pollen": heroes("Sleep"),
    "bomb scorching-ram": {"ann": "-18"},
    "bomb detonate": heroes("-31") | {"it": "-20"},
    "geezard hooked-claw": {"ann": "-22"},
    "geezard spell-lick": {"ann": "-17"},
    "cactuar hop-kick": {"ann": "-12", "it": "+2 Defence"},
    "cactuar hundred-needles": {"ann": "-25"},
    "wendigo hammer-fist": {"ann": "-30"},
    "wendigo dribble": {"ann": "-46, −2 Defence"},
    "wendigo chest-beating": {"it": "+4 Strength"},
    "funguar cap-laser": {"ann": "-35"},
    "funguar choking-spores": heroes("Silence"),
    "elvoret talons": {"ann": "-68"},
    "elvoret storm-breath": heroes("-38"),
    "elvoret last-gale": heroes("-40, −3 Speed"),
    "blood-soul gnaw": {"ann": "-25", "it": "+25"},
    "blood-soul grave-mist": {"ann": "-28, Blind"},
    "adamantoise beak": {"ann": "-37"},
    "adamantoise white-wind": {"it": "+20"},
    "adamantoise withdraw": {"it": "Shell, a shield of 15"},
    "tonberry kitchen-knife": {"ann": "-44"},
    "steel-spider claw-sweep": heroes("-34"),
    "steel-spider ray-bomb": {"ann": "-52"},
    "steel-spider self-repair": {"it": "+50"},
    "elite-trooper arm-cannon": {"ann": "-36"},
    "elite-trooper barked-order": {"it": "Haste"},
    "malboro dissolving-acid": {"ann": "-38, −3 Vitality"},
    "malboro bad-breath": heroes("Poison, Blind, Silence"),
    "iron-giant cleave": {"ann": "-58"},
    "iron-giant grand-sword": heroes("-46"),
    "ruby-dragon rending-claw": {"ann": "-49, −3 Defence"},
    "ruby-dragon ruby-breath": heroes("-49"),
    "ruby-dragon meteor": {"ann": "-127"},
    "sorceress-of-the-last-hour ice-lance": {"ann": "-71"},
    "sorceress-of-the-last-hour unravel": heroes("-51"),
    "sorceress-of-the-last-hour maelstrom": heroes("-44"),
    "sorceress-of-the-last-hour compress-time": heroes("-53, Slow"),
}
COUNTERS = {
    "bomb swell": (0, ["+4 Magic"]),
    "tonberry grudge": (10, []),
    "iron-giant backhand": (35, []),
}


@pytest.mark.parametrize("row", MONSTERS)
def test_a_monsters_trick(row):
    kind, key = row.split()
    # Its twin takes the next turn, so that nothing wears off before it is seen.
    table, it = Table(foes=[Foes(kind, 2)]), f"{kind}-1"
    table.set(it, "hp", table[it].hp // 4).until(it)
    action = next(each.key for each in table[it].block.moves if each.id == key)
    target = "ann" if "ann" in MONSTERS[row] else it
    assert changes(table, action, target, {"ann": "ann", "bob": "bob", it: "it"}) == MONSTERS[row]


@pytest.mark.parametrize("row", COUNTERS)
@pytest.mark.parametrize("weapon", ["cadet-gunblade", "ranch-shotgun"])
def test_a_counter_answers_a_hit_at_close_quarters_only(row, weapon):
    it = f"{row.split()[0]}-1"
    table = Table(ann(equipment={weapon: 1}), [Foes(row.split()[0])])
    table.act(f"attack:{weapon}", 10, 1, 9, target=it)
    found = (table.lost("ann"), [each.label for each in table[it].effects])
    assert table.lost(it)
    assert found == (COUNTERS[row] if weapon == "cadet-gunblade" else (0, []))


def test_the_tables_leave_nothing_out():
    usable = [key for key, item in LIBRARY.items.items() if item.art]
    keys = {*LIBRARY.spells, *LIBRARY.guardians, *LIBRARY.limits, *usable}
    assert {action.partition(":")[2] for action in HEROES} == keys
    tricks = {f"{key} {each.id}" for key, it in LIBRARY.monsters.items() for each in it.tricks}
    assert tricks <= {*MONSTERS, *COUNTERS}


@pytest.mark.parametrize(
    ("item", "monster", "action", "expected"),
    [
        ("star-pendant", "bite-bug", "ability:venom-needle", {"ann": "-11"}),
        ("hypno-crown", "grat", "ability:drowsy-pollen", {}),
        ("bomb-spirit", "bomb", "attack:scorching-ram", {"ann": "-9"}),
        ("bomb-spirit", "glacial-eye", "attack:tail-spike", {"ann": "-12"}),
        ("jet-boots", "bite-bug", "attack:bite", {"ann": "-13"}),
    ],
)
def test_an_accessory_guards_its_wearer(item, monster, action, expected):
    table = Table(ann(equipment={item: 1}), [Foes(monster, 2)]).until(f"{monster}-1")
    assert changes(table, action, "ann", {"ann": "ann"}) == expected
