"""A hero's numbers and abilities: attribute, then equipment. A `Profile` adds effects."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.stats import Part, Stat
from rules.systems.wizardry.bestiary import spell_ability
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.profiles import Profile
from rules.systems.wizardry.schema import Art, Item, Job, Passive
from rules.systems.wizardry.stat_blocks import AbilityRules, ActiveEffect, Block
from rules.systems.wizardry.terms import (
    ATTRIBUTES,
    ITEM_INITIATIVE,
    LABELS,
    WEAPON_TYPES,
    WORN_USES,
    Attribute,
    Key,
    by_divider,
    modifier,
)

MAGIC_SKILL, FISTS, TALENT_DIVIDER = 10, 4, 5

FED_BY: dict[Key, Attribute] = {
    "damage": "str",
    "resistance": "str",
    "active_defense": "dex",
    "melee": "dex",
    "ranged": "dex",
    "escape": "dex",
    "physical_save": "end",
    "power": "int",
    "initiative": "int",
    "magic_defence": "cun",
    "magic": "cun",
    "mental_save": "wil",
}
_STRIKE = Art(does="strike", range=1)


class HeroStatus(Profile):
    """A hero's numbers, with the hp, mp and effects that the sheet has just now."""

    def __init__(self, block: Block, hero: Hero) -> None:
        super().__init__(block, hero.effects)
        self.hp = max(self.most_hp - hero.play.wounds, 0)
        self.mp = max(self.most_mp - hero.play.mp_spent, 0)


def status_of(hero: Hero) -> HeroStatus | None:
    """A hero has none without a race and a class."""
    block = block_of(hero)
    return HeroStatus(block, hero) if block else None


def title(hero: Hero) -> str:
    race = f"{hero.race.name} " if hero.race else ""
    return f"Level {hero.level} {race}{hero.job.name if hero.job else 'hero'}"


def block_of(hero: Hero) -> Block | None:
    if not (hero.job and hero.race):
        return None
    parts = {key: tuple(it for it in _parts(hero, hero.job, key) if it.value) for key in LABELS}
    effects = hero.library.effects
    return Block(
        title(hero),
        {key: it for key, it in parts.items() if it},
        tuple(_adjusted(hero, each) for each in _abilities(hero)),
        tuple(ActiveEffect(effects[key], it.name) for it in hero.passives for key in it.effects),
        tuple(dict.fromkeys(each for it in hero.passives for each in it.resists)),
        tuple(dict.fromkeys(each for it in hero.passives for each in it.immune)),
    )


def attribute(hero: Hero, key: Attribute) -> Stat:
    base = Part(hero.race.name if hero.race else "Base", hero.base(key))
    added = (Part("Points", hero.score(key) - base.value),) if hero.score(key) != base.value else ()
    parts = (base, *added, *hero.adjustments(f"attribute.{key}"))
    return Stat(parts, f"attribute.{key}", ATTRIBUTES[key], rollable=True)


def bonus(hero: Hero, key: Attribute) -> Part:
    return Part(ATTRIBUTES[key], modifier(attribute(hero, key).value))


def average(die: int) -> int:
    return die // 2 + 1


def _points(hero: Hero, choice: str, feeds: Attribute) -> Iterator[Part]:
    die, each = hero.level_dice[choice], bonus(hero, feeds)
    given = hero.faces(choice) if hero.rolls_points else {}
    later = [str(level) for level in range(2, hero.level + 1)]
    rolled = [given[level] for level in later if level in given]
    usual = [average(die)] * (len(later) - len(rolled))
    yield Part(f"Level 1, a full d{die}", die)
    yield Part(f"Rolled: {', '.join(map(str, rolled))}", sum(rolled))
    yield Part(f"Later levels, {len(usual)} × {average(die)}", sum(usual))
    yield Part(f"{each.label}, each level", each.value * hero.level)
    short = (max(1 - face - each.value, 0) for face in (die, *rolled, *usual))
    yield Part("At least 1 a level", sum(short))


def _divided(level: int, divider: int) -> tuple[Part, ...]:
    return Part("Base", 1), Part(f"Level {level} / {divider}", by_divider(level, divider) - 1)


def _parts(hero: Hero, job: Job, key: Key) -> Iterator[Part]:
    match key:
        case "hp":
            yield from _points(hero, "hp_rolls", "end")
        case "mp" if job.magic:
            yield from _points(hero, "mp_rolls", "wil")
        case "attacks":
            yield from _divided(hero.level, job.divider)
        case "spell_dice" if job.magic:
            yield from _divided(hero.level, job.magic.divider)
        case "magic":
            yield Part("Base", MAGIC_SKILL)
    yield Part(job.name, job.numbers.get(key, 0))
    if key in FED_BY:
        yield bonus(hero, FED_BY[key])
    yield from (Part(it.name, it.bonuses[key]) for it in hero.passives if key in it.bonuses)
    yield from hero.adjustments(key)


def _in_place_of(hero: Hero, own: Attribute, usual: Attribute) -> tuple[Part, ...]:
    """What a weapon's own attribute changes, since the usual one is in the hero's skill."""
    change = bonus(hero, own).value - bonus(hero, usual).value
    return (Part(f"{ATTRIBUTES[own]} in place of {ATTRIBUTES[usual]}", change),) if change else ()


def _weapon(hero: Hero, item: Item) -> AbilityRules:
    """An art with dice of its own, or a helpful one, takes the place of the strike."""
    kind, art = WEAPON_TYPES[item.type or ""], item.art or _STRIKE
    does = art.does or ("strike" if art.hostile else "")
    art = art.model_copy(update={"range": kind.range, "does": does})
    die, initiative = kind.die if does == "strike" else art.die, kind.initiative + art.initiative
    magic = (Part("Enchantment", item.enchantment),) if item.enchantment else ()
    strikes = does == "strike"
    aim = _in_place_of(hero, kind.attack, FED_BY["melee"]) + magic if strikes else magic
    force = _in_place_of(hero, kind.damage, FED_BY["damage"]) + magic if strikes else magic
    return AbilityRules(item.id, item.name, "weapon", art, die, initiative, aim=aim, force=force)


def _talent(hero: Hero, source: Passive, art: Art, uses: int, weapon: AbilityRules) -> AbilityRules:
    ability = AbilityRules(
        source.id, source.name, "talent", art, art.die, art.initiative, uses=uses
    )
    if art.does != "strike":
        return replace(ability, count=by_divider(hero.level, TALENT_DIVIDER))
    borrowed = {"range": weapon.art.range, "element": art.element or weapon.art.element}
    return replace(
        ability,
        art=art.model_copy(update=borrowed),
        die=weapon.die,
        initiative=weapon.initiative + art.initiative,
        aim=weapon.aim,
        force=weapon.force,
    )


def arms(hero: Hero) -> tuple[list[AbilityRules], AbilityRules]:
    """The weapons or bare hands, and the one whose die is rolled by whatever else strikes."""
    weapons = [_weapon(hero, each) for each in hero.weapons]
    trained = max((each.fists for each in hero.talents), default=0)
    fists = AbilityRules("bare-hands", "Bare hands", "weapon", _STRIKE, trained or FISTS, 2)
    if trained or not weapons:
        weapons.insert(0, fists)
    return weapons, next((each for each in weapons if each.art.does == "strike"), fists)


def _abilities(hero: Hero) -> Iterator[AbilityRules]:
    """The first is a weapon or bare hands."""
    weapons, first = arms(hero)
    yield from weapons
    yield from (_talent(hero, it, it.art, it.uses, first) for it in hero.talents if it.art)
    worn = (it for it in hero.in_use if not it.type)
    yield from (_talent(hero, it, it.art, WORN_USES, first) for it in worn if it.art)
    yield from (spell_ability(it, it.art, first.die) for it in hero.spells if it.art)
    for it in hero.supplies:
        if it.art and (bought := hero.choices.supplies.get(it.id)):
            die = first.die if it.art.does == "strike" else it.art.die
            initiative = ITEM_INITIATIVE + it.art.initiative
            yield AbilityRules(it.id, it.name, "supply", it.art, die, initiative, uses=bought)


def _adjusted(hero: Hero, ability: AbilityRules) -> AbilityRules:
    aim, force = hero.adjustments(f"attack.{ability.id}"), hero.adjustments(f"damage.{ability.id}")
    return (
        replace(ability, aim=ability.aim + aim, force=ability.force + force)
        if aim or force
        else ability
    )
