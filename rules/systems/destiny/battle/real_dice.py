"""The names of the rolls that a combatant makes, and how many dice a form asks for."""

from collections.abc import Iterator

from rules.core.stats import Stat
from rules.dice import Wanted
from rules.systems.destiny import pools
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.battle import timing
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.terms import Ailment

INITIATIVE, QUICKNESS = Wanted("Initiative", 6), Wanted("Quickness", 6)


def strike_names(ability: Ability) -> list[str]:
    name, strikes = f"{ability.art.roll.capitalize()} dice", ability.art.strikes
    return [f"{name}, strike {at + 1}" for at in range(strikes)] if strikes > 1 else [name]


def defence_name(defender: Combatant, ability: Ability, strike: int) -> str:
    return f"{defender.name} defends" + (
        f", strike {strike + 1}" if ability.art.strikes > 1 else ""
    )


def ward_name(ailment: Ailment) -> str:
    return f"Ward against {ailment.capitalize()}"


def ward_pool(it: Combatant) -> Stat:
    return it.stat("ward").plus(*it.stat("shake").parts)


def afterwards(it: Combatant, ward_gained: int = 0) -> Iterator[Wanted]:
    """What it rolls once an action is over."""
    if timing.haste(it):
        yield QUICKNESS
    for ailment in it.ailments:
        if ailment is not Ailment.POISON:
            yield Wanted(ward_name(ailment), 6, pools.count(ward_pool(it)) + ward_gained)
