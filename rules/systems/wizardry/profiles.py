"""The numbers of a hero or a monster under its active effects, on a sheet and in battle alike."""

from collections.abc import Hashable
from dataclasses import replace
from threading import Lock

from cachetools import LRUCache, cached

from rules.core.stats import Part, Stat
from rules.systems.wizardry.stat_blocks import AbilityRules, ActiveEffect, Block, EffectRules
from rules.systems.wizardry.terms import LABELS, Key

ONCE = "the same effect counts once"
# However a GM sets the numbers, a round's log stays readable.
MOST_DICE = 20
FURTHEST = 3

_BONUSES = ("melee", "ranged", "magic", "damage", "power", "initiative", "escape", "reach")


class Profile:
    """`effects` has each effect once, by id, and `flags` has an effect that gives each flag."""

    def __init__(self, block: Block, active: tuple[ActiveEffect, ...] = ()) -> None:
        active = block.permanent + active
        self.block = block
        self.effects = {each.effect.id: each.effect for each in active}
        self.flags = {flag: it for it in reversed(self.effects.values()) for flag in it.flags}
        self.stats = {key: _stat(block, active, key) for key in LABELS}
        self.values = {key: stat.value for key, stat in self.stats.items()}
        self.most_hp, self.most_mp = max(self.values["hp"], 1), max(self.values["mp"], 0)
        self.abilities = {each.key: Ability(self, each) for each in block.abilities}

    def silenced_by(self, ability: "Ability") -> EffectRules | None:
        return self.flags.get("silenced") if ability.rules.kind == "spell" else None


def _stat(block: Block, active: tuple[ActiveEffect, ...], key: Key) -> Stat:
    parts, seen = block.parts.get(key, ()), set[str]()
    for each in active:
        effect = each.effect
        if key in effect.bonuses:
            struck = ONCE if effect.id in seen else ""
            parts += (Part(f"{effect.name} ({each.source})", effect.bonuses[key], struck=struck),)
            seen.add(effect.id)
    return Stat(parts, key, LABELS[key], bonus=key in _BONUSES)


class Ability:
    """An ability with its user's numbers.

    `count` is the attacks of a strike, or the X of anything else. `amount` is X(dY+Z), and its
    value is Z.
    """

    def __init__(self, user: Profile, rules: AbilityRules) -> None:
        art, strikes = rules.art, rules.art.does == "strike"
        self.rules, self.art, self.key, self.name = rules, art, rules.key, rules.name
        usual_count = user.values["attacks" if strikes else "spell_dice"]
        self.count = min(max(art.count or rules.count or usual_count, 1), MOST_DICE)
        self.reach = min(max(art.range + (user.values["reach"] if strikes else 0), 1), FURTHEST)
        self.initiative = Stat(_own(rules, rules.initiative) + user.stats["initiative"].parts)
        self.to_hit = _to_hit(user, rules)
        self.amount = _amount(user, rules, self.count)

    def formula(self, count: int) -> str:
        """With only that many dice."""
        return replace(self.amount, dice=_dice(count, self.rules.die)).text

    @property
    def shown(self) -> tuple[Stat, ...]:
        if self.art.attacks:
            return self.to_hit, self.amount
        return (self.amount,) if self.rules.die else ()


def _own(rules: AbilityRules, value: int) -> tuple[Part, ...]:
    return (Part(rules.name, value),) if value else ()


def _dice(count: int, die: int) -> str:
    return f"{count}(d{die}{{}})"


def _to_hit(user: Profile, rules: AbilityRules) -> Stat:
    weapon_skill: Key = "melee" if rules.art.range == 1 else "ranged"
    skill = user.stats[weapon_skill if rules.art.does == "strike" else "magic"]
    parts = skill.parts + _own(rules, rules.art.skill) + rules.aim
    return Stat(parts, f"attack.{rules.id}", f"{rules.name} to hit", bonus=True)


def _amount(user: Profile, rules: AbilityRules, count: int) -> Stat:
    parts = _own(rules, rules.art.bonus) + rules.force
    if rules.art.does == "strike":
        parts = user.stats["damage"].parts + parts
    elif rules.kind in ("spell", "move"):
        parts = user.stats["power"].parts + parts
    label = f"{rules.name} {'damage' if rules.art.attacks else 'restores'}"
    return Stat(parts, f"damage.{rules.id}", label, dice=_dice(count, rules.die))


def _profile_key(block: Block, active: tuple[ActiveEffect, ...]) -> Hashable:
    """A profile holds its block, so no other block can take that id while it is cached."""
    return id(block), *((each.effect, each.source) for each in active)


# Saves adding up every number again whenever a combatant is hurt or declares.
@cached(LRUCache(512), _profile_key, Lock())
def profile_of(block: Block, active: tuple[ActiveEffect, ...]) -> Profile:
    return Profile(block, active)
