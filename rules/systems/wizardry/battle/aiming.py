"""Who can be reached across the ranks, and whether a deed can be done at all."""

from collections.abc import Sequence
from functools import cache

from rules.shapes.words import counted
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Deed
from rules.systems.wizardry.terms import RANKS, Rank

Everyone = Sequence[Combatant]


def _apart(ours: Rank, theirs: Rank) -> int:
    """The front ranks are 1 apart, and each back rank is 1 further."""
    return 1 + (ours == "back") + (theirs == "back")


def distance(it: Combatant, foe: Combatant) -> int:
    return _apart(it.rank, foe.rank)


@cache
def ranks_within(ours: Rank, reach: int) -> tuple[Rank, ...]:
    return tuple(theirs for theirs in RANKS if _apart(ours, theirs) <= reach)


def candidates(everyone: Everyone, it: Combatant, deed: Deed) -> list[Combatant]:
    """In range or not."""
    aim = deed.art.aim
    if aim == "self":
        return [it]
    side, out = it.hero != deed.art.hostile, "fallen" if aim == "fallen" else ""
    return [each for each in everyone if each.hero == side and each.out == out and not each.hidden]


def reachable(everyone: Everyone, it: Combatant, deed: Deed) -> list[Combatant]:
    knack = it.profile.knacks[deed.key]
    if not knack.hostile:
        return candidates(everyone, it, deed)
    hero, ranks = it.hero, ranks_within(it.rank, knack.reach)
    return [x for x in everyone if x.hero != hero and not (x.out or x.hidden) and x.rank in ranks]


def too_far(it: Combatant, deed: Deed, foe: Combatant) -> str:
    reach = counted(figures.reach(it, deed), "rank")
    return f"Out of range: {distance(it, foe)} ranks away, and {deed.name} reaches {reach}."


def why_unable(it: Combatant, deed: Deed) -> str:
    if deed.kind == "spell" and (hush := it.profile.flags.get("silenced")):
        return f"{it.name} is {hush.name.lower()}, and cannot cast."
    if deed.cost > it.mp:
        return f"It takes {deed.cost} mp and {it.name} has {it.mp}."
    if deed.uses and not it.left(deed):
        return "There is none left." if deed.kind == "supply" else "It is spent for this battle."
    return ""


def why_closed(everyone: Everyone, it: Combatant, deed: Deed) -> str:
    if reason := why_unable(it, deed):
        return reason
    if reachable(everyone, it, deed):
        return ""
    if found := candidates(everyone, it, deed):
        return too_far(it, deed, min(found, key=lambda each: distance(it, each)))
    return "No foe is in sight." if deed.art.hostile else "Nobody has fallen."


def aimed_at(everyone: Everyone, it: Combatant, deed: Deed, target: str) -> list[Combatant]:
    return among(reachable(everyone, it, deed), everyone, deed, target)


def among(near: list[Combatant], everyone: Everyone, deed: Deed, target: str) -> list[Combatant]:
    """Those in range that it falls on. If the named one is gone, another of its group stands in."""
    if deed.art.aim == "group":
        return [each for each in near if each.group == target]
    if not takes_target(deed):
        return near
    for each in near:
        if each.id == target:
            return [each]
    group = next((each.group for each in everyone if each.id == target), None)
    return [each for each in near if each.group == group][:1]


def takes_target(deed: Deed) -> bool:
    return deed.art.aim in ("foe", "group", "ally", "fallen")


def as_target(deed: Deed, it: Combatant) -> str:
    return it.group if deed.art.aim == "group" else it.id


def running_lead(everyone: Everyone, it: Combatant) -> tuple[int, list[Combatant]]:
    """Its bonus less that of the best pursuer, and the pursuers with the best first."""
    foes = [each for each in everyone if each.hero != it.hero and each.able]
    foes.sort(key=lambda each: -figures.value(each, "escape"))
    best = figures.value(foes[0], "escape") if foes else 0
    return figures.value(it, "escape") - best, foes
