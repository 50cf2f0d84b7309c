"""One step of an adventure played by itself, for its writer to look at."""

from collections.abc import Collection

from rules.adventures import run
from rules.adventures.faults import of_step
from rules.adventures.party import Party
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Speech
from rules.adventures.schema.steps import AnyStep, Scene
from rules.adventures.state import State
from rules.core.actions import GM, Command, Refusal
from rules.core.game import Game
from rules.dice import RandomDice


def windows(
    game: Game, adventure: Adventure, key: str, party: Party, marks: Collection[str] = ()
) -> list[run.Run] | Refusal:
    """The run at each opening line of the step, as if the `marks` were so.

    The other steps may be unfinished, so each is replaced by a line that names it.
    """
    step = adventure.step[key]
    if objection := next(of_step(game, adventure, step), None):
        return Refusal(f"Put this right first: {objection[1]}.")
    others = (_stand_in(adventure.step[each]) for each in adventure.leads[key] if each != key)
    fields = {name: getattr(adventure, name) for name in Adventure.model_fields}
    alone = Adventure.model_validate(fields | {"steps": (step, *others)})
    state = State(alone, key, _backdrop_before(adventure, key), hosted=True, flags=tuple(marks))
    dice = RandomDice(key)
    found = [run.opening(game, state, party, dice).after]
    while found[-1].state.script and found[-1].state.step == key:
        turn = found[-1].apply(Command(run.NEXT, by=GM), dice)
        if isinstance(turn, Refusal):
            break
        found.append(turn.after)
    return found


def _stand_in(step: AnyStep) -> Scene:
    line = Speech(text=f"With nothing to show, the story goes straight on to “{step.title}”.")
    return Scene(id=step.id, kind="scene", title=step.title, lines=(line,), next=step.id)


def _backdrop_before(adventure: Adventure, key: str) -> str:
    """What is up by the shortest way from the start."""
    found = {adventure.steps[0].id: adventure.backdrop}
    waiting = [adventure.steps[0]]
    for step in waiting:
        for to in (it for it in adventure.leads[step.id] if it in adventure.step):
            if to not in found:
                found[to] = step.backdrop or found[step.id]
                waiting.append(adventure.step[to])
    return found.get(key, adventure.backdrop)
