"""What a combatant can do when its token is next."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import MORE_MENU, MOVE_MENU, ONWARD, Action, Command, Viewer
from rules.systems.destiny.battle import legality, real_dice, timing
from rules.systems.destiny.battle.aiming import Aiming
from rules.systems.destiny.battle.legality import GUARD_DICE, GUARD_TICKS, RECOVERIES, USE
from rules.systems.destiny.battle.state import Combatant, State

OTHER = "Move, guard or flee"
_WORDS = {
    "step": ("Step",),
    "flip": ("Turn round",),
    "guard": ("Guard", f"+{GUARD_DICE} Defense and Ward dice for {GUARD_TICKS} ticks"),
    "gather": ("Gather Focus", "+1 Focus"),
    "flee": ("Flee",),
    "surrender": ("Offer to surrender", "The other side may accept"),
    "stir": ("Stir, and try to wake",),
}


def offers(state: State, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterator[Action]:
    if legality.may_roll_initiative(state, it):
        quickness = it.total("quickness")
        name = f"Roll initiative: 1d6 {'−' if quickness < 0 else '+'} {abs(quickness)}"
        yield Action("initiative", name, ONWARD, dice=(real_dice.INITIATIVE,), timeless=True)
    for ability in it.block.abilities:
        if not legality.why_not_act(state, it, key := USE + ability.id):
            chosen = draft if draft and (draft.who, draft.action) == (it.id, key) else Command(key)
            yield Aiming(state, it, ability, chosen, viewer).action()
    for key in RECOVERIES:
        if not legality.why_not_act(state, it, key):
            yield _plain(state, it, key)


def _plain(state: State, it: Combatant, key: str) -> Action:
    name, *tags = _WORDS[key]
    group = ONWARD if key == "stir" else OTHER
    menu = MOVE_MENU if key in ("step", "flip", "flee") else MORE_MENU
    form = replace(legality.plain_form(state, it, key), name=name, group=group, menu=menu)
    if key == "flee":
        return form
    tick = timing.landing(state, it, RECOVERIES[key], occasion=key)
    return replace(
        form,
        tags=(*tags, f"Recovery {tick - state.now}", timing.place(state, it, tick)),
        marks=str(tick),
        dice=tuple(real_dice.afterwards(it, GUARD_DICE if key == "guard" else 0)),
    )
