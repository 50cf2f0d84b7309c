"""The chances shown beside a target, as far as the viewer may know them."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.core.actions import Viewer
from rules.core.stats import percent
from rules.systems.wizardry import rolls
from rules.systems.wizardry.battle import aiming
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.profiles import Ability


def notes(state: State, it: Combatant, ability: Ability, viewer: Viewer) -> dict[str, str]:
    """For each target in range, by the group or the id that names it."""
    whole_groups = ability.art.aim in ("group", "foes")
    return {
        key: _group_note(state, ability, group, viewer)
        if whole_groups
        else _note(state, ability, group[0], viewer)
        for key, group in aiming.by_target(state.combatants, it, ability).items()
        if aiming.in_range(it, ability, group[0])
    }


def leading(note: str) -> str:
    """The chance with which a note begins, if it does."""
    first = note.partition(" ")[0]
    return first if first.endswith("%") else ""


def _note(state: State, ability: Ability, target: Combatant, viewer: Viewer) -> str:
    if target.secret and not viewer.gm:
        return "wounded" if target.wounded else ""
    if not ability.art.hostile:
        mana = ability.art.does == "mana"
        return f"{target.mp}/{target.most_mp} mp" if mana else f"{target.hp}/{target.most_hp} hp"
    return ", ".join(_chances(state, ability, target))


def _group_note(state: State, ability: Ability, group: Sequence[Combatant], viewer: Viewer) -> str:
    known = [each for each in group if viewer.gm or not each.secret]
    notes = {each.name: _note(state, ability, each, viewer) for each in known}
    if len(known) == len(group) and len(set(notes.values())) == 1:
        return notes[group[0].name]
    return "; ".join(f"{name}: {words}" for name, words in notes.items() if words)


def _chances(state: State, ability: Ability, target: Combatant) -> Iterator[str]:
    art, values = ability.art, target.profile.values
    if not art.works_on(target.block.family):
        yield "unharmed"
        return
    lands = Fraction(1)
    if art.attacks:
        strikes = art.does == "strike"
        defense = values["active_defense" if strikes else "magic_defence"]
        each = Fraction(rolls.hitting_faces(ability.to_hit.value, defense), 20)
        tries = ability.count if strikes else 1
        lands = 1 - (1 - each) ** tries
        yield f"{percent(each)} {f'each, {percent(lands)} for any hit' if tries > 1 else 'to hit'}"
    if art.afflicts:
        effect = state.effects[art.afflicts]
        save = 20 if art.afflicts in target.block.immune else values[effect.save or "mental_save"]
        yield f"{percent(lands * (1 - rolls.save_chance(save)))} {effect.name.lower()}"
    if art.slays and not target.block.boss:
        yield f"then {percent(1 - rolls.save_chance(values['physical_save']))} to slay if wounded"


def running(state: State, it: Combatant, viewer: Viewer) -> str:
    lead, pursuers = aiming.running_lead(state.combatants, it)
    if not viewer.gm and any(each.secret for each in pursuers):
        return ""
    return f"{percent(rolls.winning_chance(lead) if pursuers else Fraction(1))} to get away"
