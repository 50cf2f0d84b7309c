"""The GM's tools."""

from dataclasses import dataclass

from fftable.campaigns import calls, downtime, rewards, sessions
from fftable.table.activity import ActivityPanels
from fftable.table.loading import Watcher
from fftable.table.screen import Forms, Panel, Screen


@dataclass(frozen=True)
class Tools(Panel):
    """`players` has each one's seat and name, to view the page as they do.

    `inviting` is whether the display shows the joining code, and None if it could not.
    """

    NAME = "tools"
    at_ease: bool
    has_party: bool
    notes: str
    for_activity: list[Forms]
    for_party: list[Forms]
    for_session: Forms
    players: list[tuple[int, str]]
    inviting: bool | None


def panel(access: Watcher, screen: Screen, activity: ActivityPanels | None) -> Tools:
    session, clock = access.loaded.session, downtime.clock_of(access.campaign)
    campaign = access.campaign
    number = session.number if session else 0
    return Tools(
        at_ease=not activity,
        has_party=bool(access.party_members),
        notes=activity.notes if activity else "",
        for_activity=activity.tools if activity else [],
        for_party=[
            Forms("call", screen.offers(calls.offers(access, screen.draft))),
            Forms("clock", screen.offers(downtime.offers(access)), str(clock)),
            Forms("reward", screen.offers(rewards.offers(access))),
        ],
        for_session=Forms("session", screen.offers(sessions.offers(session)), str(number)),
        players=[(member.pk, str(member)) for member in access.memberships if not member.is_gm],
        inviting=campaign.invitation_shown if campaign.display and campaign.invitation else None,
    )
