"""The one write path of every activity. Call whatever writes with the campaign locked."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Generic

from fftable.activities import reels, store
from fftable.activities.loaded import A, LoadedStep, loaded
from fftable.activities.models import Activity, Autoplay, Step
from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.live.tickets import SPECTATOR
from fftable.web.writes import Refused, Stale, accepted
from rules import systems
from rules.art.gallery import USUAL_BACKDROP
from rules.core.actions import Command, Viewer
from rules.core.activity import Outcome, Snapshot
from rules.core.combat.bounds import fits
from rules.core.game import Game
from rules.core.log import LogLine
from rules.core.words import with_article
from rules.dice import TableDice


class Kind(ABC, Generic[A]):
    """A kind of activity, over its state. It extends whichever methods it has more to do in."""

    # Stored with each activity, and what sentences call one.
    KEY: ClassVar[str]
    TOO_BIG: ClassVar[str] = "That would be too big to store."

    @abstractmethod
    def read(self, game: Game, snapshot: Snapshot) -> A: ...

    def shown(self, access: TableAccess, step: LoadedStep[A]) -> LoadedStep[A]:
        """A stored step as the table has it today."""
        return step

    def titles(self, step: LoadedStep[A], command: Command, outcome: Outcome[A]) -> list[LogLine]:
        """What undo calls a command, where the first line of its outcome would not do."""
        return []

    def is_seen_by_all(self, outcome: Outcome[A]) -> bool:
        """Whether it is sure to change every page, though it may have no line for the log."""
        return False

    def load(self, campaign: Campaign, row: Step) -> LoadedStep[A]:
        game = systems.game(campaign.system, row.activity.pack)
        return loaded(campaign, row, lambda: self.read(game, store.snapshot(row)))

    def present(self, campaign: Campaign) -> LoadedStep[A] | None:
        """Of the open activity of this kind, even while another interrupts it."""
        row = store.newest(campaign.activities.filter(kind=self.KEY))
        return self.load(campaign, row) if row else None

    def on_table(self, access: TableAccess) -> LoadedStep[A] | None:
        return self.at(access, store.on_table(access.campaign))

    def at(self, access: TableAccess, row: Step | None) -> LoadedStep[A] | None:
        """None unless the row is of this kind."""
        if row and row.activity.kind == self.KEY:
            return self.shown(access, self.load(access.campaign, row))
        return None

    def current(self, access: TableAccess) -> LoadedStep[A]:
        if step := self.on_table(access):
            return step
        status = "interrupted" if self.present(access.campaign) else "over"
        raise Stale(f"The {self.KEY} is {status}, so nothing was done.")

    def as_seen(self, access: TableAccess, seen: str) -> LoadedStep[A]:
        step = self.current(access)
        if seen != step.revision(access):
            raise self._moved_on()
        return step

    def _moved_on(self) -> Stale:
        return Stale(f"The {self.KEY} has moved on since you saw it, so nothing was done.")

    def require_fresh(
        self, access: TableAccess, step: LoadedStep[A], command: Command, seen: str
    ) -> None:
        if seen != step.revision(access) and not _is_timeless(step, command):
            raise self._moved_on()

    def require_none(self, campaign: Campaign) -> None:
        if campaign.activities.filter(kind=self.KEY, open=True).exists():
            raise Stale(f"{with_article(self.KEY).capitalize()} is on the table already.")

    def start(
        self,
        campaign: Campaign,
        opening: Outcome[A],
        notes: str = "",
        backdrop: str = USUAL_BACKDROP,
    ) -> LoadedStep[A]:
        """Whatever the table was showing waits until this is finished."""
        self.require_none(campaign)
        activity = Activity(campaign=campaign, kind=self.KEY, notes=notes, backdrop=backdrop)
        activity.follow(campaign)
        activity.save()
        snapshot = opening.after.stored()
        row = store.append(Step(activity=activity, state=snapshot.state), snapshot.blocks)
        log.write(campaign, opening.lines)
        log.wake(campaign)
        return loaded(campaign, row, lambda: opening.after)

    def act(
        self, access: TableAccess, command: Command, seen: str, dice: TableDice
    ) -> LoadedStep[A]:
        step = self.current(access)
        self.require_fresh(access, step, command, seen)
        outcome = accepted(step.state.apply(command, dice))
        return self.advance(access, step, outcome, self.titles(step, command, outcome), dice.used)

    def advance(
        self,
        access: TableAccess,
        step: LoadedStep[A],
        outcome: Outcome[A],
        titles: Sequence[LogLine] = (),
        typed: int = 0,
        memo: Mapping[str, str] = {},
    ) -> LoadedStep[A]:
        """Store an outcome as one step that can be undone. `typed` counts its real dice."""
        snapshot, lines = outcome.after.stored(), outcome.lines
        if not fits(snapshot) and fits(step.state.stored()):
            raise Refused(self.TOO_BIG)
        row = Step(activity=step.row.activity, state=snapshot.state, back=step.row, memo=memo)
        row.summary = next((each.text for each in (*titles, *lines)), "")
        row.public_summary = next((each.text for each in (*titles, *lines) if each.public), "")
        new = loaded(access.campaign, store.append(row, snapshot.blocks), lambda: outcome.after)
        _publish(access, step, new, lines, typed, seen_by_all=self.is_seen_by_all(outcome))
        return new

    def undo(self, access: TableAccess, seen: str) -> None:
        step = self.as_seen(access, seen)
        if not step.row.back:
            raise Refused(f"This is the start of the {self.KEY}, so there is nothing to undo.")
        self.go_back(access, step, self.load(access.campaign, step.row.back))

    def go_back(
        self, access: TableAccess, step: LoadedStep[A], back: LoadedStep[A]
    ) -> LoadedStep[A]:
        new = self.shown(
            access, loaded(access.campaign, store.repeat(back.row), lambda: back.state)
        )
        noticed = bool(step.row.public_summary or _players_who_notice(access, step, new))
        words = (step.row.public_summary if noticed else step.row.summary) or "the last step."
        who, activity = "The GM" if access.is_gm else access.membership, new.row.activity
        line = LogLine(f"{who} takes back: {words}", noticed, "undo")
        reels.take_back(activity, line)
        if noticed:
            activity.passed = []
        if noticed and access.is_gm and activity.autoplay == Autoplay.ON:
            activity.autoplay = Autoplay.PAUSED
        activity.save(update_fields=["reel", "public_reel", "passed", "autoplay"])
        _publish(access, step, new, [line])
        return new

    def finish(self, campaign: Campaign, last: LoadedStep[A]) -> None:
        """The table returns to whatever this interrupted."""
        store.close(last.row)
        log.wake(campaign)


def _is_timeless(step: LoadedStep[A], command: Command) -> bool:
    offered = step.state.actions(command.who, command.by)
    return any(each.timeless for each in offered if each.key == command.action)


def _publish(
    access: TableAccess,
    old: LoadedStep[A],
    new: LoadedStep[A],
    lines: Sequence[LogLine],
    typed: int = 0,
    *,
    seen_by_all: bool = False,
) -> None:
    """A step that is the GM's secret wakes only the players whose view it changes."""
    public = any(each.public for each in lines)
    if seen_by_all and not lines:
        log.wake(access.campaign)
        return
    noticing = () if public else _players_who_notice(access, old, new)
    if lines:
        log.write(access.campaign, lines, typed=typed, noticing=noticing)
    else:
        log.wake(access.campaign, noticing)


def _players_who_notice(access: TableAccess, old: LoadedStep[A], new: LoadedStep[A]) -> list[int]:
    viewers = {it.user_id: access.viewer_for(it) for it in access.memberships if not it.is_gm}
    viewers |= {SPECTATOR: Viewer()} if access.campaign.display else {}
    return [user for user, viewer in viewers.items() if old.view(viewer) != new.view(viewer)]
