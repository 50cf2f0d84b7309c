"""The stash page, where everything between battles that concerns belongings is done."""

from dataclasses import dataclass
from functools import partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from fftable.campaigns.access import Sitting, sitting_or_404
from fftable.characters.models import Hero
from fftable.spoils import fallen, handout, healing, stash, stores
from fftable.spoils.models import Lot
from fftable.web import offers
from fftable.web.responses import go_to, live_page
from fftable.web.writes import Notice, Refused, attempt
from rules.shapes.actions import Choice, Command
from rules.shapes.belongings import Belongings


@dataclass(frozen=True, slots=True)
class Bearer:
    """A hero whom the viewer may act for. `closed` is why they cannot use the stash now."""

    hero: Hero
    held: Belongings
    closed: str
    forms: list[offers.Offer]


def stash_page(request: HttpRequest, code: str) -> HttpResponse:
    writing, notice, heirs = request.method == "POST", None, list[Hero]()
    with transaction.atomic():
        sitting = sitting_or_404(request, code, lock=writing)
        if writing:
            command = offers.command_from(request.POST, sitting.viewer)
            notice = attempt(request, lambda: heirs.extend(_write(sitting, command)))
    if heirs and heirs[0].owner_id == sitting.seat.user_id:
        return go_to(request, heirs[0].builder_url())
    context = partial(_context, request, Sitting(sitting.seat), notice)
    return live_page(request, "spoils/stash.html", request.path, context, notice)


def _acts_for(sitting: Sitting, code: str) -> bool:
    return sitting.is_gm or code in sitting.viewer.heroes


def _spoils(sitting: Sitting) -> handout.Spoils | None:
    """A battle has a hand-out of its own."""
    if not sitting.is_gm or any(each.hero.in_battle for each in sitting.places):
        return None
    return handout.Spoils(stash.sharers(sitting), sitting.campaign.house_rules, choosing=True)


def _write(sitting: Sitting, command: Command) -> list[Hero]:
    """Returns the hero who replaces a retired one, if any."""
    campaign = sitting.campaign
    lots, coin = list(campaign.lots.all()), stores.coin_in(campaign)
    if command.action == handout.KEY and (spoils := _spoils(sitting)):
        handout.perform(campaign, spoils, command)
        return []
    if not command.who:
        offers.check(stash.offers(sitting, lots, coin), command)
        stash.perform(sitting, command)
        return []
    if not _acts_for(sitting, command.who):
        raise Refused("That hero is not yours to play.")
    hero = stores.locked_hero(campaign, command.who)
    trades = stash.hero_offers(campaign, hero, lots, coin)
    remedies = healing.offers(hero, healing.patients(sitting))
    offers.check((*fallen.offers(sitting, hero), *remedies, *trades), command)
    if command.action == "retire":
        return [fallen.retire(campaign, hero, command)]
    perform = {"revive": fallen.revive, "heal": healing.perform}.get(command.action, stash.trade)
    perform(campaign, hero, command)
    return []


def _context(request: HttpRequest, sitting: Sitting, notice: Notice | None) -> dict[str, object]:
    campaign, draft = sitting.campaign, offers.draft_from(request, notice, sitting.viewer)
    lots, coin, spoils = list(campaign.lots.all()), stores.coin_in(campaign), _spoils(sitting)
    heroes = (it.hero for it in sitting.places if _acts_for(sitting, it.hero.code))
    wares, party = campaign.game.wares(), healing.patients(sitting)
    cards = {each.entry.id: each.card for each in campaign.game.content()["items"]}
    found = ((lot, wares.get(lot.ware)) for lot in lots)
    return {
        "campaign": campaign,
        "ticket_url": reverse("ticket", args=[campaign.code]),
        "money": campaign.game.COIN,
        "coin": coin,
        "lots": [(lot, ware, ware and cards.get(ware.entry)) for lot, ware in found],
        "stash_offers": offers.offered(stash.offers(sitting, lots, coin), "", draft),
        "bearers": [_bearer(sitting, hero, lots, coin, party, draft) for hero in heroes],
        "hand_out": spoils and handout.form(campaign, spoils, draft),
    }


def _bearer(
    sitting: Sitting,
    hero: Hero,
    lots: list[Lot],
    coin: int,
    party: tuple[Choice, ...],
    draft: Command | None,
) -> Bearer:
    closed = stores.why_not_trade(hero)
    trades = [] if closed else stash.hero_offers(sitting.campaign, hero, lots, coin)
    actions = (*fallen.offers(sitting, hero), *healing.offers(hero, party), *trades)
    return Bearer(
        hero,
        hero.game.belongings(hero.character),
        closed or stores.why_not_give(hero),
        offers.offered((each for each in actions if not each.closed), hero.code, draft),
    )
