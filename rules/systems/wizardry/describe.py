"""Rules text, from the same data that the engine runs."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

from rules.core.stats import signed
from rules.core.words import counted, listed, sentence, times
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.schema import Aim, Art, Passive
from rules.systems.wizardry.stat_blocks import AbilityRules, ActiveEffect, Block, EffectRules
from rules.systems.wizardry.terms import FRESH_ROUNDS, LABELS, RANGES, Family, Flag, Key

Effects = Mapping[str, EffectRules]
K = TypeVar("K")

FULL_ROUND = "makes a full round of attacks"
FREE_HEALING = f"It heals only in a battle's first {FRESH_ROUNDS} rounds."
AIMS: dict[Aim, str] = {
    "foe": "One foe",
    "group": "One group",
    "foes": "Every foe",
    "self": "Self",
    "ally": "One ally",
    "party": "Every ally",
    "fallen": "A fallen ally",
}
_FLAGS: dict[Flag, str] = {
    "helpless": "cannot act",
    "silenced": "cannot cast spells",
    "confused": "attacks its own side",
    "draws": "draws the attacks of monsters that can reach it",
}
_ENDINGS: dict[Flag, str] = {
    "wakes": "any damage ends this",
    "fleeting": "its next attack or harmful spell ends this",
    "lingers": "this outlasts the battle",
}
_RAISED: dict[Key, str] = LABELS | {"attacks": "attacks a round", "reach": "range"}


def family(key: Family) -> str:
    return f"the {key}" if key in ("folk", "undead") else f"{key}s"


def in_runs(given: Mapping[K, int], labels: Mapping[K, str]) -> str:
    """Neighbours of one size share it: “+2 to Melee skill and Magic skill, and −1 to Running”."""
    *most, last = (
        f"{signed(number)} to {listed(labels[key] for key in keys)}"
        for number, keys in groupby(given, given.__getitem__)
    )
    return ", ".join((*most, f"and {last}")) if " and " in "".join(most) else listed((*most, last))


def bonuses(given: Mapping[Key, int]) -> str:
    return in_runs(given, _RAISED)


def rules_of(effect: EffectRules) -> str:
    """What is so of its bearer, as a clause."""
    words = [f"has {bonuses(effect.bonuses)}"] if effect.bonuses else []
    words += (_FLAGS[flag] for flag in effect.flags if flag in _FLAGS)
    if effect.each_round:
        verb = "regains" if effect.each_round > 0 else "loses"
        words.append(f"{verb} {abs(effect.each_round)}% of its full hp each round")
    endings = (_ENDINGS[flag] for flag in effect.flags if flag in _ENDINGS)
    return "; ".join((f"it {listed(words) or 'is otherwise unchanged'}", *endings))


def use(art: Art, uses: int) -> str:
    whom = "the user" if art.aim == "self" else AIMS[art.aim].lower()
    return f"Can be used on {whom} {f'{times(uses)} a battle' if uses else 'at will'}."


def held(it: ActiveEffect) -> str:
    if it.rounds is None:
        return it.effect.name
    return f"{it.effect.name}, {counted(it.rounds + 1, 'round')}"


def _named(key: str, effects: Effects) -> str:
    return effects[key].name.lower()


def _for_a_time(effect: EffectRules, rounds: int) -> str:
    no_limit = "until cured" if "lingers" in effect.flags else "for the battle"
    time = f"for {counted(rounds, 'more round')}" if rounds else no_limit
    return f"{effect.name.lower()} {time}, so {rules_of(effect)}"


def formula(art: Art, *, spell: bool = False) -> str:
    """Its dice before anyone in particular rolls them."""
    bonus = signed(art.bonus) if art.bonus else ""
    return f"{art.count or 'X'}(d{art.die}{bonus}{'+Z' if spell else ''})"


def _strike(art: Art) -> str:
    many = f"makes {counted(art.count, 'attack')}" if art.count else FULL_ROUND
    more = [f"{signed(art.skill)} to hit"] if art.skill else []
    more += [f"{signed(art.bonus)} damage a hit"] if art.bonus else []
    each = "" if art.aim == "foe" else " on each target"
    kind = f", dealing {art.element} damage" if art.element else ""
    return f"{many}{each}{f', with {listed(more)}' if more else ''}{kind}"


def main_effect(art: Art, dice: str) -> str:
    match art.does:
        case "strike":
            return _strike(art)
        case "damage":
            kind = f"{art.element} damage" if art.element else "damage"
            return f"deals {dice} {kind}, or half on a miss"
        case "heal":
            return f"heals {dice} hp"
        case "mana":
            return f"restores {dice} mp"
        case "revive":
            return f"revives the target with {dice} hp"
    return ""


def side_effects(art: Art, effects: Effects) -> Iterator[str]:
    when = "on a hit, " if art.attacks else ""
    who = {"self": "the user", "foe": "the target", "ally": "the target", "fallen": "the target"}
    target = who.get(art.aim, "each target")
    if art.only:
        yield f"only {family(art.only)} are {'harmed' if art.hostile else 'helped'}"
    if art.drains:
        yield "the user heals half of the damage"
    if art.slays:
        yield f"{when}a wounded target that is not a boss falls unless it makes a physical save"
    if art.afflicts:
        effect = effects[art.afflicts]
        save = LABELS[effect.save or "mental_save"].lower()
        yield f"{when}{target} must make a {save} or be {_for_a_time(effect, art.rounds)}"
    if art.grants:
        yield f"{target} is {_for_a_time(effects[art.grants], art.rounds)}"
    if art.cures:
        yield f"{target} is no longer {listed((_named(key, effects) for key in art.cures), 'or')}"
    if art.dispels:
        yield "ends the helpful effects that were put on the target"
    if art.reveals:
        yield "shows everyone the target's numbers"


def on_a_strike(art: Art, effects: Effects) -> Iterator[str]:
    if art.element:
        yield f"deals {art.element} damage"
    yield from side_effects(art, effects)


def lines(art: Art, effects: Effects, dice: str = "") -> tuple[str, ...]:
    words = (main_effect(art, dice or formula(art)), *side_effects(art, effects))
    return tuple(sentence(each) for each in words if each)


def of_ability(ability: Ability, effects: Effects) -> tuple[str, ...]:
    """With the user's own dice. A strike's numbers say the rest of what there is to say of it."""
    if ability.art.does == "strike":
        return tuple(map(sentence, on_a_strike(ability.art, effects)))
    return lines(ability.art, effects, ability.amount.text)


def aimed(art: Art, reach: int) -> tuple[str, ...]:
    return (AIMS[art.aim], RANGES[reach]) if art.hostile else (AIMS[art.aim],)


def tags(ability: AbilityRules, reach: int, left: int) -> tuple[str, ...]:
    found = [f"{ability.cost} mp"] if ability.cost else []
    if ability.uses:
        found.append(
            f"{left} left" if ability.kind == "supply" else f"{counted(left, 'use')} a battle"
        )
    return (*found, *aimed(ability.art, reach), f"Initiative {signed(ability.initiative)}")


def _sources(elements: Iterable[str]) -> str:
    return listed(f"{each} attacks" if each in ("holy", "mind") else each for each in elements)


def if_free(art: Art) -> tuple[str, ...]:
    """For what a hero can do at will."""
    return (FREE_HEALING,) if art.restores else ()


def guards(it: Passive | Block, effects: Effects) -> Iterator[str]:
    if it.resists:
        yield f"Takes half damage from {_sources(it.resists)}."
    if it.immune:
        yield f"Is never {listed((_named(key, effects) for key in it.immune), 'or')}."


def passives(it: Passive, effects: Effects) -> Iterator[str]:
    if it.bonuses:
        yield f"Gives {bonuses(it.bonuses)}."
    for key in it.effects:
        yield f"The bearer is always {_named(key, effects)}, so {rules_of(effects[key])}."
    if any(effects[key].each_round > 0 for key in it.effects):
        yield FREE_HEALING
    yield from guards(it, effects)


def nature(block: Block, effects: Effects) -> Iterator[str]:
    for each in block.permanent:
        yield f"It is always {each.effect.name.lower()}, so {rules_of(each.effect)}."
    if block.weak:
        yield f"Takes double damage from {_sources(block.weak)}."
    yield from guards(block, effects)
