"""Recovery, and where an action will put its user's token as far as is known before any roll."""

from collections.abc import Iterable

from rules.systems.destiny import describe
from rules.systems.destiny.abilities import QUICKEST
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.schema.effects import Effect
from rules.systems.destiny.terms import Ailment

# The triggers that using a sort of ability sets off. A plain action's has the action's own key.
OCCASIONS = {"spell": "cast", "item": "item"}
HASTE_LEVEL, HASTE_ABOVE, SLOW_TICKS = 6, 5, 2
LONGEST_DELAY = 999


def recovery(it: Combatant, ticks: int, advance: int = 0) -> int:
    slowed = SLOW_TICKS if Ailment.SLOW in it.ailments else 0
    return max(ticks + slowed + it.total("recovery"), QUICKEST) + advance


def delayed(tick: int, ticks: int, now: int) -> int:
    """Never back onto the present tick, or a token could go on acting with no time passing."""
    return min(max(tick + ticks, min(tick, now + 1)), max(tick, now + LONGEST_DELAY))


def haste(it: Combatant) -> int:
    """A d6 at or under this makes a Recovery one tick shorter."""
    if it.block.level < HASTE_LEVEL:
        return 0
    return min(max(it.total("quickness") - HASTE_ABOVE, 0), 6)


def landing(
    state: State,
    it: Combatant,
    ticks: int,
    advance: int = 0,
    own: Iterable[Effect] = (),
    occasion: str = "",
) -> int:
    """`own` is the action's effects that are sure to fall on its user."""
    tick = state.now + recovery(it, ticks, advance)
    triggers = (each.trigger for each in it.block.reactions if each.trigger.on == occasion)
    for effect in (*own, *(each for trigger in triggers for each in trigger.effects)):
        if effect.do == "delay" and effect.to != "allies":
            tick = delayed(tick, effect.amount, state.now)
    return tick


def place(state: State, it: Combatant, tick: int) -> str:
    """The tick, and who would then be just ahead of the token."""
    earlier = [
        each
        for each in state.present
        if each.id != it.id and (each.tick or 0, not each.hero) <= (tick, not it.hero)
    ]
    last = max(earlier, key=lambda each: (each.tick or 0, not each.hero), default=None)
    after = f"after {last.name}" if last else "before anyone else"
    return f"Next at tick {describe.tick(tick)}, {after}"
