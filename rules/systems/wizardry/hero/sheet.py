"""Lays a hero out as a sheet, and rolls from it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.character.findings import still_needs
from rules.core.character.sheet import Card, Gauge, Section, Sheet
from rules.core.log import Rolled
from rules.core.stats import Stat, signed
from rules.core.words import sentence
from rules.dice import Dice, Face, Wanted
from rules.systems.wizardry import cards, describe, figures, rolls
from rules.systems.wizardry.figures import Deed
from rules.systems.wizardry.hero import findings, numbers
from rules.systems.wizardry.hero.hero import Hero
from rules.systems.wizardry.hero.numbers import Fettle
from rules.systems.wizardry.hero.questions import state_of
from rules.systems.wizardry.terms import ATTRIBUTES, Key, modifier

_TILES: tuple[Key, ...] = (
    "hp",
    "mp",
    "active_defense",
    "magic_defence",
    "attacks",
    "spell_dice",
    "initiative",
)
_SAVES: dict[Key, str] = {"resistance": "resist", "physical_save": "", "mental_save": ""}
_SKILLS: tuple[Key, ...] = ("melee", "ranged", "magic", "damage", "power", "reach", "escape")
_ONLY_IF_ANY = ("mp", "spell_dice", "reach")


def sheet(hero: Hero) -> Sheet:
    it = numbers.fettle(hero)
    return Sheet(
        hero.character.called,
        numbers.title(hero),
        tuple(each for each in _sections(hero, it) if each.stats or each.cards),
        (*_gauges(it), Gauge("gold", "Gold", hero.gold)),
        tuple(findings.problems(hero)),
        tuple(findings.todo(hero)),
        tuple(findings.flags(hero)),
        lacks=still_needs(("a race", hero.race), ("a class", hero.job)),
    ).as_shown(hero.character)


def _gauges(it: Fettle | None) -> Iterator[Gauge]:
    if it:
        yield Gauge("hp", "HP", it.hp, it.most_hp, "" if it.hp else "fallen")
    if it and it.most_mp:
        yield Gauge("mp", "MP", it.mp, it.most_mp)


def _stats(it: Fettle, keys: tuple[Key, ...]) -> tuple[Stat, ...]:
    stats = (figures.stat(it, key) for key in keys)
    return tuple(each for each in stats if each.parts or each.key not in _ONLY_IF_ANY)


def _sections(hero: Hero, it: Fettle | None) -> Iterator[Section]:
    if it:
        yield Section("In battle", _stats(it, _TILES), tiles=True)
    if hero.race:
        scores = (numbers.attribute(hero, key) for key in ATTRIBUTES)
        noted = tuple(replace(each, note=signed(modifier(each.value))) for each in scores)
        yield Section("Attributes", noted, tiles=True)
    if it:
        saves = (replace(figures.stat(it, k), rollable=True, kind=on) for k, on in _SAVES.items())
        yield Section("Resistance and saves", tuple(saves))
        yield Section("Active effects", cards=tuple(_effects(it)))
        deeds = (each for each in it.block.deeds if each.kind != "supply" or hero.left(each.id))
        actions = tuple(_deed(hero, it, each) for each in deeds)
        yield Section("Attacks and spells", cards=actions, shortcut="Attacks")
        yield Section("Combat skills", _stats(it, _SKILLS))
    if hero.race:
        yield Section("Contests", tuple(_contests(hero)))
    passive = (each for each in hero.talents if not each.art or each.bonuses or each.fists)
    yield Section("Talents", cards=tuple(cards.talent(hero.library, each.id) for each in passive))
    gold = Stat(hero.account.parts, "gold", "Gold")
    yield Section("Equipment", (gold,), tuple(_pack(hero)), shortcut="Pack")


def _contests(hero: Hero) -> Iterator[Stat]:
    for key, name in ATTRIBUTES.items():
        parts = (numbers.bonus(hero, key), *hero.adjustments(f"contest.{key}"))
        label = f"{name} contest"
        yield Stat(parts, f"contest.{key}", label, bonus=True, rollable=True, kind="contest")


def _effects(it: Fettle) -> Iterator[Card]:
    seen: set[str] = set()
    for each in it.block.worn + it.lasting:
        again = each.effect.id in seen
        seen.add(each.effect.id)
        rules = figures.ONCE if again else describe.rules_of(each.effect)
        name = describe.held(each) + (", again" if again else "")
        tone = "struck" if again else ""
        yield Card(name, (f"From {each.source}",), lines=(sentence(rules),), tone=tone)


def _deed(hero: Hero, it: Fettle, deed: Deed) -> Card:
    stats = figures.shown(it, deed)
    if stats:
        stats = (replace(stats[0], rollable=True, kind="attack"), *stats[1:])
    left = hero.left(deed.id) if deed.kind == "supply" else deed.uses
    borrows = deed.kind != "weapon" and deed.art.does == "strike"
    weapon = (f"With {numbers.arms(hero)[1].name}",) if borrows else ()
    return Card(
        deed.name,
        (*describe.tags(deed, figures.reach(it, deed), left), *weapon),
        lines=describe.of_deed(deed, figures.amount(it, deed).text, hero.library.effects),
        stats=stats,
        roll=stats[0].key if stats else "",
    )


def _pack(hero: Hero) -> Iterator[Card]:
    for item in hero.gear:
        card = cards.item(hero.library, item.id)
        yield replace(card, text="", tags=(state_of(hero, item), *card.tags[1:]))


def _rolled_by(hero: Hero, key: str) -> tuple[Stat, tuple[Fettle, Deed] | None]:
    stat = sheet(hero).to_roll(key, "This sheet has no such roll.")
    it = numbers.fettle(hero)
    if not it or stat.kind != "attack":
        return stat, None
    return stat, (it, next(each for each in it.block.deeds if each.id == key.partition(".")[2]))


def _deed_dice(it: Fettle, deed: Deed) -> tuple[Wanted, Wanted]:
    return rolls.deed_dice(deed.art.does, figures.count(it, deed), deed.die)


def dice_for(hero: Hero, key: str) -> tuple[Wanted, ...]:
    stat, attack = _rolled_by(hero, key)
    return _deed_dice(*attack) if attack else (Wanted(stat.label, 20),)


def roll(hero: Hero, key: str, dice: Dice) -> tuple[Rolled, ...]:
    stat, attack = _rolled_by(hero, key)
    if attack:
        return _deed_rolls(*attack, dice)
    dice = dice.named(stat.label)
    if stat.kind == "contest":
        face = dice.roll(20)
        return (Rolled(stat.label, face + stat.value, (Face(20, face),), stat.parts),)
    result = (rolls.RESIST if stat.kind else rolls.UNDER).roll(stat.value, 0, dice)
    label = f"{stat.label} ({stat.value} or less, {result.outcome.words})"
    return (Rolled(label, result.total, result.faces, stat.parts, note=result.note),)


def _deed_rolls(it: Fettle, deed: Deed, dice: Dice) -> tuple[Rolled, ...]:
    aim, amount = figures.to_hit(it, deed), figures.amount(it, deed)
    to_hit, dealing = _deed_dice(it, deed)
    attacks = to_hit.dice
    results = [rolls.ATTACK.roll(aim.value, 0, dice.named(to_hit.name)) for _ in range(attacks)]
    faces = [dice.named(dealing.name).roll(deed.die) for _ in range(dealing.dice)]
    damage = Rolled(
        amount.label,
        sum(rolls.worth(face, amount.value) for face in faces),
        tuple(rolls.plus(deed.die, face, amount.value) for face in faces),
        amount.parts,
        note="Count one die for each attack that hits." if attacks > 1 else "",
    )
    tries = (Rolled(aim.label, it.total, it.faces, aim.parts, note=it.note) for it in results)
    return (*tries, damage)
