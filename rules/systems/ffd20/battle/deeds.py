"""What a combatant does, on its turn or out of it: listing it, checking it and carrying it out."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Command, Refusal, Viewer
from rules.core.words import as_line
from rules.dice import Wanted
from rules.systems.ffd20.battle import (
    aiming,
    economy,
    effects,
    manoeuvres,
    melee,
    offers,
    openings,
    roster,
    turns,
    upkeep,
)
from rules.systems.ffd20.battle.aiming import Aim
from rules.systems.ffd20.battle.attacks import Use
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.manoeuvres import ACTION_POINT, END_TURN, LET_PASS
from rules.systems.ffd20.battle.offers import Offering
from rules.systems.ffd20.battle.openings import OPPORTUNITY, READIED, STRIKE, Chance
from rules.systems.ffd20.battle.state import Combatant, Opening, State, changed
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Heal, Modify
from rules.systems.ffd20.terms import Condition, Cost, Until
from rules.systems.ffd20.vitals import SECOND_WIND

SECOND_WIND_HEALING = Heal(do="heal", surge="spend")
_SECOND_WIND = (
    SECOND_WIND_HEALING,
    Modify(do="modifier", stat="defenses", amount=2, until=Until.TARGET_START, untyped=True),
)
_QUICKENED = Condition.QUICKENED
_SEIZING = {OPPORTUNITY: "makes an opportunity attack", READIED: "takes a readied action"}


def available(
    state: State, it: Combatant, viewer: Viewer, draft: Command | None
) -> Iterator[Action]:
    """What can be used comes first, since a page shows the first group and folds the others."""
    if state.round == 0 and it.initiative is None:
        name = f"Roll initiative {it.block.initiative.text}"
        yield Action(
            "initiative", name, ONWARD, dice=(Wanted(turns.INITIATIVE, 20),), timeless=True
        )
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


def act(fight: Fight, state: State, it: Combatant, command: Command) -> Refusal | None:
    """Check a command and carry it out."""
    if command.action == END_TURN and state.acting(it):
        turns.end_turn(fight, it.id)
        return None
    chances = _chances(state, it, command.action)
    if not chances:
        if refusal := _refusal(state, it, command):
            return refusal
        _perform(fight, it.id, command)
        return None
    chance, aim = chances[0], aiming.aim_of(command)
    if "charge" in aim.ticks and len(aim.targets) > 1:
        return Refusal("A charge has one target.")
    if not aiming.accepts(state, it, chance, aim, command.by):
        # The form has the last word. Of two under one key, it is the first that can be taken.
        offering = Offering(state, it, command.by, command, notes=False)
        chance = min(chances, key=lambda each: bool(offering.offer(each).closed))
        if refusal := offering.offer(chance).refusal(command):
            return refusal
    _use(fight, it.id, chance, aim)
    return None


def _chances(state: State, it: Combatant, key: str) -> list[Chance]:
    found = _prompted(it, key) if it.openings else []
    if key == OPPORTUNITY:
        found += openings.unprompted(state, it)
    elif (move := it.block.moves_by_key.get(key)) and state.acting(it):
        found.append(Chance(key, move))
    return found


def _prompted(it: Combatant, key: str) -> list[Chance]:
    return [each for each in openings.chances(it) if each.key == key]


def _refusal(state: State, it: Combatant, command: Command) -> Refusal | None:
    """For anything but a power."""
    if command.action == "initiative":
        late = state.round or it.initiative is not None
        return Refusal(f"{it.name} has an initiative already.") if late else None
    if command.action == LET_PASS.key and it.openings:
        return None
    if command.action in (OPPORTUNITY, STRIKE, READIED, LET_PASS.key):
        return Refusal(f"{it.name} has no such opening now.")
    if not state.acting(it):
        return Refusal(f"It is not {it.name}'s turn.")
    if manoeuvres.is_open(it, command.action):
        return None
    action = manoeuvres.offer(state, it, command.action)
    if not action:
        return Refusal(economy.why_not_spend(it, Cost.FREE) or f"{it.name} cannot do that.")
    if action.key == "improvise" and not as_line(command.one("what")):
        return Refusal(f"Say what {it.name} does.")
    return action.refusal(command)


def _perform(fight: Fight, who: str, command: Command) -> None:
    if command.action == "initiative":
        turns.roll_initiative(fight, who)
    elif command.action == LET_PASS.key:
        openings.keep(fight, who)
    elif command.action == "delay":
        turns.delay(fight, who, command.one("after"))
    else:
        turns.begin_acting(fight, who)
        _manoeuvre(fight, fight.all[who], command)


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
    effects.react(fight, fight.all[it.id], "second-wind")


def _action_point(fight: Fight, it: Combatant) -> None:
    vitals = replace(it.vitals, action_points=it.vitals.action_points - 1)
    battle, turn = (*it.this_battle, ACTION_POINT), (*it.this_turn, ACTION_POINT)
    paid = changed(it, vitals=vitals, this_battle=battle, this_turn=turn)
    fight.put(economy.gain(paid, Cost.STANDARD))
    fight.say(it.id, "spends an action point for another standard action", "act")
    effects.react(fight, fight.all[it.id], "action-point")


def _use(fight: Fight, who: str, chance: Chance, aim: Aim) -> None:
    """Using a power, or being touched by one, brings a monster out of hiding."""
    move = chance.move
    aimed = aim.targets if move.targets else ()
    ally = aim.allies[0] if move.chooses_ally else ""
    called = [fight.all[each].name if move.how.targets > 1 else "" for each in aimed]
    opening = chance.taken((*aimed, ally or who)) if chance.openings else None
    for each in (who, ally or who, *aimed):
        if fight.all[each].hidden:
            who, aimed, ally = _brought_out(fight, who, aimed, ally)
            break
    it = fight.all[who]
    if not move.at_will:
        it = it.with_vitals(it.vitals.spending(move.id))
    if opening:
        fight.put(openings.use_up(it, chance, opening))
        if chance.key in _SEIZING:
            fight.say(who, _SEIZING[chance.key], "act")
    else:
        _pay(fight, it, move)
    Use(fight, move, who, aimed, ally, aim.ticks if move.attack else (), called).play(opening)


def _brought_out(
    fight: Fight, who: str, aimed: tuple[str, ...], ally: str
) -> tuple[str, tuple[str, ...], str]:
    """The same combatants, by the ids that they have once seen."""
    ids = {it: roster.reveal(fight, it) for it in dict.fromkeys((who, *aimed, ally)) if it}
    return ids[who], tuple(ids[each] for each in aimed), ids.get(ally, "")


def _pay(fight: Fight, it: Combatant, move: Move) -> None:
    quickened = _QUICKENED in it.conditions and economy.is_quickened(it, move)
    budget, acted = economy.after(it, economy.cost_of(it, move) if quickened else move.cost)
    done = (move.id,) if turns.BEGUN in it.this_turn else (turns.BEGUN, move.id)
    fight.all[it.id] = changed(it, budget=budget, acted=acted, this_turn=it.this_turn + done)
    if it.openings:
        turns.begin_acting(fight, it.id)
    if quickened:
        fight.drop_effects(it.id, lambda each: each.is_(_QUICKENED))
