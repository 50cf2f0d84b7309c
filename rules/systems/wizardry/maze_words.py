"""Rules text for the maze, from the same data that it runs."""

from collections.abc import Iterator, Mapping

from rules.core.delving import LASTING, Knack
from rules.core.words import counted, listed, sentence, times
from rules.systems.wizardry import describe
from rules.systems.wizardry.schema import Asset, Item, MazeUse, Trap
from rules.systems.wizardry.terms import GOLD_A_PIP, LABELS, MAZE_LABELS, MazeKey, trap_dice

_EFFECTS: dict[Knack, str] = {
    "light": "lets the party see a square further",
    "locate": "tells a lost party where it is",
    "search": "finds whatever is hidden on and beside the party's square",
    "unlock": "opens the locked door ahead, unless it needs a key",
    "escape": "takes the party out of the maze",
    "inspect": "names a chest's trap without fail",
    "identify": "identifies one find",
    "float": "carries the party over pits",
    "ward": "keeps wandering monsters away",
    "uncurse": "frees one hero of the cursed things that will not come off",
}
_VICTIMS = {
    "opener": "whoever opens it",
    "front": "everyone in the front rank",
    "casters": "everyone with mp",
    "party": "everyone",
}


def effect(use: MazeUse) -> str:
    lasts = use.does in LASTING and use.steps
    return _EFFECTS[use.does] + (f" for {counted(use.steps, 'step')}" if lasts else "")


def bonuses(given: Mapping[MazeKey, int]) -> Iterator[str]:
    if given:
        yield f"In the maze it gives {describe.in_runs(given, MAZE_LABELS)}."


def of_spent(use: MazeUse | None) -> Iterator[str]:
    """For a spell or a supply."""
    if use:
        yield f"In the maze it {effect(use)}."


def of_asset(it: Asset) -> Iterator[str]:
    yield from bonuses(it.maze)
    if it.knack and it.knack.constant:
        yield f"It always {effect(it.knack)}."
    elif it.knack:
        yield sentence(f"{times(it.knack.uses)} between rests it {effect(it.knack)}")


def of_item(it: Item) -> Iterator[str]:
    yield from of_spent(it.knack) if it.kind == "supply" else of_asset(it)
    if it.cursed:
        yield "Once it is put on, it stays on until the curse is lifted."


def of_trap(it: Trap, depth: int, effects: describe.Effects) -> str:
    harms = []
    if it.die:
        dice = f"{trap_dice(depth)}d{it.die}" + (f" × {GOLD_A_PIP}" if it.takes == "gold" else "")
        harms.append(f"loses {dice} {it.takes}{f' to {it.element}' if it.element else ''}")
    if it.afflicts:
        time = f" for {counted(it.rounds, 'round')} of the next battle" if it.rounds else ""
        harms.append(f"is {effects[it.afflicts].name.lower()}{time}")
    words = []
    if it.whom:
        roll = "Dodging" if it.save == "dodge" else f"A {LABELS[it.save].lower()}"
        spared = ["halves the loss"] * bool(it.die) + ["avoids the ailment"] * bool(it.afflicts)
        words += [f"{_VICTIMS[it.whom]} {listed(harms)}", f"{roll} {listed(spared)}"]
    words += ["monsters come"] * it.alarm
    words += ["the party is flung across the floor"] * it.teleports
    words += ["the treasure is ruined"] * it.spoils
    return " ".join(map(sentence, words))
