"""The GM's hand in a maze, and what the GM should know of the party's surroundings."""

from collections.abc import Iterator
from dataclasses import replace

from rules.adventures import events
from rules.adventures.maze import chests, commands, deeds, meetings, secrets, stairs
from rules.adventures.maze.commands import DIRECTING
from rules.adventures.maze.here import Here, learn, look, move, update
from rules.adventures.moment import Play
from rules.adventures.steps.rules import Departure
from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.combat.battle import Foes
from rules.core.content.listings import line_up
from rules.core.phrases import ended
from rules.core.stats import percent
from rules.grid.floors import Feature, Gate, astride, between, is_open
from rules.grid.squares import Space, Square, distance, square_name

# How many squares away something is still worth telling the GM of.
_NEAR = 2
_ANYWHERE = replace(commands.SQUARE, label="Square, or none for the whole floor", least=0)


def _shut_ahead(here: Here) -> Gate | None:
    it = between(here.map, here.square, here.stand.facing)
    if not isinstance(it, Gate) or it.kind == "one-way":
        return None
    done = here.survey.tried if it.kind == "secret" else here.survey.opened
    return None if it.at in done else it


def actions(here: Here) -> Iterator[Action]:
    last = here.delve.roll
    if last and deeds.can_overrule(here):
        name = f"Rule that the last roll {'fails' if last.well else 'succeeds'}"
        yield Action(commands.OVERRULE, name, DIRECTING)
    if here.delve.meeting:
        yield Action(commands.CALL_OFF, "Call off the fight", DIRECTING)
    elif here.at.standing and not here.delve.falling:
        yield Action(commands.CALL, "Call wandering monsters", DIRECTING)
    if gate := _shut_ahead(here):
        yield Action(commands.OPEN, f"Open the {gate.kind} door ahead", DIRECTING)
    fields = [commands.SQUARE]
    if here.step.depths[1:]:
        floors = (Choice(str(n), f"Floor {n}", ticked=n == here.depth) for n in here.step.depths)
        fields.append(Field("depth", "On", "menu", tuple(floors), least=0))
    yield Action(commands.PUT, "Put the party anywhere", DIRECTING, fields=tuple(fields))
    yield Action(commands.REVEAL, "Reveal", DIRECTING, fields=(_ANYWHERE,), button="Reveal it")
    name = f"Switch wandering monsters {'off' if here.delve.wandering else 'on'}"
    yield Action(commands.WANDERING, name, DIRECTING)


def apply(play: Play, command: Command) -> Departure | Refusal | None:
    here, action = Here(play), command.action
    if action == commands.OVERRULE:
        return deeds.overrule(play)
    if action == commands.PUT:
        return _put(play, command)
    if action == commands.REVEAL:
        return _reveal(play, command.one("to").strip())
    if action == commands.CALL:
        meetings.call(play)
    elif action == commands.CALL_OFF:
        if here.delve.meeting and here.delve.meeting.lair:
            learn(play, spent=[(here.square, "fight")])
        meetings.dismiss(play)
        play.tell("The monsters melt away into the dark.")
    elif action == commands.OPEN:
        deeds.unlock(play)
    else:
        update(play, wandering=not here.delve.wandering)
        now = "off" if here.delve.wandering else "on"
        play.record(events.Directed(f"The GM switches wandering monsters {now}"))
    return None


def _put(play: Play, command: Command) -> Refusal | None:
    """Nothing on the square is set off."""
    here, square = Here(play), commands.square_in(command.one("to"))
    if isinstance(square, Refusal):
        return square
    depth = command.number("depth")
    stairs.stand_at(play, here.step, depth if depth in here.step.depths else here.depth)
    if reason := Here(play).map.why_not_stand(square):
        return Refusal(reason)
    chests.leave(play)
    move(play, at=square, behind=square, facing=here.stand.facing)
    update(play, meeting=None, falling=False, last="fall")
    look(play)
    play.tell("The GM moves the party.", "quiet")
    return None


def _reveal(play: Play, text: str) -> Refusal | None:
    here, square = Here(play), commands.square_in(text) if text else None
    if isinstance(square, Refusal):
        return square
    if square and (reason := here.map.why_not_stand(square)):
        return Refusal(reason)
    squares = [square] if square else [it for it in here.map.ground if is_open(here.map, it)]
    gates = (it.at for it in here.floor.gates if not square or square in astride(it.at))
    lairs = [(it, "fight") for it in squares if "fight" in here.floor.on(it)]
    learn(play, seen=squares, tried=gates, found=[*secrets.hidden_tricks(here, squares), *lairs])
    play.tell(f"The GM reveals {square_name(square) if square else 'the whole floor'}.", "quiet")
    return None


def described(here: Here, it: Feature) -> str:
    if it.kind == "teleporter" and it.to:
        return f"A teleporter to {square_name(it.to)}"
    if it.kind == "fight" and it.foes:
        foes = line_up((Foes(*each) for each in it.foes), here.at.game.adventuring.monsters)
        return f"A lair: {foes.rstrip('.')}"
    if it.kind == "key":
        return f"The {here.key_name(it.key).removeprefix('The ') or 'key'}"
    words = {"fight": "A lair", "dark": "Darkness", "message": f"“{it.text.strip('“”')}”"}
    return words.get(it.kind, f"A {it.kind}")


def facts(here: Here) -> Iterator[str]:
    def is_near(square: Square) -> bool:
        return distance(Space(*square), Space(*here.square)) <= _NEAR

    stand, survey = here.stand, here.survey
    lost = ", and is lost" if stand.lost else ""
    yield f"The party is at {square_name(stand.at)}, facing {stand.facing}{lost}."
    new, old = (meetings.chance(here, it) for it in (meetings.NEW_GROUND, meetings.KNOWN_GROUND))
    yield (
        f"Monsters wander by on {percent(new)} of new steps, and {percent(old)} of known ones."
        if new
        else "No monsters wander by."
    )
    for gate in here.floor.gates:
        one, other = astride(gate.at)
        if gate.at not in survey.tried and (is_near(one) or is_near(other)):
            key = f" (for “{here.key_name(gate.key) or gate.key}”)" if gate.key else ""
            yield f"A {gate.kind} door{key} is between {square_name(one)} and {square_name(other)}."
    for each in here.floor.features:
        if is_near(each.at) and each.kind != "dark" and (each.at, each.kind) not in survey.spent:
            yield ended(f"At {square_name(each.at)}: {described(here, each)}")
    for _, spot, squares in here.live:
        if near := sorted(filter(is_near, squares)):
            yield f"At {square_name(near[0])}, “{here.at.adventure.step[spot.to].title}” starts."
