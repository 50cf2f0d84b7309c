"""“Previously…”: drafted from the facts, edited by the GM, and shown as a session begins."""

from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.memory.drafting import draft
from fftable.memory.models import MAX_RECAP, Recap
from fftable.web.writes import Refused


def of(campaign: Campaign) -> Recap:
    return Recap.objects.filter(campaign=campaign).first() or Recap(campaign=campaign)


def upcoming(recap: Recap) -> tuple[str, int]:
    """The GM's version, and a draft of what has happened since. With the key of the last fact."""
    facts = list(recap.campaign.facts.filter(edited=False))
    text = "\n\n".join(filter(None, (recap.edited, draft(facts, recap.campaign.game.COIN))))
    return text, facts[-1].pk if facts else 0


def edit(campaign: Campaign, text: str, last_fact: int) -> None:
    """The text stands for the facts that its form was drafted from, and for no later one."""
    if len(text) > MAX_RECAP:
        raise Refused(f"A recap takes {MAX_RECAP:,} characters, and this has {len(text):,}.")
    campaign.facts.filter(pk__lte=last_fact).update(edited=True)
    Recap.objects.update_or_create(campaign=campaign, defaults={"edited": text})
    log.wake(campaign, players=[])


def redraft(campaign: Campaign) -> None:
    edit(campaign, "", 0)
    campaign.facts.update(edited=False)


def show_next(campaign: Campaign) -> bool:
    """Whether there was anything to tell. What is told is not told again."""
    recap = of(campaign)
    text, _ = upcoming(recap)
    campaign.facts.all().delete()
    if text:
        recap.edited, recap.last = "", text
        recap.save()
        _put_on_screens(campaign, text)
    return bool(text)


def show_last(campaign: Campaign) -> None:
    _put_on_screens(campaign, of(campaign).last)


def put_away(campaign: Campaign) -> None:
    if campaign.previously:
        _put_on_screens(campaign, "")


def _put_on_screens(campaign: Campaign, text: str) -> None:
    campaign.previously = text
    campaign.save(update_fields=["previously"])
    log.wake(campaign)
