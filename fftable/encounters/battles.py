"""The battle as a kind of activity: its heroes' sheets and the bestiary follow every step."""

from collections.abc import Mapping, Sequence, Set

from fftable.activities import reels
from fftable.activities.kinds import Kind
from fftable.activities.loaded import LoadedStep
from fftable.activities.models import Activity
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.encounters import fighters
from fftable.journal import bestiary
from fftable.web.writes import Refused
from rules.art.gallery import USUAL_BACKDROP
from rules.core.actions import ANY_TIME, Command, Viewer
from rules.core.activity import Outcome, Snapshot
from rules.core.combat import bounds
from rules.core.combat.autoplay import gives_new_chances
from rules.core.combat.battle import Battle
from rules.core.combat.blows import blows
from rules.core.combat.events import Attacked, Event, Used
from rules.core.game import Game
from rules.core.log import LogLine

BattleStep = LoadedStep[Battle]


class Battles(Kind[Battle]):
    """A step's `memo` has the heroes who left in it, by code, with a digest of how they left."""

    KEY = "battle"
    TOO_BIG = bounds.TOO_BIG

    def read(self, game: Game, snapshot: Snapshot) -> Battle:
        return game.combat.read_battle(snapshot)

    def shown(self, access: TableAccess, step: BattleStep) -> BattleStep:
        return fighters.dressed(access, fighters.named(access, step))

    def titles(self, step: BattleStep, command: Command, outcome: Outcome[Battle]) -> list[LogLine]:
        """The name of a monster's action can give its numbers away, so that is the GM's alone."""
        row = next((each for each in step.view(command.by).rows if each.id == command.who), None)
        if outcome.lines and (not row or _opens(outcome, row.id)):
            return []
        action = step.state.action_of(command)
        if not action or (outcome.lines and action.group == ANY_TIME):
            return []
        if not row:
            return [LogLine(f"{action.name}.")]
        noticed = not row.hidden and any(each.public for each in outcome.lines)
        return [
            LogLine(f"{row.name}: {action.name}.", row.hero),
            LogLine(f"{row.name}'s last action.", noticed),
        ]

    def start(
        self,
        campaign: Campaign,
        opening: Outcome[Battle],
        notes: str = "",
        backdrop: str = USUAL_BACKDROP,
    ) -> BattleStep:
        new = super().start(campaign, opening, notes, backdrop)
        _stage(new.row.activity, opening)
        return _followed(campaign, new, opening.after.heroes)

    def advance(
        self,
        access: TableAccess,
        step: BattleStep,
        outcome: Outcome[Battle],
        titles: Sequence[LogLine] = (),
        typed: int = 0,
        memo: Mapping[str, str] = {},
    ) -> BattleStep:
        before, after = step.state.heroes, outcome.after.heroes
        leavers = {**fighters.digests(access.campaign, before - after), **memo}
        new = super().advance(access, step, outcome, titles, typed, leavers)
        _stage(new.row.activity, outcome)
        return _followed(access.campaign, new, after - before)

    def go_back(self, access: TableAccess, step: BattleStep, back: BattleStep) -> BattleStep:
        returning = back.state.heroes - step.state.heroes | step.row.memo.keys()
        if reason := fighters.why_not_return(access, step, returning):
            raise Refused(reason)
        return _followed(access.campaign, super().go_back(access, step, back), returning)

    def finish(self, campaign: Campaign, last: BattleStep) -> None:
        super().finish(campaign, last)
        fighters.release(campaign)


BATTLES = Battles()


def _opens(outcome: Outcome[Battle], who: str) -> bool:
    """Whether the first thing to happen is the combatant's own deed, and not a side effect."""
    first = outcome.events[0]
    return isinstance(first, Used | Attacked) and first.who.id == who


def _stage(activity: Activity, outcome: Outcome[Battle]) -> None:
    happened = [each for each in outcome.events if isinstance(each, Event)]
    for gm in (True, False):
        reels.add(activity, blows(outcome.after, happened, gm=gm), gm=gm)
    if gives_new_chances(happened):
        activity.passed = []
    activity.save(update_fields=["reel", "public_reel", "passed"])


def _followed(campaign: Campaign, step: BattleStep, arriving: Set[str]) -> BattleStep:
    fighters.settle(campaign, step, arriving)
    record_sightings(campaign, step)
    return step


def record_sightings(campaign: Campaign, step: BattleStep) -> None:
    bestiary.record(campaign, step.row.activity_id, step.row.back_id or 0, step.view(Viewer()))
