"""Whether something can be declared. The forms, `apply` and the policy all ask here.

An action's key names its round, so a declaration can be timeless and yet never land in a later one.
"""

from rules.core.actions import Action, Choice, Command, Field, Refusal
from rules.core.words import counted
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.events import Obstacle
from rules.systems.wizardry.battle.state import PARRY, RUN, SHIFT, Combatant, State
from rules.systems.wizardry.profiles import Ability

AGAIN, PATTERN, ANY = "repeat", "instinct", "any"

_IN_ROUND, _ORDER = "-in-round-", "order:"


def round_key(state: State) -> str:
    return f"play-round-{state.round}"


def in_round(state: State, key: str) -> str:
    return f"{key}{_IN_ROUND}{state.round}"


def action_key(state: State, it: Combatant, key: str) -> str:
    return in_round(state, key if it.hero else _ORDER + key)


def declared_key(command: Command) -> str:
    """The reverse of `action_key`."""
    return command.action.removeprefix(_ORDER).rpartition(_IN_ROUND)[0]


def keys(it: Combatant) -> list[str]:
    """Everything that it has to choose from, open or closed."""
    if not it.able:
        return []
    if not it.hero:
        return [*it.profile.abilities, PARRY, RUN, *([PATTERN] if it.declared else [])]
    repeats = it.last and it.last.key != SHIFT
    return [*it.profile.abilities, PARRY, SHIFT, RUN, *([AGAIN] if repeats else [])]


def refusal(state: State, it: Combatant, command: Command) -> Refusal | None:
    key = declared_key(command)
    if key and not command.action.endswith(f"{_IN_ROUND}{state.round}"):
        return Refusal(f"That was declared for another round. This is round {state.round}.")
    if it.present and (effect := it.profile.flags.get("helpless")):
        return Refusal(f"{it.name} is {effect.name.lower()}, and cannot act.")
    if key not in keys(it) or command.action != action_key(state, it, key):
        return Refusal(f"{it.name} cannot do that now.")
    return bare_form(state, it, key).refusal(command)


def bare_form(state: State, it: Combatant, key: str) -> Action:
    """What is open and what is closed, with no name, odds or rules text."""
    closed, ability = why_closed(state, it, key), it.ability(key)
    aimed = ability and ability.art.takes_target and not closed
    fields = (_target_field(state, it, ability),) if ability and aimed else ()
    return Action(action_key(state, it, key), "", fields=fields, closed=closed)


def why_closed(state: State, it: Combatant, key: str) -> str:
    if ability := it.ability(key):
        found = obstacle(it, ability)
        return in_words(found, it.name) if found else _why_no_target(state, it, ability)
    if key == AGAIN and it.last and (last := it.ability(it.last.key)):
        reason = why_closed(state, it, last.key)
        return reason and f"{last.name}: {reason}"
    if key == SHIFT and not any(x.hero and x.present and x.id != it.id for x in state.combatants):
        return "Nobody else is left to hold the front."
    return ""


def obstacle(it: Combatant, ability: Ability) -> Obstacle | None:
    rules = ability.rules
    if effect := it.profile.silenced_by(ability):
        return Obstacle("voice", effect.name)
    if rules.cost > it.mp:
        return Obstacle("mp", needs=rules.cost, has=it.mp)
    if rules.uses and not it.left(rules):
        return Obstacle("supplies" if rules.kind == "supply" else "uses")
    return None


def in_words(obstacle: Obstacle, name: str) -> str:
    match obstacle.lacks:
        case "voice":
            return f"{name} is {obstacle.effect.lower()}, and cannot cast."
        case "mp":
            return f"It takes {obstacle.needs} mp and {name} has {obstacle.has}."
        case "supplies":
            return "There is none left."
        case "uses":
            return "It is spent for this battle."


def _why_no_target(state: State, it: Combatant, ability: Ability) -> str:
    if found := aiming.candidates(state.combatants, it, ability):
        return _why_too_far(it, ability, aiming.nearest(it, found))
    return "No foe is in sight." if ability.art.hostile else "Nobody has fallen."


def _why_too_far(it: Combatant, ability: Ability, target: Combatant) -> str:
    if aiming.in_range(it, ability, target):
        return ""
    away, reach = aiming.distance(it, target), counted(ability.reach, "rank")
    return f"Out of range: {away} ranks away, and {ability.name} reaches {reach}."


def _target_field(state: State, it: Combatant, ability: Ability) -> Field:
    """A monster may also be left to pick for itself."""
    choices = [] if it.hero else [Choice(ANY, "Whoever it likes")]
    for key, group in aiming.by_target(state.combatants, it, ability).items():
        closed, aims = _why_too_far(it, ability, group[0]), tuple(each.id for each in group)
        choices.append(Choice(key, label(group), closed=closed, aims=aims))
    return Field("target", "Target", "pick", tuple(choices))


def label(group: list[Combatant]) -> str:
    return f"{group[0].group_name.title()} ×{len(group)}" if group[1:] else group[0].name
