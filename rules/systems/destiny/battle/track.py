"""The Initiative Track: one clock, on which the lowest token acts next."""

from collections.abc import Iterable
from dataclasses import replace

from rules.core.combat.events import Appeared, BattleEnded
from rules.core.log import Rolled
from rules.dice import Face
from rules.dice.sources import draw
from rules.systems.destiny.battle import (
    attacks,
    borrowing,
    conditions,
    effects,
    events,
    roster,
    timing,
)
from rules.systems.destiny.battle.effects import Cause
from rules.systems.destiny.battle.fight import Fight
from rules.systems.destiny.battle.real_dice import INITIATIVE, QUICKNESS
from rules.systems.destiny.battle.state import Combatant, TrackMarker
from rules.systems.destiny.schema.entries import TrackStory
from rules.systems.destiny.terms import Ailment

# Whom a story falls on, as values of `hero`.
_SIDES: dict[str, tuple[bool, ...]] = {"heroes": (True,), "monsters": (False,), "nobody": ()}


def roll_initiative(fight: Fight, who: str) -> None:
    it, face = fight[who], fight.dice.named(INITIATIVE.name).roll(6)
    total = face + it.total("quickness")
    fight.put(replace(it, tick=-total))
    throw = Rolled("Initiative", total, (Face(6, face),), it.stat("quickness").parts, it.secret)
    fight.record(events.InitiativeRolled(it.who, -total, rolls=(throw,)))


def begin(fight: Fight) -> None:
    for each in fight.present:
        if each.tick is None:
            roll_initiative(fight, each.id)
    first = min((each.tick or 0 for each in fight.present), default=0)
    fight.base = replace(fight.base, begun=True, began=first)
    _date_from(fight, first)
    _set_clock(fight, first)
    fight.record(events.BattleBegan())
    for each in fight.present:
        enter(fight, each.id)


def _date_from(fight: Fight, first: int) -> None:
    """What was given for some ticks before the battle runs from its first tick, not from 0."""
    for it in fight.all.values():
        moved = tuple(replace(each, until=each.until + first) for each in it.effects)
        fight.put(replace(it, effects=moved))
    for key, marker in fight.track.items():
        if marker.victim:
            fight.track[key] = replace(marker, tick=marker.tick + first)


def after_action(fight: Fight, who: str, ailments: Iterable[Ailment]) -> None:
    """`ailments` are those that it had as it acted; one just caught waits for its next action."""
    attacks.strike_back(fight)
    it = fight[who]
    if it.out:
        return
    if (haste := timing.haste(it)) and fight.dice.named(QUICKNESS.name).roll(6) <= haste:
        fight.put(replace(it, tick=max((it.tick or 0) - 1, fight.now + 1)))
        fight.record(events.RecoveredSooner(it.who))
    if it.secret or it.hp < it.most("hp"):
        effects.heal(fight, who, it.total("regen"), borrowed=True)
    for ailment in ailments:
        if ailment is not Ailment.POISON:
            effects.shake_off(fight, who, ailment)


def schedule(fight: Fight, story: TrackStory) -> None:
    kind = "secret" if story.secret else "event"
    key = f"{kind}-{fight.count(kind)}"
    fight.track[key] = TrackMarker(key, story.first, story)


def run_on(fight: Fight) -> None:
    """After any command: play out Events until a combatant is next, or the battle is over."""
    fight.dice = fight.dice.aside
    attacks.strike_back(fight)
    while fight.base.begun and not _is_decided(fight):
        turn = min(it.tick or 0 for it in fight.present)
        marker = _marker_before(fight, turn)
        if not (marker and fight.allowance.allows()):
            _put_off(fight, turn)
            _set_clock(fight, max(turn, fight.now))
            return
        _set_clock(fight, max(marker.tick, fight.now))
        fight.fired.clear()
        _happen(fight, marker)
        attacks.strike_back(fight)


def _put_off(fight: Fight, tick: int) -> None:
    """Events that there is no allowance left for wait until after the next turn."""
    fight.track |= {
        key: replace(it, tick=tick) for key, it in fight.track.items() if it.tick < tick
    }


def _marker_before(fight: Fight, tick: int) -> TrackMarker | None:
    """Secret Events go last on their tick, so that they never change the order of the others."""
    due = (it for it in fight.track.values() if it.tick < tick)
    return min(due, key=lambda it: (it.tick, it.story.secret), default=None)


def _set_clock(fight: Fight, now: int) -> None:
    fight.now = now
    expired = [
        (it.id, each) for it in fight.all.values() for each in it.effects if each.until < now
    ]
    for who, each in expired:
        conditions.end_effects(fight, who, each)


def _happen(fight: Fight, marker: TrackMarker) -> None:
    story = marker.story
    if story.every:
        fight.track[marker.id] = replace(marker, tick=fight.now + story.every)
    else:
        del fight.track[marker.id]
    if marker.victim:
        dose = fight[marker.victim].ailments[Ailment.POISON]
        effects.harm(fight, marker.victim, dose, "poison")
        effects.shake_off(fight, marker.victim, Ailment.POISON)
    elif story.chance > 1 and fight.dice.roll(6) < story.chance:
        fight.record(events.StoryChanged(story.name, "passed", fight.now, story.secret))
    else:
        _play_story(fight, story)


def _play_story(fight: Fight, story: TrackStory) -> None:
    fight.record(events.StoryHappened(story.name, story.text))
    sides = _SIDES.get(story.whom, (True, False))
    touched = [each.id for each in fight.present if each.hero in sides]
    if story.whom == "bag":
        touched = [draw(fight.dice, touched)]
        fight.record(events.DrawnFromBag(fight[touched[0]].who))
    lasting = () if story.every else borrowing.BOTH
    for who in touched:
        # Events that kept delaying everyone would run for ever with nobody acting.
        spared = who in fight.held_up
        for effect in story.effects:
            if effect.do == "delay":
                fight.held_up.add(who)
            if not (spared and effect.do == "delay"):
                effects.apply(fight, effect, Cause(story.name, who, who, lasting=lasting))
    if story.ends:
        fight.base = replace(fight.base, outlasted="" in _fates(fight))
        end(fight, "defeat" if _fates(fight) == {"defeated"} else "over")


def _fates(fight: Fight) -> set[str]:
    return {each.out for each in fight.all.values() if each.hero}


def _is_decided(fight: Fight) -> bool:
    """When the last seen monster is gone, any that are hidden spring out and the battle goes on."""
    if not fight.base.ending and {it.hero for it in fight.present} == {True}:
        for each in [it for it in fight.all.values() if it.hidden and not it.out]:
            reveal(fight, each.id)
    if not fight.base.ending and (ending := _ending(fight)):
        end(fight, ending)
    return bool(fight.base.ending)


def _ending(fight: Fight) -> str:
    fates, present = _fates(fight), fight.present
    if fates == {"defeated"}:
        return "defeat"
    if not any(each.hero for each in present):
        return "surrender" if fates - {"defeated"} == {"surrendered"} else "retreat"
    if all(each.hero for each in present):
        return "victory"
    return "truce" if all(each.truce for each in present) else ""


def reveal(fight: Fight, who: str) -> None:
    it = fight[fight.unhide(who)]
    fight.record(Appeared(it.who))
    if not it.out:
        roster.come_back(fight, it.id)
    enter(fight, it.id)


def enter(fight: Fight, who: str) -> None:
    """A latecomer acts at once, after any heroes on this tick."""
    it = fight[who]
    conditions.schedule_poison(fight, who)
    if fight.base.begun and it.present and not it.entered:
        fight.put(replace(it, tick=fight.now if it.tick is None else it.tick, entered=True))
        effects.react(fight, who, "battle-start")


def _repay(fight: Fight, it: Combatant) -> None:
    fight.put(left := borrowing.repaid(it))
    if (left.hp, left.mp) != (it.hp, it.mp):
        fight.record(events.Repaid(it.who, it.hp - left.hp, it.mp - left.mp))


def end(fight: Fight, ending: str) -> None:
    """The defeated get up with 1 hp, unless the whole party fell or they chose to die."""
    fight.base = replace(fight.base, ending=ending)
    fight.track.clear()
    fight.record(BattleEnded(ending))
    for it in list(fight.all.values()):
        conditions.clear(fight, it.id, it.out)
        _repay(fight, fight[it.id])
        if it.hero and it.can_be_revived and ending == "defeat":
            fight.put(replace(fight[it.id], dead=True))
        elif it.hero and it.can_be_revived:
            fight.put(replace(fight[it.id], hp=1))
            fight.record(events.Revived(it.who, 1))
