"""A trap: a roll to notice it, rolls to disarm it, and then its attack or a save."""

from collections.abc import Iterator, Mapping

from rules.adventures import changes, events, health
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Approach, Ending
from rules.adventures.schema.steps import Trap
from rules.adventures.state import Stage
from rules.adventures.steps.rules import Finished, Result
from rules.adventures.steps.trials import TrialRules, note_failure, trial_of, update
from rules.adventures.views import TrialView
from rules.core.actions import ONWARD, Action, Command, Viewer
from rules.core.checks import Check
from rules.core.log import LogLine, Rolled
from rules.core.words import counted
from rules.dice import Wanted, under

SPRING = "spring"
_GOALS = {
    "notice": "Who goes first?",
    "disarm": "Disarm it before it goes off.",
    "save": "Save yourselves!",
    "spring": "Brace yourselves!",
}


def is_unnoticed(at: Moment) -> bool:
    """Until then players are told nothing of it, not even that it is a trap."""
    trial = at.state.trial
    hidden = not at.state.ending and (not trial or trial.stage == "notice")
    return hidden and isinstance(at.step, Trap)


class TrapRules(TrialRules[Trap]):
    def approaches(self, step: Trap) -> Mapping[Stage, tuple[Approach, ...]]:
        saves = (Approach(skill=step.save),) if step.save else ()
        return {"notice": step.notice, "disarm": step.disarm, "save": saves}

    def is_secret(self, at: Moment, step: Trap) -> bool:
        return step.secret or trial_of(at).stage == "notice"

    def all_roll(self, at: Moment, step: Trap) -> bool:
        return trial_of(at).stage == "save"

    def waiting(self, at: Moment, step: Trap) -> list[str]:
        """Whoever is best at it may go on trying to disarm it."""
        trial = trial_of(at)
        if trial.stage in ("notice", "disarm"):
            return at.standing
        due = (each for each in trial.targets if trial.stage == "save" and each not in trial.round)
        return [each for each in due if each in at.standing]

    def rolled(self, play: Play, step: Trap, hero: str, *, well: bool) -> Result:
        trial = trial_of(play)
        if trial.stage == "save":
            return None
        if well and trial.stage == "disarm":
            update(play, successes=1)
            return Finished("disarmed", waits=True)
        if well:
            update(play, stage="disarm", round={})
            play.record(events.TrapFound(step.title))
        else:
            update(play, failures=trial.failures + (trial.stage == "disarm"))
            if trial.stage == "disarm" and trial.failures + 1 < step.tries:
                return None
            targets = tuple(play.standing) if step.hits == "all" else (hero,)
            update(play, stage="save" if step.save else "spring", round={}, targets=targets)
        if text := step.found if well else step.sprung or "A trap goes off!":
            play.say(None, text)
        return None

    def _is_due(self, at: Moment, step: Trap) -> bool:
        return trial_of(at).stage in ("save", "spring") and not self.waiting(at, step)

    def actions(self, at: Moment, step: Trap, who: str, viewer: Viewer) -> Iterator[Action]:
        yield from super().actions(at, step, who, viewer)
        if not who and self._is_due(at, step):
            dice = tuple(_wanted(at, step)) if viewer.gm else ()
            yield Action(SPRING, "See what it does", ONWARD, dice=dice)

    def apply(self, play: Play, step: Trap, command: Command) -> Result:
        if command.action != SPRING:
            return super().apply(play, step, command)
        for hero in _targets(play):
            dice = play.dice.named(play.party.name(hero))
            if step.attack:
                update(play, round=trial_of(play).round | {hero: _escapes(play, step, hero)})
            safe = trial_of(play).round.get(hero, False)
            if not safe:
                note_failure(play, hero)
            if step.damage and (step.half or not safe):
                health.hurt(play, hero, step.damage, dice, halved=safe)
        return Finished("sprung", waits=True)

    def close(self, play: Play, step: Trap, ending: Ending | None) -> None:
        if failed := play.state.trial.failed if play.state.trial else ():
            changes.befall(play, failed, step.failed)
            health.breathe(play)

    def suggest(self, at: Moment, step: Trap) -> Command:
        """It waits for a tap even where the app is the GM, so that its warning can be read."""
        return Command(SPRING) if self._is_due(at, step) else super().suggest(at, step)

    def view(self, at: Moment, step: Trap, viewer: Viewer) -> TrialView | None:
        if not (trial := at.state.trial):
            return None
        unaware, playing = trial.stage == "notice", at.state.phase == "playing"
        return TrialView(
            trial.stage,
            _GOALS[trial.stage] if playing else "",
            self.skills(at, step, viewer),
            trial.successes,
            1,
            trial.failures,
            1 if unaware else step.tries,
            self.all_roll(at, step),
            tuple(trial.round.items()),
            tuple(self.waiting(at, step)) if playing else (),
            trial.failed,
        )

    def facts(self, at: Moment, step: Trap) -> Iterator[str]:
        rules = at.game.adventuring
        whom = "everyone" if step.hits == "all" else "whoever set it off"
        yield f"Once it is noticed, it goes off after {counted(step.tries, 'failure')}."
        if step.attack:
            defence = rules.DEFENCES[step.attack].name
            yield f"It attacks {whom}: {_attack(at, step)[1]} against {defence}."
        if step.save:
            yield f"It calls for {rules.skills[step.save].name} from {whom}."
        if step.damage:
            yield f"It deals {step.damage} damage{', or half to any who escape' * step.half}."
        if cost := changes.words(at, step.failed):
            yield f"Being caught also costs {cost}."

    def recap(self, at: Moment, step: Trap, ending: Ending | None) -> str:
        deed = "found and disarmed" if ending == "disarmed" else "set off"
        return f"The party {deed} a trap."


def _targets(at: Moment) -> list[str]:
    return [each for each in trial_of(at).targets if each in at.standing]


def _attack(at: Moment, step: Trap) -> tuple[Check, int]:
    check, usual = at.game.adventuring.trap_attack(at.house, at.party.level)
    return check, usual if step.bonus is None else step.bonus


def _wanted(at: Moment, step: Trap) -> Iterator[Wanted]:
    check, value = _attack(at, step)
    attack = under("Attack", check.dice(value)) if step.attack else ()
    for hero in _targets(at):
        yield from under(at.party.name(hero), (*attack, *health.dice_for(step.damage)))


def _escapes(play: Play, step: Trap, hero: str) -> bool:
    (check, value), name = _attack(play, step), play.party.name(hero)
    defence = play.sheet(hero).stats[play.game.adventuring.DEFENCES[step.attack or ""].stat]
    result = check.roll(value, max(defence.value, 0), play.dice.named(name).named("Attack"))
    well = not result.outcome.succeeded
    # As with a monster, its roll would give its numbers away.
    shown = Rolled("The trap's attack", result.total, result.faces, secret=True, pool=check.pool)
    text = f"The trap {'misses' if well else 'hits'} {name} ({defence.label} {defence.text})."
    play.record(
        events.Tried(hero, name, well, LogLine(text, True, "good" if well else "miss", (shown,)))
    )
    return well
