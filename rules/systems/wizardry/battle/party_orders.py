"""One order for all of a player's heroes who have not chosen. It needs no monster's numbers."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Command, Viewer
from rules.systems.wizardry.battle import declaring, legality
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import PARRY, RUN, Combatant, Declaration, State

_FIGHT, _REPEAT, _RUN = "all-fight", "all-repeat", "all-run"


def _waiting(state: State, viewer: Viewer) -> list[Combatant]:
    return [each for each in state.undecided if each.id in viewer.heroes]


def offers(state: State, viewer: Viewer) -> Iterator[Action]:
    own = [each for each in state.combatants if each.id in viewer.heroes]
    if len(own) < 2 or not (waiting := _waiting(state, viewer)):
        return
    who = "Others" if any(it.declared for it in own) else "All"
    orders = {_FIGHT: (f"{who} fight", "Weapons only")}
    if any(_repeated(state, each).key != _attack(state, each).key for each in waiting):
        orders[_REPEAT] = ("Repeat", "Same attacks")
    orders[_RUN] = (f"{who} run", "")
    for key, (name, tag) in orders.items():
        tags = (tag,) if tag else ()
        yield Action(legality.in_round(state, key), name, ONWARD, tags, timeless=True)


def give(fight: Fight, command: Command) -> None:
    state, order = fight.base, legality.declared_key(command)
    choose = _repeated if order == _REPEAT else _attack
    for it in _waiting(state, command.by):
        fight.put(replace(it, declared=Declaration(RUN) if order == _RUN else choose(state, it)))


def _attack(state: State, it: Combatant) -> Declaration:
    """The first that reaches a foe and uses nothing up."""
    for key, ability in it.profile.abilities.items():
        free = not (ability.rules.cost or ability.rules.uses)
        if ability.art.hostile and free and not legality.why_closed(state, it, key):
            return declaring.repeated(state, it, Declaration(key))
    return Declaration(PARRY)


def _repeated(state: State, it: Combatant) -> Declaration:
    """A second cure or a second flask is seldom wanted, so whoever used one attacks."""
    last = it.ability(it.last.key) if it.last else None
    attacked = last and last.art.hostile and last.rules.kind != "supply"
    if it.last and attacked and not legality.why_closed(state, it, it.last.key):
        return declaring.repeated(state, it, it.last)
    return _attack(state, it)
