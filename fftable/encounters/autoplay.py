"""The monsters played by the app: until the next hero, or for the whole battle."""

from contextlib import suppress
from dataclasses import replace

from fftable.activities import patience
from fftable.activities.models import Activity, Autoplay
from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.encounters.battles import BATTLES, BattleStep
from fftable.web.writes import Refused
from rules.core.actions import GM
from rules.core.combat import autoplay
from rules.core.combat.battle import Progress, Row
from rules.core.combat.events import Attacked, Used
from rules.core.log import LogLine
from rules.core.words import listed
from rules.dice import RandomDice


def charge(access: TableAccess, activity: Activity) -> autoplay.Charge:
    seats = (access.viewer_for(each) for each in access.memberships if not each.is_gm)
    players = frozenset(code for each in seats for code in each.heroes)
    allies = frozenset(each.hero.code for each in access.party_members if each.ally) - players
    directs = activity.autoplay != Autoplay.OFF
    return autoplay.Charge(
        directs, allies if directs else frozenset(), players, frozenset(activity.passed)
    )


def _play(access: TableAccess, step: BattleStep, trusted: autoplay.Charge) -> bool:
    """One step that can be undone, with the app's own dice. Returns whether there was any."""
    taken = list(autoplay.run(step.state, RandomDice(), trusted))
    if taken:
        progress = Progress.of_all(taken)
        BATTLES.advance(access, step, progress, _titles(progress))
    return bool(taken)


def _titles(progress: Progress) -> list[LogLine]:
    deeds = [it for it in progress.events if isinstance(it, Used | Attacked) and it.for_players()]
    theirs = deeds and not any(each.who.hero for each in deeds)
    return [LogLine("The monsters' turn.", public=True)] if theirs else []


def follow(access: TableAccess, step: BattleStep, *, hero_acted: bool = False) -> None:
    """After any step. A pause lasts until a hero acts, so that the GM can put things right."""
    activity = step.row.activity
    if activity.autoplay == Autoplay.PAUSED and hero_acted:
        _set(activity, Autoplay.ON)
    if activity.autoplay == Autoplay.ON:
        # What a person did stands, even if the monsters' answer is too big to store.
        with suppress(Refused):
            _play(access, step, charge(access, activity))


def _set(activity: Activity, mode: Autoplay) -> None:
    activity.autoplay = mode
    activity.save(update_fields=["autoplay"])


def carry_on(access: TableAccess, seen: str) -> None:
    """Whoever asks lets their heroes' chances to react go, and the GM speaks for everyone."""
    step = BATTLES.as_seen(access, seen)
    activity = step.row.activity
    if not access.is_gm and activity.autoplay != Autoplay.ON:
        raise Refused("The GM is playing the monsters.")
    passing = {it.id for it in step.view(access.viewer).able if it.poised and it.hero}
    activity.passed = sorted(passing.union(activity.passed))
    if activity.autoplay == Autoplay.PAUSED:
        activity.autoplay = Autoplay.ON
    activity.save(update_fields=["autoplay", "passed"])
    trusted = charge(access, activity)
    if not (_play(access, step, trusted) or trusted.directs):
        raise Refused("The monsters have nothing to do now.")
    log.wake(access.campaign)


def last_choice(access: TableAccess, step: BattleStep) -> BattleStep | None:
    """The latest earlier step at which the app had nothing to do, and a person had."""
    trusted = charge(access, step.row.activity)
    while step.row.back:
        step = BATTLES.load(access.campaign, step.row.back)
        if not autoplay.has_move(step.state, step.view(GM).rows, trusted):
            return step
    return None


def awaited_others(access: TableAccess, step: BattleStep) -> list[Row]:
    """Other people's heroes that play is waiting for."""
    rows, own = step.view(access.viewer).rows, access.viewer.heroes
    reacting = charge(access, step.row.activity).awaited(rows)
    return [it for it in rows if it.hero and it.id not in own and (it.acting or it.id in reacting)]


def go_on_without(access: TableAccess, seen: str) -> None:
    """The app plays them until somebody else has something to decide."""
    step = BATTLES.as_seen(access, seen)
    patience.require_waited(access, step.row)
    if not (absent := awaited_others(access, step)):
        raise Refused("The battle is not waiting for anyone else.")
    names, codes = listed(each.name for each in absent), {each.id for each in absent}
    log.announce(access.campaign, f"{access.membership} has the app play {names}.", "quiet")
    usual = charge(access, step.row.activity)
    _play(access, step, replace(usual, allies=usual.allies | codes, players=usual.players - codes))


def switch(access: TableAccess, *, on: bool) -> None:
    step = BATTLES.current(access)
    activity = step.row.activity
    if on == (activity.autoplay != Autoplay.OFF):
        return
    _set(activity, Autoplay.ON if on else Autoplay.OFF)
    news = "The app plays the monsters." if on else "The GM plays the monsters."
    log.announce(access.campaign, news, "quiet")
    follow(access, step)
