"""What a combatant does, on its turn or out of it: listing it, checking it and carrying it out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.core.combat.referee import unoffered
from rules.core.words import as_line
from rules.dice import Wanted
from rules.systems.ffd20.battle import (
    economy,
    effects,
    events,
    manoeuvres,
    modifiers,
    offers,
    openings,
    turns,
    upkeep,
)
from rules.systems.ffd20.battle.attacks import Aim, Use
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.manoeuvres import ACTION_POINT, END_TURN, LET_PASS
from rules.systems.ffd20.battle.mapped import doors, powers, resting, walking
from rules.systems.ffd20.battle.mapped.offers import offering as offering_of
from rules.systems.ffd20.battle.mapped.powers import Shot
from rules.systems.ffd20.battle.offers import Offering
from rules.systems.ffd20.battle.openings import OPPORTUNITY, READIED, STRIKE, Chance
from rules.systems.ffd20.battle.recipients import Cause
from rules.systems.ffd20.battle.state import Combatant, Opening, State
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Heal, Modify
from rules.systems.ffd20.terms import Condition, Cost, Until
from rules.systems.ffd20.vitals import SECOND_WIND

SECOND_WIND_HEALING = Heal(do="heal", surge="spend")
_SECOND_WIND = (
    SECOND_WIND_HEALING,
    Modify(do="modifier", stat="defenses", amount=2, until=Until.TARGET_START, untyped=True),
)


def available(
    state: State, it: Combatant, viewer: Viewer, draft: Command | None
) -> Iterator[Action]:
    """What can be used comes first, since a page shows the first group and folds the others."""
    moves = _on_the_map(state, it)
    if state.exploring:
        healer = offering_of(state, resting.at_leisure(it), viewer, draft)
        yield from (*moves, *map(healer.offer, resting.remedies(it)), *resting.offer(it))
        return
    if state.round == 0 and it.initiative is None:
        name = f"Roll initiative {it.block.initiative.text}"
        yield Action(
            "initiative", name, ONWARD, dice=(Wanted(turns.INITIATIVE, 20),), timeless=True
        )
    offering = offering_of(state, it, viewer, draft)
    prompted = offering.out_of_turn()
    keys = [each.key for each in prompted]
    if state.acting(it):
        chances = () if it.inert else offers.in_turn(it)
        own = [offering.offer(each) for each in chances if each.key not in keys]
        yield from (replace(each, group=offers.POWERS) for each in prompted)
        yield from (each for each in own if each.group == offers.POWERS)
        others = [*moves, *manoeuvres.all_offers(state, it)]
        yield from (each for each in others if not each.closed)
        yield from (each for each in own if each.group == offers.ITEMS)
        yield from (each for each in own if each.closed)
        yield from (replace(each, group=offers.CLOSED) for each in others if each.closed)
    elif prompted or moves:
        yield from (*prompted, *moves, LET_PASS)
    if OPPORTUNITY not in keys and (viewer.gm or not state.board):
        yield from offering.unprompted()


def _on_the_map(state: State, it: Combatant) -> list[Action]:
    if not state.board:
        return []
    walks = (each.action() for each in walking.walks(state, it))
    return list(filter(None, (*walks, doors.offer(state, it))))


def act(fight: Fight, state: State, it: Combatant, command: Command) -> Refusal | None:
    """Check a command and carry it out."""
    if chances := _chances(state, it, command):
        user = resting.at_leisure(it) if state.exploring else it
        return _use_power(fight, offering_of(state, user, command.by, command), chances, command)
    for walk in walking.walks(state, it) if state.board else ():
        if walk.key == command.action:
            return walking.perform(fight, walk, command)
    if state.board and command.action == doors.DOOR and (state.exploring or state.acting(it)):
        return doors.perform(fight, state, it, command)
    if refusal := _refusal(state, it, command):
        return refusal
    _perform(fight, it.id, command)
    return None


def _chances(state: State, it: Combatant, command: Command) -> list[Chance]:
    """On a map, an opportunity that it does not show is for the GM to grant."""
    key = command.action
    if state.exploring:
        return [each for each in resting.remedies(it) if each.key == key]
    found = [each for each in openings.chances(it) if each.key == key]
    if key == OPPORTUNITY:
        found += openings.unprompted(state, it) if command.by.gm or not state.board else ()
    elif (move := it.block.moves_by_key.get(key)) and state.acting(it):
        found.append(Chance(key, move))
    return found


def _refusal(state: State, it: Combatant, command: Command) -> Refusal | None:
    """For anything but a power."""
    if state.exploring:
        absent = economy.why_not_spend(it, Cost.FREE) or "No battle has begun."
        return unoffered(resting.offer(it), command, absent)
    if command.action == "initiative":
        late = state.round or it.initiative is not None
        return Refusal(f"{it.name} has an initiative already.") if late else None
    if command.action == LET_PASS.key and it.openings:
        return None
    if command.action in (OPPORTUNITY, STRIKE, READIED, LET_PASS.key):
        return Refusal(f"{it.name} has no such opening now.")
    if not state.acting(it):
        return Refusal(f"It is not {it.name}'s turn.")
    if command.action == END_TURN:
        return None
    action = manoeuvres.offer(state, it, command.action)
    if not action:
        stuck = modifiers.why_not_move(it) if state.board and command.action in walking.KEYS else ""
        return Refusal(
            economy.why_not_spend(it, Cost.FREE) or stuck or f"{it.name} cannot do that."
        )
    if action.key == "improvise" and not as_line(command.one("what")):
        return Refusal(f"Say what {it.name} does.")
    return action.refusal(command)


def _perform(fight: Fight, who: str, command: Command) -> None:
    if command.action == END_TURN:
        turns.end_turn(fight, who)
    elif command.action == "initiative":
        turns.roll_initiative(fight, who)
    elif command.action == LET_PASS.key:
        openings.keep(fight, who)
    elif command.action == resting.SURGE:
        resting.spend_surge(fight, fight[who])
    elif command.action == "delay":
        turns.delay(fight, who, command.one("after"))
    else:
        turns.begin_acting(fight, who)
        _manoeuvre(fight, fight[who], command)


def _manoeuvre(fight: Fight, it: Combatant, command: Command) -> None:
    if command.action == SECOND_WIND:
        _second_wind(fight, it)
    elif command.action == ACTION_POINT:
        _action_point(fight, it)
    elif command.action == "sustain":
        upkeep.sustain(fight, it.id, command.one("power"))
    elif command.action == "ready":
        _ready(fight, it, command.one("power"), as_line(command.one("what")))
    elif command.action == "improvise":
        cost = Cost(command.one("cost"))
        fight.put(economy.spend(it, cost))
        fight.record(events.Improvised(it.who, cost, as_line(command.one("what"))))
    else:
        _move(fight, it, command.action)


def _move(fight: Fight, it: Combatant, way: str) -> None:
    fight.put(economy.spend(it, Cost.MOVE))
    if way == "stand":
        fight.record(events.Manoeuvred(it.who, "stand"))
        fight.drop_effects(it.id, lambda each: each.is_(Condition.PRONE))
        return
    if way == manoeuvres.ROW:
        fight.change_row(it.id)
        return
    fight.record(events.Walked(it.who, "", shift=way == "shift"))
    if way == "move":
        openings.provoke(fight, it.id)
    fight.move_away(it.id)


def _ready(fight: Fight, it: Combatant, power: str, when: str) -> None:
    fight.put(economy.spend(it, Cost.STANDARD))
    openings.give(fight, it.id, Opening(READIED, power=power))
    fight.record(events.Readied(it.who, it.block.names[power], when, private=not it.friendly))


def _second_wind(fight: Fight, it: Combatant) -> None:
    fight.put(replace(economy.spend(it, Cost.STANDARD), vitals=it.vitals.spending(SECOND_WIND)))
    fight.record(events.Manoeuvred(it.who, "second-wind"))
    effects.apply_all(fight, _SECOND_WIND, Cause("Second wind", it.id))
    effects.react(fight, fight[it.id], "second-wind")


def _action_point(fight: Fight, it: Combatant) -> None:
    vitals = replace(it.vitals, action_points=it.vitals.action_points - 1)
    battle, turn = (*it.this_battle, ACTION_POINT), (*it.this_turn, ACTION_POINT)
    paid = replace(it, vitals=vitals, this_battle=battle, this_turn=turn)
    fight.put(economy.gain(paid, Cost.STANDARD))
    fight.record(events.Manoeuvred(it.who, "action-point"))
    effects.react(fight, fight[it.id], "action-point")


def _use_power(
    fight: Fight, offering: Offering, chances: list[Chance], command: Command
) -> Refusal | None:
    """Of two chances under one key, it takes the first that is open."""
    if "charge" in command.many("ticks") and len(command.many("targets")) > 1:
        return Refusal("A charge has one target.")
    forms = [(each, offering.bare_form(each)) for each in chances]
    chance, form = min(forms, key=lambda pair: bool(pair[1].closed))
    if refusal := form.refusal(command):
        return refusal
    shot = _line_up(fight, offering, chance, command)
    if not isinstance(shot, Shot):
        return shot
    who, aim = _take_aim(fight, shot, chance.move, command)
    opening = chance.taken((*aim.targets, aim.ally or who))
    _pay(fight, fight[who], chance, opening)
    if aim.placement and chance.move.spreads:
        powers.show_area(fight, fight[who], chance.move, aim.placement)
    with powers.catching(fight, opening):
        Use(fight, chance.move, who, aim).play(opening)
    return None


def _line_up(
    fight: Fight, offering: Offering, chance: Chance, command: Command
) -> Shot | Refusal | None:
    if fight.board:
        return powers.line_up(fight, offering.state, offering.it, chance, command)
    targets = command.many("targets") if chance.move.how.targets else ()
    return Shot(offering.it.id, targets, command.many("ticks"))


def _take_aim(fight: Fight, shot: Shot, move: Move, command: Command) -> tuple[str, Aim]:
    """Using a power, or being touched by one, brings a monster out of hiding, under a new id."""
    it, targets = fight[shot.user], shot.targets
    ally = command.one("ally") if move.chooses_ally else ""
    called = [fight[each].name if move.how.targets > 1 else "" for each in targets]
    ids = {who: fight.reveal(who) for who in dict.fromkeys((it.id, *targets, ally or it.id))}
    aimed, ticks = tuple(ids[each] for each in targets), shot.ticks if move.attack else ()
    return ids[it.id], Aim(aimed, called, ids.get(ally, ""), ticks, shot.placement)


def _pay(fight: Fight, it: Combatant, chance: Chance, opening: Opening | None) -> None:
    move = chance.move
    if not move.at_will:
        it = replace(it, vitals=it.vitals.spending(move.id))
    if opening:
        fight.put(openings.use_up(it, chance, opening))
        if chance.key in (OPPORTUNITY, READIED):
            fight.record(
                events.Manoeuvred(it.who, "readied" if chance.key == READIED else "opportunity")
            )
        return
    fight.put(economy.spend(it, economy.cost_of(it, move), move.id))
    turns.begin_acting(fight, it.id)
    if economy.is_quickened(it, move):
        fight.drop_effects(it.id, lambda each: each.is_(Condition.QUICKENED))
