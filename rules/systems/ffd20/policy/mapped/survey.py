"""What squares, and the ways to them, are worth to one combatant. All worths are in hit points."""

from collections.abc import Iterable
from functools import cached_property
from math import fsum

from rules.grid import sight
from rules.grid.marks import Ground
from rules.grid.paths import Route
from rules.grid.sight import Cover
from rules.grid.squares import Space, Square, distance
from rules.systems.ffd20.battle import worth
from rules.systems.ffd20.battle.mapped.field import ActiveZone, range_of
from rules.systems.ffd20.battle.mapped.movement import GROUND_DAMAGE, PIT_DAMAGE
from rules.systems.ffd20.battle.mapped.routes import mover
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.policy.outlook import Outlook

# A shooter likes to have so many squares between itself and the nearest foe.
ELBOW_ROOM = 4
# As shares of a usual hit: a step; each square short of that room; a flank or a foe at hand;
# cover, for or against; and having nobody to shoot at.
_STEP, _CROWDED, _FLANK, _COVER, _NO_SHOT = 0.004, 0.06, 0.15, 0.15, 0.5
# Whoever falls into a pit also loses most of a turn.
_CLIMBING_OUT = 0.7


class Survey(Outlook):
    """It knows only the foes whose squares its side knows."""

    def __init__(self, state: State, it: Combatant) -> None:
        super().__init__(state, it)
        self.field, self.going = state.field, mover(state.field, it.id)
        self.shooter = it.block.repertoire.keeps_back

    @cached_property
    def foes(self) -> list[Combatant]:
        known = (each for each in self.going.others if each.friendly != self.it.friendly)
        return [each for each in known if not (each.down or each.hidden or each.airborne)]

    @cached_property
    def usual_reach(self) -> int:
        """That of the attack that it falls back on."""
        mainstay = self.it.block.repertoire.mainstay
        return range_of(self.it, mainstay)[0] if mainstay else 1

    def gap(self, at: Square) -> int:
        """To the nearest foe."""
        space = self.it.space.moved_to(at)
        return min((distance(space, each.space) for each in self.foes), default=ELBOW_ROOM)

    def harm_at(self, who: Combatant, at: Square) -> float:
        """What the ground and the zones there would do to it."""
        space = who.space.moved_to(at)
        zones = (each for each in self._zones if not each.squares.isdisjoint(space.squares))
        harm = -fsum(zone_gain(each, who) for each in zones)
        if not (hazard := self.field.hazard(who, space)):
            return harm
        if hazard.ground is Ground.PIT:
            return harm + PIT_DAMAGE + _CLIMBING_OUT * who.block.repertoire.usual_turn
        return harm + GROUND_DAMAGE

    @cached_property
    def _zones(self) -> list[ActiveZone]:
        return self.field.zones_known_to(self.it)

    def blows(self, provoked: Iterable[str]) -> float:
        """What the opportunity attacks of these foes are likely to deal."""
        armed = (it.block for who in provoked if (it := self.state.all[who]).block.melee_attack)
        return fsum(each.repertoire.usual_hit for each in armed) * worth.USUAL_CHANCE

    def toll(self, route: Route, *, provokes: bool = True) -> float:
        """What it would suffer on the way."""
        toll = route.cost * _STEP * self.usual_hit
        if route.risk:
            met = self.going.described(route, provokes=provokes)
            toll += self.blows(met.provokes) + GROUND_DAMAGE * len(met.hazards)
        return toll

    def unease(self, at: Square) -> float:
        """What it has to fear from staying there."""
        crowding = max(ELBOW_ROOM - self.gap(at), 0) if self.shooter else 0
        return self.harm_at(self.it, at) + crowding * _CROWDED * self.usual_hit

    def merit(self, at: Square) -> float:
        """Of a square on which to wait for its next turn."""
        space = self.it.space.moved_to(at)
        outlook = self._as_shooter(space) if self.shooter else self._in_melee(space)
        return outlook * self.usual_hit - self.unease(at)

    def _in_melee(self, space: Space) -> float:
        field = self.field
        at_hand = [each for each in self.foes if field.within(space, each.space, self.usual_reach)]
        return _FLANK * (bool(at_hand) + any(field.flanks(self.it, space, it) for it in at_hand))

    def _as_shooter(self, space: Space) -> float:
        layout, reach = self.field.layout, self.usual_reach
        mark = next(
            (it for _, it in self.ranked if self.field.within(space, it.space, reach)), None
        )
        if not mark:
            return -_NO_SHOT
        hindered = sight.cover(layout, space, mark.space) is not Cover.NONE
        return _COVER * (self.is_sheltered(space) - hindered)

    @cached_property
    def sniper(self) -> Combatant | None:
        """The most urgent of the foes who shoot."""
        return next((it for _, it in self.ranked if it.block.repertoire.keeps_back), None)

    def is_sheltered(self, space: Space) -> bool:
        sniper = self.sniper
        return bool(sniper and sight.cover(self.field.layout, sniper.space, space) != Cover.NONE)


def zone_gain(zone: ActiveZone, who: Combatant) -> float:
    """For one who is in it, in a turn. A harm is negative."""
    if not zone.affects(who):
        return 0.0
    return worth.total(map(worth.of, zone.effect.effects)).to(who.block.repertoire.usual_turn)
