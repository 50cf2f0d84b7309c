"""Each of a hero's attacks, spells, techniques and items, with its dice, Recovery and table."""

from dataclasses import replace

from rules.core.stats import Part, Stat
from rules.systems.destiny.abilities import QUICKEST, Ability, Mod, Reaction, Sort, added, plain_art
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.hero.numbers import half
from rules.systems.destiny.schema.arts import Art, Modification
from rules.systems.destiny.schema.effects import Afflict, Amount, Effect
from rules.systems.destiny.schema.entries import Spell, Weapon
from rules.systems.destiny.terms import Group, Kind, Trait

BARE_HANDS = Weapon(group=Group.FIST, recovery=4, damage=(3, 4, 5, 6))
SLOWEST_ATTACK = 8
MOST_POTENT = 12


def _weapons(hero: Hero) -> list[tuple[str, str, Weapon]]:
    held = [(item.id, item.name, item.weapon) for item in hero.equipped if item.weapon]
    return held or [("bare-hands", "Bare hands", BARE_HANDS)]


def first_weapon(hero: Hero) -> str:
    """The name of the one that techniques are made with."""
    return _weapons(hero)[0][1]


def abilities(hero: Hero) -> tuple[Ability, ...]:
    found = [_basic(hero, *each) for each in _weapons(hero)]
    for node in hero.nodes:
        if node.art:
            sort: Sort = "overdrive" if node.kind is Kind.OVERDRIVE else "technique"
            found.append(
                _ability(hero, Ability(node.id, node.name, sort, node.art, text=node.text))
            )
    found += (_spell(hero, each) for each in hero.spells)
    for item in hero.distinct_items:
        if item.art:
            owned = hero.owned[item.id]
            found.append(_ability(hero, Ability(item.id, item.name, "item", item.art, owned=owned)))
    return tuple(found)


def mods(hero: Hero) -> tuple[Mod, ...]:
    return tuple(
        Mod(node.id, node.name, _modification(hero, node.modification), node.text)
        for node in hero.nodes
        if node.modification
    )


def _modification(hero: Hero, how: Modification) -> Modification:
    hit, effect = _effects(hero, how.hit, "technique"), _effects(hero, how.effect, "technique")
    return how.model_copy(update={"hit": hit, "effect": effect})


def reactions(hero: Hero) -> tuple[Reaction, ...]:
    return tuple(
        Reaction(name, each.model_copy(update={"effects": _potent(hero, each.effects)}))
        for name, benefits in hero.benefits
        for each in benefits.triggers
    )


def _basic(hero: Hero, key: str, name: str, weapon: Weapon) -> Ability:
    recovery = min(max(weapon.recovery + hero.total("weapon_recovery"), QUICKEST), SLOWEST_ATTACK)
    return _ability(
        hero,
        Ability(key, name, "attack", Art(recovery=recovery, roll="attack", weapon=True)),
        weapon,
    )


def _spell(hero: Hero, spell: Spell) -> Ability:
    art = plain_art(
        spell.art,
        recovery=max(spell.art.recovery + hero.total("spell_recovery"), QUICKEST),
        mp=max(spell.art.mp + hero.total("spell_cost"), min(spell.art.mp, 1)),
    )
    return _ability(
        hero, Ability(spell.id, spell.name, "spell", art, text=spell.text), school=spell.school
    )


def _ability(hero: Hero, raw: Ability, weapon: Weapon | None = None, school: str = "") -> Ability:
    art = raw.art
    dice = [Part(raw.name, art.dice)] if art.dice else []
    cores = [Part(node.name, 1) for node in hero.cores(school)] if school else []
    if art.weapon:
        weapon = weapon or _weapons(hero)[0][2]
        cores = [Part(node.name, 1) for node in hero.cores(weapon.group)]
        dice += [Part("The weapon", weapon.dice)] if weapon.dice else []
        art = _with_weapon(art, weapon)
    art = plain_art(
        art, hit=_effects(hero, art.hit, raw.sort), effect=_effects(hero, art.effect, raw.sort)
    )
    if art.roll == "none":
        return replace(raw, art=art)
    if art.roll == "attack":
        trait, more = Trait.COURAGE, [*hero.bonuses_to("damage"), *cores]
    else:
        trait, more = Trait.INSIGHT, [half(hero, Trait.PASSION), *hero.bonuses_to("power")]
    key, damage_key = f"{art.roll}.{raw.id}", f"damage.{raw.id}"
    parts = (*hero.bonuses_to(art.roll), half(hero, trait), *cores, *dice, *hero.adjustments(key))
    pool = Stat(parts, key, f"{raw.name} {art.roll.capitalize()}", rollable=True, unit="dice")
    label = f"{raw.name} damage bonus"
    bonus = Stat((*more, *hero.adjustments(damage_key)), damage_key, label, bonus=True)
    return replace(raw, art=art, pool=pool, bonus=bonus if any(art.damage) else None)


def _with_weapon(art: Art, weapon: Weapon) -> Art:
    return plain_art(
        art,
        reach="ranged" if weapon.ranged else "melee",
        damage=added(art.damage, weapon.damage),
        element=art.element or weapon.element,
        hit=art.hit + weapon.hit,
    )


def _effects(hero: Hero, effects: tuple[Effect, ...], sort: Sort) -> tuple[Effect, ...]:
    return tuple(_raised(hero, each, sort) for each in _potent(hero, effects))


def _potent(hero: Hero, effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    more = hero.total("potency")
    return tuple(
        each.model_copy(update={"potency": min(max(each.potency + more, 1), MOST_POTENT)})
        if isinstance(each, Afflict) and each.to == "target"
        else each
        for each in effects
    )


def _raised(hero: Hero, effect: Effect, sort: Sort) -> Effect:
    raised = ("heal", "revive", "damage") if sort == "item" else ("heal", "revive")
    if isinstance(effect, Amount) and effect.do in raised:
        more = hero.total("remedy" if sort == "item" else "healing")
        return effect.model_copy(update={"amount": max(effect.amount + more, 1)})
    return effect
