"""Hit points between battles: harm, healing, rest and coming round."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import ceil

from rules.adventures import events
from rules.adventures.moment import Moment, Play
from rules.core import healing
from rules.core.actions import AMOUNT, GM, Action, Choice, Command, Refusal, Viewer
from rules.core.character.stored import Changed
from rules.core.clock import Rest
from rules.core.log import Rolled
from rules.core.stats import Part
from rules.dice import Dice, RandomDice, Wanted, roll, under, wanted_for

RECOVER, HEAL_ALL, CARE, DAMAGE = "recover", "heal-all", "Healing", "Damage"
# The share of their hit points with which a beaten party comes round.
COMING_ROUND = "25%"
# The policy heals a hero with no more than this share left: by their own means, and by a remedy.
_WINDED, _HURT = 0.75, 0.5
# In healing everyone at once.
_MOST_REMEDIES = 40


def dice_for(amount: str | None, label: str = DAMAGE) -> tuple[Wanted, ...]:
    return under(label, wanted_for(amount)) if amount and "d" in amount else ()


def _points(
    at: Moment, hero: str, amount: str, label: str, dice: Dice
) -> tuple[int, tuple[Rolled, ...]]:
    if amount.endswith("%"):
        return ceil((at.health(hero).most or 0) * int(amount[:-1]) / 100), ()
    thrown = roll(amount, dice.named(label))
    bonus = thrown.total - sum(face.value for face in thrown.faces if face.kept)
    parts = (Part("Bonus", bonus),) if bonus else ()
    shown = (Rolled(label, thrown.total, thrown.faces, parts),) if thrown.faces else ()
    return max(thrown.total, 0), shown


def _track(play: Play, hero: str, action: str, amount: int) -> int:
    """The hit points that it came to."""
    before = max(play.health(hero).value, 0)
    command = Command(action, values=(("amount", str(min(amount, AMOUNT.most))),))
    result = play.game.play.track(play.party.heroes[hero], command) if amount > 0 else None
    if isinstance(result, Changed):
        play.put(hero, result.character)
    return abs(max(play.health(hero).value, 0) - before)


def hurt(play: Play, hero: str, amount: str, dice: Dice, *, halved: bool = False) -> None:
    """Never below 0, so nobody dies of it."""
    if hero not in play.standing:
        return
    points, rolls = _points(play, hero, amount, DAMAGE, dice)
    lost = _track(play, hero, "damage", min(points // (1 + halved), play.health(hero).value))
    play.record(events.Hurt(hero, play.party.name(hero), lost, rolls))
    if play.belongings(hero).fallen:
        play.record(events.Fell(hero, play.party.name(hero)))


def heal(play: Play, hero: str, amount: str) -> None:
    points, rolls = _points(play, hero, amount, CARE, play.dice.aside)
    if gained := _track(play, hero, "heal", points):
        play.record(events.Healed(hero, play.party.name(hero), gained, rolls))


def revive(play: Play, hero: str) -> None:
    play.put(hero, play.game.play.revived(play.party.heroes[hero]))


def come_round(play: Play) -> None:
    """If the whole party is down, so that defeat is no dead end."""
    if play.standing or not play.party.heroes:
        return
    play.record(events.CameRound())
    for hero in play.party.heroes:
        revive(play, hero)
        points, _ = _points(play, hero, COMING_ROUND, CARE, play.dice.aside)
        _track(play, hero, "heal", points - 1)


def rest(play: Play, kind: Rest) -> None:
    """If it is too soon after the last, the party waits first."""
    clock = replace(play.party.clock, resting=None)
    if clock.why_not(kind):
        clock = replace(clock, now=dict(clock.last_ended)[kind.key] + kind.gap)
    clock, _ = replace(clock, resting=kind, rest_ends=clock.now + kind.minutes).after(kind.minutes)
    play.party = replace(play.party, clock=clock)
    for hero, character in play.party.heroes.items():
        play.put(hero, play.game.play.finish_rest(play.game.play.begin_rest(character, kind), kind))
    play.record(events.Rested(kind.name, kind == play.game.adventuring.BREATHER))


def start_afresh(play: Play) -> None:
    """Between two adventures. With no GM to raise the dead, they are raised."""
    for hero in play.party.heroes:
        if play.state.hosted and hero not in play.standing:
            revive(play, hero)
    rest(play, play.game.RESTS[-1])


def breathe(play: Play) -> None:
    if kind := play.game.adventuring.BREATHER:
        rest(play, kind)


def _recovery(at: Moment, hero: str) -> Action | None:
    command = at.game.adventuring.RECOVERY
    trackers = at.game.play.trackers(at.party.heroes[hero], GM) if command else ()
    return next(
        (it for it in trackers if command and it.key == command.action and not it.closed), None
    )


def offers(at: Moment, hero: str, draft: Command | None) -> Iterator[Action]:
    """While anyone is hurt."""
    heroes = at.party.heroes
    if all(at.share_left(each) == 1 for each in heroes):
        return
    if own := _recovery(at, hero):
        yield replace(own, key=RECOVER, group=CARE, timeless=True)
    party = tuple(Choice(k, it.called, healing.health(at.sheet(k))) for k, it in heroes.items())
    yield from (
        replace(it, group=CARE) for it in healing.offers(at.game, heroes[hero], party, draft)
    )


def offers_for_all(at: Moment, viewer: Viewer) -> Iterator[Action]:
    """While a player's heroes have something that it would use."""
    if len(viewer.heroes) > 1 and suggest(at, viewer.heroes, by_spell=_WINDED):
        tags = ("Spells, then items",)
        yield Action(HEAL_ALL, "Heal everyone", CARE, tags, timeless=True)


def _heal_all(play: Play, givers: frozenset[str]) -> None:
    dice = play.dice
    play.dice = dice.aside
    for _ in range(_MOST_REMEDIES):
        if not (command := suggest(play, givers, by_spell=_WINDED)) or tend(play, command):
            break
    play.dice = dice


def tend(play: Play, command: Command) -> Refusal | None:
    if command.action == HEAL_ALL:
        _heal_all(play, command.by.heroes)
        return None
    hero, own = command.who, play.game.adventuring.RECOVERY
    if command.action == RECOVER and own:
        tracked = play.game.play.track(play.party.heroes[hero], own, play.dice)
        if isinstance(tracked, Refusal):
            return tracked
        changed, news = {hero: tracked.character}, tracked.lines[0].text
    else:
        treated = healing.treat(play.game, play.party.heroes, command, play.dice)
        if isinstance(treated, Refusal):
            return treated
        changed, news = treated
    for each in changed.items():
        play.put(*each)
    play.record(events.Tended(hero, play.party.name(hero), news))
    return None


def suggest(at: Moment, givers: Collection[str] = (), *, by_spell: float = _HURT) -> Command | None:
    """By the means of the `givers`, or of anyone if none are named.

    Items are kept for the badly hurt, and spells for those with no more than `by_spell` left.
    """
    givers = givers or at.party.heroes
    for hero in sorted(at.party.heroes, key=at.share_left):
        if at.share_left(hero) <= _WINDED and hero in givers and _recovery(at, hero):
            return Command(RECOVER, hero)
        remedies = _remedies(at, hero) if at.share_left(hero) <= by_spell else ()
        if command := next((each for each in remedies if each.who in givers), None):
            return command
    return None


def _remedies(at: Moment, patient: str) -> Iterator[Command]:
    """Those that would raise the patient's hit points, spells before items."""
    game, heroes = at.game, at.party.heroes
    held = [(giver, it) for giver in at.standing for it in game.play.remedies(heroes[giver])]
    items = [it for it in held if game.inventory.belongings(it[1].spent) != at.belongings(it[0])]
    spells = [each for each in held if each not in items]
    for giver, remedy in spells + items if at.share_left(patient) <= _HURT else spells:
        before = remedy.spent if giver == patient else heroes[patient]
        after = game.play.treated(before, heroes[giver], remedy.key, RandomDice(0))
        if game.sheet(after).gauges[0].value > at.health(patient).value:
            yield Command(healing.KEY, giver, (("remedy", remedy.key), ("patients", patient)))
