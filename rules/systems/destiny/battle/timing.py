"""Where an action will put its user's token, as far as that is known before any roll."""

from collections.abc import Iterable

from rules.systems.destiny import describe
from rules.systems.destiny.battle import plans
from rules.systems.destiny.battle.state import Combatant, State
from rules.systems.destiny.schema.effects import Effect

# The triggers that using a sort of deed sets off. A plain action's has the action's own key.
OCCASIONS = {"spell": "cast", "item": "item"}


def landing(
    state: State,
    it: Combatant,
    ticks: int,
    advance: int = 0,
    own: Iterable[Effect] = (),
    occasion: str = "",
) -> int:
    """`own` is the action's effects that are sure to fall on its user."""
    tick = state.now + plans.recovery(it, ticks, advance)
    triggers = (each.trigger for each in it.block.reactions if each.trigger.on == occasion)
    for effect in (*own, *(each for trigger in triggers for each in trigger.effects)):
        if effect.do == "delay" and effect.to != "allies":
            tick = plans.delayed(tick, effect.amount, state.now)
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
