"""Applies the builder's picks. A code is a verb and its arguments, as in `trait:courage:3`."""

from collections.abc import Callable, Collection, Sequence

from rules.core.actions import Refusal
from rules.core.character.builder import Pick, figure
from rules.core.character.lenient import MAX_ITEMS
from rules.core.character.picks import NOT_OWNED, by_verb, cut_to
from rules.core.character.purse import priced, shopped
from rules.core.character.stored import Changed
from rules.core.character.stories import written
from rules.core.words import listed
from rules.systems.destiny.hero import limits
from rules.systems.destiny.hero.belongings import Inventory, without_empties
from rules.systems.destiny.hero.choices import Choices, with_play
from rules.systems.destiny.hero.hero import MOST_IN_A_TRAIT, Hero
from rules.systems.destiny.terms import Trait

NO_CLASS = Refusal("The charts belong to a class, so choose one first.")


def choose(hero: Hero, pick: Pick) -> Changed | Refusal:
    verb = pick.code.partition(":")[0]
    if verb == "buy" and len(hero.choices.equipment) >= MAX_ITEMS:
        hero = _without_empties(hero)
    if verb == "story":
        return written(hero.character, hero.choices, pick.text)
    result = by_verb(_VERBS, hero, pick)
    if verb in ("buy", "sell"):
        return shopped(Inventory(hero.library).account, hero.character, result)
    return result


def _job(hero: Hero, key: str) -> Choices | Refusal:
    if key and key not in hero.library.jobs:
        return Refusal(f"There is no class “{key}”.")
    return hero.choices.but(job=key)


def _opening(hero: Hero, key: str) -> Choices | Refusal:
    if reason := limits.opening(hero, key):
        return Refusal(reason)
    return hero.choices.but(opening=key)


def _holding(hero: Hero, held: Sequence[str]) -> Choices:
    """Captures that are problems go last, so that they never change what the others cost."""
    settled = {*held, *(node.id for node in hero.nodes)}
    faulty = (key for key in hero.choices.captures if key not in settled)
    return hero.choices.but(captures=(*held, *faulty), opening=hero.opening)


def _captured(hero: Hero, keys: tuple[str, ...]) -> Choices | Refusal:
    if not hero.build:
        return NO_CLASS
    if faults := hero.build.after(keys).faults[len(hero.build.faults) :]:
        return Refusal(faults[0][1])
    choices = _holding(hero, (*hero.build.paid, *keys))
    if len(choices.captures) > MAX_ITEMS:
        return Refusal(f"A hero can list {MAX_ITEMS} captures. Drop those that are problems.")
    return choices.but(goal="" if choices.goal in keys else choices.goal)


def _way(hero: Hero, key: str) -> Choices | Refusal:
    build = hero.build
    if not build or key not in build.charts.nodes or build.charts.nodes[key].level > hero.level:
        return _captured(hero, (key,))
    way, cost = build.way_to(key)
    if cost > max(build.points, 0) and len(way) > 1:
        name = build.charts.nodes[key].name
        return Refusal(f"The way to {name} costs {cost} points and you have {build.points} left.")
    return _captured(hero, way or (key,))


def dependants(hero: Hero, key: str) -> list[str]:
    """The later captures that would be cut off, or past the budget, without this one."""
    if not (hero.start and hero.build):
        return []
    rest = [each for each in hero.build.paid if each != key]
    kept = hero.start.after(rest, hero.character.waivers).paid
    return [each for each in rest if each not in kept]


def _without(choices: Choices, keys: Collection[str]) -> Choices:
    """Spells go with the node that taught them."""
    return choices.but(
        captures=tuple(each for each in choices.captures if each not in keys),
        spells={at: learnt for at, learnt in choices.spells.items() if at not in keys},
    )


def given_back(hero: Hero, key: str) -> Choices:
    """Its dependants go too, and so do spells learnt elsewhere that needed those cores."""
    held = _holding(hero, [node.id for node in hero.nodes])
    choices = _without(held, [key, *dependants(hero, key)])
    old = {fault[:2] for fault in limits.spell_faults(hero)}
    for at, spell, _ in limits.spell_faults(hero.choosing(choices)):
        if (at, spell) not in old:
            choices = _without_spell(choices, at, spell)
    return choices


def _give_back(hero: Hero, key: str) -> Choices | Refusal:
    if not hero.build or key not in hero.build.paid:
        return Refusal("That node is not captured.")
    if later := dependants(hero, key):
        nodes = hero.build.charts.nodes
        names = listed(nodes[each].name for each in later)
        return Refusal(f"Without {nodes[key].name}, {names} would be cut off or past the budget.")
    return given_back(hero, key)


def _give_back_all(hero: Hero, key: str) -> Choices | Refusal:
    if not hero.build or key not in hero.build.paid:
        return Refusal("That node is not captured.")
    return given_back(hero, key)


def _forget(hero: Hero, key: str) -> Choices | Refusal:
    """Drops a capture that is a problem. One of another class takes the rest of that class's."""
    captures, held = hero.choices.captures, [node.id for node in hero.nodes]
    if key not in captures:
        return Refusal("That node is not captured.")
    if key in held:
        return _holding(hero, held) if captures.count(key) > 1 else given_back(hero, key)
    owner = hero.library.owner_of(key)
    foreign = owner not in ("", hero.choices.job)
    return _without(hero.choices, hero.library.charts[owner].nodes if foreign else [key])


def _without_last(keys: tuple[str, ...], key: str) -> tuple[str, ...]:
    at = max(at for at, each in enumerate(keys) if each == key)
    return keys[:at] + keys[at + 1 :]


def _goal(hero: Hero, key: str) -> Choices | Refusal:
    if not key:
        return hero.choices.but(goal="")
    if not hero.build:
        return NO_CLASS
    if reason := limits.goal(hero, key):
        return Refusal(reason)
    if hero.build.holds(key):
        return Refusal(hero.build.why_not(key))
    return hero.choices.but(goal=key)


def _trait(hero: Hero, argument: str) -> Choices | Refusal:
    key, _, number = argument.partition(":")
    value = figure(number, hero.choices.traits.get(key, 1), (1, MOST_IN_A_TRAIT))
    if value is None:
        return Refusal(f"A Trait is a whole number from 1 to {MOST_IN_A_TRAIT}.")
    if reason := limits.trait(hero, key, value):
        return Refusal(reason)
    return hero.choices.but(traits=hero.choices.traits | {key: value})


def _trim_traits(hero: Hero, _: str) -> Choices:
    given = {it.value: min(max(hero.choices.traits.get(it, 1), 1), MOST_IN_A_TRAIT) for it in Trait}
    allowed = hero.trait_points + sum(hero.choices.traits.get(each, 1) for each in Trait)
    return hero.choices.but(traits=cut_to(allowed, given))


def _learn(hero: Hero, argument: str) -> Choices | Refusal:
    at, _, key = argument.partition(":")
    if reason := limits.learning(hero, at, key):
        return Refusal(reason)
    spells = hero.choices.spells
    return hero.choices.but(spells=spells | {at: (*spells.get(at, ()), key)})


def _unlearn(hero: Hero, argument: str) -> Choices | Refusal:
    """Compared whole, since an unknown id from a file may hold a colon."""
    for at, learnt in hero.choices.spells.items():
        for key in learnt:
            if argument == f"{at}:{key}":
                return _without_spell(hero.choices, at, key)
    return Refusal("That spell is not learnt there.")


def _without_spell(choices: Choices, at: str, key: str) -> Choices:
    spells = choices.spells | {at: _without_last(choices.spells[at], key)}
    return choices.but(spells={node: learnt for node, learnt in spells.items() if learnt})


def _without_empties(hero: Hero) -> Hero:
    """Makes room in the list of equipment. What the empties cost stays spent."""
    lighter = without_empties(hero).account
    return hero.changed_to(with_play(priced(lighter), gil=hero.play.gil + hero.gil - lighter.coin))


def _buy(hero: Hero, key: str) -> Choices | Refusal:
    item = hero.library.items.get(key)
    if not item:
        return Refusal(f"There is no item “{key}”.")
    if reason := limits.purchase(hero, item):
        return Refusal(reason)
    # The first of a kind is the one in use, and what was just bought is meant to be.
    pack = hero.choices.equipment
    return hero.choices.but(equipment=(*pack, key) if item.art else (key, *pack))


def _sell(hero: Hero, key: str) -> Choices | Refusal:
    if key not in hero.choices.equipment or (key in hero.owned and not hero.left(key)):
        return Refusal(NOT_OWNED)
    pack = hero.choices.equipment
    if key not in hero.owned:
        return hero.choices.but(equipment=tuple(each for each in pack if each != key))
    return hero.choices.but(equipment=_without_last(pack, key))


def _use(hero: Hero, key: str) -> Choices | Refusal:
    if key not in hero.owned:
        return Refusal(NOT_OWNED)
    return hero.choices.but(equipment=(key, *_without_last(hero.choices.equipment, key)))


_VERBS: dict[str, Callable[[Hero, str], Choices | Refusal]] = {
    "class": _job,
    "opening": _opening,
    "capture": lambda hero, key: _captured(hero, (key,)),
    "way": _way,
    "give-back": _give_back,
    "give-back-all": _give_back_all,
    "forget": _forget,
    "goal": _goal,
    "trait": _trait,
    "trim-traits": _trim_traits,
    "learn": _learn,
    "unlearn": _unlearn,
    "buy": _buy,
    "sell": _sell,
    "use": _use,
}
