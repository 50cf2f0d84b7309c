"""Making a run's view, which for a player holds only what has been shown."""

from collections.abc import Iterator

from rules.adventures import changes, flow, votes
from rules.adventures.maze import finds
from rules.adventures.moment import Moment
from rules.adventures.schema.parts import Loss, Passage, Way
from rules.adventures.schema.steps import AnyStep, Lodging, Maze
from rules.adventures.state import Spoken
from rules.adventures.steps.trap import is_unnoticed
from rules.adventures.views import Body, Briefing, Note, RunView, WayOn
from rules.core.actions import Viewer
from rules.core.words import listed, sentence
from rules.grid.squares import square_name

_STAIRWAYS = {"up": "by the stairs up", "down": "by the stairs down", "city": "by escape or defeat"}


def view(at: Moment, viewer: Viewer) -> RunView:
    state, adventure, step = at.state, at.adventure, at.step
    body, options = _body(at, viewer), votes.options(at, viewer)
    unnoticed, things = is_unnoticed(at), adventure.thing
    kind = "treasure" if state.phase == "spoils" else "challenge" if unnoticed else step.kind
    handouts = {key: adventure.step[key].handout for key in state.handouts}
    return RunView(
        "" if state.alone else adventure.name,
        state.scene,
        kind if body else "scene",
        "" if unnoticed or state.phase == "stuck" else step.title,
        state.backdrop,
        step.night,
        state.present,
        state.spoken,
        bool(state.script),
        None if state.phase == "opening" else handouts.get(step.id),
        body,
        state.ending,
        tuple(options),
        tuple(votes.undecided(at, options)),
        state.result,
        tuple(Note(things[key].name, things[key].text or "") for key in state.key_items),
        tuple(Note(things[k].name, things[k].text or "", it) for k, it in state.quests.items()),
        tuple(map(at.speaker, state.met)),
        tuple(filter(None, handouts.values())),
        finds.views(at, viewer),
        _briefing(at) if viewer.gm else None,
    )


def _body(at: Moment, viewer: Viewer) -> Body | None:
    """A track and an inn stay on show until the party leaves."""
    lingers = at.state.trial or (isinstance(at.step, Lodging) and at.state.ending)
    if not (flow.is_in_play(at) or (lingers and at.state.phase != "over")):
        return None
    rules, played = flow.in_hand(at)
    return rules.view(at, played, viewer)


def _briefing(at: Moment) -> Briefing:
    step, marks = at.step, at.marks
    facts = list(flow.rules_of(step).facts(at, step))
    facts += map(sentence, _brings(at, "it", step.gives, step.takes))
    facts += [f"It is a {step.ending} ending."] if step.ending and not at.state.alone else []
    lines = (step.lines[place] for place in at.state.script)
    return Briefing(
        step.id,
        step.kind,
        step.title,
        step.notes or "",
        tuple(facts),
        tuple(Spoken(at.speaker(it.who) if it.who else None, it.text) for it in lines),
        tuple(
            WayOn(
                it.to,
                at.adventure.step[it.to].title,
                it.label or "",
                _terms(at, it, where),
                it.holds(marks),
            )
            for it, where in _exits(step)
        ),
        at.state.flags,
    )


def _exits(step: AnyStep) -> Iterator[tuple[Passage, str]]:
    """Each with where it is, if that is somewhere in a maze."""
    if not isinstance(step, Maze):
        yield from ((each, "") for each in step.exits)
        return
    for spot in step.squares:
        where = f"at {square_name(spot.at)}" if spot.at else "on the stairs down"
        yield spot, f"{where}, on floor {spot.depth}" if spot.depth else where
    yield from ((way, _STAIRWAYS[field]) for field, way in step.stairways.items())
    yield from ((each, "") for each in step.all_ways)


def _brings(at: Moment, subject: str, gives: Loss, takes: Loss) -> Iterator[str]:
    for verb, change in (("gives", gives), ("takes", takes)):
        if words := changes.words(at, change):
            yield f"{subject} {verb} {words}".strip()


def _terms(at: Moment, way: Passage, where: str) -> str:
    things = at.adventure.thing
    parts = [where] if where else []
    parts += [f"after “{way.on}”"] if isinstance(way, Way) and way.on else []
    for word, marks in (("with", way.needs), ("without", way.unless)):
        names = (f"“{things[each].name if each in things else each}”" for each in marks)
        parts += [f"{word} {listed(names)}"] if marks else []
    parts += _brings(at, "", way.gives, way.takes)
    return sentence("; ".join(parts)) if parts else ""
