"""What one viewer may know of a battle. Nothing hidden is read on a player's behalf."""

from rules.core.actions import Viewer
from rules.core.character.sheet import Gauge
from rules.core.combat.battle import Row
from rules.core.words import listed
from rules.systems.destiny import cards, describe
from rules.systems.destiny.battle import arena, blows
from rules.systems.destiny.battle.board import FACINGS
from rules.systems.destiny.battle.narrator import ENDINGS
from rules.systems.destiny.battle.state import Combatant, State, TrackMarker
from rules.systems.destiny.schema.entries import Benefits


def view(state: State, viewer: Viewer) -> arena.ArenaView:
    seen = sorted((each for each in state.combatants if each.seen_by(viewer)), key=_order)
    markers = sorted(
        (it for it in state.markers if viewer.gm or not it.story.secret), key=lambda it: it.tick
    )
    return arena.ArenaView(
        f"Tick {describe.tick(state.now)}"
        if state.begun
        else f"Set-up: {cards.SETUPS[state.setup].lower()}",
        _headline(state),
        tuple(_row(state, each, viewer) for each in seen),
        bool(state.ending),
        arena.tokens(state, viewer),
        arena.strips(state, markers),
        tuple(_coming(state, each, viewer) for each in markers),
    )


def _order(it: Combatant) -> tuple[bool, bool, int, bool]:
    return not it.present, it.tick is None, it.tick or 0, not it.hero


def _headline(state: State) -> str:
    if state.ending:
        return ENDINGS[state.ending]
    if not state.begun:
        return "Take your places!"
    names = [each.name for each in state.up]
    return f"{names[0]}'s turn" if len(names) == 1 else f"{listed(names, 'or')} may act first"


def _coming(state: State, marker: TrackMarker, viewer: Viewer) -> str:
    victim = state.find(marker.victim)
    name = f"Poison in {victim.name}" if victim else marker.story.name
    details = f": {cards.story(marker.story)}" if viewer.gm and not victim else ""
    secret = " (secret)" if marker.story.secret else ""
    return f"Tick {describe.tick(marker.tick)}, {name}{secret}{details}"


def _row(state: State, it: Combatant, viewer: Viewer) -> Row:
    numbers_shown = viewer.gm or not it.secret
    status = "dead" if it.dead else it.out or ("wounded" if it.hp <= it.most("hp") // 2 else "")
    stats = (blows.defense(it), *map(it.stat, ("ward", "armour", "resistance", "quickness")))
    waiting = not (state.begun or state.ending) and it.hero and it.present and it.tick is None
    where = f"At {it.square.name}, facing {FACINGS[it.facing]}."
    return Row(
        it.id,
        it.name,
        it.block.title if numbers_shown else "",
        it.hero,
        describe.tick(it.tick) if it.tick is not None and it.present else "",
        acting=waiting or state.is_up(it),
        controlled=it.answers_to(viewer),
        hidden=it.hidden,
        down=bool(it.out),
        status=status,
        gauges=_gauges(it, status) if numbers_shown else (),
        stats=stats if numbers_shown else (),
        effects=_effects(it),
        notes=_notes(it) if numbers_shown else (),
        where=where if numbers_shown and it.present else "",
        meanings=tuple(f"{each.capitalize()}: {each.meaning}" for each in it.ailments),
        left=f"{it.mp} mp, {it.focus} Focus" if it.answers_to(viewer) else "",
    )


def _gauges(it: Combatant, status: str) -> tuple[Gauge, ...]:
    hp = Gauge("hp", "HP", it.hp, it.most("hp"), status if it.out else "")
    mp = Gauge("mp", "MP", it.mp, it.most("mp"))
    return hp, mp, Gauge("focus", "Focus", it.focus, it.most("focus"))


def _effects(it: Combatant) -> tuple[str, ...]:
    found = [f"{key.capitalize()}, potency {potency}" for key, potency in it.ailments.items()]
    found += (
        f"{describe.timed_effect(each.effect)}, to tick {describe.tick(each.until)}"
        for each in it.effects
    )
    if borrowed := describe.points(it.borrowed_hp, it.borrowed_mp):
        found.append(f"{borrowed} borrowed until the battle ends")
    found += ["offers to surrender"] if it.yielding else []
    return (*found, "will accept a truce") if it.truce else tuple(found)


def _notes(it: Combatant) -> tuple[str, ...]:
    block = it.block
    weak = [f"Weak to {listed(block.weak)}."] if block.weak else []
    triggers = tuple(each.trigger for each in block.reactions)
    benefits = Benefits(resists=block.resists, immune=block.immune, triggers=triggers)
    purse = [] if it.hero else [f"Has {it.purse or 'no'} gil to steal."]
    return *weak, *describe.traits(benefits), *purse
