"""The squares at which an area is most worth aiming, for its form and for the policy."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from rules.grid.areas import blasts
from rules.grid.squares import Space, Square, crow_flies, distance
from rules.systems.ffd20.battle.mapped import areas
from rules.systems.ffd20.battle.mapped.field import Mapped, range_of
from rules.systems.ffd20.battle.state import Combatant
from rules.systems.ffd20.moves import Move

MOST = 6


def likely(field: Mapped, user: Combatant, move: Move) -> Iterator[tuple[Square, Combatant]]:
    """Each with a foe there. First are those that would, in the open, catch most foes and fewest
    friends. Only what the user's side knows goes into it."""
    return islice(_legal(field, user, move), MOST)


def _legal(field: Mapped, user: Combatant, move: Move) -> Iterator[tuple[Square, Combatant]]:
    known = [each for each in (user, *field.known_to(user)) if not each.down]
    heedless = any(each.affects == "all" for each in move.lays)
    people = known if heedless else areas.exposed(user, move, known)
    foes = {at for at, each in enumerate(people) if each.friendly != user.friendly}
    groups = defaultdict[tuple[int, ...], list[Square]](list)
    for square, held in _coverage(field, user, move, people).items():
        if not foes.isdisjoint(held):
            groups[tuple(held)].append(square)

    def merit(group: tuple[int, ...]) -> tuple[int, int]:
        return len(set(group) - foes) * 2 - len(foes.intersection(group)), len(group)

    for group in sorted(groups, key=merit):
        first = people[min(foes.intersection(group))]
        squares = sorted(groups[group], key=lambda at: crow_flies(Space(*at), first.space))
        legal = (at for at in squares if not areas.why_not_aim(field, user, move, at))
        if found := next(legal, None):
            yield found, first


def _coverage(
    field: Mapped, user: Combatant, move: Move, people: list[Combatant]
) -> dict[Square, list[int]]:
    """For each square, the places in `people` of those whom aiming there would cover."""
    how, found = move.how, defaultdict[Square, list[int]](list)
    if how.blast:
        middles = (
            (it.x + it.size // 2, it.y + it.size // 2) for it in blasts(user.space, how.burst)
        )
        blocks = {at: areas.footprint(user, move, at)[1] for at in middles}
        return {
            at: [index for index, it in enumerate(people) if not distance(block, it.space)]
            for at, block in blocks.items()
        }
    most = user.block.speed.value if areas.dives(user, move) else range_of(user, move)[0]
    zones = (each.size or how.burst for each in move.lays if each.do == "zone")
    radius, here = how.burst if move.spreads else max(zones, default=1), user.space
    in_range = set(field.map.squares_in(here.around(most)))
    for index, it in enumerate(people):
        for square in sorted(in_range.intersection(field.map.squares_in(it.space.around(radius)))):
            found[square].append(index)
    return found
