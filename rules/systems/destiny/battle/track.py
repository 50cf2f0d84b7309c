"""The Initiative Track: one clock, on which the lowest token acts next."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.log import Rolled
from rules.dice import Face
from rules.dice.sources import draw
from rules.systems.destiny import describe
from rules.systems.destiny.battle import attacks, effects, plans, roster
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.real_dice import INITIATIVE, QUICKNESS
from rules.systems.destiny.battle.state import Happening
from rules.systems.destiny.schema.entries import Story
from rules.systems.destiny.terms import Ailment

ENDINGS = {
    "victory": "Victory!",
    "defeat": "The whole party has fallen.",
    "retreat": "The party has left the field.",
    "surrender": "The party has surrendered.",
    "truce": "A truce is agreed.",
    "over": "The battle is over.",
}
# Whom a story falls on, as values of `hero`.
_SIDES: dict[str, tuple[bool, ...]] = {"heroes": (True,), "monsters": (False,), "nobody": ()}


def roll_initiative(fight: Fight, who: str) -> None:
    it, face = fight.all[who], fight.dice.named(INITIATIVE.name).roll(6)
    total = face + it.total("quickness")
    fight.put(replace(it, tick=-total))
    if fight.told:
        throw = Rolled("Initiative", total, (Face(6, face),), it.stat("quickness").parts, it.secret)
        fight.say(who, f"starts at tick {describe.tick(-total)}", "quiet", throw)


def begin(fight: Fight) -> None:
    for each in fight.present:
        if each.tick is None:
            roll_initiative(fight, each.id)
    first = min((each.tick or 0 for each in fight.present), default=0)
    fight.base = replace(fight.base, begun=True, began=first)
    _date_from(fight, first)
    _set_clock(fight, first)
    fight.announce("The battle begins.", "round")
    for each in fight.present:
        enter(fight, each.id)


def _date_from(fight: Fight, first: int) -> None:
    """What was given for some ticks before the battle runs from its first tick, not from 0."""
    for it in fight.all.values():
        if it.lasting:
            lasting = tuple(replace(each, until=each.until + first) for each in it.lasting)
            fight.put(replace(it, lasting=lasting))
    for key, event in fight.track.items():
        if event.victim:
            fight.track[key] = replace(event, tick=event.tick + first)


def after_action(fight: Fight, who: str, ailments: Iterable[Ailment]) -> None:
    """`ailments` are those that it had as it acted; one just caught waits for its next action."""
    if fight.counters:
        attacks.strike_back(fight)
    it = fight.all[who]
    if it.out:
        return
    if (haste := plans.haste(it)) and fight.dice.named(QUICKNESS.name).roll(6) <= haste:
        fight.put(replace(it, tick=max((it.tick or 0) - 1, fight.now + 1)))
        fight.say(who, "recovers a tick sooner", "quiet")
    if it.lasting and (regen := it.total("regen")) and (it.secret or it.hp < it.most("hp")):
        effects.heal(fight, who, regen)
    for ailment in ailments:
        if ailment is not Ailment.POISON:
            effects.shake_off(fight, who, ailment)


def schedule(fight: Fight, story: Story) -> None:
    kind = "secret" if story.secret else "event"
    key = f"{kind}-{fight.count(kind)}"
    fight.track[key] = Happening(key, story.first, story)


def run_on(fight: Fight) -> None:
    """After any command: play out Events until a combatant is next, or the battle is over."""
    if fight.counters:
        attacks.strike_back(fight)
    fight.dice = fight.dice.aside
    while fight.base.begun and (soonest := _next_turn(fight)) is not None:
        event = _event_before(fight, soonest) if fight.track else None
        if event and not fight.allowance.allows():
            _put_off(fight, soonest)
            event = None
        if (tick := event.tick if event else soonest) > fight.now:
            _set_clock(fight, tick)
        if not event:
            return
        fight.fired = ()
        _happen(fight, event)
        if fight.counters:
            attacks.strike_back(fight)


def _put_off(fight: Fight, tick: int) -> None:
    """Events that there is no allowance left for wait until after the next turn."""
    fight.track = {key: replace(it, tick=max(it.tick, tick)) for key, it in fight.track.items()}


def _event_before(fight: Fight, tick: int) -> Happening | None:
    """Secret Events go last on their tick, so that they never change the order of the others."""
    first = None
    for it in fight.track.values():
        if it.tick < tick and (
            not first or (it.tick, it.story.secret) < (first.tick, first.story.secret)
        ):
            first = it
    return first


def _set_clock(fight: Fight, now: int) -> None:
    fight.now = now
    for it in fight.all.values():
        for each in it.lasting:
            if each.until < now:
                fight.put(replace(it, lasting=tuple([e for e in it.lasting if e.until >= now])))
                break


def _happen(fight: Fight, event: Happening) -> None:
    story = event.story
    if story.every:
        fight.track[event.id] = Happening(event.id, fight.now + story.every, story, event.victim)
    else:
        del fight.track[event.id]
    if event.victim:
        dose = fight.all[event.victim].ailments[Ailment.POISON]
        effects.harm(fight, event.victim, dose, "poison")
        effects.shake_off(fight, event.victim, Ailment.POISON)
    elif story.chance > 1 and fight.dice.roll(6) < story.chance:
        fight.announce(
            f"{story.name}: nothing comes of it this time.", "quiet", public=not story.secret
        )
    else:
        _befall(fight, story)


def _befall(fight: Fight, story: Story) -> None:
    if fight.told:
        fight.announce(f"{story.name}: {story.text}" if story.text else f"{story.name}!", "round")
    sides = _SIDES.get(story.whom, (True, False))
    touched = [each.id for each in fight.present if each.hero in sides]
    if story.whom == "bag":
        touched = [draw(fight.dice, touched)]
        fight.say(touched[0], "is drawn from the bag", "turn")
    for who in touched:
        # Events that kept delaying everyone would run for ever with nobody acting.
        spared = who in fight.held_up
        for effect in story.effects:
            if effect.do == "delay":
                fight.held_up += (who,)
            if not (spared and effect.do == "delay"):
                effects.apply(fight, effect, Cause(story.name, who, who))
    if story.ends:
        fight.base = replace(fight.base, outlasted="" in _fates(fight))
        end(fight, "defeat" if _fates(fight) == {"defeated"} else "over")


def _fates(fight: Fight) -> set[str]:
    return {each.out for each in fight.all.values() if each.hero}


def _next_turn(fight: Fight) -> int | None:
    """The tick of the lowest token, or None if the battle is over."""
    if fight.base.ending:
        return None
    soonest, heroes, monsters = None, False, False
    for it in fight.all.values():
        if not (it.hidden or it.out):
            tick = it.tick or 0
            if soonest is None or tick < soonest:
                soonest = tick
            if it.truce:
                continue
            if it.hero:
                heroes = True
            else:
                monsters = True
    if heroes and monsters:
        return soonest
    _end_if_decided(fight)
    return None if fight.base.ending else min(it.tick or 0 for it in fight.present)


def _end_if_decided(fight: Fight) -> None:
    """When the last seen monster is gone, any that are hidden spring out and the battle goes on."""
    fates, standing = _fates(fight), any(each.hero for each in fight.present)
    if standing and all(each.hero for each in fight.present):
        for each in [it for it in fight.all.values() if it.hidden and not it.out]:
            enter(fight, roster.reveal(fight, each.id))
    if fates == {"defeated"}:
        end(fight, "defeat")
    elif not standing:
        end(fight, "surrender" if fates - {"defeated"} == {"surrendered"} else "retreat")
    elif all(each.hero for each in fight.present):
        end(fight, "victory")
    elif all(each.truce for each in fight.present):
        end(fight, "truce")


def enter(fight: Fight, who: str) -> None:
    """A latecomer acts at once, after any heroes on this tick."""
    it = fight.all[who]
    effects.schedule_poison(fight, who)
    if fight.base.begun and it.present and not it.entered:
        fight.put(replace(it, tick=fight.now if it.tick is None else it.tick, entered=True))
        effects.react(fight, who, "battle-start")


def end(fight: Fight, ending: str) -> None:
    """The defeated get up with 1 hp, unless the whole party fell or they chose to die."""
    fight.base = replace(fight.base, ending=ending)
    fight.track.clear()
    fight.announce(ENDINGS[ending], "round")
    for it in list(fight.all.values()):
        it = replace(it, ailments={}, lasting=(), truce=False, yielding=False)
        if it.hero and it.out == "defeated" and not it.dead:
            it = replace(it, dead=True) if ending == "defeat" else replace(it, hp=1)
        fight.put(it)
