"""Play sessions. Whatever is logged while one is under way is filed under it."""

from collections.abc import Iterator

from django.utils import timezone

from fftable.campaigns import log
from fftable.campaigns.models import MAX_NAME, MAX_SESSIONS, Campaign, Session
from fftable.web.writes import Refused
from rules.core.actions import Action, Command, Field


def current(campaign: Campaign) -> Session | None:
    return campaign.sessions.get(number=campaign.session) if campaign.session else None


def _title(value: str = "") -> tuple[Field]:
    return (Field("title", "Title", "text", most=MAX_NAME, value=value),)


def offers(session: Session | None) -> Iterator[Action]:
    if not session:
        lines = ("Until you end it, the log is filed under this title.",)
        yield Action(
            "begin-session", "Begin a session", lines=lines, fields=_title(), button="Begin"
        )
        return
    yield Action(
        "rename-session", "Rename the session", fields=_title(session.title), button="Save"
    )
    yield Action("end-session", "End the session", lines=(f"{session}.",), button="End it")


def perform(campaign: Campaign, session: Session | None, command: Command) -> None:
    if not session:
        _begin(campaign, command.one("title"))
    elif command.action == "rename-session":
        session.title = command.one("title")
        session.save()
        log.wake(campaign)
    else:
        log.announce(campaign, f"Session {session.number} ends.", "round")
        session.ended = timezone.now()
        session.save()
        _file_under(campaign, 0)


def _begin(campaign: Campaign, title: str) -> None:
    last = campaign.sessions.last()
    number = last.number + 1 if last else 1
    if number > MAX_SESSIONS:
        raise Refused(f"A campaign has room for {MAX_SESSIONS:,} sessions.")
    campaign.sessions.create(number=number, title=title)
    _file_under(campaign, number)
    log.announce(campaign, f"Session {number} begins: {title}", "round")


def _file_under(campaign: Campaign, number: int) -> None:
    campaign.session = number
    campaign.save(update_fields=["session"])
