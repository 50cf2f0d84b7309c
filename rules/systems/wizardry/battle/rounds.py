"""Plays a round out in order of initiative, and sees whether the battle is over."""

from dataclasses import replace

from rules.dice.sources import draw
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle import aiming, harm, instinct, roster, telling
from rules.systems.wizardry.battle.deeds import Doing
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.real_dice import Held
from rules.systems.wizardry.battle.state import ENDINGS, PARRY, SHIFT, Combatant, Plan, plan_for
from rules.systems.wizardry.figures import Lasting
from rules.systems.wizardry.profiles import Knack
from rules.systems.wizardry.switches import EMPTY_GROUP

PARRYING = "parrying"
_BRACING = (PARRY, SHIFT)

# The first three sort turns into the order of play: less the initiative, whether it is a monster,
# and its place in the battle. Then come the d10, the combatant as it then stood, and its plan.
Turn = tuple[int, bool, int, int, Combatant, Plan]


def play(fight: Fight) -> None:
    fight.announce(f"Round {fight.base.round}", "round")
    everyone = fight.everyone
    held = {it.id: Held(everyone, it, it.plan) for it in everyone if it.plan and it.plan.faces}
    plans = _plans(fight)
    _brace(fight, plans)
    goes_on, exits = _goes_on(fight), fight.exits
    for minus, _, _, face, roller, plan in _order(fight, plans):
        it = fight.all[roller.id]
        if goes_on and not it.out:
            if fight.told:
                fight.rolls.append(telling.initiative(roller, plan, face, -minus))
            _act(fight, it, plan, held.get(it.id))
        if fight.exits > exits:
            roster.close_ranks(fight)
            goes_on, exits = _goes_on(fight), fight.exits
    for who, each in held.items():
        if unneeded := each.unneeded:
            fight.confide(who, f"has no need of the real dice for {unneeded}")
    _close(fight, goes_on=goes_on)
    fight.base = replace(fight.base, round=fight.base.round + 1)
    conclude(fight)


def _goes_on(fight: Fight) -> bool:
    return fight.stands(hero=True) and fight.stands(hero=False)


def _plans(fight: Fight) -> dict[str, Plan]:
    """Those of everyone who can act. The declarations are then spent."""
    everyone, plans = fight.everyone, {}
    for it in everyone:
        if not (it.out or it.hidden) and "helpless" not in (flags := it.profile.flags):
            if "confused" in flags and (not it.plan or it.plan.key in _BRACING):
                plans[it.id] = plan_for(it.block.deeds[0].key)
            else:
                plans[it.id] = it.plan or _unordered(everyone, it, fight.base.round)
        if it.plan:
            last = plan_for(it.plan.key, it.plan.target) if it.hero else it.last
            fight.all[it.id] = replace(it, plan=None, last=last)
    return plans


def _unordered(everyone: list[Combatant], it: Combatant, round_number: int) -> Plan:
    """A hero who has not declared parries, as does a monster with nothing in reach."""
    knack = None if it.hero else instinct.usual_knack(everyone, it, round_number)
    return plan_for(knack.key if knack else PARRY)


def _brace(fight: Fight, plans: dict[str, Plan]) -> None:
    """Parries and changes of rank come before all else, so that two heroes can swap places."""
    bracing = [who for who in plans if plans[who].key in _BRACING]
    for who in bracing:
        it, plan = fight[who], plans.pop(who)
        if plan.key == PARRY:
            guard = Lasting(fight.base.effects[PARRYING], "Parry", 0)
            harm.bear(fight, it, figures.with_effect(it.lasting, guard))
            fight.note(who, "is parrying")
        else:
            fight.put(replace(it, rank="back" if plan.target == "back" else "front"))
            fight.note(who, f"moves to the {plan.target} rank")
    if bracing:
        fight.tell(tone="quiet")
        roster.close_ranks(fight)


def _order(fight: Fight, plans: dict[str, Plan]) -> list[Turn]:
    """By d10 + the action's initiative, with heroes first on a tie."""
    turns: list[Turn] = []
    for who, plan in plans.items():
        it, face = fight.all[who], plan.initiative or fight.dice.roll(10)
        profile = it.profile
        knack = profile.knacks.get(plan.key)
        total = face + (knack.speed if knack else profile.values["initiative"])
        turns.append((-total, not it.hero, len(turns), face, it, plan))
    return sorted(turns)


def _act(fight: Fight, it: Combatant, plan: Plan, held: Held | None) -> None:
    profile = it.profile
    knack, flags = profile.knacks.get(plan.key), profile.flags
    if "helpless" in flags:
        fight.tell(f"{it.name} is {flags['helpless'].name.lower()}, and does nothing.", "quiet")
    elif "confused" in flags:
        _lash_out(fight, it)
    elif not knack:
        _run(fight, it, held)
    elif not knack.free and (reason := aiming.why_unable(it, knack)):
        fight.tell(f"{it.name} cannot use {knack.deed.name}. {reason}", "miss")
    elif targets := _targets(fight, it, knack, plan.target):
        Doing(fight, it, knack, held).perform(targets)
    else:
        fight.tell(f"{it.name} has no target left for {knack.deed.name}.", "quiet")


def _targets(fight: Fight, it: Combatant, knack: Knack, target: str) -> list[Combatant]:
    everyone = fight.all.values()
    near = aiming.reachable(everyone, it, knack)
    if not (near and knack.takes_target):
        return near
    if not target:
        return aiming.centred_on(near, knack, instinct.usual_target(near, knack, fight.dice))
    found = aiming.among(near, everyone, knack, target)
    if found or EMPTY_GROUP.one(fight.base.house) == "lost":
        return found
    return aiming.centred_on(near, knack, aiming.nearest(it, near))


def _lash_out(fight: Fight, it: Combatant) -> None:
    friends = [each for each in fight.side(hero=it.hero) if each.id != it.id]
    knack = it.profile.knacks[it.block.deeds[0].key]
    if friends and knack.hostile:
        Doing(fight, it, knack).perform([draw(fight.dice, friends)])
    else:
        fight.tell(f"{it.name} is confused, and does nothing.", "quiet")


def _run(fight: Fight, it: Combatant, held: Held | None) -> None:
    """A contest with the best pursuer. A tie is rolled again."""
    lead, pursuers = aiming.running_lead(fight.everyone, it)
    ours, theirs = 0, 0
    while pursuers and (not ours or ours + lead == theirs):
        real = held.take("", 0) if held else 0
        ours, theirs = real or fight.dice.roll(20), fight.dice.roll(20)
        if fight.told:
            fight.rolls += (telling.running(it, ours), telling.running(pursuers[0], theirs))
    if pursuers and ours + lead < theirs:
        fight.tell(f"{it.name} tries to run, and is cut off.", "miss")
    else:
        fight.put(replace(it, out="fled"))
        fight.exits += 1
        fight.tell(f"{it.name} runs from the battle.", "effect")


def _close(fight: Fight, *, goes_on: bool) -> None:
    """Poison and the like do their work if the fight goes on, and effects run down."""
    exits = fight.exits
    for it in fight.everyone:
        if (it.lasting or it.block.worn) and not (it.out or it.hidden):
            for percent in it.profile.ticks if goes_on else ():
                if not fight[it.id].out:
                    _tick(fight, fight[it.id], percent)
            if it.lasting:
                _run_down(fight, fight.all[it.id])
    fight.tell(tone="effect")
    if fight.exits > exits:
        roster.close_ranks(fight)


def _tick(fight: Fight, it: Combatant, percent: int) -> None:
    """The amount would give a monster's full hp away."""
    most = it.profile.most_hp
    amount = min(max(most * abs(percent) // 100, 1), it.hp if percent < 0 else most - it.hp)
    if not amount:
        return
    if fight.told:
        words, aside = ("some hp", f"{amount} hp") if it.secret else (f"{amount} hp", "")
        fight.note(it.id, f"{'loses' if percent < 0 else 'regains'} {words}", aside)
    (harm.hurt if percent < 0 else harm.mend)(fight, it.id, amount)


def _run_down(fight: Fight, it: Combatant) -> None:
    kept = [
        Lasting(each.effect, each.source, each.rounds - 1) if each.rounds else each
        for each in it.lasting
        if each.rounds != 0
    ]
    harm.keep(fight, it, tuple(kept), unsaid=PARRYING)


def conclude(fight: Fight) -> None:
    """Going on with no foe in sight would betray the hidden, so they spring out."""
    if not fight.stands(hero=True):
        fled = any(each.hero and each.out == "fled" for each in fight.everyone)
        end(fight, "escape" if fled else "defeat")
    elif not fight.stands(hero=False):
        if lurking := [each.id for each in fight.everyone if each.hidden and not each.out]:
            roster.reveal(fight, lurking)
        else:
            end(fight, "victory")


def end(fight: Fight, ending: str) -> None:
    fight.base = replace(fight.base, ending=ending)
    for it in fight.everyone:
        if it.lasting or it.plan:
            lingering = tuple([each for each in it.lasting if "lingers" in each.effect.flags])
            harm.bear(fight, replace(it, plan=None), lingering)
        if it.hero and it.out == "fallen" and ending != "defeat":
            fight.put(replace(fight[it.id], out="", hp=1, came_round=True))
            fight.note(it.id, "comes round with 1 hp")
    fight.announce(ENDINGS[ending], "round")
    fight.tell(tone="good")
