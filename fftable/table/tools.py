"""The GM's tools."""

from dataclasses import dataclass

from django.http import QueryDict

from fftable.campaigns import calls, downtime, rewards, sessions
from fftable.spoils import handout, undoing
from fftable.table import memory, running_order
from fftable.table.activity import ActivityPanels
from fftable.table.loading import Watcher
from fftable.table.screen import Fold, Forms, Panel, Screen


@dataclass(frozen=True)
class Tools(Panel):
    """`players` has each one's seat and name, to view the page as they do.

    `inviting` is whether the display shows the joining code, and None if it could not.
    """

    NAME = "tools"
    at_ease: bool
    has_party: bool
    script: list[Panel]
    in_battle: bool
    notes: str
    for_activity: list[Forms]
    for_party: list[Forms]
    timing: Fold | None
    time: list[Forms]
    for_session: Forms
    players: list[tuple[int, str]]
    inviting: bool | None
    store_open: bool
    idle: bool
    money: str
    handing_out: Fold
    hand_out: handout.Form | None
    recapping: Fold
    recap: memory.NextRecap | None


def panel(
    access: Watcher, screen: Screen, activity: ActivityPanels | None, typed: QueryDict
) -> Tools:
    session, clock = access.loaded.session, downtime.clock_of(access.campaign)
    campaign = access.campaign
    idle = not access.has_fighters
    number = session.number if session else 0
    handing_out, recapping = screen.fold("hand-out"), screen.fold("recap")
    spoils = handout.at_ease(access) if handing_out.wanted else None
    script = [activity.script] if activity and activity.script else []
    script += [] if access.loaded.step else [running_order.improvising_panel(access, screen)]
    timing = screen.fold("time") if activity and activity.ticks else None
    time = Forms("clock", screen.offers(downtime.offers(access)), str(clock))
    return Tools(
        at_ease=not activity,
        has_party=bool(access.party_members),
        script=script,
        in_battle=bool(access.loaded.step),
        notes=activity.notes if activity else "",
        for_activity=activity.tools if activity else [],
        for_party=[
            Forms("call", screen.offers(calls.offers(access, screen.draft))),
            *([] if timing else [time]),
            Forms("reward", screen.offers(rewards.offers(access))),
            Forms("take-back", screen.offers(undoing.offers(campaign) if idle else ())),
        ],
        timing=timing,
        time=[time] if timing and timing.wanted else [],
        for_session=Forms("session", screen.offers(sessions.offers(session)), str(number)),
        players=[(member.pk, str(member)) for member in access.memberships if not member.is_gm],
        inviting=campaign.invitation_shown if campaign.display and campaign.invitation else None,
        store_open=campaign.general_store,
        idle=idle,
        money=campaign.game.COIN,
        handing_out=handing_out,
        hand_out=handout.form(campaign, spoils, screen.draft) if spoils else None,
        recapping=recapping,
        recap=memory.next_recap(access, typed.get("story")) if recapping.wanted else None,
    )
