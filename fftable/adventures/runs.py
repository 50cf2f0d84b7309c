"""A run as a kind of activity: an adventure, or a single step that the GM has improvised."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import BaseModel

from fftable.activities import store
from fftable.activities.kinds import Kind
from fftable.activities.loaded import LoadedStep
from fftable.activities.models import Activity, Step
from fftable.adventures import fighting, party
from fftable.campaigns import downtime, log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.memory import recaps
from fftable.spoils import changes, undoing
from fftable.spoils.records import Record
from fftable.web.writes import Refused, Stale
from rules.adventures import events, narrator, run
from rules.adventures.faults import references
from rules.adventures.maze import notes
from rules.adventures.party import Party
from rules.adventures.run import Run, Turn
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.steps import Combat, Shop
from rules.adventures.state import STORAGE, State, with_only
from rules.core.activity import Outcome, Snapshot
from rules.core.combat.events import Event
from rules.core.game import Game
from rules.core.log import LogLine, for_players

RunStep = LoadedStep[Run]

# The campaign's memory logs these in its own words.
_LOGGED_APART = (events.QuestChanged, events.KeyItemChanged)
# The stage shows these, so the dialogue window need not.
_STAGED = (
    events.Began, events.Ended, events.Arrived, events.Said, events.HandedOut, events.Voted,
    events.Chosen, events.Walked, events.DoorOpened, events.BattleCalled, events.Stepped,
)  # fmt: skip

# What Undo calls a step in a maze in which nothing happened.
_A_STEP = (LogLine("A move in the maze.", public=True),)


class Memo(BaseModel, frozen=True, extra="forbid"):
    """What a step changed, what players were last told, and the battle that it finished."""

    record: Record = Record()
    news: tuple[LogLine, ...] = ()
    fought: fighting.Fought | None = None
    opens: bool = False

    @classmethod
    def of(cls, row: Step) -> "Memo":
        return cls.model_validate(row.memo)

    def imported(self) -> "Memo":
        """A finished battle does not travel in a file."""
        return self.model_copy(update={"fought": self.fought and fighting.Fought()})

    def written(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)


@dataclass(frozen=True, slots=True)
class _Logged:
    after: Run
    events: tuple[Event, ...]

    @property
    def lines(self) -> tuple[LogLine, ...]:
        return narrator.narrated(it for it in self.events if not isinstance(it, _LOGGED_APART))


def news_of(turn: Turn, old: Sequence[LogLine] = ()) -> tuple[LogLine, ...]:
    """A vote or a secret leaves what was on show."""
    if all(isinstance(it, events.Voted) or not it.for_players() for it in turn.events):
        return tuple(old)
    all_fell = any(isinstance(it, events.CameRound) for it in turn.events)
    news = (it for it in turn.events if _is_news(it, all_fell=all_fell))
    return for_players(narrator.narrated(news))


def _is_news(event: Event, *, all_fell: bool) -> bool:
    """A battle's own screen has told how it ended. What is not news is still in the log."""
    match event:
        case events.Fell():
            return not all_fell
        case events.Rested(breather=breather):
            return not breather
        case events.StepEnded(ending=ending):
            return ending not in Combat.ENDINGS
    return not isinstance(event, _STAGED)


def _lacks(game: Game, adventure: Adventure) -> bool:
    named = references(game, adventure)
    return any(each not in known for *_, ids, known in named for each in ids if each)


def _append(like: Step, state: State, to: Activity, back: Step | None, memo: object) -> Step:
    """A step that Undo calls by the name of the one that it is `like`."""
    snapshot = STORAGE.write(state)
    new = Step(activity=to, state=snapshot.state, back=back, memo=memo)
    new.summary, new.public_summary = like.summary, like.public_summary
    return store.append(new, snapshot.blocks)


class Runs(Kind[Run]):
    KEY = "adventure"

    def read(self, game: Game, snapshot: Snapshot) -> Run:
        return run.read(game, snapshot, Party({}))

    def shown(self, access: TableAccess, step: RunStep) -> RunStep:
        """With the campaign's present content, unless that has lost something that it needs."""
        game, state = access.campaign.game, replace(step.state.state, hosted=bool(access.app))
        state = party.as_remembered(access.campaign, state)
        edited = step.row.activity.edition_id != access.campaign.edition_id
        if edited and _lacks(game, state.adventure):
            game = step.state.game
        if state.chests or state.maze_chest or state.left_chests:
            state = with_only(state, game.inventory.wares())
        return LoadedStep(step.row, Run(game, state, party.of(access)))

    def begin(self, access: TableAccess, before: Party, turn: Turn) -> RunStep:
        step = self.start(access.campaign, _Logged(turn.after, turn.events))
        return noted(
            step, Memo(record=_applied(access, before, turn), news=news_of(turn), opens=True)
        )

    def play(self, access: TableAccess, step: RunStep, turn: Turn, typed: int = 0) -> RunStep:
        """Stores a turn as one step that can be undone, with all that it does to the party."""
        new = self.store(access, step, turn, typed)
        record = _applied(access, step.state.party, turn)
        return noted(new, Memo(record=record, news=news_of(turn, Memo.of(step.row).news)))

    def store(self, access: TableAccess, step: RunStep, turn: Turn, typed: int = 0) -> RunStep:
        titles = turn.lines or (_A_STEP if self.is_seen_by_all(turn) else ())
        new = self.advance(access, step, _Logged(turn.after, turn.events), titles, typed)
        return LoadedStep(new.row, turn.after)

    def is_seen_by_all(self, outcome: Outcome[Run]) -> bool:
        return any(isinstance(each, events.Stepped) for each in outcome.events)

    def amend(self, campaign: Campaign, row: Step, state: State) -> None:
        """Puts a state in the place of the present step's, leaving Undo as it was."""
        _append(row, state, row.activity, row.back, row.memo)
        log.wake(campaign)

    def undo(self, access: TableAccess, seen: str) -> None:
        self.take_back(access, self.as_seen(access, seen))

    def take_back(self, access: TableAccess, step: RunStep) -> None:
        """The first step takes the whole run with it."""
        campaign, memo = access.campaign, Memo.of(step.row)
        if not step.row.back and not memo.opens:
            raise Refused("The steps before this one did not come with the imported campaign.")
        if not memo.record.is_empty:
            undoing.reverse(campaign, memo.record)
        if step.row.back:
            back = self.load(campaign, step.row.back)
            row = self.go_back(access, step, back).row
            if (kept := notes.carried(back.state.state, step.state.state)) is not back.state.state:
                self.amend(campaign, row, kept)
        else:
            step.row.activity.delete()
            log.announce(campaign, f"The GM takes back the {self.KEY}.", "undo")
        if memo.fought:
            fighting.reopen(campaign, memo.fought)

    def finish(self, campaign: Campaign, last: RunStep) -> None:
        super().finish(campaign, last)
        fighting.forget_steps(campaign, since=last.row.activity)


class Improvised(Runs):
    KEY = "step"

    def finish(self, campaign: Campaign, last: RunStep) -> None:
        """What it did to the party passes to the GM's own Undo, or else to the adventure's."""
        rows, row = dict(last.row.activity.steps.defer("state").in_bulk()), last.row
        chain = [row]
        while chain[-1].back_id:
            chain.append(rows[chain[-1].back_id or 0])
        lender = ADVENTURES.present(campaign) if isinstance(last.state.now.step, Shop) else None
        if lender and lender.state.state.finds != last.state.state.finds:
            self._hand_back(campaign, chain[::-1], lender)
        else:
            for each in reversed(chain):
                label = f"“{(each.summary or last.state.state.adventure.name)[:100]}”"
                changes.keep(campaign, label, Memo.of(each).record)
        Kind.finish(self, campaign, last)

    def _hand_back(self, campaign: Campaign, chain: Sequence[Step], lender: RunStep) -> None:
        """Each deal becomes a step of the adventure, so that a find comes back with its price."""
        back, state = lender.row, lender.state.state
        for each in chain:
            finds, record = self.load(campaign, each).state.state.finds, Memo.of(each).record
            if finds != state.finds or not record.is_empty:
                state = replace(state, finds=finds)
                back = _append(each, state, back.activity, back, Memo(record=record).written())


ADVENTURES, IMPROVISED = Runs(), Improvised()
KINDS = {each.KEY: each for each in (ADVENTURES, IMPROVISED)}


def kind_of(step: RunStep) -> Runs:
    return KINDS[step.row.activity.kind]


def shown(access: TableAccess, row: Step | None) -> RunStep | None:
    """None unless the row is a run's."""
    kind = row and KINDS.get(row.activity.kind)
    return kind.shown(access, kind.load(access.campaign, row)) if row and kind else None


def current(access: TableAccess) -> RunStep:
    if step := shown(access, store.on_table(access.campaign)):
        return step
    raise Stale("The story has moved on, so nothing was done.")


def waiting_on_battle(campaign: Campaign) -> RunStep | None:
    step = ADVENTURES.present(campaign)
    return step if step and step.state.state.fighting else None


def write(access: TableAccess, before: Party, turn: Turn) -> None:
    party.store(access.campaign, before, turn.after)
    party.remember(access.campaign, turn.after.state.adventure, turn.events)
    if any(isinstance(each, events.BattleCalled) for each in turn.events):
        fighting.start(access, turn.after)


def _applied(access: TableAccess, before: Party, turn: Turn) -> Record:
    """Most turns only read a line or take a step, and are spared looking for what has changed."""
    if any(each.for_players() for each in turn.events):
        recaps.put_away(access.campaign)
    after = turn.after.party
    timeless = replace(after, clock=before.clock)
    if not (turn.after.state.fighting or party.is_changed(before, timeless, turn.events)):
        if after.clock == before.clock:
            return Record()
        downtime.set_clock(access.campaign, after.clock)
        return Record(clock=(before.clock, after.clock))
    loot = not any(isinstance(each, events.Traded) for each in turn.events)
    return changes.made(access.campaign, lambda: write(access, before, turn), loot=loot)


def noted(step: RunStep, memo: Memo) -> RunStep:
    if written := memo.written():
        step.row.memo = written
        step.row.save(update_fields=["memo"])
    return step
