"""Reversing a recorded change, and nothing that has happened since."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from django.db import transaction

from fftable.campaigns import downtime, log
from fftable.campaigns.models import Campaign
from fftable.campaigns.party import locked_heroes
from fftable.characters.models import Hero, Settled
from fftable.memory import keeping
from fftable.spoils import changes, stores
from fftable.spoils.changes import RECORDED
from fftable.spoils.models import Change
from fftable.spoils.records import HeroChange, Pair, Record, RowChange
from fftable.web.writes import Refused, accepted
from rules.core import levels, trading
from rules.core.actions import Action, Choice, Field
from rules.core.character.stored import Character
from rules.core.character.wounds import wounds
from rules.core.clock import Clock
from rules.core.log import LogLine

_WOUNDS = "play.wounds"


def offers(campaign: Campaign) -> Iterator[Action]:
    kept = campaign.changes.reverse().values_list("code", "label")
    choices = tuple(
        Choice(code, label[:1].upper() + label[1:], ticked=not at)
        for at, (code, label) in enumerate(kept)
    )
    if choices:
        which = Field("change", "Newest first", "pick", choices, unknown="That is undone already.")
        yield Action("take-back", "Undo a rest or a reward", fields=(which,), button="Undo it")


def take_back(change: Change) -> Record:
    record, text = Record.model_validate(change.record), f"The GM undoes {change.label}."
    reverse(change.campaign, record)
    change.delete()
    log.write(change.campaign, [LogLine(text, not change.secret, "undo")])
    return record


@transaction.atomic
def reverse(campaign: Campaign, record: Record) -> None:
    """Call this with the campaign locked. It reverses all of the record, or raises Refused."""
    try:
        _heroes(campaign, record.heroes)
        _stash(campaign, record)
        for each in record.rows:
            _row(campaign, each)
        if record.clock:
            downtime.set_clock(campaign, _clock(downtime.clock_of(campaign), *record.clock))
    except Refused as refusal:
        raise Refused(f"That cannot be undone. {refusal}") from None
    if record.code:
        campaign.facts.filter(change=record.code).delete()
    log.wake(campaign)


def _heroes(campaign: Campaign, changed: Mapping[str, HeroChange]) -> None:
    party = {hero.code: hero for hero in locked_heroes(campaign)}
    for code, change in changed.items():
        if not (hero := party.get(code)):
            raise Refused(f"{change.name} has left the party.")
        if hero.in_battle:
            raise Refused(f"{hero} is in a battle.")
        after = _without_goods(hero, change, _without_state(hero, change))
        after = _without_level(hero, change, _without_xp(hero, change, after))
        if change.items or change.coin > 0:
            hero.earlier = []
        hero.become(hero.game.tidy(after)).save()


def _clashes(character: Character, pairs: Mapping[str, Pair]) -> set[str]:
    now = RECORDED.values(character)
    return {key for key, (_, after) in pairs.items() if now.get(key) != after}


def _put_back(character: Character, pairs: Mapping[str, Pair]) -> Character:
    return RECORDED.with_values(character, {key: before for key, (before, _) in pairs.items()})


def _without_state(hero: Hero, change: HeroChange) -> Character:
    """Wounds add up, so those taken or healed since are kept. Nothing else can be told apart."""
    now, inventory = hero.character, hero.game.inventory
    clashes, result = _clashes(now, change.state), _put_back(now, change.state)
    if change.rise and changes.build_digest(hero) != change.rise.build:
        raise Refused(f"{hero} has made choices for level {hero.level}. Undo those first.")
    # A mark that it set and that has lapsed, such as having just rested, is undone already.
    clashes -= {key for key in clashes if change.state[key][1] is True}
    if clashes - {_WOUNDS}:
        raise Refused(f"{hero} has since used or changed what it affected.")
    if clashes:
        left = wounds(RECORDED.with_values(now, {_WOUNDS: change.state[_WOUNDS][1]}))
        result = RECORDED.with_values(
            result, {_WOUNDS: max(wounds(result) + wounds(now) - left, 0)}
        )
        if inventory.belongings(result).fallen:
            raise Refused(f"{hero} has been hurt or healed since, and would be left down.")
        if inventory.belongings(now).fallen:
            raise Refused(f"{hero} has fallen since.")
    return result


def _without_goods(hero: Hero, change: HeroChange, character: Character) -> Character:
    """The old values are put back if they can be, and whatever then differs changes hands."""
    game, wares = hero.game, hero.game.inventory.wares()
    held = game.inventory.belongings(hero.character)
    if change.coin > max(held.coin, 0):
        left = f"{max(held.coin, 0):,} of the {change.coin:,} {game.COIN}"
        raise Refused(f"{hero} has only {left} left.")
    wanted = changes.gained(change.items, held.items)
    for key in change.items:
        if key not in wares:
            raise Refused("One of its items is not in this campaign's content any more.")
        if wanted.get(key, 0) < 0:
            raise Refused(f"{hero} has used, sold or given away the {wares[key].name}.")
    if not _clashes(character, change.goods):
        character = _put_back(character, change.goods)
    for key, count in changes.gained(game.inventory.belongings(character).items, wanted).items():
        character = accepted(trading.handed(game, character, key, count))
    due = held.coin - change.coin - game.inventory.belongings(character).coin
    return game.inventory.with_coin(character, due) if due else character


def _without_xp(hero: Hero, change: HeroChange, character: Character) -> Character:
    if not change.stored_xp:
        return character
    before, after = change.stored_xp
    xp = before if hero.xp == after else min(max(hero.xp - change.xp, 0), levels.MAX_XP)
    if not change.rise and hero.level > change.level and xp < hero.game.XP[hero.level - 1]:
        raise Refused(f"{hero} has spent the XP on level {hero.level}.")
    return replace(character, xp=xp)


def _without_level(hero: Hero, change: HeroChange, character: Character) -> Character:
    """Also puts back what the hero may change without the GM's consent."""
    if not (rise := change.rise):
        return character
    if hero.level != rise.after:
        raise Refused(f"{hero} has moved on to level {hero.level}.")
    was = rise.settled
    hero.settled = Settled(level=was.level, build=was.build) if was else None
    return replace(character, level=rise.before)


def _stash(campaign: Campaign, record: Record) -> None:
    wares = campaign.game.inventory.wares()
    if record.coin:
        stores.add_coin(campaign, -record.coin)
    for key, count in record.lots.items():
        if key not in wares:
            raise Refused("One of its items is not in this campaign's content any more.")
        stores.add_item(campaign, key, wares[key], -count)


def _clock(now: Clock, before: Clock, after: Clock) -> Clock:
    """Time that merely passed can be taken out, whatever time has passed since."""
    if now == after:
        return before
    passed = after.now - before.now
    if not now.resting and replace(before, now=now.now) == now and passed <= now.now:
        return replace(now, now=now.now - passed)
    raise Refused(f"The clock has moved on since, from {after} to {now}.")


def _row(campaign: Campaign, change: RowChange) -> None:
    rows, fields = getattr(campaign, change.shelf), changes.FIELDS[change.shelf]
    old, new = (
        it.model_dump(include={*fields}, exclude_none=True) if it else {}
        for it in (change.before, change.after)
    )
    found = rows.filter(key=change.key)
    now = found.values(*fields).first()
    if old and not new:
        if not now:
            keeping.require_room(rows, change.shelf.replace("_", " "))
            rows.create(key=change.key, **old)
    elif not now:
        if change.shelf == "key_items":
            raise Refused(f"The party has since given up “{new.get('name')}”.")
    elif now.get("state") != new.get("state"):
        raise Refused(f"The quest “{now['name']}” is {now['state']} by now.")
    elif old:
        found.update(**{key: it for key, it in old.items() if it != new.get(key) == now[key]})
    elif change.shelf == "people" and now != new:
        # The GM has written about them since.
        found.update(met=False)
    else:
        found.delete()
