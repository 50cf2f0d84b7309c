"""A challenge: so many successes before so many failures."""

from collections.abc import Iterator, Mapping

from rules.adventures import changes, events, health
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Approach, Ending
from rules.adventures.schema.steps import Challenge
from rules.adventures.state import Stage
from rules.adventures.steps.rules import Finished, Result
from rules.adventures.steps.trials import TrialRules, note_failure, trial_of, update
from rules.adventures.views import TrialView
from rules.core.actions import Viewer


class ChallengeRules(TrialRules[Challenge]):
    def approaches(self, step: Challenge) -> Mapping[Stage, tuple[Approach, ...]]:
        return {"skills": step.skills}

    def all_roll(self, at: Moment, step: Challenge) -> bool:
        return step.group

    def rolled(self, play: Play, step: Challenge, hero: str, *, well: bool) -> Result:
        if not well:
            note_failure(play, hero)
        trial = trial_of(play)
        if step.group:
            if any(each not in trial.round for each in play.standing):
                return None
            passed = sum(trial.round.values())
            well = 2 * passed >= len(trial.round)
            play.record(events.GroupRolled(passed, len(trial.round), well))
        successes, failures = trial.successes + well, trial.failures + (not well)
        update(play, successes=successes, failures=failures)
        if successes >= step.successes or failures >= step.most_failures:
            return Finished("success" if well else "failure", waits=True)
        return None

    def close(self, play: Play, step: Challenge, ending: Ending | None) -> None:
        failed = play.state.trial.failed if play.state.trial else ()
        changes.befall(play, failed, step.failed)
        if failed and step.failed.hp:
            health.breathe(play)

    def view(self, at: Moment, step: Challenge, viewer: Viewer) -> TrialView | None:
        if not (trial := at.state.trial):
            return None
        cost = changes.cost_words(at, step.failed)
        return TrialView(
            trial.stage,
            f"{step.goal} Whoever fails a roll loses {cost}." if cost else step.goal,
            self.skills(at, step, viewer),
            trial.successes,
            step.successes,
            trial.failures,
            step.most_failures,
            step.group,
            tuple(trial.round.items()),
            tuple(self.waiting(at, step)) if at.state.phase == "playing" else (),
            trial.failed,
        )

    def facts(self, at: Moment, step: Challenge) -> Iterator[str]:
        if cost := changes.words(at, step.failed):
            yield f"A failed roll costs {cost}."

    def recap(self, at: Moment, step: Challenge, ending: Ending | None) -> str:
        name = step.goal if at.state.alone else step.title
        if ending == "success":
            return f"The party rose to the challenge of “{name}”."
        return f"“{name}” got the better of the party."
