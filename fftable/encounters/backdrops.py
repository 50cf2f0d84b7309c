"""What a battle is fought in front of."""

from fftable.activities import store
from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.pictures import albums
from fftable.pictures.uses import BACKDROP
from fftable.web.writes import Refused, Stale
from rules.art import gallery


def offered(campaign: Campaign) -> tuple[str, ...]:
    """The campaign's uploads, newest first, and then ours."""
    uploaded = albums.of(campaign.code).filter(use=BACKDROP.key).order_by("-pk")
    return (*uploaded.values_list("key", flat=True), *gallery.names("backdrops"))


def checked(campaign: Campaign, name: str) -> str:
    if name not in offered(campaign):
        raise Refused("Choose one of the backdrops.")
    return name


def change(campaign: Campaign, name: str) -> None:
    """It is no step of the battle, so it makes no form stale and undo leaves it alone."""
    if not (step := store.on_table(campaign)):
        raise Stale("The battle is over, so nothing was done.")
    step.activity.backdrop = checked(campaign, name)
    step.activity.save(update_fields=["backdrop"])
    log.wake(campaign)
