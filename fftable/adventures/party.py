"""The party as a run reads it, and what a run's turn changes in it and in the campaign's memory."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TypeVar, cast

from fftable.campaigns import downtime
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.memory import facts, keeping
from fftable.memory.models import Fact, Kept
from fftable.spoils import changes, stores
from rules.adventures import events
from rules.adventures.party import Party, Speaker
from rules.adventures.run import Run
from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Person, Thing
from rules.adventures.state import Progress, State
from rules.core.combat.events import Event
from rules.core.phrases import ended
from rules.core.words import name_key

Row = TypeVar("Row", bound=Kept)

_REMEMBERED = (
    events.Began, events.Met, events.QuestChanged, events.KeyItemChanged, events.Recalled,
    events.Fell,
)  # fmt: skip


def of(access: TableAccess) -> Party:
    """A hero who is still being built joins in once they can be played."""
    campaign = access.campaign
    members = [each for each in access.party_members if not each.hero.outline.lacks]
    heroes = (each.hero for each in members)
    return Party(
        {it.code: replace(it.character, began_at=it.starting_level) for it in heroes},
        stores.coin_in(campaign),
        dict(campaign.lots.values_list("ware", "count")),
        downtime.clock_of(campaign),
        _players(access),
        frozenset(each.hero.code for each in members if each.ally),
        {it.key: Speaker(it.name, it.figure, it.text) for it in campaign.people.all()},
    )


def _players(access: TableAccess) -> dict[str, str]:
    """By hero, the name of its player. No vote waits for a hero that only the GM plays."""
    seats = [each for each in access.memberships if not each.is_gm]
    played = {code: str(it) for it in seats for code in access.viewer_for(it).heroes}
    played |= {
        each.hero.code: str(it)
        for each in access.party_members
        for it in seats
        if each.is_lent_to(it)
    }
    first = next(iter(sorted(played.values())), "the GM")
    return {each.hero.code: first for each in access.party_members} | played


def _row_for(rows: Iterable[Row], adventure: Adventure, thing: Thing) -> Row | None:
    """The adventure's own, or one of that name which the GM has given by hand."""
    own, name = f"{adventure.id}:{thing.id}", name_key(thing.name)
    found = (
        it for it in rows if it.key == own or (":" not in it.key and name_key(it.name) == name)
    )
    return next(found, None)


def _key_for(rows: Iterable[Kept], adventure: Adventure, key: str) -> str:
    row = _row_for(rows, adventure, adventure.thing[key])
    return row.key if row else f"{adventure.id}:{key}"


def as_remembered(campaign: Campaign, state: State) -> State:
    """The campaign's lists say which key items are held and how the quests stand."""
    adventure, items, quests = state.adventure, campaign.key_items.all(), campaign.quests.all()
    rows = {it.id: _row_for(quests, adventure, it) for it in adventure.quests}
    return replace(
        state,
        key_items=tuple(it.id for it in adventure.key_items if _row_for(items, adventure, it)),
        quests={key: cast("Progress", row.state) for key, row in rows.items() if row},
    )


def is_changed(before: Party, after: Party, happened: Iterable[Event]) -> bool:
    return before != after or any(isinstance(each, _REMEMBERED) for each in happened)


def store(campaign: Campaign, before: Party, after: Run) -> None:
    party, wares = after.party, after.game.inventory.wares()
    changes.become(campaign, {k: it for k, it in party.heroes.items() if it != before.heroes[k]})
    if party.coin != before.coin:
        stores.add_coin(campaign, party.coin - before.coin)
    for key, count in changes.gained(before.stash, party.stash).items():
        stores.add_item(campaign, key, wares[key], count)
    if party.clock != before.clock:
        downtime.set_clock(campaign, party.clock)


def remember(campaign: Campaign, adventure: Adventure, happened: Iterable[Event]) -> None:
    """Scenes, choices and falls for the recap, and the party's people, quests and key items."""
    prefix, things = f"{adventure.id}:", adventure.thing
    for event in happened:
        match event:
            case events.Began():
                # What an earlier run of it has left would open its ways too soon.
                campaign.key_items.filter(key__startswith=prefix).delete()
                campaign.quests.filter(key__startswith=prefix).delete()
            case events.Recalled(text):
                facts.tell(campaign, ended(text))
            case events.Fell(_, name):
                facts.note(campaign, Fact.Kind.DOWN, name)
            case events.Met(_, key):
                _meet(campaign, prefix + key, adventure.person[key])
            case events.QuestChanged(name, progress, key):
                kept = _key_for(campaign.quests.all(), adventure, key)
                keeping.set_quest(campaign, kept, progress, name, things[key].text or "")
            case events.KeyItemChanged(name, True, key):
                keeping.gain(campaign, prefix + key, name, things[key].text or "")
            case events.KeyItemChanged(_, False, key):
                keeping.give_up(campaign, _key_for(campaign.key_items.all(), adventure, key))


def _meet(campaign: Campaign, key: str, person: Person) -> None:
    """Someone whom the cast has by that name is the same person, as in a sequel."""
    known = keeping.called(campaign.people.all(), person.name)
    keeping.meet(
        campaign, known.key if known else key, person.name, person.shown, person.text or ""
    )
