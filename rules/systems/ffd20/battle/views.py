"""What one viewer may know of a battle. Nothing hidden is read on a player's behalf."""

from rules.core.actions import Viewer
from rules.core.combat.battle import Row, View
from rules.core.stats import Stat
from rules.core.words import listed
from rules.systems.ffd20 import describe, power_text
from rules.systems.ffd20.battle import modifiers, openings
from rules.systems.ffd20.battle.direction import beaten
from rules.systems.ffd20.battle.mapped import walking
from rules.systems.ffd20.battle.mapped.offers import offering
from rules.systems.ffd20.battle.mapped.views import on_map
from rules.systems.ffd20.battle.narrator import SURPRISE_ROUND, BattleNarrator
from rules.systems.ffd20.battle.offers import OUT_OF_TURN
from rules.systems.ffd20.battle.state import ActiveEffect, Combatant, State
from rules.systems.ffd20.terms import Condition, Defense, Until, Usage

_FROM_SOMEONE = (Condition.MARKED, Condition.COVERED, Condition.QUARRY)


def view(state: State, viewer: Viewer) -> View:
    seen = [each for each in state.order if each.seen_by(viewer)]
    found = View(
        _moment(state),
        _headline(state, seen),
        tuple(_row(state, each, viewer) for each in seen),
        over=bool(state.ending),
    )
    return on_map(found, state, viewer) if state.board else found


def _moment(state: State) -> str:
    if state.surprise and state.round == 1:
        return SURPRISE_ROUND
    if state.exploring:
        return "Exploring"
    return f"Round {state.round}" if state.round else "Initiative"


def _headline(state: State, seen: list[Combatant]) -> str:
    if state.ending:
        return BattleNarrator.ENDINGS[state.ending]
    if state.exploring:
        return state.field.map.name
    if not state.round:
        return "Roll for initiative!"
    current = state.find(state.turn)
    turn = f"{current.name}'s turn" if current else "Nobody can act"
    if beaten(seen, friendly=True):
        return f"The whole party is down. {turn}"
    if all(each.friendly for each in seen):
        return f"No foe is in sight. {turn}"
    return f"No foe is left standing. {turn}" if beaten(seen, friendly=False) else turn


def _row(state: State, it: Combatant, viewer: Viewer) -> Row:
    open_book = viewer.gm or not it.secret
    controlled = it.answers_to(viewer)
    # Only its controller knows that it could act out of turn.
    poised = controlled and _poised(state, it, viewer)
    return Row(
        it.id,
        it.name,
        it.block.title if open_book else "",
        it.friendly,
        "" if it.initiative is None else str(it.initiative),
        acting=state.acting(it) or _awaited(state, it),
        controlled=controlled,
        hidden=it.hidden,
        down=it.down,
        status=it.vitals.status,
        gauges=it.vitals.gauges() if open_book else (),
        stats=_stats(it) if open_book else (),
        effects=tuple(_effect(state, it, each) for each in it.effects),
        notes=_notes(it, viewer) if open_book else (),
        left=_left(state, it, poised=poised) if controlled else "",
        poised=poised,
        meanings=_meanings(it),
        behind=it.behind,
    )


def _meanings(it: Combatant) -> tuple[str, ...]:
    held = (each for each in Condition if any(effect.is_(each) for effect in it.effects))
    return tuple(f"{each.capitalize()}: {each.meaning}" for each in held)


def _poised(state: State, it: Combatant, viewer: Viewer) -> bool:
    forms = map(offering(state, it, viewer).bare_form, openings.chances(it))
    walks = walking.walks(state, it) if state.board and it.openings else ()
    return any(not each.closed for each in forms) or any(each.opening for each in walks)


def _stats(it: Combatant) -> tuple[Stat, ...]:
    return *[modifiers.defense(it, each) for each in Defense], modifiers.speed(it)


def _awaited(state: State, it: Combatant) -> bool:
    """Whether the table is waiting for this hero to roll initiative, or to walk on."""
    calling = not state.round and not state.ending
    return calling and it.hero and it.initiative is None and not it.vitals.dead


def _effect(state: State, bearer: Combatant, each: ActiveEffect) -> str:
    source = state.find(each.source) if each.source != bearer.id else None
    words = describe.lingering(each.effect)
    if source and each.is_(*_FROM_SOMEONE):
        words += f" by {source.name}"
    if each.due and each.effect.until is not Until.SUSTAINED:
        words += " until the end of this turn"
    elif until := describe.ending(each.effect):
        own = "their" if bearer.hero else "its"
        user = f"{source.name}'s" if source else own
        words += f" {describe.duration(until, user, own)}"
    words += describe.sequel(each.effect)
    return words if each.effect.do in ("condition", "focus") else f"{each.name}: {words}"


def _left(state: State, it: Combatant, *, poised: bool) -> str:
    if not state.acting(it) or it.inert:
        return OUT_OF_TURN if poised else ""
    allowed = 1 - it.acted if it.has(Condition.DAZED) else len(it.budget)
    if not it.budget or allowed < 1:
        return "No actions left"
    left = f"Left: {', '.join(it.budget)}"
    return f"{left} (dazed: only {allowed} of them)" if allowed < len(it.budget) else left


def _notes(it: Combatant, viewer: Viewer) -> tuple[str, ...]:
    notes = [*map(power_text.resistance, it.block.resist), *power_text.immunity(it.block.immune)]
    if not it.friendly:
        notes += [describe.rider(each.rider) for each in it.block.edges]
        notes += [describe.trigger(each.trigger) for each in it.block.reactions]
    if it.friendly or viewer.gm:
        notes += _spent(it)
    if viewer.gm and it.known:
        notes.append("The players can see its numbers.")
    return tuple(notes)


def _spent(it: Combatant) -> list[str]:
    """A consumable's count is on its own button."""
    items = {each.id for each in it.block.moves if each.how.usage is Usage.CONSUMABLE}
    names = [name for key, name in it.spent_names.items() if key not in items]
    return [f"Spent: {listed(names)}."] if names else []
