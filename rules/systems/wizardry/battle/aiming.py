"""Who can be reached across the ranks, and whether a deed can be done at all."""

from collections.abc import Collection
from typing import Literal

from rules.core.words import counted
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.profiles import Knack
from rules.systems.wizardry.terms import apart

Everyone = Collection[Combatant]


def distance(it: Combatant, foe: Combatant) -> int:
    return apart(it.rank, foe.rank)


def nearest(it: Combatant, others: list[Combatant]) -> Combatant:
    return min(others, key=lambda each: distance(it, each))


def candidates(everyone: Everyone, it: Combatant, knack: Knack) -> list[Combatant]:
    """In range or not."""
    if knack.aim == "self":
        return [it]
    side, out = it.hero != knack.hostile, "fallen" if knack.aim == "fallen" else ""
    return [each for each in everyone if each.hero == side and each.out == out and not each.hidden]


def reachable(everyone: Everyone, it: Combatant, knack: Knack) -> list[Combatant]:
    if not knack.hostile:
        return candidates(everyone, it, knack)
    hero, ranks = it.hero, knack.ranks[it.rank]
    return [x for x in everyone if x.hero != hero and not (x.out or x.hidden) and x.rank in ranks]


def too_far(it: Combatant, knack: Knack, foe: Combatant) -> str:
    reach = counted(knack.reach, "rank")
    return f"Out of range: {distance(it, foe)} ranks away, and {knack.deed.name} reaches {reach}."


def lacks(it: Combatant, knack: Knack) -> Literal["", "voice", "mp", "uses"]:
    if knack.hush:
        return "voice"
    if knack.cost > it.mp:
        return "mp"
    return "uses" if knack.uses and it.used.get(knack.key, 0) >= knack.uses else ""


def why_unable(it: Combatant, knack: Knack) -> str:
    lacking = lacks(it, knack)
    if not lacking:
        return ""
    if knack.hush:
        return f"{it.name} is {knack.hush.name.lower()}, and cannot cast."
    if lacking == "mp":
        return f"It takes {knack.cost} mp and {it.name} has {it.mp}."
    return "There is none left." if knack.deed.kind == "supply" else "It is spent for this battle."


def why_closed(everyone: Everyone, it: Combatant, knack: Knack) -> str:
    if reason := why_unable(it, knack):
        return reason
    if reachable(everyone, it, knack):
        return ""
    if found := candidates(everyone, it, knack):
        return too_far(it, knack, nearest(it, found))
    return "No foe is in sight." if knack.hostile else "Nobody has fallen."


def aimed_at(everyone: Everyone, it: Combatant, knack: Knack, target: str) -> list[Combatant]:
    return among(reachable(everyone, it, knack), everyone, knack, target)


def among(near: list[Combatant], everyone: Everyone, knack: Knack, target: str) -> list[Combatant]:
    """Those in range that it falls on. If the named one is gone, another of its group stands in."""
    if knack.aim == "group":
        return [each for each in near if each.group == target]
    if not knack.takes_target:
        return near
    for each in near:
        if each.id == target:
            return [each]
    group = next((each.group for each in everyone if each.id == target), None)
    return [each for each in near if each.group == group][:1]


def centred_on(near: list[Combatant], knack: Knack, one: Combatant) -> list[Combatant]:
    """Those in range that it falls on when it is aimed at one of them."""
    return among(near, near, knack, one.group) if knack.aim == "group" else [one]


def as_target(knack: Knack, it: Combatant) -> str:
    return it.group if knack.aim == "group" else it.id


def running_lead(everyone: Everyone, it: Combatant) -> tuple[int, list[Combatant]]:
    """Its bonus less that of the best pursuer, and the pursuers with the best first."""
    foes = [each for each in everyone if each.hero != it.hero and each.able]
    foes.sort(key=lambda each: -each.profile.values["escape"])
    best = foes[0].profile.values["escape"] if foes else 0
    return it.profile.values["escape"] - best, foes
