"""What can be declared for the coming round.

A key names its round. A declaration can so be timeless, and yet never land in a later round.
"""

from collections.abc import Iterator
from dataclasses import replace

from rules.shapes.actions import ONWARD, Action, Choice, Field, Viewer
from rules.shapes.words import counted, listed
from rules.systems.wizardry import describe, figures
from rules.systems.wizardry.battle import aiming, odds
from rules.systems.wizardry.battle.state import PARRY, RUN, SHIFT, Combatant, Plan, State
from rules.systems.wizardry.figures import Deed

IN_ROUND, ORDER = "-in-round-", "order:"
AGAIN, INSTINCT, ANY = "repeat", "instinct", "any"
FIGHT, SUPPLIES, OTHER = "Fight", "Supplies", "Change rank or run"
UNKNOWN = "The odds show once a monster's numbers are known."


def declarations(state: State, it: Combatant, viewer: Viewer, only: str = "") -> Iterator[Action]:
    """`only` is one plan's key, to save working out the rest. A monster's go for its group."""
    if not it.able:
        return
    deeds = (each for each in it.block.deeds if each.kind != "supply" or only or it.left(each))
    found = [_deed(state, it, each, viewer) for each in deeds if only in ("", each.key)]
    for action in (*found, *_plain(state, it, viewer)):
        yield replace(action, key=key_of(state, it, action.key), timeless=True, button="Declare")


def key_of(state: State, it: Combatant, plan: str) -> str:
    return f"{'' if it.hero else ORDER}{plan}{IN_ROUND}{state.round}"


def _deed(state: State, it: Combatant, deed: Deed, viewer: Viewer) -> Action:
    group = SUPPLIES if deed.kind == "supply" else FIGHT
    if closed := aiming.why_closed(state.combatants, it, deed):
        return Action(deed.key, deed.name, group, closed=closed)
    lines = describe.of_deed(it, deed, state.effects)
    fields: tuple[Field, ...] = ()
    if aiming.takes_target(deed):
        fields = (Field("target", "Target", "pick", tuple(_choices(state, it, deed, viewer))),)
    elif deed.art.hostile:
        found = (each for each in _choices(state, it, deed, viewer) if each.note)
        lines += tuple(f"{each.label}: {each.note}." for each in found)
    foes = aiming.reachable(state.combatants, it, deed) if deed.art.hostile else ()
    if (deed.art.attacks or deed.art.afflicts) and not viewer.gm and any(x.secret for x in foes):
        lines += (UNKNOWN,)
    tags = describe.tags(deed, figures.reach(it, deed), it.left(deed))
    stats, dice = figures.shown(it, deed), _dice_words(it, deed)
    return Action(deed.key, deed.name, group, tags, lines, stats, fields, dice=dice)


def _choices(state: State, it: Combatant, deed: Deed, viewer: Viewer) -> list[Choice]:
    """The likeliest is ticked. A monster may also be left to pick for itself."""
    found = aiming.candidates(state.combatants, it, deed)
    near = {each.id for each in aiming.reachable(state.combatants, it, deed)}
    by_group = deed.art.aim in ("group", "foes")
    sets: dict[str, list[Combatant]] = {}
    for each in sorted(found, key=lambda each: each.rank == "back"):
        sets.setdefault(each.group if by_group else each.id, []).append(each)
    choices = [Choice(ANY, "Whoever it likes")] if aiming.takes_target(deed) and not it.hero else []
    for key, (first, *rest) in sets.items():
        label = f"{first.group_name[4:].title()} ×{len(rest) + 1}" if rest else first.name
        if first.id not in near:
            choices.append(Choice(key, label, closed=aiming.too_far(it, deed, first)))
        elif by_group:
            choices.append(Choice(key, label, odds.group_note(state, it, deed, sets[key], viewer)))
        else:
            choices.append(Choice(key, label, odds.note(state, it, deed, first, viewer)))
    best = next(each.value for each in choices if not each.closed)
    if it.hero and deed.art.does == "heal":
        best = min(found, key=lambda each: each.hp / each.most_hp).id
    return [replace(each, ticked=True) if each.value == best else each for each in choices]


def own_dice(it: Combatant, deed: Deed) -> list[int]:
    """The sides of the dice that its user may type, on one target and before initiative."""
    count = figures.count(it, deed) if deed.die else 0
    attacks = {"strike": count, "damage": 1}.get(deed.art.does, 0)
    return [20] * attacks + [deed.die] * count


def _dice_words(it: Combatant, deed: Deed) -> str:
    sides = own_dice(it, deed)
    count = figures.count(it, deed) if deed.die else 0
    words = [f"{counted(len(sides) - count, 'd20')} to hit"] if deed.art.attacks else []
    words += [counted(count, f"d{deed.die}")] if count else []
    if deed.art.does == "strike" and deed.art.aim != "foe":
        words.append("the same for each further target")
    each = "" if it.hero else "; and so on for each of the group"
    return ", then ".join((*words, "a d10 for initiative")) + each


def _plain(state: State, it: Combatant, viewer: Viewer) -> Iterator[Action]:
    guard = describe.rules_of(state.effects["parrying"])
    yield Action(PARRY, "Parry", FIGHT, (f"{guard} for the whole round",))
    if it.hero:
        alone = not any(x.hero and x.present and x.id != it.id for x in state.combatants)
        closed = "Nobody else is left to hold the front." if alone else ""
        name = f"Move to the {other_rank(it)} rank"
        yield Action(SHIFT, name, OTHER, ("As the round begins",), closed=closed)
    tags = ("A contest with the quickest foe", odds.running(state, it, viewer))
    dice = "a d20, then a d10 for initiative"
    yield Action(RUN, "Run", OTHER if it.hero else FIGHT, tuple(filter(None, tags)), dice=dice)
    if it.hero and it.last and it.last.key != SHIFT:
        yield _again(state, it, it.last)
    if not it.hero and it.plan:
        yield Action(INSTINCT, "Leave it to them", FIGHT, ("They follow their usual pattern",))


def other_rank(it: Combatant) -> str:
    return "back" if it.rank == "front" else "front"


def repeated(state: State, it: Combatant, last: Plan) -> Plan:
    """On the same target, or one of its group, or else on the nearest in range."""
    deed = it.deed(last.key)
    if not deed or not aiming.takes_target(deed):
        return last
    found = aiming.aimed_at(state.combatants, it, deed, last.target)
    found = found or aiming.reachable(state.combatants, it, deed)
    nearest = min(found, key=lambda each: aiming.distance(it, each), default=None)
    return Plan(last.key, aiming.as_target(deed, nearest) if nearest else "")


def _again(state: State, it: Combatant, last: Plan) -> Action:
    deed, name = it.deed(last.key), "Same as last round"
    if deed and (reason := aiming.why_closed(state.combatants, it, deed)):
        return Action(AGAIN, name, FIGHT, closed=f"{deed.name}: {reason}")
    dice = _dice_words(it, deed) if deed else ""
    return Action(AGAIN, name, ONWARD, (words(state, it, repeated(state, it, last)),), dice=dice)


def words(state: State, it: Combatant, plan: Plan) -> str:
    deed = it.deed(plan.key)
    if not deed:
        return f"To the {plan.target} rank" if plan.key == SHIFT else plan.key.capitalize()
    if not plan.target:
        return deed.name
    # Among those in sight, so that one who has since been hidden or removed is not named.
    seen = [each for each in state.combatants if not each.hidden]
    if deed.art.aim == "group":
        names = [each.group_name for each in seen if each.group == plan.target][:1]
    else:
        names = [each.name for each in seen if each.id == plan.target]
    return f"{deed.name} on {listed(names)}" if names else deed.name
