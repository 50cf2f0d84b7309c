"""What a battle is fought in front of."""

from fftable.activities import store
from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.web.writes import Refused, Stale
from rules.art import gallery


def ours() -> tuple[str, ...]:
    return gallery.names("backdrops")


def checked(name: str, present: str) -> str:
    """The `present` one may be an uploaded picture."""
    if name not in (*ours(), present):
        raise Refused("Choose one of the backdrops.")
    return name


def change(campaign: Campaign, name: str) -> None:
    """It is no step of the battle, so it makes no form stale and undo leaves it alone."""
    if not (step := store.on_table(campaign)):
        raise Stale("The battle is over, so nothing was done.")
    step.activity.backdrop = checked(name, step.activity.backdrop)
    step.activity.save(update_fields=["backdrop"])
    log.wake(campaign)
