"""The forms for the coming round: what `legality` allows, with its words, odds and dice."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.actions import (
    ATTACK_MENU,
    ITEM_MENU,
    MAGIC_MENU,
    MORE_MENU,
    MOVE_MENU,
    ONWARD,
    Action,
    Choice,
    Command,
    Field,
    Viewer,
)
from rules.dice import Wanted, under
from rules.systems.wizardry import describe
from rules.systems.wizardry.battle import aiming, declaring, legality, odds, real_dice
from rules.systems.wizardry.battle.legality import AGAIN, ANY
from rules.systems.wizardry.battle.state import (
    PARRY,
    PARRYING,
    RUN,
    SHIFT,
    Combatant,
    Declaration,
    State,
)
from rules.systems.wizardry.profiles import Ability

FIGHT, SUPPLIES, OTHER = "Fight", "Supplies", "Change rank or run"
_MENUS = {"spell": MAGIC_MENU, "supply": ITEM_MENU}
UNKNOWN = "The odds show once a monster's numbers are known."


def declarations(
    state: State, it: Combatant, viewer: Viewer, draft: Command | None
) -> Iterator[Action]:
    """A monster's go for its whole group. A supply that has run out is not listed."""
    gone = [each.key for each in it.block.supplies if not it.left(each)]
    for key in (each for each in legality.keys(it) if each not in gone):
        form, ability = legality.bare_form(state, it, key), it.ability(key)
        if ability:
            form = _ability(state, it, ability, form, viewer)
        else:
            menu = MOVE_MENU if key in (SHIFT, RUN) else MORE_MENU
            form = replace(_other(state, it, key, form, viewer), menu=menu)
        mine = draft and (draft.who, draft.action) == (it.id, form.key)
        declared = Declaration(key, draft.one("target") if draft and mine else "")
        dice = () if form.closed else _dice(state, it, declared)
        yield replace(form, timeless=True, button="Declare", dice=dice)


def _dice(state: State, it: Combatant, declared: Declaration) -> tuple[Wanted, ...]:
    everyone = state.combatants
    if it.hero:
        again = declared.key == AGAIN and it.last
        return real_dice.wanted(
            everyone, it, declaring.repeated(state, it, again) if again else declared
        )
    group = (each for each in everyone if each.kind == it.kind and not each.hero and each.present)
    return tuple(
        roll
        for each in group
        for roll in under(each.name, real_dice.wanted(everyone, each, declared))
    )


def _ability(state: State, it: Combatant, ability: Ability, form: Action, viewer: Viewer) -> Action:
    rules = ability.rules
    group = SUPPLIES if rules.kind == "supply" else FIGHT
    menu = _MENUS.get(rules.kind, ATTACK_MENU if ability.art.hostile else "Skill")
    form = replace(form, name=rules.name, group=group, menu=menu)
    if form.closed:
        return form
    notes = odds.notes(state, it, ability, viewer)
    return replace(
        form,
        tags=describe.tags(rules, ability.reach, it.left(rules)),
        lines=tuple(_lines(state, it, ability, notes, viewer)),
        stats=ability.shown,
        fields=tuple(
            _with_notes(each, notes, _likeliest(state, it, ability)) for each in form.fields
        ),
    )


def _lines(
    state: State, it: Combatant, ability: Ability, notes: dict[str, str], viewer: Viewer
) -> Iterator[str]:
    art = ability.art
    yield from describe.of_ability(ability, state.effects)
    if art.aim == "foes":
        groups = aiming.by_target(state.combatants, it, ability)
        yield from (
            f"{legality.label(groups[key])}: {note}." for key, note in notes.items() if note
        )
    has_odds = (art.attacks or art.afflicts) and not viewer.gm
    if has_odds and any(each.secret for each in aiming.reachable(state.combatants, it, ability)):
        yield UNKNOWN


def _likeliest(state: State, it: Combatant, ability: Ability) -> str:
    near = aiming.reachable(state.combatants, it, ability)
    if not it.hero:
        return ANY
    if ability.art.does == "heal":
        return aiming.worst_hurt(near).id
    return aiming.as_target(ability, aiming.nearest(it, near))


def _with_notes(field: Field, notes: dict[str, str], ticked: str) -> Field:
    def noted(choice: Choice) -> Choice:
        note = notes.get(choice.value, "")
        return replace(choice, note=note, ticked=choice.value == ticked, chance=odds.leading(note))

    return replace(field, choices=tuple(map(noted, field.choices)))


def _other(state: State, it: Combatant, key: str, form: Action, viewer: Viewer) -> Action:
    if key == PARRY:
        guard = describe.bonuses(state.effects[PARRYING].bonuses)
        return replace(form, name="Parry", group=FIGHT, tags=(f"{guard} for the whole round",))
    if key == SHIFT:
        name = f"Move to the {it.other_rank} rank"
        return replace(form, name=name, group=OTHER, tags=("As the round begins",))
    if key == RUN:
        tags = filter(None, ("A contest with the quickest foe", odds.running(state, it, viewer)))
        return replace(form, name="Run", group=OTHER if it.hero else FIGHT, tags=tuple(tags))
    if key == AGAIN and it.last:
        words = declaring.words(state, it, declaring.repeated(state, it, it.last))
        form = replace(form, name="Same as last round", group=FIGHT)
        return form if form.closed else replace(form, group=ONWARD, tags=(words,))
    usual = ("They follow their usual pattern",)
    return replace(form, name="Leave it to them", group=FIGHT, tags=usual)
