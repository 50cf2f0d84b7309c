"""Who can be reached across the ranks."""

from collections.abc import Collection

from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import Ability
from rules.systems.wizardry.terms import apart

Everyone = Collection[Combatant]


def distance(it: Combatant, foe: Combatant) -> int:
    return apart(it.rank, foe.rank)


def nearest(it: Combatant, others: list[Combatant]) -> Combatant:
    return min(others, key=lambda each: distance(it, each))


def worst_hurt(those: list[Combatant]) -> Combatant:
    return min(those, key=lambda each: each.hp / each.most_hp)


def candidates(everyone: Everyone, it: Combatant, ability: Ability) -> list[Combatant]:
    """In range or not."""
    if ability.art.aim == "self":
        return [it]
    side, out = it.hero != ability.art.hostile, "fallen" if ability.art.aim == "fallen" else ""
    return [each for each in everyone if each.hero == side and each.out == out and not each.hidden]


def in_range(it: Combatant, ability: Ability, target: Combatant) -> bool:
    """Help reaches any friend."""
    return target.hero == it.hero or distance(it, target) <= ability.reach


def reachable(everyone: Everyone, it: Combatant, ability: Ability) -> list[Combatant]:
    return [each for each in candidates(everyone, it, ability) if in_range(it, ability, each)]


def by_target(everyone: Everyone, it: Combatant, ability: Ability) -> dict[str, list[Combatant]]:
    """The candidates, by the group or the id that names them. The front rank comes first."""
    found: dict[str, list[Combatant]] = {}
    for each in sorted(candidates(everyone, it, ability), key=lambda each: each.rank == "back"):
        found.setdefault(as_target(ability, each), []).append(each)
    return found


def among(
    near: list[Combatant], everyone: Everyone, ability: Ability, target: str
) -> list[Combatant]:
    """Those in range that it falls on. If the named one is gone, another of its group stands in."""
    if ability.art.aim == "group":
        return [each for each in near if each.group == target]
    if not ability.art.takes_target:
        return near
    named = [each for each in near if each.id == target]
    group = next((each.group for each in everyone if each.id == target), None)
    return named or [each for each in near if each.group == group][:1]


def centred_on(near: list[Combatant], ability: Ability, one: Combatant) -> list[Combatant]:
    """Those in range that it falls on when it is aimed at one of them."""
    return among(near, near, ability, as_target(ability, one))


def as_target(ability: Ability, it: Combatant) -> str:
    return it.group if ability.art.aim in ("group", "foes") else it.id


def running_lead(everyone: Everyone, it: Combatant) -> tuple[int, list[Combatant]]:
    """Its bonus less that of the best pursuer, and the pursuers with the best first."""
    foes = [each for each in everyone if each.hero != it.hero and each.able]
    foes.sort(key=lambda each: -each.profile.values["escape"])
    best = foes[0].profile.values["escape"] if foes else 0
    return it.profile.values["escape"] - best, foes
