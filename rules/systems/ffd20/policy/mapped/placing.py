"""Moves with no attack in view: a spare move action, a granted shift, another way for a shove."""

from collections.abc import Mapping

from rules.core.actions import Command
from rules.grid.paths import Route
from rules.grid.squares import Square, distance
from rules.systems.ffd20.battle import economy, openings, upkeep
from rules.systems.ffd20.battle.mapped import walking
from rules.systems.ffd20.battle.mapped.walking import MOVE, SHIFT, Walk
from rules.systems.ffd20.policy.mapped import travel
from rules.systems.ffd20.policy.mapped.footwork import Footwork
from rules.systems.ffd20.policy.mapped.survey import ELBOW_ROOM, Survey
from rules.systems.ffd20.terms import Cost

# So many of the safest squares are weighed, and so many of those by a wall.
_WEIGHED = 6
# A square must be better by this share of a usual hit, so that nobody fidgets.
_WORTH_MOVING = 0.04


def afterwards(look: Footwork) -> Command | None:
    """Off harmful ground, back from a foe or into cover; or for a fighter, on to the next foe."""
    it, here = look.it, look.it.space
    moved = look.going.moved
    if not (look.can_move and moved):
        return None
    if economy.why_not_spend(moved, Cost.MINOR) and upkeep.to_sustain(look.state.order, it.id):
        return None
    exposed = look.shooter and look.sniper and not look.is_sheltered(here)
    if look.here.toll > 0 or exposed:
        threatened = here.at in look.going.threats
        options = look.shifts if threatened else look.going.reach(min(look.going.speed, ELBOW_ROOM))
        if square := _better(look, options, provokes=not threatened):
            return travel.go(it, SHIFT if threatened else MOVE, square)
    busy = look.near or (look.shooter and look.foes)
    return None if busy else travel.advance(look)


def _better(look: Survey, options: Mapping[Square, Route], *, provokes: bool) -> Square | None:
    """The best of them, if it beats where it stands."""
    if look.shooter:
        safest = sorted(options.values(), key=lambda it: (it.risk, look.unease(it.to)))
        by_wall = [each for each in safest if each.to in look.field.layout.barriers and look.sniper]
        weighed = safest[:_WEIGHED] + by_wall[:_WEIGHED]
    else:
        weighed = list(options.values())
    gains = {it.to: look.merit(it.to) - look.toll(it, provokes=provokes) for it in weighed}
    best = max(gains, key=gains.__getitem__, default=None)
    enough = look.merit(look.it.space.at) + _WORTH_MOVING * look.usual_hit
    return best if best and gains[best] > enough else None


def granted(look: Survey) -> Command | None:
    """The first of its openings to move somebody that would do any good."""
    if not any(each.on in openings.MOVES for each in look.it.openings):
        return None
    for walk in (each for each in walking.walks(look.state, look.it) if each.opening):
        moved = look.state.all[walk.moved.id]
        if moved.friendly != look.it.friendly:
            square = _worst_for(look, walk)
        else:
            square = _better(Survey(look.state, moved), walk.options(), provokes=False)
        if square:
            return travel.go(look.it, walk.key, square)
    return None


def _worst_for(look: Survey, walk: Walk) -> Square | None:
    """Into harm's way. A foe who is teleported is otherwise put among the fighters."""
    foe = look.state.all[walk.moved.id]
    fighters = [it for it in look.friends if not (it.inert or it.block.repertoire.keeps_back)]
    if walk.manner != "teleport":
        fighters = []
    if foe.down or not (fighters or look.field.dangers):
        return None

    def plight(at: Square) -> float:
        space = foe.space.moved_to(at)
        return look.harm_at(foe, at) + sum(distance(space, it.space) == 1 for it in fighters)

    worst = max(walk.options(), key=plight, default=None)
    return worst if worst and plight(worst) > plight(foe.space.at) else None
