"""Noting what happens, for the next recap. Note only what the players have seen."""

from fftable.campaigns.models import Campaign
from fftable.memory.models import MAX_FACTS, Fact
from fftable.storage.trimming import keep_newest


def note(campaign: Campaign, kind: str, words: str, number: int = 0) -> None:
    campaign.facts.create(kind=kind, words=words, number=number)
    keep_newest(campaign.facts.all(), MAX_FACTS)


def tell(campaign: Campaign, sentence: str) -> None:
    """A scene or a choice, in the past tense."""
    if sentence:
        note(campaign, Fact.Kind.SCENE, sentence)


def level(campaign: Campaign, name: str, before: int, after: int) -> None:
    """A level that is given back was never reached."""
    if after > before:
        note(campaign, Fact.Kind.LEVEL, name, after)
    elif after < before:
        campaign.facts.filter(kind=Fact.Kind.LEVEL, words=name, number__gt=after).delete()
