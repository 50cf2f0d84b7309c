"""Quests, people and key items coming and going. Call these with the campaign locked.

Each tells the table and notes the fact, and does nothing if things are so already.
"""

from collections.abc import Iterable

from django.db.models import Manager

from fftable.campaigns import faces, log
from fftable.campaigns.models import Campaign
from fftable.memory import facts
from fftable.memory.models import MAX_KEPT, Fact, KeyItem, Person, Quest
from fftable.web.writes import Refused
from rules.art import Figure
from rules.core.words import name_key

_QUEST_NEWS = {
    "open": ("New quest", "act"),
    "done": ("Quest done", "good"),
    "failed": ("Quest failed", "down"),
}


def require_room(rows: "Manager[Quest] | Manager[Person] | Manager[KeyItem]", what: str) -> None:
    if rows.count() >= MAX_KEPT:
        raise Refused(f"A campaign keeps {MAX_KEPT} {what}. Delete one first.")


def set_quest(campaign: Campaign, key: str, state: str, name: str = "", text: str = "") -> None:
    """`name` and `text` are for a quest that the party does not have yet."""
    quest = campaign.quests.filter(key=key).first()
    if quest and quest.state == state:
        return
    if not quest:
        require_room(campaign.quests, "quests")
        quest = Quest(campaign=campaign, key=key, name=name, text=text)
    news, tone = _QUEST_NEWS[state]
    news = "Quest reopened" if quest.pk and state == Quest.State.OPEN else news
    quest.state = state
    quest.save()
    facts.note(campaign, state, quest.name)
    log.announce(campaign, f"{news}: {quest}", tone)


def called(people: Iterable[Person], name: str) -> Person | None:
    return next((it for it in people if name_key(it.name) == name_key(name)), None)


def cast(
    campaign: Campaign, key: str, name: str, figure: Figure, line: str = "", notes: str = ""
) -> Person:
    """Add someone whom the party has not met, unless the cast has them."""
    if person := campaign.people.filter(key=key).first():
        return person
    require_room(campaign.people, "people")
    log.wake(campaign, players=[])
    face = faces.written(figure)
    return campaign.people.create(key=key, name=name, face=face, text=line, notes=notes)


def meet(
    campaign: Campaign, key: str, name: str, figure: Figure, line: str = "", notes: str = ""
) -> None:
    introduce(cast(campaign, key, name, figure, line, notes))


def introduce(person: Person) -> None:
    if not person.met:
        person.met = True
        person.save()
        facts.note(person.campaign, Fact.Kind.MET, person.name)
        log.announce(person.campaign, f"The party meets {person}.", "quiet")


def gain(campaign: Campaign, key: str, name: str, text: str = "") -> None:
    if not campaign.key_items.filter(key=key).exists():
        require_room(campaign.key_items, "key items")
        campaign.key_items.create(key=key, name=name, text=text)
        facts.note(campaign, Fact.Kind.GAINED, name)
        log.announce(campaign, f"Key item obtained: {name}", "good")


def give_up(campaign: Campaign, key: str) -> None:
    if item := campaign.key_items.filter(key=key).first():
        item.delete()
        facts.note(campaign, Fact.Kind.GIVEN, item.name)
        log.announce(campaign, f"Key item given up: {item}")
