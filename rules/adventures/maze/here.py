"""Where the party is in a maze: to read, and to change."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from rules.adventures.maze import sight
from rules.adventures.maze.knowledge import Known, Place, Route, floor_of, known, way_home
from rules.adventures.maze.state import Delve, Stand, Survey, floor_key
from rules.adventures.maze.views import Cell
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import MazeSpot
from rules.adventures.schema.steps import Maze
from rules.core.actions import Viewer
from rules.core.character.stored import Character
from rules.core.delving import Knack, Means
from rules.core.game import Game
from rules.grid import fog
from rules.grid.floors import Feature, FeatureKind, key_name
from rules.grid.maps import Map
from rules.grid.squares import Square, square_name

_BLANK = Survey()
BOONS: dict[Knack, tuple[str, str]] = {
    "light": ("Light", "The light gutters and goes out."),
    "float": ("Floating", "The party's feet touch the floor again."),
    "ward": ("Ward", "The ward fades."),
}


def delve_of(at: Moment) -> Delve:
    assert at.state.delve
    return at.state.delve


def map_of(at: Moment, step: Maze, depth: int) -> Map | None:
    """None for a floor that is yet to be generated."""
    if step.map and depth == step.depths[0]:
        return step.map.read
    return delve_of(at).floors.get(floor_key(step.id, depth))


@lru_cache(maxsize=128)
def _means(game: Game, character: Character) -> Sequence[Means]:
    rules = game.adventuring.delving
    return rules.means(character) if rules else ()


def means_of(at: Moment, hero: str) -> Sequence[Means]:
    return _means(at.game, at.party.heroes[hero])


class Here:
    """As things stood when it was made. Given a `step` and a `stand`, as if the party were so."""

    def __init__(self, at: Moment, step: Maze | None = None, stand: Stand | None = None) -> None:
        played = step or at.step
        assert isinstance(played, Maze)
        self.at, self.step, self.delve = at, played, delve_of(at)
        self.stand = stand or self.delve.stands[played.id]
        self.square, self.depth = self.stand.at, self.stand.depth
        self.key, on = floor_key(played.id, self.depth), map_of(at, played, self.depth)
        assert on
        self.map, self.floor = on, floor_of(on)
        self.survey = self.delve.surveys.get(self.key, _BLANK)

    @property
    def generated(self) -> bool:
        return self.key in self.delve.floors

    @property
    def features(self) -> dict[FeatureKind, Feature]:
        return self.floor.on(self.square)

    @property
    def place(self) -> str:
        """It tells this square from every other in the adventure."""
        return f"{self.key}:{square_name(self.square)}"

    @property
    def held_up(self) -> bool:
        """By something that must be dealt with before the party can move."""
        return bool(self.delve.meeting or self.delve.falling or self.at.state.maze_chest)

    def unspent(self, kind: FeatureKind) -> Feature | None:
        return None if (self.square, kind) in self.survey.spent else self.features.get(kind)

    @cached_property
    def keys(self) -> tuple[str, ...]:
        """A generated floor's keys are for its own locks alone."""
        taken = (self.floor.on(at)[kind].key for at, kind in self.survey.spent if kind == "key")
        return tuple(taken) if self.generated else self.delve.keys

    def key_name(self, key: str) -> str:
        """Empty for a lock that waits on the story."""
        adventure = self.at.adventure
        if key in adventure.flags or any(key == each.id for each in adventure.quests):
            return ""
        return adventure.thing[key].name if key in adventure.thing else key_name(key)

    def spots(self) -> Iterator[tuple[int, MazeSpot, frozenset[Square]]]:
        """The step's squares on this floor, by their places."""
        for place, spot in enumerate(self.step.squares):
            corner = spot.at or self.floor.stairs
            if corner and (spot.depth or self.step.depths[0]) == self.depth:
                yield place, spot, spot.squares_from(corner)

    @cached_property
    def live(self) -> list[tuple[int, MazeSpot, frozenset[Square]]]:
        marks, met = self.at.marks, self.survey.met
        return [
            it for it in self.spots() if it[1].holds(marks) and (it[1].again or it[0] not in met)
        ]

    @cached_property
    def known(self) -> Known:
        met = self.survey.met
        places = tuple(
            Place(square, spot.label or "Something waits here", spot.bars and place in met)
            for place, spot, squares in reversed(self.live)
            if spot.label or place in met
            for square in sorted(squares)
        )
        held = frozenset(self.keys) | (frozenset() if self.generated else self.at.marks)
        return known(self.map, self.survey, held, places)

    @property
    def home(self) -> Route | None:
        return None if self.stand.lost else way_home(self.known, self.square)

    @cached_property
    def constant(self) -> dict[Knack, str]:
        """The boons that gear keeps up, with its names."""
        means = (each for hero in self.at.standing for each in means_of(self.at, hero))
        return {it.knack: it.name for it in means if it.constant and not it.why_not}

    def has(self, boon: Knack) -> bool:
        return boon in self.delve.boons or boon in self.constant

    @property
    def reach(self) -> int:
        return 0 if "dark" in self.features else sight.LIT if self.has("light") else sight.UNLIT

    @property
    def visible(self) -> dict[Square, Cell]:
        return sight.visible(self.known, self.square, self.stand.facing, self.reach)

    @property
    def leader(self) -> str:
        """Empty if anyone may lead."""
        return self.delve.leader if self.delve.leader in self.at.party.heroes else ""

    def steers(self, viewer: Viewer) -> bool:
        leaders = [self.leader] if self.leader else self.at.party.heroes
        return viewer.gm or not viewer.heroes.isdisjoint(leaders)


def reserves(at: Moment) -> dict[str, int]:
    """The percentage that the party has left of each gauge, hit points first."""
    sums: dict[str, tuple[int, int]] = {}
    for hero in at.party.heroes:
        for each in at.sheet(hero).gauges:
            if each.most and each.key != "xp":
                left, most = sums.get(each.label, (0, 0))
                sums[each.label] = left + max(each.value, 0), most + each.most
    return {label: 100 * left // most for label, (left, most) in sums.items()}


def strength(at: Moment) -> int:
    """Of a hundred. Hit points count twice."""
    shares = list(reserves(at).values()) or [0]
    return (shares[0] + sum(shares)) // (len(shares) + 1)


def update(play: Play, **changes: Any) -> None:
    play.set(delve=replace(delve_of(play), **changes))


def move(play: Play, **changes: Any) -> None:
    stands, step = delve_of(play).stands, play.state.step
    update(play, stands=stands | {step: replace(stands[step], **changes)})


def learn(play: Play, **more: Iterable[Any]) -> None:
    """Adds to these fields of the floor's survey. One that gains nothing is not stored again."""
    here, changes = Here(play), dict[str, Any]()
    for name, given in more.items():
        old = getattr(here.survey, name)
        had: Collection[Any] = fog.unpacked(here.map, old) if isinstance(old, str) else old
        if new := {each for each in given if each not in had}:
            whole = new.union(had)
            packs = isinstance(old, str)
            changes[name] = fog.packed(here.map, whole) if packs else tuple(sorted(whole))
    if changes:
        update(play, surveys=here.delve.surveys | {here.key: replace(here.survey, **changes)})


def look(play: Play) -> None:
    """What is in sight goes on the chart, unless the party is lost. In the dark it feels about."""
    here = Here(play)
    if not here.stand.lost:
        dark = [square for square, cell in here.visible.items() if cell.shows == "dark"]
        seen = {here.square, *here.visible}.difference(dark)
        learn(play, seen=seen, walked=[here.square], found=[(each, "dark") for each in dark])


def spend_time(play: Play, minutes: int) -> None:
    """A step takes a minute, and a boon loses a step for each."""
    clock, boons = play.party.clock, delve_of(play).boons
    later = clock.interrupted(minutes) if clock.resting else replace(clock, now=clock.now + minutes)
    play.party = replace(play.party, clock=later)
    if boons:
        update(play, boons={key: left - minutes for key, left in boons.items() if left > minutes})
    for key in boons:
        if boons[key] <= minutes:
            play.tell(BOONS[key][1], "quiet")
