"""What is spent stays spent: a power that takes the place of a spent one is spent too."""

from collections.abc import Iterator, Sequence

from rules.systems.ffd20.advancement import slot_for
from rules.systems.ffd20.library import Library
from rules.systems.ffd20.schema.heroes import Job
from rules.systems.ffd20.schema.powers import InnatePower, Power
from rules.systems.ffd20.terms import Usage


def _placed(
    library: Library, key: str, job: Job | None
) -> tuple[object, InnatePower | Power] | None:
    """The place that a power fills on a sheet, and the power."""
    if power := library.power(key, job):
        return slot_for(power.level, power.usage), power
    kind, innate = library.innate_powers.get(key, ("", None))
    return ((kind, innate.usage), innate) if innate else None


def in_same_place(
    library: Library, key: str, others: Sequence[str], job: Job | None
) -> list[InnatePower | Power]:
    own = _placed(library, key, job)
    found = filter(None, (_placed(library, each, job) for each in others))
    return [power for place, power in found if own and place == own[0]]


def carried_over(
    library: Library, spent: Sequence[str], held: Sequence[str], job: Job | None
) -> Iterator[str]:
    """`spent`, with each power that is not `held` any more named as the one in its place."""
    fresh = [key for key in held if key not in spent]
    for key in dict.fromkeys(spent):
        replacements = [] if key in held else in_same_place(library, key, fresh, job)
        if replacements:
            fresh.remove(replacements[0].id)
            yield from [replacements[0].id] * spent.count(key)
        # A daily stays listed beside an encounter power, or a short rest would bring it back.
        if not replacements or (
            replacements[0].usage is not Usage.DAILY and _is_daily(library, key, job)
        ):
            yield from [key] * spent.count(key)


def _is_daily(library: Library, key: str, job: Job | None) -> bool:
    placed = _placed(library, key, job)
    return bool(placed and placed[1].usage is Usage.DAILY)
