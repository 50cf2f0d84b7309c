"""A chest, by itself or after a battle."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.adventures import changes, events, gear, goods
from rules.adventures.lots import ChestView
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Ending, Hoard, Loss
from rules.adventures.state import Chest
from rules.adventures.steps.rules import Result, StepRules
from rules.adventures.views import Option
from rules.core.actions import ONWARD, Action, Command, Field, Refusal, Viewer
from rules.core.character.purse import so_many
from rules.core.game import Game
from rules.dice import Dice
from rules.dice.sources import draw

OPEN, TAKE, TAKE_AND_EQUIP, LEAVE = "open", "take", "take-and-equip", "leave"
# One rolled chest in so many has gear, of up to so many times the price of its money.
_GEAR_IN, _GEAR_WORTH = 3, 5
# A rolled ware is one of so many: the dearest of those that suit the level.
_RANGE = 8


def rolled(game: Game, level: int, dice: Dice) -> tuple[int, list[str]]:
    """The money and wares of a chest for that level."""
    usual, rules = game.adventuring.hoard(level), game.adventuring
    coin = usual * (dice.roll(6) + dice.roll(6)) // 7
    stocked = ((key, it) for key, it in game.inventory.wares().items() if it.stocked)
    wares = sorted(stocked, key=lambda it: -it[1].price)
    shelves = [[key for key, it in wares if not rules.is_gear(key) and it.price <= usual]]
    if dice.roll(_GEAR_IN) == 1:
        dearest = usual * _GEAR_WORTH
        shelves.append([key for key, it in wares if rules.is_gear(key) and it.price <= dearest])
    return coin, [draw(dice, each[:_RANGE]) for each in shelves if each]


def _chest(at: Moment) -> Chest | None:
    return at.state.chests.get(at.state.step)


def _keep(play: Play, chest: Chest) -> None:
    play.set(chests=play.state.chests | {play.state.step: chest})


def _open(play: Play, hoard: Hoard, hero: str) -> Chest:
    coin, more = rolled(play.game, play.party.level, play.dice.aside) if hoard.rolled else (0, [])
    chest = Chest(hoard.money + coin, hoard.key_items, dict(Counter((*hoard.items, *more))))
    _keep(play, chest)
    names = (so_many(play.game.inventory.wares()[k].name, n) for k, n in chest.wares.items())
    play.record(
        events.ChestOpened(hero, play.party.name(hero) if hero else "The party", tuple(names))
    )
    goods.share(play, chest.coin)
    changes.hold(play, chest.key_items, held=True)
    return chest


def contents(at: Moment, chest: Chest) -> ChestView:
    keys = tuple(at.adventure.thing[each].name for each in chest.key_items)
    lots = tuple(gear.lot(at.game, *each) for each in chest.wares.items())
    return ChestView(True, chest.coin, keys, lots)


def offers(at: Moment, chest: Chest, who: str) -> Iterator[Action]:
    names = {key: at.game.inventory.wares()[key].name for key in chest.wares}
    wares = [
        gear.choice(at, who, key, name, "" if chest.wares[key] else f"{name} has been taken.")
        for key, name in names.items()
    ]
    worn = [each for each in wares if at.game.adventuring.is_gear(each.value)]
    for key, name, choices in ((TAKE_AND_EQUIP, "Take and equip", worn), (TAKE, "Take", wares)):
        which = Field("item", "Item", "pick", tuple(choices))
        yield from [Action(key, name, fields=(which,), timeless=True)] if choices else ()
    yield from gear.offer(at, who)


def take(play: Play, chest: Chest, command: Command) -> Chest | Refusal:
    """What is left after one of the `offers`."""
    hero, key = command.who, command.one("item")
    if command.action != gear.EQUIP:
        if refusal := goods.hand(play, hero, key, 1):
            return refusal
        chest = replace(chest, wares=chest.wares | {key: chest.wares[key] - 1})
        goods.told(play, hero, key, 1)
    return (None if command.action == TAKE else gear.equip(play, hero, key)) or chest


def wanted(at: Moment, chest: Chest) -> Command | None:
    for key in (key for key, left in chest.wares.items() if left):
        if hero := gear.keenest(at, key):
            action = TAKE_AND_EQUIP if at.game.adventuring.is_gear(key) else TAKE
            return Command(action, hero, (("item", key),))
    return None


class TreasureRules(StepRules[Hoard]):
    def view(self, at: Moment, step: Hoard, viewer: Viewer) -> ChestView:
        return contents(at, chest) if (chest := _chest(at)) else ChestView(open=False)

    def facts(self, at: Moment, step: Hoard) -> Iterator[str]:
        things = Loss(money=step.money, items=step.items, key_items=step.key_items)
        if held := changes.words(at, things):
            yield f"The chest holds {held}."
        if step.rolled:
            yield "Treasure is rolled for the party's level as the chest opens."

    def actions(self, at: Moment, step: Hoard, who: str, viewer: Viewer) -> Iterator[Action]:
        if not (chest := _chest(at)):
            yield from [Action(OPEN, "Open the chest", ONWARD)] if who or viewer.gm else ()
        elif who:
            yield from offers(at, chest, who)

    def apply(self, play: Play, step: Hoard, command: Command) -> Result:
        if not (chest := _chest(play)):
            _open(play, step, command.who)
        elif isinstance(left := take(play, chest, command), Refusal):
            return left
        else:
            _keep(play, left)
        return None

    def options(self, at: Moment, step: Hoard) -> list[Option]:
        if not (chest := _chest(at)):
            return []
        return [Option(LEAVE, "Stash the rest and go on" if any(chest.wares.values()) else "Go on")]

    def close(self, play: Play, step: Hoard, ending: Ending | None) -> None:
        """Nothing is left behind, even in a step that is skipped."""
        chest = _chest(play) or _open(play, step, "")
        for each in chest.wares.items():
            goods.stash(play, *each)
        _keep(play, Chest(0, (), {}))

    def suggest(self, at: Moment, step: Hoard) -> Command | str:
        if not (chest := _chest(at)):
            return Command(OPEN, at.party.members[0])
        return wanted(at, chest) or LEAVE
