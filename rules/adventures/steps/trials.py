"""What challenges and traps share: heroes who take turns to roll a skill of their choice."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from rules.adventures import difficulty, events
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Approach
from rules.adventures.schema.steps import Tested
from rules.adventures.state import Stage, Trial
from rules.adventures.steps.rules import Result, StepRules
from rules.adventures.views import Skill
from rules.core import attempts
from rules.core.actions import ONWARD, Action, Command, Viewer
from rules.core.attempts import Attempt
from rules.core.stats import percent

T = TypeVar("T", bound=Tested)

HURRY = "hurry"


class Try(NamedTuple):
    """`key` names the scene and the stage, so that a late roll cannot count for another."""

    key: str
    approach: Approach
    number: int


def trial_of(at: Moment) -> Trial:
    assert at.state.trial
    return at.state.trial


def update(play: Play, **changes: Any) -> None:
    play.set(trial=replace(trial_of(play), **changes))


class TrialRules(StepRules[T], ABC):
    @abstractmethod
    def approaches(self, step: T) -> Mapping[Stage, tuple[Approach, ...]]:
        """By stage, from the first."""

    @abstractmethod
    def rolled(self, play: Play, step: T, hero: str, *, well: bool) -> Result:
        """What follows from a roll, which is in the trial's `round` by now."""

    def is_secret(self, at: Moment, step: T) -> bool:
        return step.secret

    def all_roll(self, at: Moment, step: T) -> bool:
        """Whether everyone who is waited for must roll, and not just one of them."""
        return False

    def waiting(self, at: Moment, step: T) -> list[str]:
        """Nobody has a second turn before everyone has had a first."""
        standing = at.standing
        return [each for each in standing if each not in trial_of(at).round] or standing

    def begin(self, play: Play, step: T) -> None:
        stages = self.approaches(step)
        numbers = {k: tuple(_number(play, step, it) for it in each) for k, each in stages.items()}
        play.set(trial=Trial(next(iter(stages)), numbers))

    def tries(self, at: Moment, step: T) -> list[Try]:
        stage, marks = trial_of(at).stage, at.marks
        numbers = trial_of(at).numbers.get(stage, ())
        pairs = zip(self.approaches(step).get(stage, ()), numbers, strict=True)
        offered = enumerate(pair for pair in pairs if pair[0].holds(marks))
        return [Try(f"try:{at.state.scene}:{stage}:{n}:{it[0].skill}", *it) for n, it in offered]

    def skills(self, at: Moment, step: T, viewer: Viewer) -> tuple[Skill, ...]:
        check, names = at.game.checks(at.house)[0], at.game.adventuring.skills
        known = viewer.gm or not self.is_secret(at, step)
        return tuple(
            Skill(names[it.skill].name, it.text or "", attempts.terms(check, n) if known else "")
            for _, it, n in self.tries(at, step)
        )

    def actions(self, at: Moment, step: T, who: str, viewer: Viewer) -> Iterator[Action]:
        waiting, tries = self.waiting(at, step), self.tries(at, step)
        if not who and waiting[1:] and tries and viewer.heroes >= set(waiting):
            name = "Roll for them all" if self.all_roll(at, step) else "Let the best hero try"
            yield Action(HURRY, name, ONWARD)
        elif not who and waiting and tries:
            name = "Roll for the rest" if self.all_roll(at, step) else "Roll for whoever is next"
            yield Action(HURRY, name, lines=("With the skill that suits them best.",))
        for each in tries if who in waiting else ():
            attempt = _attempt(at, who, each)
            chance = attempt.chance if viewer.gm or not self.is_secret(at, step) else None
            yield Action(
                each.key,
                f"{attempt.stat.label} {attempt.stat.text}",
                ONWARD,
                () if chance is None else (percent(chance),),
                (each.approach.text,) if each.approach.text else (),
                (attempt.stat,),
                button="Roll",
                dice=attempt.dice,
                timeless=True,
            )

    def apply(self, play: Play, step: T, command: Command) -> Result:
        if command.action != HURRY:
            chosen = next(it for it in self.tries(play, step) if it.key == command.action)
            return self._roll(play, step, command.who, chosen)
        waiting, result = self.waiting(play, step), None
        for _ in waiting if self.all_roll(play, step) else waiting[:1]:
            result = self._roll(play, step, *self._best(play, step, self.waiting(play, step)))
        return result

    def _roll(self, play: Play, step: T, hero: str, chosen: Try) -> Result:
        name, trial = play.party.name(hero), trial_of(play)
        shown = attempts.OUTCOME if self.is_secret(play, step) else attempts.ALL
        outcome, line = _attempt(play, hero, chosen).roll(name, shown, play.dice)
        well = outcome.succeeded
        play.record(events.Tried(hero, name, well, line))
        if text := chosen.approach.success if well else chosen.approach.failure:
            play.say(None, text)
        update(play, round=({} if hero in trial.round else trial.round) | {hero: well})
        return self.rolled(play, step, hero, well=well)

    def _best(self, at: Moment, step: T, heroes: list[str]) -> tuple[str, Try]:
        """By the odds, or by the sheets alone where the numbers are secret."""

        def promise(pair: tuple[str, Try]) -> float:
            attempt = _attempt(at, *pair)
            return attempt.stat.value if self.is_secret(at, step) else float(attempt.chance or 0)

        return max(((hero, it) for hero in heroes for it in self.tries(at, step)), key=promise)

    def onward(self, at: Moment, step: T) -> Command | None:
        """An ally rolls when everyone must, or when it is nobody else's turn."""
        waiting = self.waiting(at, step)
        allies = [each for each in waiting if each in at.party.allies]
        if allies and self.tries(at, step) and (self.all_roll(at, step) or allies == waiting):
            hero, chosen = self._best(at, step, allies)
            return Command(chosen.key, hero)
        return None

    def suggest(self, at: Moment, step: T) -> Command:
        hero, chosen = self._best(at, step, self.waiting(at, step))
        return Command(chosen.key, hero)


def _number(at: Moment, step: Tested, approach: Approach) -> int:
    if step.number is not None and not approach.difficulty:
        return step.number
    level = approach.difficulty or step.difficulty
    return difficulty.suggested(at.game, at.party, approach.skill, level)


def _attempt(at: Moment, hero: str, chosen: Try) -> Attempt:
    stat = at.sheet(hero).stats[at.game.adventuring.skills[chosen.approach.skill].stat]
    return Attempt(at.game.checks(at.house)[0], stat, chosen.number)


def note_failure(play: Play, hero: str) -> None:
    update(play, failed=tuple(dict.fromkeys((*trial_of(play).failed, hero))))
