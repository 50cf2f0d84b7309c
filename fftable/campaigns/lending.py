"""Lending a hero to another player. Its owner keeps it, and may still play it."""

from collections.abc import Iterator, Sequence

from fftable.campaigns import log, party
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Membership
from fftable.web.writes import Refused
from rules.core.actions import Action, Choice, Command, Field


def offers(access: TableAccess, seats: Sequence[Membership]) -> Iterator[Action]:
    me, names = access.seat, {each.pk: str(each) for each in seats}
    kept = [it for it in access.places if me.is_gm or it.hero.owner_id == me.user_id]
    heroes = [Choice(it.hero.code, str(it.hero)) for it in kept if not party.is_free(it, seats)]
    players = tuple(Choice(str(it.pk), str(it)) for it in seats if not it.is_gm and it != me)
    if heroes and players:
        yield Action(
            "loan",
            "Lend a hero",
            lines=("They play the hero and open its sheet until it is taken back.",),
            fields=(
                Field("hero", "Hero", "menu", tuple(heroes)),
                Field("to", "To", "menu", players),
            ),
            button="Lend",
        )
    for place in access.places:
        if place.borrower_id and place in kept:
            name = f"Take {place.hero} back from {names.get(place.borrower_id, '')}"
            yield Action(f"recall:{place.hero.code}", name)
        elif place.is_lent_to(me):
            yield Action(f"recall:{place.hero.code}", f"Give {place.hero} back")


def perform(access: TableAccess, command: Command) -> None:
    campaign, (verb, _, code) = access.campaign, command.action.partition(":")
    place = campaign.places.get(hero__code=code or command.one("hero"))
    if verb == "recall":
        news = f"{place.borrower} no longer plays {place.hero}."
        place.borrower = None
    else:
        place.borrower = campaign.seats.get(pk=command.number("to"))
        if place.borrower.user_id == place.hero.owner_id:
            raise Refused(f"{place.hero} is {place.borrower}'s own hero. Choose another player.")
        news = f"{access.seat} lends {place.hero} to {place.borrower}."
    place.save(update_fields=["borrower"])
    log.announce(campaign, news, "quiet")
