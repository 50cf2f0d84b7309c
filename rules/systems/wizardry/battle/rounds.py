"""Plays a round out in order of initiative, and sees whether the battle is over."""

from rules.dice.sources import draw
from rules.shapes.events import Rolled
from rules.shapes.records import replace
from rules.systems.wizardry import figures, rolls
from rules.systems.wizardry.battle import aiming, harm, instinct, roster
from rules.systems.wizardry.battle.deeds import REAL, Doing
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import ENDINGS, PARRY, SHIFT, Combatant, Plan
from rules.systems.wizardry.figures import Deed, Lasting
from rules.systems.wizardry.switches import EMPTY_GROUP

PARRYING = "parrying"


def play(fight: Fight) -> None:
    fight.announce(f"Round {fight.base.round}", "round")
    plans = _plans(fight)
    _brace(fight, plans)
    order = [
        (_initiative(fight, fight[who], plan), who)
        for who, plan in plans.items()
        if plan.key not in (PARRY, SHIFT)
    ]
    order.sort(key=lambda each: (-each[0].total, not fight[each[1]].hero))
    goes_on = _goes_on(fight)
    for initiative, who in order:
        it, exits = fight[who], fight.exits
        if goes_on and not it.out:
            fight.rolls.append(initiative)
            _act(fight, it, plans[who])
        if fight.exits > exits:
            roster.close_ranks(fight)
            goes_on = _goes_on(fight)
    _close(fight, goes_on=goes_on)
    fight.base = replace(fight.base, round=fight.base.round + 1)
    conclude(fight)


def _goes_on(fight: Fight) -> bool:
    return bool(fight.side(hero=True) and fight.side(hero=False))


def _plans(fight: Fight) -> dict[str, Plan]:
    """Those of everyone who can act. The declarations are then spent."""
    everyone = fight.everyone
    for it in everyone:
        if it.plan:
            last = Plan(it.plan.key, it.plan.target) if it.hero else it.last
            fight.put(replace(it, plan=None, last=last))
    return {it.id: _plan(everyone, it, fight.base.round) for it in everyone if it.able}


def _plan(everyone: list[Combatant], it: Combatant, round_number: int) -> Plan:
    """A hero who has not declared parries, as does a monster with nothing in reach."""
    if "confused" in it.profile.flags and (not it.plan or it.plan.key in (PARRY, SHIFT)):
        return Plan(it.block.deeds[0].key)
    if it.plan or it.hero:
        return it.plan or Plan(PARRY)
    deed = instinct.usual_deed(everyone, it, round_number)
    return Plan(deed.key if deed else PARRY)


def _brace(fight: Fight, plans: dict[str, Plan]) -> None:
    """Parries and changes of rank come before all else, so that two heroes can swap places."""
    bracing = {who: plan for who, plan in plans.items() if plan.key in (PARRY, SHIFT)}
    for who, plan in bracing.items():
        it = fight[who]
        if plan.key == PARRY:
            guard = Lasting(fight.base.effects[PARRYING], "Parry", 0)
            fight.put(replace(it, lasting=figures.with_effect(it.lasting, guard)))
            fight.note(who, "is parrying")
        else:
            fight.put(replace(it, rank="back" if plan.target == "back" else "front"))
            fight.note(who, f"moves to the {plan.target} rank")
    if bracing:
        fight.tell(tone="quiet")
        roster.close_ranks(fight)


def _initiative(fight: Fight, it: Combatant, plan: Plan) -> Rolled:
    face, profile = plan.initiative or fight.dice.roll(10), it.profile
    knack, total = profile.knacks.get(plan.key), face + profile.values["initiative"]
    total += knack.deed.initiative if knack else 0
    parts, note = (knack or profile).initiative, REAL if plan.initiative else ""
    return Rolled("Initiative", total, (rolls.plus(10, face, 0),), parts, it.secret, False, note)


def _act(fight: Fight, it: Combatant, plan: Plan) -> None:
    deed, flags = it.deed(plan.key), it.profile.flags
    if held := flags.get("helpless"):
        fight.tell(f"{it.name} is {held.name.lower()}, and does nothing.", "quiet")
    elif "confused" in flags:
        _lash_out(fight, it)
    elif not deed:
        _run(fight, it, plan)
    elif reason := aiming.why_unable(it, deed):
        fight.tell(f"{it.name} cannot use {deed.name}. {reason}", "miss")
    elif targets := _targets(fight, it, deed, plan):
        Doing(fight, it, deed, plan).perform(targets)
    else:
        fight.tell(f"{it.name} has no target left for {deed.name}.", "quiet")


def _targets(fight: Fight, it: Combatant, deed: Deed, plan: Plan) -> list[Combatant]:
    everyone = fight.everyone
    near = aiming.reachable(everyone, it, deed)
    target = plan.target or instinct.usual_target(near, deed, fight.dice)
    found = aiming.among(near, everyone, deed, target)
    if found or EMPTY_GROUP.one(fight.base.house) == "lost":
        return found
    nearest = min(near, key=lambda each: aiming.distance(it, each), default=None)
    return aiming.among(near, everyone, deed, aiming.as_target(deed, nearest)) if nearest else []


def _lash_out(fight: Fight, it: Combatant) -> None:
    friends = [each for each in fight.side(hero=it.hero) if each.id != it.id]
    deed = it.block.deeds[0]
    if friends and deed.art.hostile:
        Doing(fight, it, deed, Plan(deed.key)).perform([draw(fight.dice, friends)])
    else:
        fight.tell(f"{it.name} is confused, and does nothing.", "quiet")


def _run(fight: Fight, it: Combatant, plan: Plan) -> None:
    """A contest with the best pursuer. A tie is rolled again."""
    lead, pursuers = aiming.running_lead(fight.everyone, it)
    typed, ours, theirs = [face for _, face in plan.faces], 0, 0
    while pursuers and (not ours or ours + lead == theirs):
        ours, theirs = typed.pop() if typed else fight.dice.roll(20), fight.dice.roll(20)
        for runner, face in ((it, ours), (pursuers[0], theirs)):
            stat = figures.stat(runner, "escape")
            faces, label = (rolls.plus(20, face, stat.value),), f"{runner.name} runs"
            fight.rolls.append(Rolled(label, face + stat.value, faces, stat.parts, runner.secret))
    if pursuers and ours + lead < theirs:
        fight.tell(f"{it.name} tries to run, and is cut off.", "miss")
    else:
        fight.put(replace(it, out="fled"))
        fight.exits += 1
        fight.tell(f"{it.name} runs from the battle.", "effect")


def _close(fight: Fight, *, goes_on: bool) -> None:
    """Poison and the like do their work if the fight goes on, and effects run down."""
    exits = fight.exits
    for it in [each for each in fight.everyone if each.lasting or each.block.worn]:
        for percent in it.profile.ticks if goes_on else ():
            if fight[it.id].present:
                _tick(fight, fight[it.id], percent)
        if fight[it.id].lasting and it.present:
            _run_down(fight, fight[it.id])
    fight.tell(tone="effect")
    if fight.exits > exits:
        roster.close_ranks(fight)


def _tick(fight: Fight, it: Combatant, percent: int) -> None:
    """The amount would give a monster's full hp away."""
    amount = max(it.most_hp * abs(percent) // 100, 1)
    words = "some hp" if it.secret else f"{amount} hp"
    if percent < 0:
        fight.note(it.id, f"loses {words}")
        harm.hurt(fight, it.id, amount)
    elif it.hp < it.most_hp:
        fight.note(it.id, f"regains {words}")
        harm.mend(fight, it.id, amount)


def _run_down(fight: Fight, it: Combatant) -> None:
    held = tuple(each for each in it.lasting if (each.effect.id, each.rounds) != (PARRYING, 0))
    fight.put(replace(it, lasting=held))
    kept = (each for each in held if each.rounds != 0)
    shorter = (replace(each, rounds=each.rounds - 1) if each.rounds else each for each in kept)
    harm.keep(fight, it.id, tuple(shorter))


def conclude(fight: Fight) -> None:
    """Going on with no foe in sight would betray the hidden, so they spring out."""
    if not fight.side(hero=True):
        fled = any(each.hero and each.out == "fled" for each in fight.everyone)
        end(fight, "escape" if fled else "defeat")
    elif not fight.side(hero=False):
        lurking = [each.id for each in fight.everyone if each.hidden and not each.out]
        roster.reveal(fight, lurking)
        if not lurking:
            end(fight, "victory")


def end(fight: Fight, ending: str) -> None:
    fight.base = replace(fight.base, ending=ending)
    for it in fight.everyone:
        if it.lasting or it.plan:
            lingering = tuple(each for each in it.lasting if "lingers" in each.effect.flags)
            fight.put(replace(it, lasting=lingering, plan=None))
        if it.hero and it.out == "fallen" and ending != "defeat":
            fight.put(replace(fight[it.id], out="", hp=1, came_round=True))
            fight.note(it.id, "comes round with 1 hp")
    fight.announce(ENDINGS[ending], "round")
    fight.tell(tone="good")
