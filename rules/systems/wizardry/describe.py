"""Rules text, from the same data that the engine runs."""

from collections.abc import Iterator, Mapping

from rules.core.stats import signed
from rules.core.words import counted, listed, sentence
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.schema import Aim, Art, Passive
from rules.systems.wizardry.stat_blocks import AbilityRules, ActiveEffect, Block, EffectRules
from rules.systems.wizardry.terms import LABELS, RANGES, Flag, Key

Effects = Mapping[str, EffectRules]

FULL_ROUND = "a full round of attacks"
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
    "wakes": "ends on taking damage",
    "silenced": "cannot cast spells",
    "confused": "attacks its own side",
    "draws": "draws the attacks of monsters that can reach",
    "fleeting": "ends with the next attack or harmful spell",
    "lingers": "outlasts the battle",
}


def bonuses(given: Mapping[Key, int]) -> list[str]:
    return [f"{LABELS[key]} {signed(number)}" for key, number in given.items()]


def rules_of(effect: EffectRules) -> str:
    words = [*bonuses(effect.bonuses), *(_FLAGS[flag] for flag in effect.flags)]
    if effect.each_round:
        verb = "regains" if effect.each_round > 0 else "loses"
        words.append(f"{verb} {abs(effect.each_round)}% of full hp each round")
    return ", ".join(words)


def held(it: ActiveEffect) -> str:
    if it.rounds is None:
        return it.effect.name
    return f"{it.effect.name}, {counted(it.rounds + 1, 'round')}"


def _named(key: str, effects: Effects) -> str:
    return effects[key].name.lower()


def _for_a_time(effect: EffectRules, rounds: int) -> str:
    no_limit = "until cured" if "lingers" in effect.flags else "for the battle"
    time = f"for {counted(rounds, 'more round')}" if rounds else no_limit
    return f"{effect.name.lower()} {time} ({rules_of(effect)})"


def formula(art: Art, *, spell: bool = False) -> str:
    """Its dice before anyone in particular rolls them."""
    bonus = signed(art.bonus) if art.bonus else ""
    return f"{art.count or 'X'}(d{art.die}{bonus}{'+Z' if spell else ''})"


def _strike(art: Art) -> str:
    many = counted(art.count, "attack") if art.count else FULL_ROUND
    more = [f"{signed(art.skill)} to hit"] if art.skill else []
    more += [f"{signed(art.bonus)} damage a hit"] if art.bonus else []
    more += [f"{art.element} damage"] if art.element else []
    each = "" if art.aim == "foe" else " on each"
    return ", ".join((many + each, *more))


def _main(art: Art, dice: str) -> str:
    match art.does:
        case "strike":
            return _strike(art)
        case "damage":
            kind = f"{art.element} damage" if art.element else "damage"
            return f"{kind} of {dice}, or half on a miss"
        case "heal":
            return f"heals {dice}"
        case "mana":
            return f"restores {dice} mp"
        case "revive":
            return f"gets them up, with {dice} hp"
    return ""


def side_effects(art: Art, effects: Effects) -> Iterator[str]:
    when = "on a hit, " if art.attacks else ""
    if art.only:
        yield f"only the {art.only} are {'harmed' if art.hostile else 'helped'}"
    if art.drains:
        yield "the user heals half of the damage"
    if art.slays:
        yield f"{when}a wounded target that is no boss falls unless it makes a physical save"
    if art.afflicts:
        effect = effects[art.afflicts]
        save = LABELS[effect.save or "mental_save"].lower()
        yield f"{when}{save} or {_for_a_time(effect, art.rounds)}"
    if art.grants:
        yield _for_a_time(effects[art.grants], art.rounds)
    if art.cures:
        yield f"ends being {listed((_named(key, effects) for key in art.cures), 'or')}"
    if art.dispels:
        yield "ends the helpful effects that were put on the target"
    if art.reveals:
        yield "shows everyone the target's numbers"


def on_a_strike(art: Art, effects: Effects) -> Iterator[str]:
    if art.element:
        yield f"{art.element} damage"
    yield from side_effects(art, effects)


def lines(art: Art, effects: Effects, dice: str = "") -> tuple[str, ...]:
    words = (_main(art, dice or formula(art)), *side_effects(art, effects))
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
        found.append(f"{left} left" if ability.kind == "supply" else f"{left} a battle")
    return (*found, *aimed(ability.art, reach), f"Initiative {signed(ability.initiative)}")


def guards(it: Passive | Block, effects: Effects) -> Iterator[str]:
    if it.resists:
        yield f"Takes half damage from {listed(it.resists)}."
    if it.immune:
        yield f"Cannot be {listed((_named(key, effects) for key in it.immune), 'or')}."


def passives(it: Passive, effects: Effects) -> Iterator[str]:
    if it.bonuses:
        yield sentence(", ".join(bonuses(it.bonuses)))
    for key in it.effects:
        yield f"Always {_named(key, effects)} ({rules_of(effects[key])})."
    yield from guards(it, effects)


def nature(block: Block, effects: Effects) -> Iterator[str]:
    for each in block.permanent:
        yield f"Always {each.effect.name.lower()} ({rules_of(each.effect)})."
    if block.weak:
        yield f"Takes double damage from {listed(block.weak)}."
    yield from guards(block, effects)
