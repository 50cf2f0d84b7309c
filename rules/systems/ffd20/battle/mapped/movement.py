"""Moving a combatant step by step, with all that it meets on the way."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from rules.grid.marks import Ground
from rules.grid.squares import Square
from rules.systems.ffd20.battle import active_effects, modifiers, openings, saves
from rules.systems.ffd20.battle.circumstances import Situation
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import events, shoves, standing
from rules.systems.ffd20.battle.mapped.field import occupant, stands_in_way
from rules.systems.ffd20.battle.recipients import Cause
from rules.systems.ffd20.battle.state import Combatant, Opening
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import Condition, Element, Until

PIT_DAMAGE, GROUND_DAMAGE = 10, 5
_ELEMENTS = {"fire": Element.FIRE, "poison": Element.POISON, "deep water": Element.WATER}
_PRONE = active_effects.condition(Condition.PRONE, Until.ENCOUNTER)
_PROVOKING = ("move", "run", "charge")


@dataclass(frozen=True, slots=True)
class Movement:
    """`apply` carries out effects, which is passed in because effects move people in their turn."""

    fight: Fight
    apply: Callable[[Fight, Iterable[fx.Effect], Cause], object]

    def walk(self, who: str, manner: events.Manner, path: Sequence[Square]) -> str:
        """Of its own will. Returns its id, which is new if it came out of hiding."""
        fight, it = self.fight, self.fight[who]
        if it.hidden and any(fight.field.watched(it.space.moved_to(at)) for at in path):
            who = fight.reveal(who)
        elif it.hidden:
            fight.put(replace(it, unspotted=True))
        self._travel(who, manner, path)
        return who

    def shove(self, it: Combatant, effect: fx.ForcedMove, user: Combatant) -> None:
        """Whoever decides where it goes is given an opening to say so."""
        fight, kind, squares = self.fight, effect.do, effect.squares
        if kind == "shift" or (kind == "teleport" and it.friendly == user.friendly):
            if not (it.inert or it.hidden):
                openings.give(fight, it.id, Opening(kind, it.id, squares=squares))
                fight.record(events.MoveOffered(it.who, kind, squares))
        elif it.id != user.id:
            straight = kind != "teleport"
            path = shoves.straight(fight.field, user, it, kind, squares) if straight else ()
            self.force(user.id, Opening(kind, it.id, at=it.at, squares=squares), path)

    def force(self, user: str, shove: Opening, path: Sequence[Square]) -> None:
        """The user may choose another way afterwards, unless something came of this one."""
        fight, told = self.fight, len(self.fight.events)
        self._travel(shove.foe, events.manner(shove.on), path, forced=True)
        uneventful = all(isinstance(each, events.Travelled) for each in fight.events[told:])
        if uneventful and not fight[shove.foe].down:
            openings.give(fight, user, shove)

    def _travel(
        self, who: str, manner: events.Manner, path: Sequence[Square], *, forced: bool = False
    ) -> None:
        fight, before = self.fight, self.fight[who]
        told, taken = len(fight.events), [before.space.at]
        clear, lurker = self._clear_part(before, manner, path, forced=forced)
        for start, end in pairwise(clear):
            if forced and self._clings_on(fight[who], end):
                break
            if manner in _PROVOKING:
                openings.provoke(fight, who, start)
            standing.stand(fight, who, end)
            taken.append(end)
            if not self._goes_on(before, forced=forced):
                break
        else:
            if lurker:
                self._bump_into(lurker)
        if len(taken) > 1:
            fight.events.insert(told, standing.travelled(fight.field, before, manner, taken))

    def _clear_part(
        self, it: Combatant, manner: str, path: Sequence[Square], *, forced: bool
    ) -> tuple[list[Square], str]:
        """The path up to the first thing in its way that was not known of, and who that is."""
        field, clear, lurker = self.fight.field, list(path[:1]), ""
        others = [each for each in field.everyone if each.id != it.id]
        foes = [e for e in others if e.friendly != it.friendly and stands_in_way(e)]
        for start, end in pairwise(path):
            steps = field.layout.steps(start, it.block.size)
            if manner != "teleport" and all(each.to != end for each in steps):
                break
            stops = forced or end == path[-1]
            blockers = others if stops else () if it.airborne else foes
            if met := occupant(it.space.moved_to(end), blockers):
                lurker = met.id
                break
            clear.append(end)
        while len(clear) > 1 and occupant(it.space.moved_to(clear[-1]), others):
            clear.pop()
        return clear, lurker

    def _bump_into(self, lurker: str) -> None:
        fight = self.fight
        if lurker in fight.all:
            fight.reveal(lurker)
        if fight.field.board.exploring:
            standing.call_for_initiative(fight)

    def _goes_on(self, before: Combatant, *, forced: bool) -> bool:
        """After a step. Only an explorer looks about on the way, and stops at a new monster."""
        fight, it = self.fight, self.fight[before.id]
        startled = fight.field.board.exploring and standing.look(fight)
        over_pit = fight.field.layout.over_pit
        if over_pit(it.space) and not (it.flying or over_pit(before.space)):
            self._fall_in(it)
            return False
        self.suffer(it.id)
        now = fight[it.id]
        stopped = not (forced or is_stopped(it)) and is_stopped(now)
        return not (startled or stopped or now.vitals.dead or now.at != it.at)

    def _clings_on(self, it: Combatant, end: Square) -> bool:
        """Whether it saves at an edge, and falls prone there."""
        fight, hazard = self.fight, self.fight.field.hazard(it, it.space.moved_to(end))
        under = self.fight.field.hazard(it, it.space)
        if not hazard or (under and under.ground is hazard.ground) or it.down:
            return False
        bonus = saves.save_bonus(it, it.block.saves)
        roll = saves.d20(fight, it, "Saving throw", bonus, saves.edge_save_name(it))
        saved = roll.total >= saves.SAVE_DC
        fight.record(events.Teetered(it.who, hazard.look, saved, rolls=(roll,)))
        if saved:
            self.apply(fight, (_PRONE,), Cause(f"the {hazard.look}", it.id))
        return saved

    def _fall_in(self, it: Combatant) -> None:
        look = self.fight.field.map.mark(it.space.at).look
        self.fight.record(events.FellIn(it.who, look))
        self.apply(self.fight, (_harm(look, PIT_DAMAGE), _PRONE), Cause("the fall", it.id))

    def suffer(self, who: str) -> None:
        """What the ground and the zones do to one who has entered them or starts a turn there."""
        fight, it = self.fight, self.fight[who]
        hazard = self.fight.field.hazard(it, it.space)
        if hazard and hazard.ground is Ground.HARMFUL:
            name = f"the {hazard.look}"
            self._once(who, name, (_harm(hazard.look, GROUND_DAMAGE),), Cause(name, who))
        for zone in () if it.hidden else fight.field.zones:
            if zone.affects(it) and not zone.squares.isdisjoint(it.space.squares):
                due = Situation(fight, zone.owner, fight[who]).due(zone.effect.effects)
                self._once(who, f"zone {zone.name}", due, Cause(zone.name, zone.owner.id, who))

    def _once(self, who: str, key: str, effects: Sequence[fx.Effect], cause: Cause) -> None:
        """In a turn."""
        it = self.fight[who]
        if effects and key not in it.this_turn and not it.vitals.dead:
            self.fight.put(replace(it, this_turn=(*it.this_turn, key)))
            self.apply(self.fight, effects, cause)


def _harm(look: str, amount: int) -> fx.Harm:
    return fx.Harm(do="damage", amount=amount, element=_ELEMENTS.get(look, Element.PHYSICAL))


def is_stopped(it: Combatant) -> bool:
    return it.inert or bool(modifiers.why_not_move(it))
