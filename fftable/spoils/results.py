"""What a finished battle brought the party, which the table shows until the party moves on."""

from collections import Counter
from dataclasses import dataclass

from pydantic import TypeAdapter

from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero
from fftable.spoils import stores
from fftable.spoils.summary import Ending
from rules.core import levels
from rules.core.character.purse import so_many

STASH = ""


@dataclass(frozen=True, slots=True)
class Holding:
    """Of a hero or of the stash. `items` are by name."""

    level: int
    xp: int
    coin: int
    items: Counter[str]


@dataclass(frozen=True, slots=True)
class Share:
    """What a hero or the `STASH` was given, in words, and the level that they had before."""

    code: str
    level: int
    prizes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Result:
    """`moment` is the table's as the battle was finished."""

    ending: Ending
    headline: str
    beaten: str
    shares: tuple[Share, ...]
    moment: str

    def written(self) -> str:
        return _RESULT.dump_json(self).decode()


_RESULT = TypeAdapter(Result)


def read(text: str) -> Result:
    return _RESULT.validate_json(text)


def level_reached(hero: Hero) -> int:
    """Whether or not its player has taken it yet."""
    game, character = hero.game, hero.character
    counting = levels.counts_xp(game, character.house)
    return max(hero.level, levels.earned_level(game, character) if counting else 0)


def holdings(campaign: Campaign) -> dict[str, Holding]:
    game = campaign.game
    wares = game.inventory.wares()

    def of(hero: Hero) -> Holding:
        character, held = hero.character, game.inventory.belongings(hero.character)
        xp = levels.experience(game, character) if levels.counts_xp(game, character.house) else 0
        items = Counter({wares[key].name: n for key, n in held.items.items() if key in wares})
        return Holding(level_reached(hero), xp, held.coin, items)

    lots = Counter({lot.name: lot.count for lot in campaign.lots.all()})
    stash = Holding(0, 0, stores.coin_in(campaign), lots)
    return {**{hero.code: of(hero) for hero in locked_heroes(campaign)}, STASH: stash}


def share(code: str, before: Holding, after: Holding, coin: str) -> Share:
    sums = ((after.xp - before.xp, "XP"), (after.coin - before.coin, coin))
    prizes = [f"+{amount:,} {name}" for amount, name in sums if amount > 0]
    prizes += (so_many(name, count) for name, count in (after.items - before.items).items())
    return Share(code, before.level, tuple(prizes))
