"""A power as a form, on a map: who is in range, the move that gets there, and where to aim."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rules.core.actions import Action, Choice, Command, Field, Viewer, menu
from rules.core.combat.map_view import Destination
from rules.core.stats import signed
from rules.core.words import counted, listed
from rules.grid.paths import Route
from rules.grid.squares import Square, distance, read_square, square_name
from rules.systems.ffd20.battle import aiming, economy, modifiers
from rules.systems.ffd20.battle.circumstances import PARTS, TICKS, Situation
from rules.systems.ffd20.battle.mapped import areas, likely_aims
from rules.systems.ffd20.battle.mapped.field import NO_COVER, NO_FLANKING, range_of
from rules.systems.ffd20.battle.mapped.forms import named_square, where_fields
from rules.systems.ffd20.battle.mapped.routes import mover
from rules.systems.ffd20.battle.offers import Offering
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.positions import IN_RANGE
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import Move

WAY = menu(
    "way",
    "The wall runs",
    {"": "Across your view", "upright": "North to south", "level": "East to west"},
)
_IN_RANGE = Choice(IN_RANGE, "In range and in sight")
_RULINGS = (
    _IN_RANGE,
    Choice(NO_FLANKING, "No flanking"),
    Choice(NO_COVER, "No cover"),
    *(Choice(key, it.label, signed(it.value)) for key, it in TICKS.items()),
)
_SHOWN = ("flanking", "cover", "superior-cover", "long-range")


class Approach(NamedTuple):
    """A `move` or a `charge` that brings a target within reach."""

    kind: str
    target: str
    route: Route

    @property
    def value(self) -> str:
        """As a choice of target."""
        return f"{self.kind}:{self.target}"


def offering(state: State, it: Combatant, viewer: Viewer, draft: Command | None = None) -> Offering:
    return (MappedOffering if state.board else Offering)(state, it, viewer, draft)


def approaches(state: State, it: Combatant, chance: Chance, target: Combatant) -> list[Approach]:
    """For a target that is out of reach, on the user's own turn."""
    field, move = state.field, chance.move
    beyond = chance.openings or move.spreads or it.airborne or (move.hostile and target.airborne)
    if beyond or modifiers.why_not_move(it) or (it.friendly and not field.shown(target)):
        return []
    if not field.why_out_of_range(it, move, target):
        return []
    going, reach, found = mover(field, it.id), range_of(it, move)[0], {}
    if going.moved and not economy.why_not_spend(going.moved, economy.cost_of(it, move)):
        found["move"] = going.approach(target, reach, melee=reach == 1 or move.melee)
    if move.attack and not move.why_no_charge:
        found["charge"] = going.charge(target, reach)
    return [Approach(kind, target.id, route) for kind, route in found.items() if route]


def rulings(command: Command | None, viewer: Viewer) -> tuple[str, ...]:
    """Only the GM's ticks count, since the map settles all that a player would tick."""
    return command.many("ticks") if command and viewer.gm else ()


def wall_way(command: Command | None) -> bool | None:
    return {"upright": True, "level": False}.get(command.one(WAY.name) if command else "")


class MappedOffering(Offering):
    def offer(self, chance: Chance, group: str = "") -> Action:
        """With whom an area would catch, and its squares as `marks`, once it is known where."""
        action, move = super().offer(chance, group), chance.move
        if action.closed or not (move.spreads or move.lays):
            return action
        placement = self._placement(chance)
        if isinstance(placement, str):
            return replace(
                action, lines=(*filter(None, (placement,)), *action.lines), forecast=True
            )
        caught = self._caught(chance, placement)
        notes = [(it.target, *self._note(it, move)) for it in caught]
        lines = [f"{target.name}: {note}" for target, note, _ in notes]
        if friends := self._friends(caught):
            lines.insert(0, f"Warning: this also hits {friends}.")
        return replace(
            action,
            lines=(*(lines or ["It catches nobody in sight."] * move.spreads), *action.lines),
            button=f"{action.button}, allies too" if friends else action.button,
            marks=" ".join(map(square_name, self._marks(move, placement))),
            caught=tuple((target.id, odds) for target, _, odds in notes),
            forecast=True,
        )

    def _prompts(self, chance: Chance) -> Iterator[str]:
        yield from super()._prompts(chance)
        state, it, move = self.state, self.it, chance.move
        shoots = move.attack and move.how.shoots and it.id == state.turn
        if shoots and (foes := mover(state.field, it.id).threats.get(it.space.at)):
            yield f"Using it here provokes {listed(state.all[who].name for who in foes)}."

    def _friends(self, caught: list[Situation]) -> str:
        return listed(e.target.name for e in caught if e.target.friendly == self.it.friendly)

    def _marks(self, move: Move, placement: areas.Placement) -> list[Square]:
        field = self.state.field
        laid = (at for zone in move.lays for at in areas.laid(field, self.it, zone, placement))
        squares = dict.fromkeys((*(placement.squares if move.spreads else ()), *laid))
        return [at for at in squares if not field.in_fog(self.it) or at in field.board.explored]

    def _placement(self, chance: Chance) -> areas.Placement | str:
        """As the draft has it. Otherwise why not, which is empty if it names no square yet."""
        field, it, move = self.state.field, self.it, chance.move
        draft = self._draft(chance)
        aimed = areas.needs_square(move) or areas.dives(it, move)
        square = read_square(named_square(draft)) if aimed else None
        if not square and (areas.needs_square(move) or (move.how.targets and not move.spreads)):
            return ""
        barred = areas.why_not_aim(field, it, move, square) if square else ""
        return barred or areas.place(field, it, move, square, wall_way(draft))

    def _caught(self, chance: Chance, placement: areas.Placement) -> list[Situation]:
        state, field, move = self.state, self.state.field, chance.move
        caught = areas.caught(field, self.it, move, placement)
        known = [each for each in caught if self.viewer.gm or field.shown(each)]
        aimed, origin, ticks = (
            tuple(it.id for it in known),
            placement.origin,
            self._ticks_of(chance),
        )
        return [aiming.situation_of(state, self.it, move, it, aimed, ticks, origin) for it in known]

    def _ticks_of(self, chance: Chance) -> tuple[str, ...]:
        return rulings(self._draft(chance), self.viewer)

    def _fields(self, chance: Chance, notes: bool) -> Iterator[Field]:
        move = chance.move
        if areas.needs_square(move) or areas.dives(self.it, move):
            label = "Land at" if areas.dives(self.it, move) else "Aim at"
            yield from where_fields(label, self._aims(chance) if notes else ())
        yield from self._area_fields(chance) if move.spreads else super()._fields(chance, notes)
        if any(each.do == "wall" for each in move.lays):
            yield replace(WAY, least=0)

    def _area_fields(self, chance: Chance) -> Iterator[Field]:
        if chance.move.chooses_ally:
            yield self._ally(chance)
        if self.viewer.gm:
            able = (each for each in self.state.order if not each.vitals.dead)
            everyone = tuple(Choice(each.id, each.name) for each in able)
            yield Field("caught", "Overrule who is caught", "more", everyone, 0, len(everyone))
        yield from self._ticks(chance, notes=False)

    def _ticks(self, chance: Chance, notes: bool) -> Iterator[Field]:
        if self.viewer.gm and chance.move.how.targets:
            rulings = _RULINGS if chance.move.attack else (_IN_RANGE,)
            yield Field("ticks", "Overrule the map", "more", rulings, 0, len(rulings))

    def _aims(self, chance: Chance) -> Iterator[Choice]:
        field, move, seen = self.state.field, chance.move, set[tuple[str, ...]]()
        for square, near in likely_aims.likely(field, self.it, move):
            caught = self._caught(chance, areas.place(field, self.it, move, square))
            ids = tuple(each.target.id for each in caught)
            if not move.spreads and (near.id,) not in seen:
                seen.add((near.id,))
                yield Choice(square_name(square), f"By {near.name}", square_name(square))
            elif move.spreads and ids and ids not in seen:
                seen.add(ids)
                odds = [f"{it.target.name} {self._note(it, move)[1]}".strip() for it in caught]
                friends = self._friends(caught)
                note = " · ".join((*[f"Also hits {friends}!"] * bool(friends), *odds))
                label = listed(each.target.name for each in caught)
                yield Choice(square_name(square), label, note, aims=ids)

    def _why_no_target(self, chance: Chance, fields: tuple[Field, ...]) -> str:
        """With nobody in reach it stays open for the GM's ruling, or for a command's reason."""
        move = chance.move
        if move.spreads:
            return ""
        closed = super()._why_no_target(chance, fields)
        far = closed and fields[0].choices and not aiming.depends_on_target(move)
        if far and ((self.viewer.gm and not chance.openings) or self._draft(chance)):
            return ""
        return "Nobody is within reach." if far else closed

    def _targets(self, chance: Chance, notes: bool) -> list[Choice]:
        """Those in reach, then those who take a move, then the rest. The nearest lead."""

        def place(choice: Choice) -> tuple[bool, bool, int]:
            # One that is closed may be in the fog, and its place in the list must not say where.
            there = self.it if choice.closed else self.state.all[choice.aims[0]]
            return bool(choice.closed), ":" in choice.value, distance(self.it.space, there.space)

        return sorted(super()._targets(chance, notes), key=place)

    def _choices(self, chance: Chance, target: Combatant, notes: bool) -> Iterator[Choice]:
        """A bare form works out only the approach that its command asks for."""
        state, move, it = self.state, chance.move, self.it
        landing = state.field.landing(it, move, target)
        user = replace(it, at=landing) if landing else it
        direct = self._direct(chance, user, chance.met(target), notes)
        asked = any(each.endswith(f":{target.id}") for each in self._ticked(chance, "targets"))
        ways = approaches(state, it, chance, target) if direct.closed and (notes or asked) else []
        if not (notes and ways):
            yield direct
        for way in ways:
            ticks = ("charge",) if way.kind == "charge" else ()
            choice = self._choice(chance, replace(it, at=way.route.to), target, ticks, notes)
            words = self._approach_words(way.kind, mover(state.field, it.id).described(way.route))
            yield replace(choice, value=way.value, note=" · ".join((*words, choice.note)))

    def _direct(self, chance: Chance, user: Combatant, target: Combatant, notes: bool) -> Choice:
        """One that is out of range has no odds, which would tell of its cover in the fog."""
        far = self.state.field.why_out_of_range(user, chance.move, target)
        if far and IN_RANGE not in self._ticks_of(chance):
            return Choice(target.id, target.name, closed=far, aims=(target.id,))
        return self._choice(chance, user, target, (), notes)

    def _approach_words(self, kind: str, there: Destination) -> list[str]:
        far = counted(there.cost, "square")
        words = [f"charge {far}" if kind == "charge" else f"move {far} first"]
        if there.provokes:
            words.append(f"provokes {listed(self.state.all[who].name for who in there.provokes)}")
        return words + [f"through {listed(there.hazards)}"] * bool(there.hazards)

    def _circumstance_words(self, situation: Situation) -> list[str]:
        held = [PARTS[key] for key in _SHOWN if key in situation.ticks]
        words = [f"{each.label.lower()} {signed(each.value)}" for each in held]
        flanking = "flanking" in situation.ticks
        return words if flanking else super()._circumstance_words(situation) + words

    def _situations(self, chance: Chance, chosen: list[str]) -> dict[str, Situation]:
        state, move = self.state, chance.move
        if not move.spreads:
            return super()._situations(chance, [each.rpartition(":")[2] for each in chosen])
        placement = self._placement(chance)
        if not isinstance(placement, str):
            return {each.target.id: each for each in self._caught(chance, placement)}
        known = areas.exposed(self.it, move, state.field.known_to(self.it))
        return {each.id: Situation(state, self.it, each, move) for each in known}
