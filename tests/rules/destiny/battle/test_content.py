"""Everything in the content does in a battle just what its entry and the rules say."""

from dataclasses import replace

import pytest

from rules.core.actions import Refusal
from rules.core.character.stored import Character
from rules.dice.sources import Nameless
from rules.systems.destiny.abilities import Reaction
from rules.systems.destiny.battle import effects
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.roster import block_of
from rules.systems.destiny.hero import arsenal
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.schema.arts import Art
from tests.rules.destiny.battle.rulebook import Rulebook, facts, line_up
from tests.rules.destiny.battle.table import command, hero, player
from tests.rules.destiny.game import LIBRARY, destiny

# At the last row, with no bonus: the hp that each gains or loses, and what the target then bears.
SPELLS = {
    "spark": ({"foe": -9}, ""),
    "sand-veil": ({}, "Blind, potency 3"),
    "fire": ({"foe": -21}, ""),
    "blizzard": ({"foe": -14}, "Slow, potency 3"),
    "thunder": ({"foe": -13, "beyond": -13}, ""),
    "bio": ({"foe": -9}, "Poison, potency 5"),
    "sleep": ({}, "Sleep, potency 3"),
    "drain": ({"foe": -26, "user": 13}, ""),
    "quake": ({"foe": -18, "beside": -18, "beyond": -18}, ""),
    "gravity": ({"foe": -450}, "Bind, potency 3"),
    "flare": ({"foe": -40}, ""),
    "meteor": ({"foe": -63, "beside": -63, "beyond": -63}, ""),
    "mend": ({"friend": 7}, ""),
    "scan": ({}, "−1 Defense die, to tick 15"),
    "cure": ({"friend": 15}, ""),
    "protect": ({}, "+3 Armour, to tick 30"),
    "esuna": ({}, "+1 Ward die, to tick 20"),
    "dia": ({"foe": -14}, "−2 Armour, to tick 20"),
    "regen": ({}, "+5 hp after each action, to tick 36"),
    "haste": ({}, "−2 Recovery, to tick 30"),
    "raise": ({"fallen": 20}, ""),
    "reflect": ({}, "set to reflect a spell, to tick 40"),
    "curaga": ({"friend": 26, "user": 26}, ""),
    "holy": ({"foe": -56, "friend": 8, "user": 8}, ""),
    "keen-edge": ({}, "blade magic (+2 damage), to tick 30"),
    "flame-blade": ({}, "blade magic (fire and +5 damage), to tick 28"),
    "frost-blade": ({}, "blade magic (ice, +3 damage and Slow on a hit by 2 or more), to tick 30"),
    "venom-blade": ({}, "blade magic (+2 damage and Poison on a hit by 2 or more), to tick 45"),
    "storm-blade": (
        {},
        "blade magic (lightning and +5 damage), to tick 28; −1 Recovery, to tick 28",
    ),
    "hush-blade": (
        {},
        "blade magic (shadow, +6 damage and Silence on a hit by 2 or more), to tick 32; "
        "+1 Ward die, to tick 32",
    ),
    "sun-blade": (
        {},
        "blade magic (holy, +10 damage and Blind on a hit by 2 or more), to tick 32; "
        "+1 Attack die, to tick 32",
    ),
    "goblin-punch": ({"foe": -19}, ""),
    "aqua-breath": ({"foe": -13, "beside": -13}, ""),
    "needle-storm": ({"foe": -10}, ""),
    "frog-song": ({}, "Weakness, potency 4; Silence, potency 3"),
    "self-destruct": ({"foe": -32, "beside": -32, "user": -400}, ""),
    "white-wind": ({"friend": 12, "user": 12}, ""),
    "bad-breath": (
        {},
        "Poison, potency 4; Blind, potency 3; Silence, potency 3; Slow, potency 3; "
        "Sleep, potency 3",
    ),
    "mighty-guard": ({}, "+4 Armour, to tick 30; +4 Resistance, to tick 30"),
    "shadow-flare": ({"foe": -52}, ""),
}


class Sixes(Nameless):
    """Every die of the actor's succeeds, and every other fails."""

    def __init__(self, face=6):
        self.face = face

    @property
    def aside(self):
        return Sixes(1)

    def roll(self, sides):
        return self.face


def target_of(art):
    return art.aim if art.aim != "self" else "user"


def used(table, key, **fields):
    progress = table.battle.apply(command("user", f"use:{key}", player("user"), **fields), Sixes())
    assert not isinstance(progress, Refusal), (key, progress)
    assert destiny.combat.read_battle(progress.battle.stored()) == progress.battle
    return facts(table.take(progress).battle.combatants)


def check_abilities(abilities):
    for it in abilities:
        table = line_up(abilities=(it,))
        expected = Rulebook(table).use(it.art, it.table, it.pool.value if it.pool else 0)
        assert used(table, it.id, target=target_of(it.art)) == expected, it.id


def check_triggers(owners):
    for owner, trigger in ((it, each) for it in owners for each in it.triggers):
        table = line_up().set("user", "tick", 9)
        target = "friend" if trigger.on == "heal" else "foe"
        rules, fight = Rulebook(table), Fight(table.battle.state, Sixes(), LIBRARY)
        for effect in trigger.effects:
            rules.apply(effect, target, dealt=10)
        block = replace(fight["user"].block, reactions=(Reaction(owner.name, trigger),))
        fight.put(replace(fight["user"], block=block))
        effects.react(fight, "user", trigger.on, target, 10)
        assert (facts(fight.all.values()), fight.counters) == (rules.facts, rules.counters), (
            owner.id
        )


def holding(job, nodes=(), spells=(), items=()):
    """A hero with more than any budget allows."""
    it = Hero(LIBRARY, Character("destiny", "Cid", 10, {"class": job, "equipment": list(items)}))
    it.nodes, it.spells = list(nodes), list(spells)
    return it


@pytest.mark.parametrize("key", LIBRARY.spells)
def test_every_spell(key):
    spell = hero("user", spells=[key], stats={"magic": 4}).block.ability(key)
    table, target = line_up(abilities=(spell,)), target_of(spell.art)
    before, had = facts(table.battle.combatants), table.row(target).effects
    after = used(table, key, target=target)
    hp = {who: it.hp - before[who].hp for who, it in after.items() if it.hp != before[who].hp}
    gained = "; ".join(each for each in table.row(target).effects if each not in had)
    assert (hp, gained) == SPELLS[key]


def test_every_spell_with_a_heros_bonuses():
    check_abilities(arsenal.abilities(holding("sorcerer", spells=LIBRARY.spells.values())))


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_art_of_a_class(job):
    check_abilities(arsenal.abilities(holding(job, LIBRARY.charts[job].nodes.values())))


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_modification_of_a_class(job):
    """On a melee attack of four dice for 5, 7, 9 or 11, with Recovery 6."""
    for mod in arsenal.mods(holding(job, LIBRARY.charts[job].nodes.values())):
        table, how = line_up(mods=(mod,)), mod.how
        same = ("mp", "focus", "strikes", "spread", "pierce", "hit", "effect")
        art = Art(
            recovery=6 + how.recovery,
            reach="ranged" if how.ranged else "melee",
            roll="attack",
            weapon=True,
            **{name: getattr(how, name) for name in same},
        )
        damage = [row + more for row, more in zip((5, 7, 9, 11), how.damage, strict=True)]
        expected = Rulebook(table).use(art, damage, 4 + how.dice)
        assert f"{6 + how.dice} dice from behind" in table.note("foe", mod=mod.id), mod.id
        assert used(table, "sword", target="foe", mod=mod.id) == expected, mod.id


@pytest.mark.parametrize("job", LIBRARY.jobs)
def test_every_trigger_of_a_class(job):
    check_triggers([LIBRARY.jobs[job], *LIBRARY.charts[job].nodes.values()])


def test_every_weapon_and_consumable():
    for key in LIBRARY.items:
        check_abilities(
            it for it in arsenal.abilities(holding("thief", items=[key])) if it.id == key
        )


def test_every_trigger_of_an_item_or_a_monster():
    check_triggers([*LIBRARY.items.values(), *LIBRARY.monsters.values()])


def test_every_art_and_spell_of_a_monster():
    for each in LIBRARY.monsters.values():
        check_abilities(block_of(LIBRARY, each).abilities)
