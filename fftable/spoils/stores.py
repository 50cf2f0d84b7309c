"""Money and items, on a hero or in the stash. Change them only with the campaign locked."""

from fftable.campaigns import log
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from fftable.spoils.models import MAX_COUNT, MAX_KINDS, Fund, Lot
from fftable.web.writes import Notice, Refused, accepted
from rules.core import trading
from rules.core.character.belongings import MAX_COIN, Ware
from rules.core.log import LogLine


def tell(campaign: Campaign, *news: str, tone: str = "") -> Notice:
    """Logs the news, and gives it to whoever acted, since the stash's page shows no log."""
    log.write(campaign, [LogLine(each, True, tone) for each in news])
    return Notice(" ".join(news))


def coin_in(campaign: Campaign) -> int:
    return Fund.objects.filter(campaign=campaign).values_list("coin", flat=True).first() or 0


def add_coin(campaign: Campaign, amount: int) -> None:
    held, coin = coin_in(campaign), campaign.game.COIN
    if held + amount < 0:
        raise Refused(f"The stash has {held:,} {coin}, not {-amount:,}.")
    if amount > 0 and held + amount > MAX_COIN:
        raise Refused(f"The stash holds {MAX_COIN:,} {coin} at most.")
    Fund.objects.update_or_create(campaign=campaign, defaults={"coin": held + amount})


def add_item(campaign: Campaign, key: str, ware: Ware, count: int) -> None:
    lot = campaign.lots.filter(ware=key).first() or Lot(campaign=campaign, ware=key, count=0)
    if lot.count + count < 0:
        raise Refused(f"The stash has {lot.count:,} × {ware.name}, not {-count:,}.")
    if lot.count + count > MAX_COUNT:
        raise Refused(f"The stash holds {MAX_COUNT} × {ware.name} at most.")
    if not lot.pk and campaign.lots.count() >= MAX_KINDS:
        raise Refused(f"The stash holds {MAX_KINDS} different things at most.")
    lot.name, lot.count = ware.name, lot.count + count
    if lot.count:
        lot.save()
    else:
        lot.delete()


def locked_hero(campaign: Campaign, code: str) -> Hero:
    """Read afresh, since its sheet may have changed it after the request began."""
    hero = locked_heroes(campaign).filter(code=code).first()
    if not hero:
        raise Refused("That hero is not at this table.")
    return hero


def pay(hero: Hero, amount: int) -> None:
    """Money that leaves empties the builder's Undo, which could bring back what was sold for it."""
    after = accepted(trading.paid(hero.game, hero.character, amount))
    if amount < 0:
        hero.earlier = []
    hero.become(after).save()


def hand(hero: Hero, key: str, count: int) -> None:
    """Empties the builder's Undo, which would refund a gift or bring back what was given up."""
    if key not in hero.game.inventory.wares():
        raise Refused("That item is no longer in this campaign's content.")
    after = accepted(trading.handed(hero.game, hero.character, key, count))
    hero.earlier = []
    hero.become(after).save()


def why_not_trade(hero: Hero) -> str:
    if hero.in_battle:
        return f"{hero} is in a battle."
    return f"Finish {hero} in the builder first." if hero.began_at is None else ""


def why_not_give(hero: Hero) -> str:
    """What is overspent, or waits for the GM's consent, must not come clean by way of the stash."""
    if not why_not_trade(hero) and hero.sheet.problems:
        return f"{hero} has a problem to fix first. {hero.sheet.unready}"
    return why_not_trade(hero)
