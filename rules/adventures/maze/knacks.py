"""Spells, talents and items that do something in a maze with no roll."""

from collections.abc import Iterator

from rules.adventures.maze import commands, deeds, secrets, stairs
from rules.adventures.maze.here import BOONS, Here, delve_of, look, means_of, update
from rules.adventures.maze.means import spend
from rules.adventures.moment import Play
from rules.adventures.steps.rules import Departure
from rules.core.actions import Action, Refusal, Viewer
from rules.core.delving import Knack, Means

_PROMISES: dict[Knack, str] = {
    "light": "See a square further for {} steps.",
    "float": "Pass over pits for {} steps.",
    "ward": "No monsters wander by for {} steps.",
    "locate": "Know where you are.",
    "search": "Find all that is hidden on and beside this square.",
    "unlock": "Open the door ahead.",
    "escape": "Go straight back to the city.",
}


def _is_of_use(here: Here, it: Means) -> bool:
    if it.knack in BOONS:
        left = here.delve.boons.get(it.knack, 0)
        return not it.constant and it.knack not in here.constant and 2 * left < it.strength
    if it.knack == "unlock":
        return bool(deeds.lock_ahead(here))
    return here.stand.lost if it.knack == "locate" else it.knack in _PROMISES


def useful(here: Here) -> Iterator[tuple[str, str, Means]]:
    """Each with the key of its action, and whose it is."""
    for hero in here.at.standing:
        for each in means_of(here.at, hero):
            if _is_of_use(here, each):
                yield f"{commands.KNACK}{hero}:{each.key}", hero, each


def actions(here: Here, viewer: Viewer) -> Iterator[Action]:
    """A player spends only what is their own heroes'."""
    party, steering = here.at.party, here.steers(viewer)
    for key, hero, it in useful(here):
        if viewer.gm or hero in viewer.heroes or (steering and hero in party.allies):
            tags = (party.name(hero), it.cost)
            lines = (_PROMISES[it.knack].format(it.strength),)
            yield Action(key, it.name, commands.KNACKS, tags, lines, closed=it.why_not)


def use(play: Play, action: str) -> Departure | Refusal | None:
    hero, it = next((hero, it) for key, hero, it in useful(Here(play)) if key == action)
    if refusal := spend(play, hero, it.key):
        return refusal
    if it.knack == "escape":
        return stairs.to_the_city(play)
    if it.knack in BOONS:
        update(play, boons=delve_of(play).boons | {it.knack: it.strength})
        look(play)
    else:
        {"search": secrets.search, "locate": deeds.find_bearings}.get(it.knack, deeds.unlock)(play)
    return None
