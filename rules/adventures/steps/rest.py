"""A night at an inn or in camp, or a break in some shelter."""

from collections.abc import Iterator
from dataclasses import replace

from rules.adventures import events, goods, health
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Ending, Loss
from rules.adventures.schema.steps import Lodging
from rules.adventures.steps.rules import Finished, StepRules
from rules.adventures.views import Option, RestView
from rules.core import levels
from rules.core.actions import Action, Choice, Command, Field, Viewer
from rules.core.character.sheet import Gauge
from rules.core.clock import DAY, HOUR, Clock
from rules.core.words import listed

REST, STABLES, PRESS_ON, RAISE = "rest", "stables", "press-on", "raise"
# What the party votes for, what it has done, and what it goes without if it is disturbed.
_WORDS = {
    "inn": ("Stay the night", "spent a night at an inn", "sleep"),
    "camp": ("Make camp", "made camp for the night", "sleep"),
    "shelter": ("Rest here", "stopped to rest", "peace"),
}
_DAWN, _NOON = 6 * HOUR, 12 * HOUR


def _bill(at: Moment, step: Lodging) -> int:
    return step.price * len(at.party.members)


def _in_the_morning(clock: Clock) -> Clock:
    awake = _DAWN <= clock.now % DAY < _NOON
    return clock if awake else clock.after((_DAWN - clock.now) % DAY)[0]


def _worn(at: Moment, hero: str) -> tuple[Gauge, ...]:
    gauges = (each for each in at.sheet(hero).gauges if each.key != "xp")
    return tuple(each for each in gauges if each.most and each.value < each.most)


def _dead(at: Moment) -> list[str]:
    """Those who are only down get up after the rest."""
    return [each for each in at.party.heroes if at.belongings(each).fallen == "dead"]


def _prompt_levelling(play: Play) -> None:
    heroes = play.party.heroes.values() if levels.counts_xp(play.game, play.house) else ()
    if rising := [it.called for it in heroes if levels.earned_level(play.game, it) > it.level]:
        play.tell(
            f"{listed(rising)} {'wake' if rising[1:] else 'wakes'} ready for a new level.", "good"
        )


class RestRules(StepRules[Lodging]):
    def view(self, at: Moment, step: Lodging, viewer: Viewer) -> RestView:
        worn = tuple((hero, gauges) for hero in at.party.heroes if (gauges := _worn(at, hero)))
        name = at.game.RESTS[-1].name
        return RestView(step.place, name, _bill(at, step), step.raising, step.risk, worn)

    def actions(self, at: Moment, step: Lodging, who: str, viewer: Viewer) -> Iterator[Action]:
        if who and step.raising is not None and (dead := _dead(at)):
            choices = tuple(Choice(each, at.party.name(each)) for each in dead)
            yield Action(
                RAISE,
                f"Raise the fallen ({at.money(step.raising)})",
                fields=(Field("hero", "Who", "pick", choices),),
                closed=goods.why_not_afford(at, Loss(money=step.raising)),
            )

    def apply(self, play: Play, step: Lodging, command: Command) -> None:
        hero = command.one("hero")
        goods.charge(play, step.raising or 0)
        health.revive(play, hero)
        play.record(events.Raised(hero, play.party.name(hero)))

    def options(self, at: Moment, step: Lodging) -> list[Option]:
        bill = _bill(at, step)
        label = _WORDS[step.place][0]
        label += f" ({at.money(bill)})" if bill else ""
        closed = goods.why_not_afford(at, Loss(money=bill)) if bill else ""
        # A party that lives by the maze must be able to go down again.
        free = closed and step.place == "inn" and at.game.adventuring.delving
        stables = [Option(STABLES, "Sleep in the stables (free)")] if free else []
        return [Option(REST, label, closed), *stables, Option(PRESS_ON, "Press on")]

    def decide(self, play: Play, step: Lodging, option: str) -> Finished:
        if option == PRESS_ON:
            return Finished("skipped")
        goods.charge(play, _bill(play, step) if option == REST else 0)
        disturbed = step.risk and play.dice.aside.roll(100) <= step.risk
        return Finished("disturbed" if disturbed else "rested", waits=True)

    def close(self, play: Play, step: Lodging, ending: Ending | None) -> None:
        night = play.game.RESTS[-1]
        if step.place == "shelter":
            night = replace(night, name="Rest", minutes=HOUR)
        elif step.place == "inn":
            night = replace(night, name="Night at the inn")
        if ending == "rested":
            health.rest(play, night)
            if step.place == "inn":
                play.party = replace(play.party, clock=_in_the_morning(play.party.clock))
                _prompt_levelling(play)
        elif ending == "disturbed":
            play.party = replace(play.party, clock=play.party.clock.interrupted(night.minutes // 2))

    def recap(self, at: Moment, step: Lodging, ending: Ending | None) -> str:
        _, slept, sleep = _WORDS[step.place]
        return {
            "rested": f"The party {slept}.",
            "disturbed": f"The party {slept}, but got no {sleep}.",
        }.get(ending or "", "")

    def suggest(self, at: Moment, step: Lodging) -> Command | str:
        hero = next(iter(at.party.heroes))
        for each in self.actions(at, step, hero, Viewer()):
            if not each.closed:
                return Command(RAISE, hero, (("hero", _dead(at)[0]),))
        tired = any(_worn(at, each) for each in at.party.heroes)
        first = next(each.value for each in self.options(at, step) if not each.closed)
        return first if tired else PRESS_ON
