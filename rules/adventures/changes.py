"""What a step or a way gives and takes."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.adventures import events, goods, health
from rules.adventures.moment import Moment, Play
from rules.adventures.schema.parts import Gain, Loss
from rules.adventures.state import Progress
from rules.core import levels
from rules.core.character.purse import so_many
from rules.core.words import listed


def set_flags(play: Play, flags: Iterable[str], *, on: bool) -> None:
    for flag in flags:
        if (flag in play.state.flags) != on:
            play.set(flags=tuple(sorted({*play.state.flags} ^ {flag})))
            play.record(events.FlagChanged(flag, on))


def hold(play: Play, key_items: Iterable[str], *, held: bool) -> None:
    for key in key_items:
        if (key in play.state.key_items) != held:
            others = tuple(each for each in play.state.key_items if each != key)
            play.set(key_items=(*others, key) if held else others)
            play.record(events.KeyItemChanged(play.adventure.thing[key].name, held, key))


def mark_quests(play: Play, quests: Iterable[str], progress: Progress) -> None:
    """One begins only once, and only one that is under way can fail."""
    for key in quests:
        was = play.state.quests.get(key)
        if (
            was
            in {"open": (None,), "done": (None, "open", "failed"), "failed": ("open",)}[progress]
        ):
            play.set(quests={**play.state.quests, key: progress})
            play.record(events.QuestChanged(play.adventure.thing[key].name, progress, key))


def give(play: Play, gain: Gain, source: str) -> None:
    """Money, wares and XP come only the first time from each `source`."""
    if (gain.money or gain.items or gain.xp) and source not in play.state.given:
        play.set(given=(*play.state.given, source))
        goods.share(play, gain.money)
        goods.deal(play, Counter(gain.items))
        award(play, gain.xp)
    for hero in play.party.heroes if gain.hp else ():
        health.heal(play, hero, gain.hp or "")
    hold(play, gain.key_items, held=True)
    mark_quests(play, gain.done, "done")
    mark_quests(play, gain.quests, "open")
    set_flags(play, gain.flags, on=True)
    for hero in play.party.heroes if gain.level else ():
        _raise_to(play, hero, gain.level or 1)


def award(play: Play, points: int) -> None:
    """To each hero, at a table that counts XP."""
    if points and levels.counts_xp(play.game, play.house):
        play.record(events.XpGained(points))
        for hero in play.party.members:
            _earn(play, hero, points)


def _earn(play: Play, hero: str, points: int) -> None:
    before = play.party.heroes[hero]
    play.put(hero, after := levels.awarded(play.game, before, points))
    if (level := levels.earned_level(play.game, after)) > levels.earned_level(play.game, before):
        play.record(events.LevelReached(hero, after.called, level))


def _raise_to(play: Play, hero: str, level: int) -> None:
    """Where XP is counted, the hero gets what that level takes, and their player takes it."""
    game, character = play.game, play.party.heroes[hero]
    if levels.counts_xp(game, character.house):
        _earn(play, hero, max(game.XP[level - 1] - levels.experience(game, character), 0))
    elif character.level < level:
        play.put(hero, levels.moved(game, character, level))
        play.record(events.LevelReached(hero, character.called, level))


def take(play: Play, loss: Loss) -> None:
    goods.charge(play, loss.money)
    for key in loss.items:
        goods.take(play, key)
    for hero in play.party.heroes if loss.hp else ():
        health.hurt(play, hero, loss.hp or "", play.dice.aside)
    if loss.hp:
        health.breathe(play)
    _take_marks(play, loss)


def befall(play: Play, heroes: Iterable[str], loss: Loss) -> None:
    """Each of them loses the money, wares and hit points. The rest is lost if there are any."""
    present = [each for each in heroes if each in play.party.heroes]
    for hero in present:
        goods.fine(play, hero, loss.money)
        for key in loss.items:
            goods.take_from(play, hero, key)
        if loss.hp:
            health.hurt(play, hero, loss.hp, play.dice.aside)
    if present:
        _take_marks(play, loss)


def _take_marks(play: Play, loss: Loss) -> None:
    hold(play, loss.key_items, held=False)
    mark_quests(play, loss.quests, "failed")
    set_flags(play, loss.flags, on=False)


def cost_words(at: Moment, change: Loss) -> str:
    """Of what players can count: money, wares and hit points."""
    return listed(_costs(at, change))


def _costs(at: Moment, change: Loss) -> Iterator[str]:
    if change.money:
        yield at.money(change.money)
    for key, count in Counter(change.items).items():
        yield so_many(at.game.inventory.wares()[key].name, count)
    if change.hp:
        yield f"{change.hp}{' of their' if '%' in change.hp else ''} hit points"


def words(at: Moment, change: Loss) -> str:
    """Of all of it, for the GM."""
    things = at.adventure.thing
    found = [*_costs(at, change), *(things[key].name for key in change.key_items)]
    found += (f"the quest “{things[key].name}”" for key in change.quests)
    found += (f"the flag “{flag}”" for flag in change.flags)
    if isinstance(change, Gain):
        found += (f"the end of “{things[key].name}”" for key in change.done)
        found += [f"{change.xp:,} XP each"] if change.xp else []
        found += [f"level {change.level}"] if change.level else []
    return listed(found)
