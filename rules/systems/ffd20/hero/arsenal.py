"""A hero's basic attacks and powers, with their attack and damage worked out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.stats import Part, Stat, stacked
from rules.core.words import sentence
from rules.systems.ffd20.hero.hero import Hero, Owned
from rules.systems.ffd20.hero.numbers import unfamiliar_armor
from rules.systems.ffd20.moves import Edge, Move, Owner, Reaction, technique_of
from rules.systems.ffd20.schema.effects import ForcedMove, Rider
from rules.systems.ffd20.schema.heroes import Weapon
from rules.systems.ffd20.schema.powers import Attack, Damage, InnatePower, Power, Technique
from rules.systems.ffd20.terms import Ability, Defense, Element, Usage

UNARMED = Weapon(category="simple-melee", group="fist", proficiency=0, dice="1d4")
_BULL_RUSH = InnatePower(
    id="bull-rush",
    name="Bull Rush",
    text="You put your shoulder down and let the ground behind them do the rest.",
    usage=Usage.AT_WILL,
    reach="melee",
    attack=Attack(vs=Defense.FORTITUDE, ability=Ability.STR),
    hit=(ForcedMove(do="push", squares=1),),
)


def moves(hero: Hero) -> tuple[Move, ...]:
    innate = {power.id: power for _, benefits in hero.benefits for power in benefits.powers}
    chosen = sorted(hero.powers, key=lambda it: (list(Usage).index(it.usage), it.level))
    return (
        *(_power(hero, each) for each in chosen),
        *(_power(hero, each) for each in innate.values()),
        *_basic_attacks(hero),
        *_consumables(hero),
    )


def bull_rush(hero: Hero) -> Move:
    """What anyone can do on a map."""
    return _power(hero, _BULL_RUSH)


def edges(hero: Hero) -> tuple[Edge, ...]:
    return tuple(
        _edge(hero, name, rider) for name, benefits in hero.benefits for rider in benefits.riders
    )


def reactions(hero: Hero) -> tuple[Reaction, ...]:
    return tuple(
        Reaction(trigger.name or name, _owner(hero).trigger(trigger))
        for name, benefits in hero.benefits
        for trigger in benefits.triggers
    )


def _owner(hero: Hero) -> Owner:
    return Owner(hero.bonus_of, Stat.of(*hero.bonuses_to("healing")).value)


def _edge(hero: Hero, name: str, rider: Rider) -> Edge:
    return Edge(rider.name or name, Owner(hero.bonus_of).rider(rider))


def _consumables(hero: Hero) -> Iterator[Move]:
    """Each has as many uses as the hero ever had of it, since those that are gone stay spent.

    A potion heals the same whoever uses it.
    """
    stock = [each for each in hero.owned if each.item.consumable]
    for item in {each.item.id: each.item for each in stock}.values():
        uses = hero.used[item.id] + sum(each.left for each in stock if each.item is item)
        move = _move(hero, item.id, item.name, technique_of(item.powers[0], uses=uses), None)
        yield replace(move, text=item.text, origin=item.mark)


def _basic_attacks(hero: Hero) -> list[Move]:
    """One for each kind of weapon owned, using the best enchanted of those at hand."""
    kinds: dict[str, list[Owned]] = {}
    for each in hero.owned:
        if each.item.weapon:
            kinds.setdefault(each.item.id, []).append(each)
    best = (
        max(alike, key=lambda each: (not each.holding.stowed, each.plus))
        for alike in kinds.values()
    )
    attacks = [_basic(hero, each) for each in best]
    return attacks if hero.weapon(ranged=False) else [*attacks, _basic(hero, None)]


def _basic(hero: Hero, tool: Owned | None) -> Move:
    weapon = (tool and tool.item.weapon) or UNARMED
    key, name = (tool.item.id, tool.name) if tool else ("unarmed", "Unarmed")
    move = _move(hero, key, name, _basic_technique(weapon.range), tool)
    stowed = sentence(f"{tool.item.called(name)} is stowed") if tool and tool.holding.stowed else ""
    return replace(move, basic=True, closed=stowed)


def _basic_technique(squares: int) -> Technique:
    ability = Ability.DEX if squares else Ability.STR
    return Technique(
        usage=Usage.AT_WILL,
        reach="ranged" if squares else "melee",
        range=squares,
        tool="weapon",
        attack=Attack(vs=Defense.AC, ability=ability),
        damage=Damage(weapon=1, ability=ability),
    )


def tool_for(hero: Hero, power: Technique) -> Owned | None:
    tools = {"weapon": hero.weapon(ranged=power.shoots), "implement": hero.using("implement")}
    return tools.get(power.tool)


def _power(hero: Hero, power: Power | InnatePower) -> Move:
    tool = tool_for(hero, power)
    how = _owner(hero).technique(power)
    unarmed = power.tool == "weapon" and power.shoots and not tool
    return replace(
        _move(hero, power.id, power.name, how, tool, _borrowed_magic(hero, power)),
        text=power.text,
        origin=power.mark if isinstance(power, Power) else "house",
        closed=f"{power.name} needs a ranged weapon." if unarmed else "",
    )


def _borrowed_magic(hero: Hero, power: Power | InnatePower) -> tuple[Part, ...]:
    """A power that needs no tool would otherwise fall behind the monsters' defences."""
    held = (hero.weapon(ranged=False), hero.weapon(ranged=True), hero.using("implement"))
    best = max(filter(None, held), key=lambda each: each.plus, default=None)
    return best.enhancement if best and power.tool == "none" else ()


def _move(
    hero: Hero,
    key: str,
    name: str,
    how: Technique,
    tool: Owned | None,
    magic: tuple[Part, ...] = (),
) -> Move:
    magic = tool.enhancement if tool else magic
    weapon = (tool and tool.item.weapon) or UNARMED
    if how.damage and how.damage.element is Element.PHYSICAL:
        how = technique_of(how, damage=how.damage.model_copy(update={"element": weapon.element}))
    kinds = _kinds(how, weapon)
    attack = damage = None
    if how.attack:
        parts = _finished(hero, "attack", key, kinds, magic, _attack(hero, name, how.attack, tool))
        label = f"{name} vs {how.attack.vs.label}"
        attack = Stat(parts, f"attack.{key}", label, bonus=True, rollable=True)
    if how.damage:
        parts = _finished(hero, "damage", key, kinds, magic, _damage(hero, name, how.damage))
        damage = Stat(parts, f"damage.{key}", f"{name} damage", dice=_dice(how.damage, weapon))
    own = [Edge(name, rider) for rider in how.riders]
    own += [_edge(hero, tool.item.name, rider) for rider in weapon.riders] if tool else []
    return Move(key, name, how, attack, damage, tuple(own))


def _kinds(how: Technique, weapon: Weapon) -> list[str]:
    """What a bonus may be narrowed to and still apply, as in `damage.axe`."""
    kinds: list[str] = [how.tool, "ranged" if how.shoots else how.reach]
    if how.tool == "weapon":
        kinds.append(weapon.group)
    if how.damage:
        kinds.append(how.damage.element)
    return kinds


def _attack(hero: Hero, name: str, attack: Attack, tool: Owned | None) -> list[Part]:
    parts = [hero.half_level]
    if attack.ability:
        parts.append(hero.modifiers[attack.ability])
    if tool and tool.item.weapon and hero.proficient(tool.item):
        parts.append(Part("Proficiency", tool.item.weapon.proficiency))
    if attack.bonus:
        parts.append(Part(name, attack.bonus))
    return [*parts, *unfamiliar_armor(hero)]


def _damage(hero: Hero, name: str, damage: Damage) -> list[Part]:
    parts = [hero.modifiers[damage.ability]] if damage.ability else []
    if damage.plus and hero.bonus_of(damage.plus):
        parts.append(hero.modifiers[damage.plus])
    if damage.amount:
        parts.append(Part(name, damage.amount))
    return parts


def _finished(
    hero: Hero, family: str, key: str, kinds: list[str], magic: tuple[Part, ...], parts: list[Part]
) -> tuple[Part, ...]:
    bonuses = hero.bonuses_to(family, *(f"{family}.{kind}" for kind in kinds))
    return stacked((*parts, *magic, *bonuses, *hero.adjustments(f"{family}.{key}")))


def _dice(damage: Damage, weapon: Weapon) -> str:
    count, _, sides = weapon.dice.partition("d")
    dice = (f"{int(count) * damage.weapon}d{sides}" if damage.weapon else "", damage.dice)
    return "+".join(each for each in dice if each)
