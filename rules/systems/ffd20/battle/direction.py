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
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.library import Library

_BEGIN, _END = beginning("initiative"), ending("defeat")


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
    if state.round == 0:
        yield _BEGIN
        yield _surprise(state)
    yield adding(library.monsters.values())
    if beaten(state.order, friendly=False):
        yield Action("victory", "Declare victory", ONWARD)
    elif beaten(state.order, friendly=True):
        yield Action("defeat", "Declare defeat", ONWARD)
    yield _END


def onward(state: State) -> Command | None:
    """With no foe left in sight a hidden one springs out, as it does in the other games."""
    if state.ending or not state.round:
        return None if state.ending else Command(_BEGIN.key)
    foes = [each for each in state.order if not (each.friendly or each.down)]
    if not foes:
        return Command("victory")
    if beaten(state.order, friendly=True):
        return Command("defeat")
    return Command("set:reveal", foes[0].id) if all(each.hidden for each in foes) else None


def perform(fight: Fight, command: Command) -> None:
    if command.action == "surprise":
        turns.surprise(fight, friendly=command.one("side") == "party")
    if command.action in ("begin", "surprise"):
        turns.begin(fight)
    else:
        _end(fight, command.one("ending") if command.action == "end" else command.action)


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
    fight.ending, fight.turn = result, ""
    fight.record(BattleEnded(result))
    for who in fight.all:
        fight.drop_effects(who, lambda _: True)
        fight.put(replace(fight[who], budget=(), cutting_in=False, openings=()))
        # A battle called off before it began is not an encounter.
        if fight[who].hero and fight.round and not fight[who].vitals.dead:
            _count_encounter(fight, fight[who])
    fallen = (*fight.removed, *(each for it in fight.all.values() for each in it.spoils))
    if earned := sum(each.xp for each in fallen):
        fight.record(events.XpEarned(earned))


def _count_encounter(fight: Fight, hero: Combatant) -> None:
    """Every second one is a milestone, which gives an action point."""
    vitals, milestone = hero.vitals, hero.vitals.encounters % 2
    points = vitals.action_points + milestone
    vitals = replace(vitals, encounters=vitals.encounters + 1, action_points=points)
    fight.put(replace(hero, vitals=vitals))
    if milestone:
        fight.record(events.MilestoneReached(hero.who))
