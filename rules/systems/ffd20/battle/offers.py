"""What a combatant can do on its turn, and to whom, with the odds that the viewer may know."""

from collections.abc import Iterator
from dataclasses import replace

from rules.shapes.actions import ONWARD, Action, Choice, Command, Field, Viewer
from rules.shapes.stats import percent, signed
from rules.shapes.words import counted, listed
from rules.systems.ffd20 import cards, describe
from rules.systems.ffd20.battle import economy, modifiers
from rules.systems.ffd20.battle.effects import SAVE_DC
from rules.systems.ffd20.battle.modifiers import CIRCUMSTANCES, Shot
from rules.systems.ffd20.battle.state import Combatant, State
from rules.systems.ffd20.checks import ATTACK, CHECK
from rules.systems.ffd20.moves import Move
from rules.systems.ffd20.schema.effects import Heal
from rules.systems.ffd20.terms import Condition, Cost, Until, Usage
from rules.systems.ffd20.vitals import SECOND_WIND

POWERS, OTHER = "Attacks and powers", "Other actions"
ACTION_POINT = "action-point"
USE = "use:"


def offers(state: State, it: Combatant, viewer: Viewer, draft: Command | None) -> Iterator[Action]:
    if state.round == 0 and it.initiative is None:
        stat = it.block.initiative
        name = f"Roll initiative {stat.text}"
        yield Action("initiative", name, ONWARD, dice="a d20", timeless=True)
    if not state.acting(it):
        return
    if not it.inert:
        for move in it.block.moves:
            mine = draft if draft and (draft.who, draft.action) == (it.id, USE + move.id) else None
            yield offer(state, it, move, viewer, mine)
    yield from plain_offers(state, it)


def offer(state: State, it: Combatant, move: Move, viewer: Viewer, draft: Command | None) -> Action:
    usage, _, *reach = cards.move_tags(move, it.vitals.spent)
    tags = (usage, f"{economy.cost_of(it, move).capitalize()} action", *reach)
    tone = "basic" if move.basic else move.how.usage
    action = Action(USE + move.id, move.name, POWERS, tags, cards.move_lines(move), tone=tone)
    if closed := _why_not(it, move):
        return replace(action, closed=closed)
    ticks = draft.many("ticks") if draft else ()
    fields = [_targets(state, it, move, viewer, draft)] if move.how.targets else []
    fields += [_ally(state, it, viewer)] if any(e.to == "ally" for e in move.how.effects) else []
    fields += [_circumstances(it, move)] if move.attack else []
    nobody = move.how.targets and not any(
        _within_reach(move, each) for each in _candidates(state, it, move, viewer)
    )
    return replace(
        action,
        fields=tuple(fields),
        stats=tuple(stat for stat in (move.attack, move.damage) if stat),
        button="Charge" if "charge" in ticks else "Attack" if move.attack else "Use",
        dice=_dice_hint(it, move),
        closed="There is nobody to use it on." if nobody else "",
        forecast=bool(move.attack),
    )


def _why_not(it: Combatant, move: Move) -> str:
    how = move.how
    if move.uses_left(it.vitals.spent) == 0:
        wait = {Usage.DAILY: "an extended rest", Usage.RECHARGE: "it recharges"}
        return f"Spent until {wait.get(how.usage, 'a short rest')}."
    if how.tool == "implement" and it.has(Condition.SILENCED):
        return f"{it.name} is silenced."
    if how.requires == "bloodied" and not it.vitals.bloodied:
        return "Only while bloodied."
    if how.action is not Cost.STANDARD and move.id in it.this_turn:
        return "Only once in a turn."
    return move.closed or economy.why_not_spend(it, economy.cost_of(it, move))


def _dice_hint(it: Combatant, move: Move) -> str:
    how = move.how
    per_strike = " for each strike" if how.strikes > 1 else ""
    dice = []
    if move.attack:
        per_target = " for each target" if how.targets > 1 else ""
        dice.append(f"a d20{per_target}{per_strike}")
    if move.damage and move.damage.dice:
        dice.append(move.damage.dice + per_strike)
    riders = (each.rider for each in (*move.edges, *it.block.edges))
    if move.damage and any(each.dice and how.is_style(each.only) for each in riders):
        dice.append("any extra dice shown beside the target")
    for effect in how.effect:
        if isinstance(effect, Heal) and effect.dice:
            dice.append(effect.dice)
        elif effect.do == "save":
            dice.append("a d20 for each save")
    return ", then ".join(dice)


def _standing(state: State, viewer: Viewer, *, friendly: bool) -> list[Combatant]:
    seen = (each for each in state.order if each.seen_by(viewer) and not each.vitals.dead)
    return [each for each in seen if each.friendly == friendly]


def _candidates(state: State, it: Combatant, move: Move, viewer: Viewer) -> list[Combatant]:
    if move.how.side == "foe":
        return _standing(state, viewer, friendly=not it.friendly)
    friends = _standing(state, viewer, friendly=it.friendly)
    return [each for each in friends if move.how.side == "friend" or each.id != it.id]


def _within_reach(move: Move, target: Combatant) -> bool:
    return move.how.side != "foe" or not target.has(Condition.AIRBORNE)


def _targets(
    state: State, it: Combatant, move: Move, viewer: Viewer, draft: Command | None
) -> Field:
    how = move.how
    others = _candidates(state, it, move, viewer)
    ticked = draft.many("targets") if draft and how.targets > 1 else ()
    ticks = draft.many("ticks") if draft else ()
    everyone = {each.id: each for each in state.order}
    choices = []
    for each in others:
        aimed = tuple(dict.fromkeys((*ticked, each.id)))
        struck = everyone[modifiers.protector(everyone, each, aimed)] if how.side == "foe" else each
        shot = Shot(it, move, struck, aimed, ticks, state.round)
        note = _forecast(shot, viewer) if move.attack else _health(each, viewer)
        if struck is not each:
            note += f" (covered by {struck.name})"
        closed = _why_not_target(shot, each)
        choices.append(Choice(each.id, each.name, note, closed, len(others) == 1 and not closed))
    label = "Target" if how.targets == 1 else f"Targets (up to {how.targets})"
    return Field("targets", label, "pick", tuple(choices), most=how.targets)


def _why_not_target(shot: Shot, target: Combatant) -> str:
    if not _within_reach(shot.move, target):
        return f"{target.name} is airborne and out of reach."
    if shot.move.how.requires == "advantage" and not shot.advantage:
        return f"{shot.move.name} needs combat advantage against {target.name}."
    return ""


def _forecast(shot: Shot, viewer: Viewer) -> str:
    """Odds give a defence away, so a player has them only for what the GM has revealed."""
    attack = shot.attack().value
    notes = [signed(attack)]
    if viewer.gm or not shot.target.secret:
        notes.append(f"{percent(ATTACK.chance(attack, shot.defense().value))} to hit")
    if shot.advantage:
        notes.append("advantage")
    extra = (each for each in shot.edges() if shot.move.damage)
    notes += [
        f"{each.name} +{describe.amount(each.rider.damage, None, each.rider.dice)}"
        for each in extra
        if each.rider.dice or each.rider.damage > 0
    ]
    return " · ".join(notes)


def _health(it: Combatant, viewer: Viewer) -> str:
    if it.secret and not viewer.gm:
        return it.vitals.status
    return f"{it.vitals.hp}/{it.vitals.most_hp} HP"


def _ally(state: State, it: Combatant, viewer: Viewer) -> Field:
    friends = _standing(state, viewer, friendly=it.friendly)
    neediest = min(friends, key=lambda each: (each.hidden, each.vitals.hp / each.vitals.most_hp))
    choices = (Choice(e.id, e.name, _health(e, viewer), ticked=e is neediest) for e in friends)
    return Field("ally", "Ally", "pick", tuple(choices))


def _why_not_charge(it: Combatant, move: Move) -> str:
    how = move.how
    if how.reach != "melee" or how.action is not Cost.STANDARD:
        return "Only a melee attack that takes a standard action can be part of a charge."
    if how.usage is Usage.DAILY and not how.charge:
        return "A daily power cannot be used on a charge unless it says so."
    return modifiers.why_not_move(it)


def _circumstances(it: Combatant, move: Move) -> Field:
    closed = {"charge": _why_not_charge(it, move)}
    choices = tuple(
        Choice(key, part.label, signed(part.value), closed.get(key, ""))
        for key, part in CIRCUMSTANCES.items()
    )
    return Field("ticks", "Charge, cover and advantage", "more", choices, 0, len(choices))


def plain_offers(state: State, it: Combatant) -> Iterator[Action]:
    if not it.inert:
        yield _movement(it)
        if it.is_hero:
            yield _second_wind(it)
        if it.is_hero or it.vitals.action_points:
            yield _action_point(it)
        yield _improvise(it)
    yield _end_turn(state, it)


def _movement(it: Combatant) -> Action:
    tags, closed = ("Move action",), economy.why_not_spend(it, Cost.MOVE)
    if it.has(Condition.PRONE):
        return Action("stand", "Stand up", OTHER, tags, closed=closed)
    name = f"Move up to {counted(modifiers.speed(it).value, 'square')}"
    return Action("move", name, OTHER, tags, closed=modifiers.why_not_move(it) or closed)


def _second_wind(it: Combatant) -> Action:
    if SECOND_WIND in it.vitals.spent:
        closed = "Spent until a short rest."
    elif not it.vitals.surges:
        closed = "No surges are left."
    else:
        closed = economy.why_not_spend(it, Cost.STANDARD)
    heals = it.vitals.surge_value
    line = f"Spend a surge to heal {heals}, and get +2 to all defences until your next turn."
    return Action(
        SECOND_WIND, "Second wind", OTHER, ("Encounter", "Standard action"), (line,), closed=closed
    )


def _action_point(it: Combatant) -> Action:
    closed = "" if it.vitals.action_points else "No action points are left."
    if ACTION_POINT in it.this_battle:
        closed = "Only one action point can be spent in a battle."
    lines = ("Gain one more standard action now.",)
    return Action(
        ACTION_POINT, "Spend an action point", OTHER, ("Free action",), lines, closed=closed
    )


def _improvise(it: Combatant) -> Action:
    costs = tuple(
        Choice(cost, cost.capitalize(), closed=economy.why_not_spend(it, cost))
        for cost in reversed(Cost)
    )
    fields = (
        Field("what", "What you do", "text", most=200),
        Field("cost", "Action", "pick", costs),
    )
    return Action("improvise", "Something else", OTHER, fields=fields, button="Do it")


def _end_turn(state: State, it: Combatant) -> Action:
    if it.id != state.turn:
        return Action("end-turn", "Done", ONWARD)
    saves = [each.effect for each in it.lasting if each.effect.until is Until.SAVE]
    throws = [(describe.affliction(each), it.block.saves) for each in saves]
    name = "Save and end turn"
    if it.vitals.status == "dying":
        name, throws = "Roll a death save", [("death", it.block.death_saves), *throws]
    if not throws:
        return Action("end-turn", "End turn", ONWARD)
    bonus = modifiers.effects_on(it, "saves")
    odds = (
        f"{percent(CHECK.chance(stat.plus(*bonus).value, SAVE_DC))} against {what}"
        for what, stat in throws
    )
    lines = (f"Chance to save: {listed(odds)}.",)
    return Action("end-turn", name, ONWARD, lines=lines, dice="a d20 for each save")
