"""What a combatant does, on its turn or out of it: listing it, checking it and carrying it out."""

from collections.abc import Iterator

from rules.shapes.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.shapes.records import replace
from rules.shapes.words import as_line
from rules.systems.ffd20.battle import (
    economy,
    effects,
    manoeuvres,
    melee,
    offers,
    openings,
    roster,
    turns,
)
from rules.systems.ffd20.battle.attacks import Use
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.manoeuvres import ACTION_POINT, END_TURN, LET_PASS
from rules.systems.ffd20.battle.offers import Offering
from rules.systems.ffd20.battle.openings import OPPORTUNITY, READIED, STRIKE, USE, Chance
from rules.systems.ffd20.battle.state import Combatant, Opening, State, changed
from rules.systems.ffd20.schema.effects import Heal, Modify
from rules.systems.ffd20.terms import Condition, Cost, Until
from rules.systems.ffd20.vitals import SECOND_WIND

SECOND_WIND_HEALING = Heal(do="heal", surge="spend")
_SECOND_WIND = (
    SECOND_WIND_HEALING,
    Modify(do="modifier", stat="defenses", amount=2, until=Until.TARGET_START, untyped=True),
)
_SEIZING = {OPPORTUNITY: "makes an opportunity attack", READIED: "takes a readied action"}


def available(
    state: State, it: Combatant, viewer: Viewer, draft: Command | None
) -> Iterator[Action]:
    """What can be used comes first, since a page shows the first group and folds the others."""
    if state.round == 0 and it.initiative is None:
        name = f"Roll initiative {it.block.initiative.text}"
        yield Action("initiative", name, ONWARD, dice="a d20", timeless=True)
    offering = Offering(state, it, viewer, draft)
    prompted = offering.out_of_turn()
    keys = [each.key for each in prompted]
    if state.acting(it):
        chances = () if it.inert else offers.in_turn(it)
        powers = [offering.offer(each) for each in chances if each.key not in keys]
        yield from (replace(each, group=offers.POWERS) for each in prompted)
        yield from (each for each in powers if each.group == offers.POWERS)
        others = manoeuvres.all_offers(state, it)
        yield from (each for each in others if not each.closed)
        yield from (each for each in powers if each.group == offers.ITEMS)
        yield from (each for each in powers if each.closed)
        yield from (replace(each, group=offers.CLOSED) for each in others if each.closed)
    elif prompted:
        yield from (*prompted, LET_PASS)
    if OPPORTUNITY not in keys:
        yield from offering.unprompted()


def chance_for(state: State, it: Combatant, command: Command) -> Chance | None:
    """Of two under one key, the first that can be taken."""
    key = command.action
    found = [each for each in openings.chances(it) if each.key == key] if it.openings else []
    if key == OPPORTUNITY:
        found += openings.unprompted(state, it)
    elif key.startswith(USE) and state.acting(it):
        move = it.block.moves_by_id.get(key.removeprefix(USE))
        found += [Chance(key, move)] if move else []
    if len(found) > 1:
        offering = Offering(state, it, command.by, command, notes=False)
        if offering.accepts(found[0], command):
            return found[0]
        found.sort(key=lambda each: bool(offering.offer(each).closed))
    return found[0] if found else None


def refusal(state: State, it: Combatant, command: Command, chance: Chance | None) -> Refusal | None:
    if command.action == "initiative":
        late = state.round or it.initiative is not None
        return Refusal(f"{it.name} has an initiative already.") if late else None
    if command.action == LET_PASS.key and it.openings:
        return None
    if chance:
        if "charge" in command.many("ticks") and len(command.many("targets")) > 1:
            return Refusal("A charge has one target.")
        offering = Offering(state, it, command.by, command, notes=False)
        return (
            None if offering.accepts(chance, command) else offering.offer(chance).refusal(command)
        )
    if command.action in (OPPORTUNITY, STRIKE, READIED, LET_PASS.key):
        return Refusal(f"{it.name} has no such opening now.")
    if not state.acting(it):
        return Refusal(f"It is not {it.name}'s turn.")
    if command.action == END_TURN:
        return None
    action = manoeuvres.offer(state, it, command.action)
    if not action:
        return Refusal(economy.why_not_spend(it, Cost.FREE) or f"{it.name} cannot do that.")
    if action.key == "improvise" and not as_line(command.one("what")):
        return Refusal(f"Say what {it.name} does.")
    return action.refusal(command)


def perform(fight: Fight, who: str, command: Command, chance: Chance | None) -> None:
    if chance and chance.openings:
        _use(fight, who, chance, command)
    elif command.action == "initiative":
        turns.roll_initiative(fight, who)
    elif command.action == LET_PASS.key:
        openings.keep(fight, who)
    elif command.action == END_TURN:
        turns.end_turn(fight, who)
    elif command.action == "delay":
        turns.delay(fight, who, command.one("after"))
    else:
        turns.begin_acting(fight, who)
        if chance:
            _use(fight, who, chance, command)
        else:
            _manoeuvre(fight, fight[who], command)


def _manoeuvre(fight: Fight, it: Combatant, command: Command) -> None:
    if command.action == SECOND_WIND:
        _second_wind(fight, it)
    elif command.action == ACTION_POINT:
        _action_point(fight, it)
    elif command.action == "sustain":
        turns.sustain(fight, it.id, command.one("power"))
    elif command.action == "ready":
        _ready(fight, it, command.one("power"), as_line(command.one("what")))
    elif command.action == "improvise":
        cost = Cost(command.one("cost"))
        fight.put(economy.spend(it, cost))
        fight.say(it.id, f"takes a {cost} action: “{as_line(command.one('what'))}”", "act")
    else:
        _move(fight, it, command.action)


def _move(fight: Fight, it: Combatant, way: str) -> None:
    fight.put(economy.spend(it, Cost.MOVE))
    fight.say(it.id, {"stand": "stands up", "shift": "shifts", "move": "moves"}[way], "quiet")
    if way == "stand":
        fight.drop_effects(it.id, lambda each: each.is_(Condition.PRONE))
        return
    if way == "move":
        openings.provoke(fight, it.id)
    melee.part(fight, it.id)


def _ready(fight: Fight, it: Combatant, power: str, trigger: str) -> None:
    """What a monster has readied, and for when, is the GM's alone."""
    fight.put(economy.spend(it, Cost.STANDARD))
    openings.give(fight, it.id, Opening(READIED, power=power))
    name = next(each.name for each in it.block.moves if each.id == power)
    words = f"readies {name}: “{trigger}”" if trigger else f"readies {name}"
    if it.friendly:
        fight.say(it.id, words, "act")
    else:
        fight.say(it.id, "readies an action", "act", aside=words)


def _second_wind(fight: Fight, it: Combatant) -> None:
    fight.put(changed(economy.spend(it, Cost.STANDARD), vitals=it.vitals.spending(SECOND_WIND)))
    fight.say(it.id, "takes a second wind", "act")
    effects.apply_all(fight, _SECOND_WIND, Cause("Second wind", it.id))
    effects.react(fight, fight[it.id], "second-wind")


def _action_point(fight: Fight, it: Combatant) -> None:
    vitals = replace(it.vitals, action_points=it.vitals.action_points - 1)
    battle, turn = (*it.this_battle, ACTION_POINT), (*it.this_turn, ACTION_POINT)
    paid = changed(it, vitals=vitals, this_battle=battle, this_turn=turn)
    fight.put(economy.gain(paid, Cost.STANDARD))
    fight.say(it.id, "spends an action point for another standard action", "act")
    effects.react(fight, fight[it.id], "action-point")


def _use(fight: Fight, who: str, chance: Chance, command: Command) -> None:
    """Using a power, or being touched by one, brings a monster out of hiding."""
    move, how = chance.move, chance.move.how
    aimed = command.many("targets") if how.targets else ()
    ally = command.one("ally") if move.chooses_ally else ""
    opening = chance.taken((*aimed, ally or who))
    if [each for each in (who, *aimed, ally) if each and fight[each].hidden]:
        ids = {it: roster.reveal(fight, it) for it in dict.fromkeys((who, *aimed, ally)) if it}
        who, aimed, ally = ids[who], tuple(ids[each] for each in aimed), ids.get(ally, "")
    _pay(fight, fight[who], chance, opening)
    if chance.key in _SEIZING:
        fight.say(who, _SEIZING[chance.key], "act")
    ticks = command.many("ticks") if how.attack else ()
    Use(fight, move, Cause(move.name, who, "", ally, how.stance), aimed, ticks).play(opening)


def _pay(fight: Fight, it: Combatant, chance: Chance, opening: Opening | None) -> None:
    move = chance.move
    vitals = it.vitals if move.at_will else it.vitals.spending(move.id)
    if opening:
        fight.put(changed(openings.use_up(it, chance, opening), vitals=vitals))
        return
    budget, acted = economy.after(it, economy.cost_of(it, move))
    this_turn = (*it.this_turn, move.id)
    fight.put(changed(it, budget=budget, acted=acted, vitals=vitals, this_turn=this_turn))
    if economy.is_quickened(it, move):
        fight.drop_effects(it.id, lambda each: each.is_(Condition.QUICKENED))
