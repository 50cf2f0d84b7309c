"""Which panels the shared page and the display have, and where."""

from dataclasses import dataclass

from django.http import QueryDict

from fftable.campaigns import downtime, seat_requests
from fftable.campaigns.lines import Line
from fftable.encounters import preparations
from fftable.maps import floors
from fftable.table import (
    battle,
    hints,
    memory,
    party,
    prompts,
    story,
    summons,
    talk,
    tools,
    victory,
)
from fftable.table.activity import ActivityPanels
from fftable.table.loading import Watcher
from fftable.table.screen import Panel, Screen
from fftable.web.links import Link
from rules.art import Figure
from rules.core.clock import length_of


@dataclass(frozen=True)
class ViewingAs(Panel):
    NAME = "viewing_as"
    player: str


@dataclass(frozen=True)
class Heading(Panel):
    NAME = "heading"
    campaign: str
    game: str
    clock: str
    resting: str
    session: str
    session_number: int
    is_gm: bool
    invites: bool
    chooses_adventures: bool
    has_players: bool
    has_maps: bool


@dataclass(frozen=True)
class Dock(Panel):
    """A phone's links to the parts of the page."""

    NAME = "dock"
    activity: str
    your_move: bool
    owes_roll: bool
    is_gm: bool
    own_sheet: str
    whispered: bool


@dataclass(frozen=True)
class Marquee(Panel):
    """The display's heading."""

    NAME = "display_heading"
    campaign: str
    session: str
    clock: str
    resting: str
    checks: list[prompts.Check]


@dataclass(frozen=True)
class Invitation(Panel):
    NAME = "display_invitation"
    link: Link


@dataclass(frozen=True)
class Camp(Panel):
    """The party between activities, by name and figure."""

    NAME = "camp"
    backdrop: str
    heroes: list[tuple[str, Figure]]


@dataclass(frozen=True)
class Page:
    title: str
    is_gm: bool
    top: list[Panel]
    heading: Panel
    prompts: list[Panel]
    scene: Panel | None
    activity: ActivityPanels | None
    tools: Panel | None
    party: Panel
    memory: Panel
    messages: list[Panel]
    lines: list[Line]
    roller: Panel
    dock: Panel


@dataclass(frozen=True)
class Display:
    title: str
    heading: Panel
    scene: Panel | None
    activity: ActivityPanels | None
    party: Panel | None
    lines: list[Line]
    invitation: Panel | None
    previously: Panel | None


def _activity(access: Watcher, screen: Screen) -> ActivityPanels | None:
    if run := access.loaded.run:
        return story.panels(access, run, screen)
    step = access.loaded.step
    return battle.panels(access, step, screen) if step else None


def _scene(access: Watcher, screen: Screen) -> Panel:
    heroes = [(str(it.hero), it.hero.outline.figure) for it in access.party_members]
    resting = downtime.clock_of(access.campaign).resting
    return victory.afterwards(access, screen) or Camp("tavern" if resting else "town", heroes)


def page(access: Watcher, screen: Screen, lines: list[Line], typed: QueryDict) -> Page:
    activity, checks = _activity(access, screen), prompts.checks(access, screen)
    heroes = party.panel(access, screen, brief=bool(activity))
    newcomer = [party.newcomer(access, screen, heroes.members)] if party.needs_hero(access) else []
    recap = filter(None, [memory.previously(access)])
    asking = [*recap, *newcomer, *prompts.about_heroes(access, at_ease=not activity), *checks]
    dock = Dock(
        activity=activity.name if activity else "",
        your_move=bool(activity and activity.your_move),
        owes_roll=any(each.offers for each in checks),
        is_gm=access.is_gm,
        own_sheet=next((each.link for each in heroes.members if each.link), ""),
        whispered=bool(lines) and lines[0].whispered_to_reader,
    )
    return Page(
        title=" · ".join(filter(None, (_wanted_for(dock), str(access.campaign)))),
        is_gm=access.is_gm,
        top=_top(access, screen),
        heading=_heading(access),
        prompts=[*asking, *prompts.failures(access, screen), *_hints(access, screen, activity)],
        scene=None if activity else _scene(access, screen),
        activity=activity,
        tools=tools.panel(access, screen, activity, typed) if access.is_gm else None,
        party=heroes,
        memory=memory.panel(access, screen),
        messages=talk.message_forms(access, typed),
        lines=lines,
        roller=talk.roller_form(access, screen, typed),
        dock=dock,
    )


def _wanted_for(dock: Dock) -> str:
    if dock.owes_roll and not dock.is_gm:
        return summons.CHECK
    return summons.MOVE if dock.your_move else summons.WHISPER if dock.whispered else ""


def _hints(access: Watcher, screen: Screen, activity: ActivityPanels | None) -> list[hints.Hint]:
    if not activity or "as" in screen.query:
        return []
    fighting = not activity.outcome and (access.is_gm or activity.your_move)
    return hints.next_for(access, activity.hints) if fighting or activity.hints else []


def _top(access: Watcher, screen: Screen) -> list[Panel]:
    if "as" in screen.query:
        return [ViewingAs(str(access.membership) if access.membership.pk else "a player")]
    asking = seat_requests.shown_to(access.membership)
    return [prompts.SeatRequests(asking)] if asking else []


def _heading(access: Watcher) -> Heading:
    campaign, session = access.campaign, access.loaded.session
    clock = downtime.clock_of(campaign)
    rest = clock.resting
    return Heading(
        campaign=str(campaign),
        game=campaign.game.NAME,
        clock=str(clock),
        resting=f"{rest.name}: {length_of(clock.rest_left)} to go" if rest else "",
        session=str(session or ""),
        session_number=session.number if session else 0,
        is_gm=access.is_gm,
        invites=access.membership.manages,
        chooses_adventures=bool(access.app) and not (access.loaded.run or access.loaded.step),
        has_players=any(not member.manages for member in access.memberships),
        has_maps=preparations.has_maps(campaign) or floors.has_floors(campaign),
    )


def _table_talk(lines: list[Line]) -> list[Line]:
    """A battle tells its own story, so the log adds only what was just said or freely rolled."""
    return [it for it in lines[:1] if any(each.tone in ("chat", "roll") for each in it.events)]


def display(access: Watcher, screen: Screen, lines: list[Line], invitation: Link | None) -> Display:
    activity, clock = _activity(access, screen), downtime.clock_of(access.campaign)
    heading = Marquee(
        campaign=str(access.campaign),
        session=str(access.loaded.session or ""),
        clock=str(clock),
        resting=clock.resting.name if clock.resting else "",
        checks=prompts.checks(access, screen),
    )
    return Display(
        title=str(access.campaign),
        heading=heading,
        scene=None if activity else _scene(access, screen),
        activity=activity,
        party=None if activity else party.PartyGauges(party.members(access)),
        lines=_table_talk(lines) if activity else lines,
        invitation=Invitation(invitation) if invitation else None,
        previously=memory.previously(access),
    )
