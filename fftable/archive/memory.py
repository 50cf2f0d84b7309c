"""What a campaign remembers, and what its GM can undo, in a campaign file."""

import json
from collections.abc import Callable, Iterator

from django.db.models import Model

from fftable.archive import shapes
from fftable.archive.references import fault, require_distinct
from fftable.campaigns.models import Campaign
from fftable.memory import recaps
from fftable.memory.models import Fact, KeyItem, Person, Quest, Recap
from fftable.spoils.models import Change
from fftable.spoils.records import Record
from rules.core.game import Game

_MODELS = {"quests": Quest, "people": Person, "key_items": KeyItem, "facts": Fact}


def written(campaign: Campaign) -> dict[str, object]:
    recap = recaps.of(campaign)
    return {
        "quests": list(campaign.quests.values(*shapes.Quest.model_fields)),
        "people": list(campaign.people.values(*shapes.Person.model_fields)),
        "key_items": list(campaign.key_items.values(*shapes.Kept.model_fields)),
        "facts": list(campaign.facts.values(*shapes.Fact.model_fields)),
        "changes": list(campaign.changes.values("label", "secret", "record")),
        "next_recap": recap.edited,
        "last_recap": recap.last,
        "previously": campaign.previously,
    }


def check(memory: shapes.Memory, game: Game) -> None:
    for shelf in ("quests", "people", "key_items"):
        require_distinct(f"memory.{shelf}", "key", (it.key for it in getattr(memory, shelf)))
    for at, change in enumerate(memory.changes, 1):
        check_record(change.record, game, f"memory.changes.{at}.record")


def check_record(record: Record, game: Game, place: str) -> None:
    if any(it.resting not in (None, *game.RESTS) or it.now < 0 for it in record.clock or ()):
        raise fault(f"{place}.clock", "this game's clock cannot stand so")
    if any(it.rise and it.rise.before > game.MAX_LEVEL for it in record.heroes.values()):
        raise fault(f"{place}.heroes", f"this game has {game.MAX_LEVEL} levels")


def rows(
    campaign: Campaign, memory: shapes.Memory, recode: Callable[[str], str]
) -> Iterator[list[Model]]:
    """Each list is of one model. `recode` gives the heroes in a text their new codes."""
    for name, model in _MODELS.items():
        yield [model(campaign=campaign, **each.model_dump()) for each in getattr(memory, name)]
    yield [
        Change(
            campaign=campaign,
            record=json.loads(recode(json.dumps(each.record.written()))),
            **each.model_dump(exclude={"record"}),
        )
        for each in memory.changes
    ]
    if memory.next_recap or memory.last_recap:
        yield [Recap(campaign=campaign, edited=memory.next_recap, last=memory.last_recap)]
