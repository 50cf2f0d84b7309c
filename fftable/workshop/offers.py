"""The home-made entries that heroes have brought to a table, for its GM to accept or not."""

from django.db.models import QuerySet

from fftable.campaigns import log
from fftable.campaigns.access import lock_campaign
from fftable.campaigns.models import Campaign
from fftable.characters import homemade
from fftable.characters.models import Hero
from fftable.storage.pacing import briefly
from fftable.workshop.shelf import Shelf
from rules import systems
from rules.core.character.sheet import Card
from rules.core.content.packs import Pack
from rules.homemade.pieces import Piece


def bringers(campaign: Campaign) -> QuerySet[Hero]:
    return Hero.objects.filter(party_member__campaign=campaign).exclude(brought="")


def waiting(shelf: Shelf, hero: Hero) -> list[Piece]:
    """Of one that the table has switched off, the table's copy."""
    rows = ((each, shelf.rows.get(each.key)) for each in homemade.brought(hero))
    return [row.piece if row else each for each, row in rows if not (row and row.on)]


def cards(shelf: Shelf, hero: Hero) -> list[tuple[Piece, Card]]:
    content = systems.game(hero.system, Pack(hero.brought)).content()
    found = {(kind, it.entry.id): it.card for kind, listed in content.items() for it in listed}
    return [(each, found[each.kind.key, each.id]) for each in waiting(shelf, hero)]


def settle(campaign: Campaign) -> None:
    """After a change, each hero takes up the table's copy of whatever the table now has."""
    for key in list(bringers(campaign).values_list("pk", flat=True)):
        with briefly():
            shelf = Shelf(lock_campaign(pk=campaign.pk))
            if hero := bringers(campaign).filter(pk=key, in_battle=False).first():
                homemade.settle(hero, homemade.brought(hero), shelf.everything)
                hero.save()
                log.wake(campaign, [hero.owner_id])
