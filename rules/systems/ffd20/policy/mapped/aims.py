"""The best way to use one power on a map: from which square, and on whom or where."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from math import fsum

from rules.grid.paths import straight_line
from rules.grid.squares import Square
from rules.systems.ffd20.battle import aiming, economy, saves
from rules.systems.ffd20.battle.circumstances import Situation
from rules.systems.ffd20.battle.mapped import areas, likely_aims, shoves
from rules.systems.ffd20.battle.mapped.field import EARSHOT, ActiveZone, range_of
from rules.systems.ffd20.battle.openings import Chance
from rules.systems.ffd20.battle.repertoire import Tactic
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.battle.worth import USUAL_CHANCE
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.policy import offence, support
from rules.systems.ffd20.policy.mapped.footwork import CHARGE, Footwork
from rules.systems.ffd20.policy.mapped.survey import Survey, zone_gain
from rules.systems.ffd20.policy.outlook import Option, Stand
from rules.systems.ffd20.terms import Cost

# How many foes, or aims for an area, are compared from one square.
_TRIED = 3
# Hurting a friend counts for so many times as much as hurting a foe.
_FRIENDLY_FIRE = 2.0
_FAILS_SAVE = (saves.SAVE_DC - 1) / 20
# As shares of the turn of a foe on foot: being slowed by a zone, and going round a wall.
_HINDERED, _WALLED_OFF = 0.15, 0.5
# A main attack from where it stands is better than none, whatever it provokes.
_LAST_RESORT = 0.001


def appraise(look: Footwork, tactic: Tactic, chance: Chance) -> Option | None:
    found = (_from(look, tactic, chance, each) for each in _stands(look, tactic, chance))
    return max(filter(None, found), key=lambda it: it.worth, default=None)


def _stands(look: Footwork, tactic: Tactic, chance: Chance) -> list[Stand]:
    """Boons wait until there is a foe about, and it moves only for a remedy or a main attack.

    A bare shove needs somewhere bad to shove a foe, and one who shoots does not walk up for it.
    """
    move = tactic.move
    if tactic.remedy:
        return [look.here, *_to_the_rescue(look, move, chance)]
    if move.only_shoves and not any(look.by_hazard(foe, tactic) for foe in look.foes):
        return []
    if move.only_shoves and look.shooter:
        return [look.here]
    if move.hostile and move.how.targets:
        main = move.how.action is Cost.STANDARD
        return look.stands(tactic, chance) if main or look.it.airborne else [look.here]
    about = any(look.field.within(look.it.space, it.space, EARSHOT) for it in look.foes)
    return [look.here] if about or chance.openings else []


def _to_the_rescue(look: Footwork, move: Move, chance: Chance) -> list[Stand]:
    it, moved = look.it, look.going.moved
    if chance.openings or look.rooted or not (look.can_move and move.how.targets and moved):
        return []
    ailing = [each for each in look.ailing if move.how.revives or not each.vitals.dead]
    worst = min(ailing, key=lambda each: each.vitals.hp / each.vitals.most_hp, default=it)
    if economy.why_not_spend(moved, economy.cost_of(it, move)):
        return []
    far = look.field.why_out_of_range(it, move, worst)
    stand = look.into_reach(worst, range_of(it, move)[0]) if far else None
    return [stand] if stand else []


def _from(look: Footwork, tactic: Tactic, chance: Chance, stand: Stand) -> Option | None:
    move = tactic.move
    if move.spreads:
        option = _area(look, tactic, stand)
    elif move.attack:
        option = _attack(look, tactic, chance, stand)
    else:
        there = look if stand is look.here else Survey(look.state, stand.it)
        option = support.appraise(there, tactic, chance)
    if option and move.lays and not move.spreads:
        option = _with_zones(look, option, stand)
    if not option or option.worth <= 0:
        return None
    toll = stand.toll - look.here.toll if stand.manner else 0.0
    if move.attack and move.how.shoots and look.it.id == look.state.turn:
        toll += look.blows(look.going.threats.get(stand.it.space.at, ()))
    last_resort = not stand.manner and move.how.action is Cost.STANDARD
    least = option.worth * _LAST_RESORT * last_resort
    option.worth, option.stand = max(option.worth - toll, least), stand
    return option


def _attack(look: Footwork, tactic: Tactic, chance: Chance, stand: Stand) -> Option | None:
    most = 1 if stand.foe or tactic.move.requires == "lone-target" else chance.most_targets
    gains = islice(_targets(look, tactic, chance, stand, most), max(most, _TRIED))
    best = sorted(gains, reverse=True)[:most]
    worth = offence.base(look, tactic) + fsum(gain for gain, _ in best)
    return Option(worth, tactic, tuple(who for _, who in best)) if best else None


def _targets(
    look: Footwork, tactic: Tactic, chance: Chance, stand: Stand, most: int
) -> Iterator[tuple[float, str]]:
    """Those within reach that are worth attacking, the most urgent first."""
    move, user, field = tactic.move, stand.it, look.field
    ticked, reach = (CHARGE,) if stand.manner == CHARGE else (), range_of(user, move)[1]
    for _, foe in look.ranked if move.hostile else ():
        met = chance.met(foe)
        fits = stand.foe in ("", foe.id) and chance.concerns(foe.id)
        if fits and field.within(user.space, met.space, reach):
            ticks = field.circumstances(user, move, met, ticked)
            situation = Situation(look.state, user, met, move, (foe.id,), ticks)
            if offence.allowed(look, situation, move, most):
                gain = offence.against(look, tactic, situation) + _shove(look, tactic, user, met)
                if gain > 0 or tactic.besides > 0:
                    yield gain * look.weights[foe.id], foe.id


def _shove(look: Footwork, tactic: Tactic, user: Combatant, foe: Combatant) -> float:
    """What the worst place into which it could be forced would add."""
    if not (tactic.move.shoves and look.by_hazard(foe, tactic)):
        return 0.0
    ends = (
        at
        for it in tactic.move.shoves
        for at in shoves.options(look.field, user, foe, it.do, it.squares)
    )
    now = look.harm_at(foe, foe.space.at)
    return (
        (max((look.harm_at(foe, at) for at in ends), default=now) - now)
        * _FAILS_SAVE
        * USUAL_CHANCE
    )


def _area(look: Footwork, tactic: Tactic, stand: Stand) -> Option | None:
    move, user = tactic.move, stand.it
    squares: list[Square | None] = [] if areas.needs_square(move) else [None]
    if areas.needs_square(move) or areas.dives(user, move):
        squares += (at for at, _ in islice(likely_aims.likely(look.field, user, move), _TRIED))
    found = (_area_at(look, tactic, user, each) for each in squares)
    return max(filter(None, found), key=lambda it: it.worth, default=None)


def _area_at(
    look: Footwork, tactic: Tactic, user: Combatant, square: Square | None
) -> Option | None:
    move, field = tactic.move, look.field
    placement = areas.place(field, user, move, square)
    inside = areas.caught(field, user, move, placement, among=(user, *look.going.others))
    ids, worth, hits_foe = tuple(each.id for each in inside), 0.0, False
    for each in inside:
        situation = aiming.situation_of(look.state, user, move, each, ids, (), placement.origin)
        if move.requires and not situation.holds(move.requires):
            continue
        if each.friendly == user.friendly:
            worth -= _harm(look, tactic, situation) * _FRIENDLY_FIRE
        elif each.id in look.weights:
            gain = _harm(look, tactic, situation) + _shove(look, tactic, user, each)
            worth, hits_foe = worth + gain * look.weights[each.id], True
    worth += offence.base(look, tactic) + _zones(look, user, move, placement)
    return Option(worth, tactic, square=square) if hits_foe else None


def _harm(look: Footwork, tactic: Tactic, situation: Situation) -> float:
    if tactic.move.attack:
        return offence.against(look, tactic, situation)
    return support.aimed_at(look, tactic, situation.target)


def _with_zones(look: Footwork, option: Option, stand: Stand) -> Option | None:
    """A power that does nothing but lay a zone waits until it would catch somebody."""
    move, user, field = option.tactic.move, stand.it, look.field
    if option.targets:
        under = areas.Placement(look.state.all[option.targets[0]].space, ())
        return replace(option, worth=option.worth + _zones(look, user, move, under))
    squares = list(_sites(look, user, move)) if areas.needs_square(move) else [None]
    gains = {at: _zones(look, user, move, areas.place(field, user, move, at)) for at in squares}
    best = max(gains, key=gains.__getitem__, default=None)
    gain = gains.get(best, 0.0)
    return replace(option, worth=option.worth + gain, square=best) if gain > 0 else None


def _sites(look: Footwork, user: Combatant, move: Move) -> Iterator[Square | None]:
    """Among the foes, among the friends, or for a solid wall just in front of a foe."""
    if any(each.solid for each in move.lays):
        lines = (straight_line(it.space, user.space, 1, away=False) for it in look.foes)
        squares = [at for line in lines for at in line]
    elif any(each.affects == "allies" for each in move.lays):
        squares = [each.space.at for each in look.friends]
    else:
        squares = [at for at, _ in likely_aims.likely(look.field, user, move)]
    return (at for at in squares if not areas.why_not_aim(look.field, user, move, at))


def _zones(look: Footwork, user: Combatant, move: Move, placement: areas.Placement) -> float:
    worth = 0.0
    for effect in move.lays:
        squares = frozenset(areas.laid(look.field, user, effect, placement))
        zone = ActiveZone(move.name, effect, user, squares)
        everyone = (each for each in (user, *look.going.others) if not each.down)
        for each in everyone:
            gain = _in_zone(look, zone, each)
            worth += gain * (_FRIENDLY_FIRE if gain < 0 else 1) if each in look.friends else -gain
    return worth


def _in_zone(look: Footwork, zone: ActiveZone, who: Combatant) -> float:
    """A solid wall is for keeping off a foe on foot who has yet to reach anybody."""
    repertoire, field = who.block.repertoire, look.field
    walker = 0.0 if repertoire.keeps_back or who.flying else repertoire.usual_turn
    if zone.effect.solid:
        faces = who in look.foes and not zone.squares.isdisjoint(who.space.around(1).squares)
        free = faces and all(each.friendly == who.friendly for each in field.beside(who))
        return -_WALLED_OFF * walker * free
    if zone.squares.isdisjoint(who.space.squares) or not zone.affects(who):
        return 0.0
    return zone_gain(zone, who) - _HINDERED * walker * zone.effect.difficult
