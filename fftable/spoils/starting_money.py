"""Every new hero comes with money, so a string of them must not be able to leave it behind.

Heroes may pool what they started with. Once one who has done so has left the party, nobody else
may, and they can give only what they have gained since.
"""

from fftable.campaigns.models import Campaign
from fftable.characters.models import Hero
from fftable.spoils.models import Fund
from fftable.web.writes import Refused
from rules.core import trading

# Among a fund's `givers`, for those who had left before the campaign was exported.
GONE = "gone"


def _givers(campaign: Campaign) -> list[str]:
    return Fund.objects.filter(campaign=campaign).values_list("givers", flat=True).first() or []


def giver_has_left(campaign: Campaign) -> bool:
    givers = _givers(campaign)
    return campaign.party_members.filter(hero__code__in=givers).count() < len(givers)


def note_gift(campaign: Campaign, hero: Hero, value: int) -> None:
    """Call this before the hero gives up something worth so much."""
    gained, givers = trading.gained(hero.game, hero.character), _givers(campaign)
    if value <= gained or hero.code in givers:
        return
    if giver_has_left(campaign):
        raise Refused(
            f"{hero} can give only what has been gained in play, which is worth {gained:,} "
            f"{campaign.game.COIN}, since an earlier hero left their starting money with the "
            "party. The GM can move the rest."
        )
    Fund.objects.update_or_create(campaign=campaign, defaults={"givers": [*givers, hero.code]})
