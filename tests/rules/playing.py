"""Plays any game's battle through its forms alone, as someone who knows none of its rules."""

from dataclasses import replace
from functools import cache

from rules.core.actions import ANY_TIME, GM, ONWARD, Command, Viewer
from rules.dice.table import merged, read_boxes


@cache
def sample_party(game, level):
    return tuple(game.sample_party(level))


def party_of(game, level):
    heroes = sample_party(game, level)
    return {f"hero-{at}": replace(each, began_at=level) for at, each in enumerate(heroes)}


def players_of(battle):
    return Viewer(heroes=battle.heroes)


def is_free_form(action):
    """It has a number or a text to type, which no list of choices vouches for."""
    return any(each.kind in ("number", "text") and not each.value for each in action.fields)


def _values(field, chance):
    if field.kind == "number":
        return [field.value or str(max(field.least, 1))]
    if field.kind == "text":
        return [field.value or "x" * field.least]
    open_ones = [each.value for each in field.choices if not each.closed]
    if not field.least:
        return [each.value for each in field.choices if each.ticked and not each.closed]
    return chance.sample(open_ones, min(field.least, len(open_ones)))


def filled(action, who, viewer, chance):
    values = tuple((it.name, each) for it in action.fields for each in _values(it, chance))
    return Command(action.key, who, values, viewer)


def form_for(battle, command):
    actions = battle.actions(command.who, command.by, command)
    return next(each for each in actions if each.key == command.action)


def in_boxes(battle, command, *faces):
    """Dice with these faces typed into the form's boxes in order. A 0 leaves its box empty."""
    boxes = [it.field for it in merged(form_for(battle, command).dice) for _ in range(it.dice)]
    assert len(faces) <= len(boxes), boxes
    return read_boxes((box, str(face or "")) for box, face in zip(boxes, faces, strict=False))


def offered(battle, viewer):
    """Everything open on the viewer's page, as (who, action)."""
    whos = ["", *(row.id for row in battle.view(viewer).rows)]
    return [(who, it) for who in whos for it in battle.actions(who, viewer) if not it.closed]


def next_move(battle, chance):
    """Something that moves play on, for someone whom the players can see."""
    view = battle.view(GM)
    acting = [row.id for row in view.rows if row.acting and not row.hidden]
    moves = [("", it) for it in battle.actions("", GM) if it.group == ONWARD and not it.closed]
    for who in chance.sample(acting, min(len(acting), 1)):
        actions = [it for it in battle.actions(who, GM) if it.group != ANY_TIME and not it.closed]
        moves += [(who, it) for it in actions if it.group in (actions[0].group, ONWARD)]
    who, action = chance.choice(moves)
    return filled(action, who, GM, chance)


def play(battle, dice, chance, steps):
    """Yields each command with the progress that it made, until the battle is over."""
    for _ in range(steps):
        if battle.view(GM).over:
            return
        command = next_move(battle, chance)
        progress = battle.apply(command, dice)
        assert hasattr(progress, "battle"), f"{command} was offered, and then: {progress}"
        yield command, progress
        battle = progress.battle
