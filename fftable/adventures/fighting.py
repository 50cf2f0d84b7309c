"""An adventure's battles. Each keeps its steps until the end, so that Undo can return to it."""

from pydantic import BaseModel

from fftable.activities import store
from fftable.activities.models import Activity
from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.encounters import aftermath, autoplay, fighters
from fftable.encounters.battles import BATTLES, BattleStep
from fftable.web.writes import Refused, accepted
from rules.adventures.maze import scenery
from rules.adventures.maze.views import MazeView
from rules.adventures.run import Run
from rules.core.actions import Viewer
from rules.core.combat.referee import with_room
from rules.dice import RandomDice


class Fought(BaseModel, frozen=True, extra="forbid"):
    """A finished battle's activity, or 0 after an import, and how its `heroes` came out of it."""

    battle: int = 0
    heroes: dict[str, str] = {}


def start(access: TableAccess, run: Run) -> None:
    if fight := run.fight:
        opening = accepted(with_room(fight.start(run.game, run.party.heroes, RandomDice())))
        place = run.view(Viewer()).body
        backdrop = scenery.corridor(place).name if isinstance(place, MazeView) else fight.backdrop
        BATTLES.start(access.campaign, opening, fight.notes, backdrop)
        aftermath.dismiss(access.campaign)
        if access.app:
            autoplay.switch(TableAccess(access.membership), on=True)


def withdraw(campaign: Campaign, first: BattleStep) -> None:
    """A battle that is at its start goes as if it had never been."""
    campaign.sightings.filter(battle=first.row.activity_id).delete()
    fighters.release(campaign)
    first.row.activity.delete()


def set_aside(campaign: Campaign, last: BattleStep) -> Fought:
    campaign.activities.filter(pk=last.row.activity_id).update(open=False)
    codes = list(locked_heroes(campaign).filter(in_battle=True).values_list("code", flat=True))
    fighters.release(campaign)
    heroes = locked_heroes(campaign).filter(code__in=codes)
    return Fought(
        battle=last.row.activity_id, heroes={it.code: fighters.digest(it) for it in heroes}
    )


def reopen(campaign: Campaign, fought: Fought) -> None:
    """The battle's copy of each hero comes back, so it must still be the true one."""
    party = {hero.code: hero for hero in locked_heroes(campaign)}
    if not campaign.activities.filter(pk=fought.battle).update(open=True):
        raise Refused("That cannot be undone. The battle was fought before this campaign's import.")
    for code, digest in fought.heroes.items():
        if code not in party:
            raise Refused("That cannot be undone. A hero who fought has left the party.")
        if fighters.digest(party[code]) != digest:
            raise Refused(f"That cannot be undone. {party[code]} has changed since the battle.")
    step = BATTLES.current(TableAccess.of_spectator(campaign))
    fighters.settle(campaign, step, fought.heroes)
    log.wake(campaign)


def forget_steps(campaign: Campaign, since: Activity) -> None:
    for battle in campaign.activities.filter(kind=BATTLES.KEY, open=False, pk__gt=since.pk):
        store.close(battle.steps.latest("pk"))
