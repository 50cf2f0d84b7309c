"""Lending a hero to another player. Its owner keeps it, and may still play it."""

from collections.abc import Iterator, Sequence

from fftable.campaigns import log, party
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Membership
from fftable.web.writes import Refused
from rules.core.actions import Action, Choice, Command, Field


def offers(access: TableAccess, members: Sequence[Membership]) -> Iterator[Action]:
    me, names = access.membership, {each.pk: str(each) for each in members}
    kept = [it for it in access.party_members if me.is_gm or it.hero.owner_id == me.user_id]
    heroes = [Choice(it.hero.code, str(it.hero)) for it in kept if not party.is_free(it, members)]
    players = tuple(Choice(str(it.pk), str(it)) for it in members if not it.is_gm and it != me)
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
    for party_member in access.party_members:
        if party_member.borrower_id and party_member in kept:
            name = f"Take {party_member.hero} back from {names.get(party_member.borrower_id, '')}"
            yield Action(f"recall:{party_member.hero.code}", name)
        elif party_member.is_lent_to(me):
            yield Action(f"recall:{party_member.hero.code}", f"Give {party_member.hero} back")


def perform(access: TableAccess, command: Command) -> None:
    campaign, (verb, _, code) = access.campaign, command.action.partition(":")
    party_member = campaign.party_members.get(hero__code=code or command.one("hero"))
    if verb == "recall":
        news = f"{party_member.borrower} no longer plays {party_member.hero}."
        party_member.borrower = None
    else:
        party_member.borrower = campaign.memberships.get(pk=command.number("to"))
        if party_member.borrower.user_id == party_member.hero.owner_id:
            raise Refused(
                f"{party_member.hero} is {party_member.borrower}'s own hero. Choose another player."
            )
        news = f"{access.membership} lends {party_member.hero} to {party_member.borrower}."
    party_member.save(update_fields=["borrower"])
    log.announce(campaign, news, "quiet")
