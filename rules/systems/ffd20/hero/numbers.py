"""The sums on the sheet. Each needs all six ability scores, and hit points need a class too."""

from dataclasses import replace

from rules.core.stats import Part, Stat, stacked
from rules.systems.ffd20.advancement import HEALTH_BY_ROLE
from rules.systems.ffd20.hero.choices import KEPT_VITALS
from rules.systems.ffd20.hero.hero import Hero
from rules.systems.ffd20.schema.heroes import Job, Race, Skill
from rules.systems.ffd20.terms import Ability, Defense
from rules.systems.ffd20.vitals import Vitals

BASE = Part("Base", 10)
TRAINED = Part("Trained", 5)


def _parts(hero: Hero, key: str, *parts: Part) -> tuple[Part, ...]:
    """Adds the bonuses to this stat and to its family, such as `skill`, and the GM's parts."""
    family = key.partition(".")[0]
    bonuses = hero.bonuses_to(*dict.fromkeys((family, key)))
    return stacked((*parts, *bonuses, *hero.adjustments(key)))


def _total(hero: Hero, key: str, label: str, *parts: Part) -> Stat:
    return Stat(_parts(hero, key, *parts), key, label)


def _bonus(hero: Hero, key: str, label: str, *parts: Part, note: str = "") -> Stat:
    return Stat(_parts(hero, key, *parts), key, label, bonus=True, note=note, rollable=True)


def ability_check(hero: Hero, ability: Ability) -> Stat:
    label = f"{ability.label} check"
    return _bonus(hero, f"check.{ability}", label, hero.half_level, hero.modifiers[ability])


def skill(hero: Hero, entry: Skill) -> Stat:
    trained = entry.id in hero.choices.skills
    parts = [hero.half_level, hero.modifiers[entry.ability]]
    if trained:
        parts.append(TRAINED)
    if entry.ability in (Ability.STR, Ability.CON, Ability.DEX):
        worn = (each.item for each in hero.in_use)
        parts += [Part(it.name, it.armor.check) for it in worn if it.armor and it.armor.check]
    return _bonus(hero, f"skill.{entry.id}", entry.name, *parts, note="trained" if trained else "")


def initiative(hero: Hero) -> Stat:
    return _bonus(hero, "initiative", "Initiative", hero.half_level, hero.modifiers[Ability.DEX])


def saves(hero: Hero) -> Stat:
    return _bonus(hero, "saves", "Saving throw")


def death_saves(hero: Hero) -> Stat:
    return _bonus(hero, "death_saves", "Death save", *saves(hero).parts)


def defenses(hero: Hero) -> tuple[Stat, ...]:
    amulet = hero.using("amulet")
    charm = amulet.enhancement if amulet else ()
    shield = _shield(hero)
    parts = {
        Defense.AC: (*_armor(hero), *shield),
        Defense.FORTITUDE: (hero.better_of(Ability.STR, Ability.CON), *charm),
        Defense.REFLEX: (
            hero.better_of(Ability.DEX, Ability.INT),
            *shield,
            *charm,
            *unfamiliar_armor(hero),
        ),
        Defense.WILL: (hero.better_of(Ability.WIS, Ability.CHA), *charm),
    }
    return tuple(
        _total(hero, f"defense.{each}", each.label, BASE, hero.half_level, *parts[each])
        for each in Defense
    )


def _armor(hero: Hero) -> tuple[Part, ...]:
    agility = hero.better_of(Ability.DEX, Ability.INT)
    worn = hero.using("armor")
    if not worn or not worn.item.armor:
        return (agility,)
    if worn.item.armor.heavy:
        agility = replace(agility, struck="not in heavy armour")
    return agility, Part(worn.item.name, worn.item.armor.bonus, "armour"), *worn.enhancement


def _shield(hero: Hero) -> tuple[Part, ...]:
    """One that there is no hand for is struck out, so that the sum says why it is missing."""
    at_hand = (it for it in hero.owned if it.item.kind == "shield" and not it.holding.stowed)
    shield = next(at_hand, None)
    if not shield or not shield.item.armor:
        return ()
    struck = f"{hero.two_hander.item.called()} takes both hands" if hero.two_hander else ""
    return (Part(shield.item.name, shield.item.armor.bonus, "shield", struck),)


def unfamiliar_armor(hero: Hero) -> tuple[Part, ...]:
    """Armour or a shield without proficiency costs 2 from attacks and Reflex, once."""
    for each in hero.in_use:
        if hero.job and each.item.armor and not hero.proficient(each.item):
            return (Part(f"Not proficient with {each.item.name.lower()}", -2),)
    return ()


def speed(hero: Hero, race: Race) -> Stat:
    worn = hero.using("armor")
    parts = [Part(race.name, race.speed)]
    if worn and worn.item.armor and worn.item.armor.heavy:
        parts.append(Part(worn.item.name, -1))
    return _total(hero, "speed", "Speed", *parts)


def hit_points(hero: Hero, job: Job) -> Stat:
    table = HEALTH_BY_ROLE[job.role]
    parts = [Part(job.name, table.hp), Part("Constitution score", hero.scores[Ability.CON].value)]
    if hero.level > 1:
        label = f"Levels after the first, {table.per_level} each"
        parts.append(Part(label, table.per_level * (hero.level - 1)))
    return _total(hero, "hp", "Hit points", *parts)


def surges(hero: Hero, job: Job) -> Stat:
    base = Part(job.name, HEALTH_BY_ROLE[job.role].surges)
    return _total(hero, "surges", "Surges", base, hero.modifiers[Ability.CON])


def surge_value(hero: Hero, job: Job) -> Stat:
    quarter = Part("A quarter of hit points", hit_points(hero, job).value // 4)
    return _total(hero, "surge_value", "Surge heals", quarter)


def vitals(hero: Hero) -> Vitals:
    """The maximums are 0 for a draft that cannot give them yet."""
    kept = {name: getattr(hero.play, name) for name in KEPT_VITALS}
    stored = replace(Vitals(**kept), spent=hero.spent)
    if not (hero.job and hero.scored):
        return stored
    return replace(
        stored,
        most_hp=max(hit_points(hero, hero.job).value, 1),
        most_surges=max(surges(hero, hero.job).value, 0),
        surge_value=max(surge_value(hero, hero.job).value, 0),
    )
