"""What one viewer may know of a battle. Nothing hidden is read on a player's behalf."""

from collections.abc import Iterator

from rules.core.actions import Viewer
from rules.core.character.sheet import Gauge
from rules.core.combat.battle import Row, View
from rules.core.words import counted, listed
from rules.systems.ffviii import describe
from rules.systems.ffviii.battle.narrator import ENDINGS
from rules.systems.ffviii.battle.state import Combatant, State, precedence
from rules.systems.ffviii.terms import Status


def view(state: State, viewer: Viewer) -> View:
    seen = sorted((each for each in state.combatants if each.seen_by(viewer)), key=precedence)
    return View(
        f"Round {state.round}" if state.round else "Turn order",
        _headline(state),
        tuple(_row(state, each, viewer) for each in seen),
        bool(state.ending),
    )


def _headline(state: State) -> str:
    if it := state.find(state.turn):
        return f"{it.name}'s turn{', again' if it.second_command else ''}"
    return ENDINGS.get(state.ending, "Roll for turn order!")


def rolls_for_order(state: State, it: Combatant) -> bool:
    return it.present and it.initiative is None and not (state.round or state.ending)


def _row(state: State, it: Combatant, viewer: Viewer) -> Row:
    shown = viewer.gm or not it.secret
    held = [f"{each.label} ({counted(each.turns, 'turn')})" for each in it.effects]
    if it.present and not it.hero and state.shows_spells(it):
        held.append(_holdings(state, it))
    junctions = [each.words(it.stock.get(each.spell, 0)) for each in it.block.junctions]
    return Row(
        it.id,
        it.name,
        it.block.title if shown else "",
        it.hero,
        "" if it.initiative is None else describe.figure(it.initiative),
        acting=state.turn == it.id or (it.hero and rolls_for_order(state, it)),
        controlled=it.answers_to(viewer),
        hidden=it.hidden,
        down=it.fled or not it.hp,
        status=it.condition,
        gauges=(_health(it),) if shown else (),
        stats=it.stats.listed if shown else (),
        effects=tuple(held),
        notes=tuple(_notes(state, it, junctions)) if shown else (),
        left=", ".join(junctions),
        meanings=tuple(f"{each.capitalize()}: {each.meaning}" for each in Status if it.under(each)),
    )


def _health(it: Combatant) -> Gauge:
    note = it.condition if it.fled or not it.hp else ""
    if it.present and it.at_limit and it.block.limit:
        note = "Limit"
    return Gauge("hp", "HP", it.hp, it.most_hp, note)


def _holdings(state: State, it: Combatant) -> str:
    if not it.draws_left:
        return "Drawn dry"
    spells = listed(state.spells[key].name for key in it.block.holds)
    return f"Holds {spells} ({counted(it.draws_left, 'draw')})"


def _notes(state: State, it: Combatant, junctions: list[str]) -> Iterator[str]:
    if stock := [f"{state.spells[key].name} ×{count}" for key, count in it.stock.items() if count]:
        yield f"Stock: {', '.join(stock)}."
    yield from (f"{each}." for each in junctions)
    if not (it.hero or state.shows_spells(it)):
        yield f"{_holdings(state, it)}."
    yield from describe.traits(it.block.traits)
    for move in it.block.counters:
        yield f"When hit at close quarters, {move.name}: {' '.join(describe.art(move.art))}"
