"""Allies: the GM's heroes, who fight on the party's side and take no share of its XP."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from fftable.campaigns import log
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Membership, PartyMember
from rules.core.actions import Action, Choice, Command, Field
from rules.core.combat.battle import View


def offers(access: TableAccess, members: Sequence[Membership]) -> Iterator[Action]:
    if not access.is_gm:
        return
    gms = {each.user_id for each in members if each.is_gm}
    party_members = [each for each in access.party_members if each.hero.owner_id in gms]
    for key, name, ally in (
        ("ally", "Mark a hero of yours as an ally", False),
        ("unally", "Make an ally a full member of the party", True),
    ):
        if choices := tuple(
            Choice(it.hero.code, str(it.hero)) for it in party_members if it.ally == ally
        ):
            yield Action(key, name, fields=(Field("hero", "Hero", "pick", choices),), button="Save")


def perform(access: TableAccess, command: Command) -> None:
    party_member = access.campaign.party_members.get(hero__code=command.one("hero"))
    party_member.ally, party_member.lent = command.action == "ally", False
    party_member.save(update_fields=["ally", "lent"])
    standing = "an ally" if party_member.ally else "a full member"
    log.announce(access.campaign, f"{party_member.hero} is now {standing} of the party.", "quiet")


def marked(view: View, party_members: Iterable[PartyMember]) -> View:
    """To a game an ally is one more hero, so it is the table that tells them apart."""
    codes = {each.hero.code for each in party_members if each.ally}
    if not codes:
        return view
    rows = tuple(replace(row, ally=True) if row.id in codes else row for row in view.rows)
    return replace(view, rows=rows)
