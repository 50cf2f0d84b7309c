"""What can be declared for the coming round.

A key names its round. A declaration can so be timeless, and yet never land in a later round.
"""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import ONWARD, Action, Choice, Command, Field, Viewer
from rules.core.words import listed
from rules.dice import Wanted, under
from rules.systems.wizardry import describe
from rules.systems.wizardry.battle import aiming, odds, real_dice
from rules.systems.wizardry.battle.state import PARRY, RUN, SHIFT, Combatant, Plan, State
from rules.systems.wizardry.profiles import Knack

IN_ROUND, ORDER = "-in-round-", "order:"
AGAIN, INSTINCT, ANY = "repeat", "instinct", "any"
FIGHT, SUPPLIES, OTHER = "Fight", "Supplies", "Change rank or run"
UNKNOWN = "The odds show once a monster's numbers are known."


def declarations(
    state: State, it: Combatant, viewer: Viewer, only: str = "", draft: Command | None = None
) -> Iterator[Action]:
    """`only` is one plan's key, to save working out the rest. A monster's go for its group."""
    if not it.able:
        return
    found = [
        _deed(state, it, each, viewer)
        for each in it.profile.knacks.values()
        if each.key == only or (not only and (each.deed.kind != "supply" or it.left(each.deed)))
    ]
    for action in (*found, *_plain(state, it, viewer)):
        key = key_of(state, it, action.key)
        mine = draft and (draft.who, draft.action) == (it.id, key)
        plan = Plan(action.key, draft.one("target") if draft and mine else "")
        dice = () if action.closed else _dice(state, it, plan)
        yield replace(action, key=key, timeless=True, button="Declare", dice=dice)


def _dice(state: State, it: Combatant, plan: Plan) -> tuple[Wanted, ...]:
    everyone = state.combatants
    if it.hero:
        again = plan.key == AGAIN and it.last
        return real_dice.wanted(everyone, it, repeated(state, it, again) if again else plan)
    group = (each for each in everyone if each.kind == it.kind and not each.hero and each.present)
    return tuple(
        roll for each in group for roll in under(each.name, real_dice.wanted(everyone, each, plan))
    )


def key_of(state: State, it: Combatant, plan: str) -> str:
    return f"{'' if it.hero else ORDER}{plan}{IN_ROUND}{state.round}"


def _deed(state: State, it: Combatant, knack: Knack, viewer: Viewer) -> Action:
    deed = knack.deed
    group = SUPPLIES if deed.kind == "supply" else FIGHT
    if closed := aiming.why_closed(state.combatants, it, knack):
        return Action(deed.key, deed.name, group, closed=closed)
    lines = describe.of_deed(deed, knack.formula, state.effects)
    fields: tuple[Field, ...] = ()
    if knack.takes_target:
        fields = (Field("target", "Target", "pick", tuple(_choices(state, it, knack, viewer))),)
    elif knack.hostile:
        found = (each for each in _choices(state, it, knack, viewer) if each.note)
        lines += tuple(f"{each.label}: {each.note}." for each in found)
    has_odds = (knack.attacks or deed.art.afflicts) and not viewer.gm
    if has_odds and any(each.secret for each in aiming.reachable(state.combatants, it, knack)):
        lines += (UNKNOWN,)
    tags = describe.tags(deed, knack.reach, it.left(deed))
    return Action(deed.key, deed.name, group, tags, lines, knack.shown, fields)


def _choices(state: State, it: Combatant, knack: Knack, viewer: Viewer) -> list[Choice]:
    """The likeliest is ticked. A monster may also be left to pick for itself."""
    found = aiming.candidates(state.combatants, it, knack)
    near = {each.id for each in aiming.reachable(state.combatants, it, knack)}
    by_group = knack.aim in ("group", "foes")
    sets: dict[str, list[Combatant]] = {}
    for each in sorted(found, key=lambda each: each.rank == "back"):
        sets.setdefault(each.group if by_group else each.id, []).append(each)
    choices = [Choice(ANY, "Whoever it likes")] if knack.takes_target and not it.hero else []
    for key, (first, *rest) in sets.items():
        label = f"{first.group_name[4:].title()} ×{len(rest) + 1}" if rest else first.name
        if first.id not in near:
            choices.append(Choice(key, label, closed=aiming.too_far(it, knack, first)))
        elif by_group:
            choices.append(Choice(key, label, odds.group_note(state, knack, sets[key], viewer)))
        else:
            choices.append(Choice(key, label, odds.note(state, knack, first, viewer)))
    best = next(each.value for each in choices if not each.closed)
    if it.hero and knack.does == "heal":
        best = min(found, key=lambda each: each.hp / each.most_hp).id
    return [replace(each, ticked=True) if each.value == best else each for each in choices]


def _plain(state: State, it: Combatant, viewer: Viewer) -> Iterator[Action]:
    guard = describe.rules_of(state.effects["parrying"])
    yield Action(PARRY, "Parry", FIGHT, (f"{guard} for the whole round",))
    if it.hero:
        alone = not any(x.hero and x.present and x.id != it.id for x in state.combatants)
        closed = "Nobody else is left to hold the front." if alone else ""
        name = f"Move to the {other_rank(it)} rank"
        yield Action(SHIFT, name, OTHER, ("As the round begins",), closed=closed)
    tags = ("A contest with the quickest foe", odds.running(state, it, viewer))
    yield Action(RUN, "Run", OTHER if it.hero else FIGHT, tuple(filter(None, tags)))
    if it.hero and it.last and it.last.key != SHIFT:
        yield _again(state, it, it.last)
    if not it.hero and it.plan:
        yield Action(INSTINCT, "Leave it to them", FIGHT, ("They follow their usual pattern",))


def other_rank(it: Combatant) -> str:
    return "back" if it.rank == "front" else "front"


def repeated(state: State, it: Combatant, last: Plan) -> Plan:
    """On the same target, or one of its group, or else on the nearest in range."""
    knack = it.knack(last.key)
    if not (knack and knack.takes_target):
        return last
    near = aiming.reachable(state.combatants, it, knack)
    found = aiming.among(near, state.combatants, knack, last.target) or near
    return Plan(last.key, aiming.as_target(knack, aiming.nearest(it, found)) if found else "")


def _again(state: State, it: Combatant, last: Plan) -> Action:
    knack, name = it.knack(last.key), "Same as last round"
    if knack and (reason := aiming.why_closed(state.combatants, it, knack)):
        return Action(AGAIN, name, FIGHT, closed=f"{knack.deed.name}: {reason}")
    return Action(AGAIN, name, ONWARD, (words(state, it, repeated(state, it, last)),))


def words(state: State, it: Combatant, plan: Plan) -> str:
    knack = it.knack(plan.key)
    if not knack:
        return f"To the {plan.target} rank" if plan.key == SHIFT else plan.key.capitalize()
    deed = knack.deed
    if not plan.target:
        return deed.name
    # Among those in sight, so that one who has since been hidden or removed is not named.
    seen = [each for each in state.combatants if not each.hidden]
    if deed.art.aim == "group":
        names = [each.group_name for each in seen if each.group == plan.target][:1]
    else:
        names = [each.name for each in seen if each.id == plan.target]
    return f"{deed.name} on {listed(names)}" if names else deed.name
