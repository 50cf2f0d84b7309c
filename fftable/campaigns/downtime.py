"""The campaign's clock and the party's rests."""

from collections.abc import Callable, Iterator

from pydantic import TypeAdapter

from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from fftable.web.writes import accepted
from rules.core.actions import Action, Command, Field
from rules.core.character.stored import Character
from rules.core.clock import DAY, HOUR, Clock, Rest, length_of

_HOURS = Field("hours", "Hours", "number", least=0, most=30 * DAY // HOUR, value="0")
_MINUTES = Field("minutes", "Minutes", "number", least=0, most=DAY, value="10")

_CLOCK = TypeAdapter(Clock)


def clock_of(campaign: Campaign) -> Clock:
    return _CLOCK.validate_python(campaign.clock)


def set_clock(campaign: Campaign, clock: Clock) -> None:
    campaign.clock = _CLOCK.dump_python(clock, mode="json")
    campaign.save(update_fields=["clock"])


def offers(access: TableAccess) -> Iterator[Action]:
    clock = clock_of(access.campaign)
    if access.has_fighters:
        return
    if clock.resting:
        name = clock.resting.name.lower()
        yield Action("finish", f"Finish the {name} ({length_of(clock.rest_left)})")
        effect = (
            "The rest starts again." if clock.resting.restarts else "This is added to the rest."
        )
        yield Action(
            "interrupt",
            "Interrupt the rest",
            lines=(effect,),
            fields=(_HOURS, _MINUTES),
            button="Interrupt",
        )
        yield Action("abandon", "Give up the rest")
    else:
        for rest in access.campaign.game.RESTS:
            yield Action(
                f"rest:{rest.key}",
                f"{rest.name} ({length_of(rest.minutes)})",
                closed=clock.why_not(rest),
            )
    yield Action("wait", "Let time pass", fields=(_HOURS, _MINUTES))


def rests(access: TableAccess) -> list[Action]:
    """Those of the `offers` that begin or finish a rest, and are open."""
    resting = (it for it in offers(access) if it.key == "finish" or it.key.startswith("rest:"))
    return [each for each in resting if not each.closed]


def _minutes(command: Command) -> int:
    return command.number("hours") * HOUR + command.number("minutes")


def _rest_begun(campaign: Campaign, command: Command) -> Rest:
    return next(each for each in campaign.game.RESTS if command.action == f"rest:{each.key}")


def words_for(campaign: Campaign, command: Command) -> str:
    """What one of the `offers` does, to follow the word Undo."""
    clock = clock_of(campaign)
    if command.action == "wait":
        return f"letting {length_of(_minutes(command))} pass from {clock}"
    verbs = {"finish": "finishing", "interrupt": "interrupting", "abandon": "giving up"}
    rest = clock.resting or _rest_begun(campaign, command)
    return f"{verbs.get(command.action, 'beginning')} the {rest.name.lower()} of {clock}"


def perform(campaign: Campaign, command: Command) -> None:
    clock, minutes = clock_of(campaign), _minutes(command)
    match command.action:
        case "finish":
            _wait(campaign, clock.rest_left)
        case "wait":
            _wait(campaign, minutes)
        case "interrupt":
            interrupt(campaign, minutes)
        case "abandon":
            set_clock(campaign, Clock(clock.now, last_ended=clock.last_ended))
            log.announce(campaign, "The party gives up its rest, and gains nothing by it.")
        case _:
            rest = _rest_begun(campaign, command)
            set_clock(campaign, accepted(clock.begin(rest)))
            _for_each_hero(campaign, campaign.game.play.begin_rest, rest)
            log.announce(campaign, f"The party begins its {rest.name.lower()} at {clock}.")


def _wait(campaign: Campaign, minutes: int) -> None:
    clock, finished = clock_of(campaign).after(minutes)
    set_clock(campaign, clock)
    if finished:
        _for_each_hero(campaign, campaign.game.play.finish_rest, finished)
        log.announce(
            campaign, f"The party finishes its {finished.name.lower()}. It is {clock}.", "good"
        )
    else:
        log.announce(campaign, f"Time passes. It is {clock}.", "quiet")


def interrupt(campaign: Campaign, minutes: int) -> None:
    """Strenuous time, such as a battle's."""
    clock = clock_of(campaign).interrupted(minutes)
    set_clock(campaign, clock)
    if not clock.resting:
        return
    if clock.resting.restarts:
        _for_each_hero(campaign, campaign.game.play.begin_rest, clock.resting)
    name, left = clock.resting.name.lower(), length_of(clock.rest_left)
    log.announce(campaign, f"The {name} is interrupted, and has {left} to go.")


def _for_each_hero(
    campaign: Campaign, change: Callable[[Character, Rest], Character], rest: Rest
) -> None:
    heroes = [hero.become(change(hero.character, rest)) for hero in locked_heroes(campaign)]
    Hero.objects.bulk_update(heroes, ["play"])
