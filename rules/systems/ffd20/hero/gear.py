"""What the sheet and the pack say of a piece of equipment: whether it counts, and at what cost."""

from collections.abc import Iterator

from rules.systems.ffd20.hero.hero import Hero, Owned

IN_USE = "In use"

_WITHOUT_TRAINING = {
    "weapon": "no proficiency bonus",
    "implement": "it gives nothing",
    "armor": "−2 to attacks and Reflex",
    "shield": "−2 to attacks and Reflex",
}


def why_no_shield(hero: Hero) -> str:
    return f"{hero.two_hander.name} takes both hands" if hero.two_hander else ""


def state(hero: Hero, owned: Owned) -> str:
    if owned.item.kind == "shield" and not owned.holding.stowed and hero.two_hander:
        return f"Not in use: {why_no_shield(hero)}"
    if not any(each is owned for each in hero.in_use):
        return "Not in use"
    weapon = owned.item.weapon
    return "Spare" if weapon and hero.weapon(ranged=weapon.ranged) is not owned else IN_USE


def notes(hero: Hero, owned: Owned) -> Iterator[str]:
    yield (now := state(hero, owned))
    if (weapon := owned.item.weapon) and now == IN_USE:
        yield f"Used by your {'ranged' if weapon.ranged else 'melee'} powers"
    if hero.job and not hero.proficient(owned.item):
        yield f"Not proficient: {_WITHOUT_TRAINING[owned.item.kind]}"
