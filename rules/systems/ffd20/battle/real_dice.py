"""The rolls for which a form takes real dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.dice import Wanted
from rules.systems.ffd20.battle import damage, hit_points, saves
from rules.systems.ffd20.battle.circumstances import Situation, riders_for
from rules.systems.ffd20.battle.recipients import Cause, recipients
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Effect, recipient

_AFTER_AN_ATTACK = ("attack", "hit", "miss", "critical", "kill")


def _each_die(name: str, text: str | None, heading: str = "", rare: bool = False) -> list[Wanted]:
    return [Wanted(name, sides, 1, heading, rare) for sides in damage.sides_of(text or "")]


def of_move(
    state: State,
    it: Combatant,
    move: Move,
    situations: Mapping[str, Situation],
    allies: Sequence[str],
) -> Iterator[Wanted]:
    """`situations` is by the targets' ids. Of the `allies`, one is to be chosen."""
    targets = list(situations)
    if move.against:
        yield from _strikes(state, it, move, situations)
        yield from of_triggers(state, it, _AFTER_AN_ATTACK, targets)
    yield from _of_effects(state, Cause(move.name, it.id), move.how.effects, targets, allies)
    if state.board and move.shoves:
        squares = max(each.squares for each in move.shoves)
        yield from (die for who in targets for die in of_edge(state, it, state.all[who], squares))
    if any(each.do == "heal" for each in move.how.effects):
        friends = [each.id for each in state.order if each.friendly == it.friendly]
        yield from of_triggers(state, it, ("heal",), friends)


def _strikes(
    state: State, it: Combatant, move: Move, situations: Mapping[str, Situation]
) -> Iterator[Wanted]:
    """Every rider that suits the move has boxes, which are folded away unless it applies now.

    Whether a foe is weak to it is a secret, so that one is always folded.
    """
    riders = [each for each in riders_for(it, move) if move.damage and each.rider.dice]
    aimed = [state.all[who].name for who in situations] if move.how.targets > 1 else [""]
    for at, heading in enumerate(damage.strike_names(move)):
        yield from (Wanted(damage.to_hit(name), 20, 1, heading) for name in aimed)
        yield from _each_die(damage.DAMAGE, move.damage.dice if move.damage else "", heading)
        for edge in riders:
            when, once = edge.rider.when, edge.rider.once_per_turn
            likely = when != "target-weak" and any(each.holds(when) for each in situations.values())
            if not (once and at):
                name = damage.rider_name(edge)
                yield from _each_die(name, edge.rider.dice, "" if once else heading, not likely)


def of_triggers(
    state: State, it: Combatant, occasions: tuple[str, ...], targets: Sequence[str] = ()
) -> Iterator[Wanted]:
    for name, trigger, _ in (each for on in occasions for each in it.triggers(on)):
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
        if not (effect.do == "save" or (effect.do == "heal" and effect.dice)):
            continue
        to = recipient(effect)
        chosen = {"target": targets, "ally": allies}.get(to)
        for who in chosen or recipients(state, to, cause):
            it = state.all[who]
            if it.friendly != user.friendly or (it.hidden and it is not user):
                continue
            if effect.do == "heal":
                yield from _each_die(hit_points.healing_name(cause.name, it), effect.dice)
            else:
                yield from of_saves(it)


def of_edge(state: State, user: Combatant, moved: Combatant, squares: int) -> list[Wanted]:
    """For one who could be forced into a pit or onto harmful ground that the user's side knows."""
    field = state.field
    near = field.layout.hazards.intersection(field.map.squares_in(moved.space.around(squares)))
    known = near & field.board.explored if field.in_fog(user) else near
    seen = not user.friendly or field.shown(moved)
    return [Wanted(saves.edge_save_name(moved), 20)] if known and seen and not moved.flying else []


def of_saves(it: Combatant) -> list[Wanted]:
    return [Wanted(saves.save_name(it, each), 20) for each in it.saves_against]
