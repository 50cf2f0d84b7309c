"""A new table with a game's ready heroes on offer."""

from dataclasses import replace

from fftable.accounts.models import User
from fftable.campaigns import membership, party
from fftable.campaigns.models import Membership
from fftable.characters.creating import create_hero


def table(gm: User, name: str, system: str, level: int, *, full: bool = False) -> Membership:
    """Gives the GM's seat. A `full` party is as large as the game likes one to be."""
    campaign = membership.found(gm, name, system)
    game = campaign.game
    for each in game.full_party(level) if full else game.sample_party(level):
        party.admit(campaign, create_hero(gm, replace(each, began_at=each.level)), lent=True)
    return campaign.memberships.get()
