"""The ways of moving that are open to a combatant, as forms and as commands."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from math import inf

from rules.core.actions import MOVE_MENU, Action, Command, Refusal
from rules.core.combat.map_view import Destination, Way
from rules.core.words import counted
from rules.grid.paths import Route
from rules.grid.squares import Square, square_name
from rules.systems.ffd20.battle import (
    active_effects,
    economy,
    effects,
    modifiers,
    openings,
    real_dice,
    turns,
)
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import events, named_moves, shoves, standing
from rules.systems.ffd20.battle.mapped.forms import square_in, where_fields
from rules.systems.ffd20.battle.mapped.routes import mover
from rules.systems.ffd20.battle.offers import OTHER, OUT_OF_TURN
from rules.systems.ffd20.battle.recipients import Cause
from rules.systems.ffd20.battle.state import Combatant, Opening, State
from rules.systems.ffd20.schema.effects import Modify
from rules.systems.ffd20.terms import Condition, Cost, Until

KEYS = MOVE, RUN, SHIFT = "move", "run", "shift"
RUN_BONUS = 2
_RUNNING = (
    active_effects.condition(Condition.EXPOSED, Until.TARGET_START),
    Modify(do="modifier", stat="attack", amount=-5, until=Until.TARGET_START, untyped=True),
)
_NOTES = {
    RUN: ("Until your next turn you grant combat advantage and attack at −5.",),
    SHIFT: ("Provokes nobody.",),
}


@dataclass(frozen=True)
class Walk:
    """One way for `it` to move, or with an `opening` that is a shove, to move another."""

    state: State
    it: Combatant
    key: str
    manner: events.Manner
    most: float
    closed: str = ""
    opening: Opening | None = None

    @property
    def shove(self) -> Opening | None:
        return self.opening if self.opening and self.manner != SHIFT else None

    @property
    def moved(self) -> Combatant:
        """Where it stood before any shove."""
        it = self.state.all[self.opening.foe] if self.opening else self.it
        return replace(it, at=self.opening.at) if self.opening and self.opening.at else it

    @property
    def provokes(self) -> bool:
        return self.manner in (MOVE, RUN)

    def options(self) -> dict[Square, Route]:
        field = self.state.field
        if shove := self.shove:
            found = shoves.options(field, self.it, self.moved, shove.on, shove.squares)
            return {at: each for at, each in found.items() if at != self.state.all[shove.foe].at}
        return mover(field, self.it.id).reach(self.most, provokes=self.provokes)

    def route(self, to: Square) -> Route | str:
        """Or why there is none."""
        if not self.shove:
            return mover(self.state.field, self.it.id).route(to, self.most, provokes=self.provokes)
        rule = f"{self.manner} of {counted(int(self.most), 'square')}"
        return (
            self.options().get(to) or f"A {rule} cannot put {self.moved.name} on {square_name(to)}."
        )

    def described(self, route: Route) -> Destination:
        if self.shove:
            return Destination(route.path, route.cost)
        return mover(self.state.field, self.it.id).described(route, provokes=self.provokes)

    def way(self) -> Way:
        """Outside battle any known square will do, and none has a cost worth showing."""
        free = self.most == inf
        found = () if free else tuple(map(self.described, self.options().values()))
        return Way(self.key, self.moved.id, found, granted=bool(self.opening), free=free)

    def action(self) -> Action:
        free, shove = self.opening or self.most == inf, self.shove
        dice = real_dice.of_edge(self.state, self.it, self.moved, shove.squares) if shove else ()
        return Action(
            self.key,
            self._name(),
            OUT_OF_TURN if self.opening else OTHER,
            ("No action",) if self.opening else () if free else ("Move action",),
            _NOTES.get(self.manner, ()),
            fields=() if self.closed else where_fields("Where", named_moves.choices(self)),
            button=self.manner.capitalize() if self.most < inf else "Walk",
            dice=tuple(dice),
            closed=self.closed,
            timeless=self.most == inf,
            menu=MOVE_MENU,
        )

    def _name(self) -> str:
        if self.most == inf:
            return "Walk"
        if self.moved.id != self.it.id:
            verb = f"{self.manner.capitalize()} {self.moved.name}"
            return verb if self.manner == "teleport" else f"{verb} another way"
        far = f"{'up to ' * (self.most > 1)}{counted(int(self.most), 'square')}"
        return f"{'Free ' + self.manner if self.opening else self.manner.capitalize()} {far}"


def walks(state: State, it: Combatant) -> Iterator[Walk]:
    """Those that an effect gave it come first."""
    for each in it.openings if not it.inert else ():
        if each.on in openings.MOVES and each.foe in state.all:
            stuck = modifiers.why_not_move(it) if each.on == SHIFT else ""
            lost = it.friendly and state.all[each.foe].hidden
            if not (stuck or lost):
                key = f"{each.on}:{each.foe}"
                yield Walk(state, it, key, events.manner(each.on), each.squares, opening=each)
    if state.exploring and not it.inert:
        yield Walk(state, it, MOVE, "stroll", inf)
    elif state.acting(it) and not it.inert and not it.has(Condition.PRONE):
        closed = modifiers.why_not_move(it) or economy.why_not_spend(it, Cost.MOVE)
        speed = modifiers.speed(it).value
        yield Walk(state, it, MOVE, "move", speed, closed)
        yield Walk(state, it, SHIFT, "shift", 1, closed)
        yield Walk(state, it, RUN, "run", speed + RUN_BONUS, closed)


def perform(fight: Fight, walk: Walk, command: Command) -> Refusal | None:
    to = Refusal(walk.closed) if walk.closed else square_in(command)
    if isinstance(to, Refusal):
        return to
    route = walk.route(to)
    if isinstance(route, str):
        return Refusal(route)
    if walk.opening:
        _take_opening(fight, walk, walk.opening, route)
    elif walk.most == inf:
        _stroll(fight, walk.it, route)
    else:
        take_move_action(fight, walk.it.id, walk.manner, route)
    return None


def take_move_action(fight: Fight, who: str, manner: events.Manner, route: Route) -> str:
    """Returns its id, which is new if it came out of hiding."""
    turns.begin_acting(fight, who)
    fight.put(economy.spend(fight[who], Cost.MOVE))
    who = effects.movement(fight).walk(who, manner, route.path)
    if manner == RUN:
        effects.apply_all(fight, _RUNNING, Cause("Running", who))
    return who


def _take_opening(fight: Fight, walk: Walk, opening: Opening, route: Route) -> None:
    it, movement = walk.it, effects.movement(fight)
    fight.put(replace(it, openings=tuple(each for each in it.openings if each != opening)))
    if opening.foe == it.id:
        movement.walk(it.id, walk.manner, route.path)
        return
    if not route.before:
        standing.jump(fight, opening.foe, "aside", route.to)
    standing.stand(fight, opening.foe, route.path[0])
    movement.force(it.id, opening, route.path)


def _stroll(fight: Fight, it: Combatant, route: Route) -> None:
    """Each is a turn of its own, as far as harmful ground goes. A companion keeps at heel."""
    fight.put(replace(it, this_turn=()))
    fight.drop_effects(it.id, lambda each: each.is_(Condition.PRONE))
    effects.movement(fight).walk(it.id, "stroll", route.path)
    before = takewhile(lambda square: square != fight[it.id].at, route.path)
    heel = [route.path[0], *before][-1]
    for pet in [each for each in fight.all.values() if each.master == it.id != each.id]:
        square = standing.room_near(fight.field, pet, heel)
        if square and square != pet.at and not pet.inert:
            standing.jump(fight, pet.id, "stroll", square)
