"""The rolls for which a form takes real dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.dice import Wanted
from rules.systems.ffd20 import describe
from rules.systems.ffd20.battle import damage, effects
from rules.systems.ffd20.battle.circumstances import Scene
from rules.systems.ffd20.battle.effects import Cause
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import Edge, Move
from rules.systems.ffd20.schema.effects import Effect, Empower, Heal, Prime
from rules.systems.ffd20.terms import Until

_AFTER_AN_ATTACK = ("attack", "hit", "miss", "critical", "kill")


def _each_die(name: str, text: str | None, heading: str = "", rare: bool = False) -> list[Wanted]:
    return [Wanted(name, sides, 1, heading, rare) for sides in damage.sides_of(text or "")]


def of_move(
    state: State, it: Combatant, move: Move, scenes: Mapping[str, Scene], allies: Sequence[str]
) -> Iterator[Wanted]:
    """`scenes` is by the targets' ids. Of the `allies`, one is to be chosen."""
    targets = list(scenes)
    if move.against:
        yield from _strikes(state, it, move, scenes)
        yield from of_triggers(state, it, _AFTER_AN_ATTACK, targets)
    yield from _of_effects(state, Cause(move.name, it.id), move.how.effects, targets, allies)
    if any(type(each) is Heal for each in move.how.effects):
        friends = [each.id for each in state.order if each.friendly == it.friendly]
        yield from of_triggers(state, it, ("heal",), friends)


def _strikes(
    state: State, it: Combatant, move: Move, scenes: Mapping[str, Scene]
) -> Iterator[Wanted]:
    """Every rider that suits the move has boxes, which are folded away unless it applies now.

    Whether a foe is weak to it is a secret, so that one is always folded.
    """
    lent = (
        Edge(each.name, each.effect.rider) for each in it.lasting if type(each.effect) is Empower
    )
    riders = [
        each
        for each in (*move.edges, *it.block.edges, *lent)
        if move.damage and each.rider.dice and move.how.suits(each.rider)
    ]
    aimed = [state.all[who].name for who in scenes] if move.how.targets > 1 else [""]
    for at, heading in enumerate(damage.strike_names(move)):
        yield from (Wanted(damage.to_hit(name), 20, 1, heading) for name in aimed)
        yield from _each_die(damage.DAMAGE, move.damage.dice if move.damage else "", heading)
        for edge in riders:
            when, once = edge.rider.when, edge.rider.once_per_turn
            likely = when != "target-weak" and any(each.holds(when) for each in scenes.values())
            if not (once and at):
                name = damage.rider_name(edge)
                yield from _each_die(name, edge.rider.dice, "" if once else heading, not likely)


def of_triggers(
    state: State, it: Combatant, occasions: tuple[str, ...], targets: Sequence[str] = ()
) -> Iterator[Wanted]:
    held = [(each.name, each.trigger) for each in it.block.reactions]
    held += [(each.name, each.effect.trigger) for each in it.lasting if type(each.effect) is Prime]
    for name, trigger in held:
        if trigger.on in occasions:
            found = _of_effects(state, Cause(name, it.id), trigger.effects, targets, ())
            yield from (each._replace(rare=True) for each in found)


def _of_effects(
    state: State,
    cause: Cause,
    listed: Iterable[Effect],
    targets: Sequence[str],
    allies: Sequence[str],
) -> Iterator[Wanted]:
    """Healing and saving throws, for those of the user's side who are in sight."""
    user = state.all[cause.user]
    for effect in listed:
        if not (effect.do == "save" or (type(effect) is Heal and effect.dice)):
            continue
        to = describe.recipient(effect)
        chosen = {"target": targets, "ally": allies}.get(to)
        for who in chosen or effects.recipients(state, to, cause):
            it = state.all[who]
            if it.friendly != user.friendly or (it.hidden and it is not user):
                continue
            if type(effect) is Heal:
                yield from _each_die(effects.healing_name(cause.name, it), effect.dice)
            else:
                yield from of_saves(it)


def of_saves(it: Combatant) -> Iterator[Wanted]:
    for each in it.lasting:
        if each.effect.until is Until.SAVE:
            yield Wanted(effects.save_name(it, each), 20)
