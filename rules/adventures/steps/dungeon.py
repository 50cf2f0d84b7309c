"""A map that the party explores as one, seen from above."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from rules.adventures import events, goods
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Spot
from rules.adventures.schema.steps import Dungeon
from rules.adventures.state import Expedition
from rules.adventures.steps.rules import Departure, Result, StepRules
from rules.adventures.views import DungeonView, Marker, Option
from rules.core.actions import ONWARD, Action, Choice, Command, Field, Refusal, Viewer
from rules.grid import fog
from rules.grid.doors import doorsteps
from rules.grid.layout import Step, layout_of
from rules.grid.maps import Door
from rules.grid.marks import Ground
from rules.grid.paths import Gait, Route, routes
from rules.grid.segments import UNIT, Segment
from rules.grid.squares import Square, read_square, square_name

WALK, HEAD, LEAVE = "walk", "head", "leave"
_SQUARE = Field("to", "Square", "text", most=20)


class _Survey:
    """Where things stand. Ways are found only by what the party knows."""

    def __init__(self, at: Moment, step: Dungeon) -> None:
        self.step, self.map, self.marks = step, step.map.read, at.marks
        self.party = at.state.expeditions.get(step.id) or Expedition(self.map.start[0])
        self.layout = layout_of(self.map, {*self.map.open_doors, *self.party.opened})
        self.seen = (
            frozenset(self.map.ground) if step.lit else fog.unpacked(self.map, self.party.seen)
        )
        self.live = {
            place: spot
            for place, spot in enumerate(step.squares)
            if spot.holds(self.marks) and (spot.again or place not in self.party.met)
        }

    @cached_property
    def in_sight(self) -> dict[int, Spot]:
        return {
            k: it
            for k, it in self.live.items()
            if it.label and not self.seen.isdisjoint(it.squares)
        }

    @cached_property
    def routes(self) -> dict[Square, Route]:
        """The nearest first. They go round harmful ground and the places in sight, if they can."""
        marked = {square for spot in self.in_sight.values() for square in spot.squares}

        def risk(_: Square, step: Step) -> int:
            return (step.to in marked) + (self.map.ground[step.to] is Ground.HARMFUL)

        gait = Gait(allows=lambda _, step: step.to in self.seen, risk=risk)
        found: dict[Square, Route] = {}
        for route in routes(self.layout, self.party.at, gait=gait):
            found.setdefault(route.to, route)
        return found

    def why_locked(self, door: Segment) -> str:
        locks = (it for it in self.step.locks if tuple(n * UNIT for n in it.door) == door)
        return next((each.text for each in locks if not each.holds(self.marks)), "")

    def shut_doors(self, square: Square) -> list[Segment]:
        opened = {*self.map.open_doors, *self.party.opened}
        return [k for k, near in doorsteps(self.map).items() if square in near and k not in opened]

    def way_to(self, spot: Spot) -> Square | None:
        return next((each for each in self.routes if each in spot.squares), None)

    def is_worth_trying(self, door: Segment) -> bool:
        """Nobody knows that a door is locked until they have tried it."""
        return door not in self.party.tried or not self.why_locked(door)

    @cached_property
    def unexplored(self) -> Square | None:
        """The nearest square that is beside the dark, or beside a door that may open."""
        for square in self.routes:
            dark = any(each.to not in self.seen for each in self.layout.steps(square))
            if dark or any(map(self.is_worth_trying, self.shut_doors(square))):
                return square
        return None


def _arrive(play: Play, step: Dungeon, square: Square) -> None:
    """The doors beside the party swing open unless they are locked, and it looks around."""
    survey = _Survey(play, step)
    shut = survey.shut_doors(square)
    doors = [each for each in shut if not survey.why_locked(each)]
    tried = tuple(sorted({*survey.party.tried, *shut} - {*doors}))
    opened = (*survey.party.opened, *doors)
    view = fog.revealed_from(layout_of(survey.map, {*survey.map.open_doors, *opened}), square)
    seen = survey.party.seen if view <= survey.seen else fog.packed(survey.map, survey.seen | view)
    _keep(play, step, replace(survey.party, at=square, seen=seen, opened=opened, tried=tried))
    if doors:
        play.record(events.DoorOpened())


def _keep(play: Play, step: Dungeon, party: Expedition) -> None:
    play.set(expeditions=play.state.expeditions | {step.id: party})


def _walk(play: Play, step: Dungeon, path: tuple[Square, ...]) -> Result:
    """It stops where a step starts. A place that the party is in starts only if it stays there."""
    before = _Survey(play, step)
    ahead = {k: it for k, it in before.live.items() if not path[1:] or path[0] not in it.squares}
    walked, met = [path[0]], None
    for square in path[1:] or path:
        walked += [square] if path[1:] else []
        _arrive(play, step, square)
        if met := next(((k, it) for k, it in ahead.items() if square in it.squares), None):
            break
    play.record(events.Walked(tuple(walked)))
    after = _Survey(play, step)
    if not met:
        play.set(spoken=None)
        for door in after.shut_doors(walked[-1])[:1]:
            play.say(None, after.why_locked(door))
        return None
    place, spot = met
    if spot.has_price and (reason := goods.why_not_afford(play, spot.takes)):
        play.say(None, reason)
        return None
    _keep(play, step, replace(after.party, met=tuple(sorted({*after.party.met, place}))))
    return Departure(spot, f"squares.{place}")


class DungeonRules(StepRules[Dungeon]):
    def begin(self, play: Play, step: Dungeon) -> None:
        _arrive(play, step, _Survey(play, step).party.at)

    def view(self, at: Moment, step: Dungeon, viewer: Viewer) -> DungeonView:
        survey = _Survey(at, step)
        on, seen, party = survey.map, survey.seen, survey.party
        doors = on.doors if viewer.gm else sorted(fog.known_doors(on, seen), key=lambda it: it.at)
        known = fog.known_rows(on, seen)
        if viewer.gm:
            markers = [
                Marker(
                    tuple(sorted(it.squares & on.ground.keys())),
                    it.label or at.adventure.step[it.to].title,
                    place not in survey.in_sight,
                    place not in survey.live,
                )
                for place, it in enumerate(step.squares)
            ]
        else:
            spots = survey.in_sight.values()
            markers = [Marker(tuple(sorted(it.squares & seen)), it.label or "") for it in spots]
        return DungeonView(
            on.rows if viewer.gm else known,
            on.walls if viewer.gm else fog.known_walls(on, seen),
            tuple(Door(it.at, it.open or it.at in party.opened) for it in doors),
            on.theme,
            party.at,
            tuple(sorted(survey.routes)),
            tuple(markers),
            known,
            on.picture,
        )

    def actions(self, at: Moment, step: Dungeon, who: str, viewer: Viewer) -> Iterator[Action]:
        """Any hero on their feet can lead the way."""
        if who not in at.standing and (who or not viewer.gm):
            return
        survey = _Survey(at, step)
        goals = {survey.unexplored: "Explore further"}
        goals |= {survey.way_to(each): each.label or "" for each in survey.in_sight.values()}
        if choices := tuple(Choice(square_name(to), it) for to, it in goals.items() if to):
            where = Field("to", "Where", "pick", choices)
            yield Action(HEAD, "Head for", ONWARD, fields=(where,), button="Go")
        yield Action(WALK, "Walk to a square", fields=(_SQUARE,), button="Walk")

    def apply(self, play: Play, step: Dungeon, command: Command) -> Result:
        square = read_square(command.one("to"))
        if not square:
            return Refusal("Give the square as its column and row, such as 3,4.")
        if not (route := _Survey(play, step).routes.get(square)):
            return Refusal(f"The party knows no way to {square_name(square)}.")
        return _walk(play, step, route.path)

    def options(self, at: Moment, step: Dungeon) -> list[Option]:
        leavable = step.ending or any(each.holds(at.marks) for each in step.all_ways)
        return [Option(LEAVE, "Leave this place")] if leavable else []

    def suggest(self, at: Moment, step: Dungeon) -> Command | str:
        """The places that it can come back from, then the dark, and only then a way out."""
        survey, returning = _Survey(at, step), at.adventure.leading_to({step.id})
        places = [
            (spot, square)
            for spot in survey.in_sight.values()
            if (square := survey.way_to(spot))
            and not (spot.has_price and goods.why_not_afford(at, spot.takes))
        ]
        places.sort(key=lambda it: (at.state.visits.get(it[0].to, 0), it[0].again))
        fresh = [
            (spot, to) for spot, to in places if not at.state.visits.get(spot.to) or not spot.again
        ]
        goals = [*(to for spot, to in fresh if spot.to in returning), survey.unexplored]
        goals += (to for _, to in (fresh if self.options(at, step) else places))
        if goal := next(filter(None, goals), None):
            return Command(WALK, at.standing[0], (("to", square_name(goal)),))
        return LEAVE
