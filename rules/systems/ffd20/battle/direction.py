"""What the GM does to the battle as a whole: begin it, add to it and end it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Choice, Command, Field, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.events import BattleEnded, Joined
from rules.core.combat.forms import BATTLE, adding, beginning, ending
from rules.systems.ffd20.battle import events, roster, turns
from rules.systems.ffd20.battle.fight import Fight
from rules.systems.ffd20.battle.mapped import gm_tools as map_tools
from rules.systems.ffd20.battle.mapped import resting
from rules.systems.ffd20.battle.mapped.events import ExploringBegan
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.library import Library

_BEGIN, _END = beginning("initiative"), ending("defeat")
_EXPLORE = Action(
    "explore",
    "Go on exploring",
    BATTLE,
    lines=("Turns stop, and the party walks freely. Rewards wait until the battle is ended.",),
)


def beaten(order: Sequence[Combatant], *, friendly: bool) -> bool:
    return all(each.vitals.down for each in order if each.friendly == friendly)


def _surprise(state: State) -> Action:
    seen = any(not (each.friendly or each.hidden or each.vitals.dead) for each in state.order)
    sides = (
        Choice("monsters", "The monsters"),
        Choice("party", "The party", closed="" if seen else "Reveal a monster to spring it."),
    )
    lines = ("The surprised lose this round and grant combat advantage. The rest get one action.",)
    fields = (Field("side", "Who is surprised", "pick", sides),)
    return Action("surprise", "Begin with a surprise round", BATTLE, lines=lines, fields=fields)


def offers(state: State, library: Library) -> Iterator[Action]:
    if state.exploring:
        yield from (replace(map_tools.CALL, group=BATTLE), replace(_BEGIN, group=BATTLE))
        yield from (_surprise(state), resting.REST, adding(library.monsters.values()), _END)
    else:
        yield from _in_battle(state, library)
    if state.board:
        yield from map_tools.offers(state)


def _in_battle(state: State, library: Library) -> Iterator[Action]:
    if state.round == 0:
        yield _BEGIN
        yield _surprise(state)
    yield adding(library.monsters.values())
    if beaten(state.order, friendly=False):
        yield Action("victory", "Declare victory", ONWARD)
    elif beaten(state.order, friendly=True):
        yield Action("defeat", "Declare defeat", ONWARD)
    if state.board:
        foes = [each for each in state.order if not (each.friendly or each.hidden)]
        more_to_find = beaten(foes, friendly=False) and not beaten(state.order, friendly=False)
        yield replace(_EXPLORE, group=ONWARD) if more_to_find else _EXPLORE
    yield _END


def onward(state: State) -> Command | None:
    """With no foe left in sight a hidden one springs out, as it does in the other games.

    If they are all in the fog, the party has to go and find them.
    """
    if state.exploring:
        return None
    if state.ending or not state.round:
        return None if state.ending else Command(_BEGIN.key)
    foes = [each for each in state.order if not (each.friendly or each.down)]
    if not foes:
        return Command("victory")
    if beaten(state.order, friendly=True):
        return Command("defeat")
    if not all(each.hidden for each in foes):
        return None
    lurking = [each for each in foes if not state.board or state.field.watched(each.space)]
    return Command("set:reveal", lurking[0].id) if lurking else Command(_EXPLORE.key)


def perform(fight: Fight, command: Command) -> Refusal | None:
    match command.action:
        case "begin" | "surprise":
            fight.board = fight.board and replace(fight.board, exploring=False)
            if command.action == "surprise":
                turns.surprise(fight, friendly=command.one("side") == "party")
            turns.begin(fight)
        case "end":
            _end(fight, command.one("ending"))
        case "victory" | "defeat":
            _end(fight, command.action)
        case resting.REST.key:
            resting.rest(fight)
        case _EXPLORE.key:
            _explore(fight)
        case _:
            return map_tools.perform(fight, command)
    return None


def _explore(fight: Fight) -> None:
    """The next fight on this map is a new encounter."""
    _stand_down(fight)
    for it in fight.all.values():
        fight.put(
            replace(
                it,
                initiative=None,
                tie=None,
                went=0,
                promised=(),
                this_turn=(),
                this_battle=(),
                reacted=False,
                delayed=False,
            )
        )
    fight.sort()
    fight.board = replace(fight.field.board, exploring=True, minutes=fight.state().minutes)
    fight.round, fight.surprise = 0, False
    fight.record(ExploringBegan(fight.field.map.name))


def bring_in(fight: Fight, party: Mapping[str, Character], foes: Sequence[Foes]) -> Refusal | None:
    present = set(fight.all)
    if refusal := roster.admit(fight, party, foes):
        return refusal
    newcomers = [who for who in fight.all if who not in present]
    for who in newcomers:
        fight.record(Joined(fight[who].who))
    if fight.round:
        turns.enter(fight, newcomers)
    return None


def _end(fight: Fight, result: str) -> None:
    fight.ending = result
    fight.record(BattleEnded(result))
    _stand_down(fight)
    fallen = (*fight.removed, *(each for it in fight.all.values() for each in it.spoils))
    if earned := sum(each.xp for each in fallen):
        fight.record(events.XpEarned(earned))


def _stand_down(fight: Fight) -> None:
    fight.turn = ""
    for who in fight.all:
        fight.drop_effects(who, lambda _: True)
        fight.put(replace(fight[who], budget=(), cutting_in=False, openings=()))
        # A battle called off before it began is not an encounter.
        if fight[who].hero and fight.round and not fight[who].vitals.dead:
            _count_encounter(fight, fight[who])


def _count_encounter(fight: Fight, hero: Combatant) -> None:
    """Every second one is a milestone, which gives an action point."""
    vitals, milestone = hero.vitals, hero.vitals.encounters % 2
    points = vitals.action_points + milestone
    vitals = replace(vitals, encounters=vitals.encounters + 1, action_points=points)
    fight.put(replace(hero, vitals=vitals))
    if milestone:
        fight.record(events.MilestoneReached(hero.who))
