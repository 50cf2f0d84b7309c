"""Rules text written from the content's data, so that it cannot differ from what happens."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from rules.core.stats import signed
from rules.core.words import counted, listed, sentence, times
from rules.systems.destiny.schema import effects as fx
from rules.systems.destiny.schema.arts import Art, Modification
from rules.systems.destiny.schema.entries import STATS, Benefits, Node
from rules.systems.destiny.terms import Ailment, Group, School

_WHO = {
    "target": "the target",
    "self": "the user",
    "allies": "each ally",
    "party": "the user's whole side",
}
MODIFIES = "Modifies a basic attack so that it "
BOOSTED = STATS | {"recovery": "Recovery", "regen": "hp after each action"}
_SPREADS = {
    "row": "The target's row",
    "column": "The target's column",
    "around": "The target and those around it",
    "all": "Every foe",
}
_AIMS = {"self": "Self", "friend": "A friend", "fallen": "A fallen friend"}
_STANCES = {
    "cover": "covered",
    "reflect": "set to reflect a spell",
    "aloft": "aloft (out of melee reach)",
    "reraise": "set to rise again",
    "barrier": "shielded from one hit",
}
_PLAIN = {
    "drain": "heals half the damage dealt",
    "spin": "is turned round",
    "scan": "has its numbers revealed",
    "dispel": "loses its helpful effects",
    "halve": "loses half its hp (an eighth if it is a boss)",
    "counter": "strikes back at once",
    "fall": "is defeated",
}
_DONE_BY_THE_USER = ("drain", "counter", "steal")
_OTHER = dict.fromkeys(
    ("struck", "dodged", "great-defence", "spell-struck", "warded"), "the attacker"
) | {"heal": "the one healed"}
_ON = {
    "hit": "on a hit",
    "great-hit": "on a hit by 3 or more",
    "behind-hit": "on a hit from behind",
    "weak-hit": "on hitting an elemental weakness",
    "miss": "on a miss",
    "defeat": "on defeating a foe",
    "struck": "when an attack hits the user",
    "dodged": "when an attack misses the user",
    "great-defence": "on beating a melee attack by 2 or more",
    "spell-struck": "when magic hits the user",
    "warded": "when magic misses the user",
    "heal": "on healing another",
    "battle-start": "as the battle starts",
    "cast": "on casting a spell",
    "step": "on taking a step",
    "item": "on using an item",
    "guard": "on guarding",
    "ally-falls": "when an ally falls",
    "shake-off": "on shaking off an ailment",
    "low": "on first dropping to a quarter of full hp",
}


def dice(count: int) -> str:
    return f"{count} {'die' if abs(count) == 1 else 'dice'}"


def _more(amount: int, what: str) -> str:
    """As in “+1 Attack die”, “−2 Armour” and “−1 to the mp cost of spells”."""
    if " of " in what or " by " in what or what.startswith("most "):
        return f"{signed(amount)} to {'' if ' by ' in what else 'the '}{what}"
    return f"{signed(amount)} {what.replace('dice', 'die') if abs(amount) == 1 else what}"


def tick(number: int) -> str:
    return str(number).replace("-", "−")


def points(hp: int, mp: int) -> str:
    return listed(f"{n} {name}" for n, name in ((hp, "hp"), (mp, "mp")) if n)


def ailments(found: Iterable[Ailment]) -> str:
    return listed(each.capitalize() for each in found)


def table(rows: Iterable[int]) -> str:
    return " / ".join(map(str, rows))


def timed_effect(effect: fx.TimedEffect) -> str:
    match effect.do:
        case "boost":
            return _more(effect.amount, BOOSTED[effect.stat])
        case "imbue":
            gifts = (
                effect.element,
                effect.amount and f"{signed(effect.amount)} damage",
                effect.ailment and f"{effect.ailment.capitalize()} on a hit by 2 or more",
            )
            given = listed(str(each) for each in gifts if each)
            return f"blade magic ({given})" if given else "blade magic"
    return _STANCES[effect.do]


def gaining(effect: fx.TimedEffect, *alike: fx.TimedEffect) -> str:
    """Any that are `alike` have the same verb and length."""
    verb = "is" if effect.do in _STANCES else "gets"
    return (
        f"{verb} {listed(map(timed_effect, (effect, *alike)))} for {counted(effect.ticks, 'tick')}"
    )


def losing(effect: fx.TimedEffect) -> str:
    return f"{'is no longer' if isinstance(effect, fx.Stance) else 'loses'} {timed_effect(effect)}"


def _amount(effect: fx.Amount) -> str:
    size, more = abs(effect.amount), effect.amount > 0
    return {
        "heal": f"heals {size} hp",
        "mp": f"{'gains' if more else 'loses'} {size} mp",
        "focus": f"{'gains' if more else 'loses'} {size} Focus",
        "revive": f"rises with {size} hp",
        "damage": f"takes {size} damage",
        "pay": f"gives up {size} hp",
        "delay": f"acts {counted(size, 'tick')} {'later' if more else 'sooner'}",
        "push": f"is {'pushed' if more else 'pulled'} {counted(size, 'square')}",
        "steal": f"steals up to {size} gil",
    }[effect.do]


def _predicate(effect: fx.Effect) -> str:
    match effect:
        case fx.Plain():
            return _PLAIN[effect.do]
        case fx.Afflict():
            return f"is {effect.ailment.suffered} (potency {effect.potency})"
        case fx.Cure():
            return f"is cured of {ailments(effect.ailments) or 'every ailment'}"
        case fx.Amount():
            return _amount(effect)
    return gaining(effect)


def _predicates(found: Iterable[fx.Effect]) -> Iterator[str]:
    """Neighbouring bonuses of one length say it once."""

    def length(each: fx.Effect) -> object:
        return each.ticks if isinstance(each, fx.Boost | fx.Imbue) else object()

    for _, (first, *rest) in groupby(found, length):
        timed = [each for each in (first, *rest) if isinstance(each, fx.Boost | fx.Imbue)]
        yield gaining(*timed) if timed else _predicate(first)


def _joined(predicates: list[str]) -> str:
    """A verb that they all share is said once, as in “gains 1 Focus and 5 mp”."""
    first, *rest = predicates
    verb = f"{first.split()[0]} "
    shared = all(each.startswith(verb) for each in rest)
    return listed((first, *(each.removeprefix(verb) if shared else each for each in rest)))


def effects(found: Iterable[fx.Effect], target: str = "the target") -> str:
    """Those that need a better hit come last, so that the condition covers only them."""

    def subject(effect: fx.Effect) -> str:
        who = target if effect.to == "target" else _WHO[effect.to]
        who = _WHO["self"] if effect.do in _DONE_BY_THE_USER else who
        return f"with a margin of {effect.row} or more, {who}" if effect.row > 1 else who

    clauses = groupby(sorted(found, key=lambda each: each.row), subject)
    return "; ".join(f"{who} {_joined(list(_predicates(same)))}" for who, same in clauses)


def _labelled(**lines: object) -> Iterator[str]:
    return (f"{label.capitalize()}: {text}." for label, text in lines.items() if text)


def costs(how: Art | Modification) -> list[str]:
    return [f"{n} {name}" for n, name in ((how.mp, "mp"), (how.focus, "Focus")) if n]


def _spread(art: Art) -> str | None:
    if art.spread == "all":
        return "Every foe" if art.aim == "foe" else "Every friend"
    return _SPREADS.get(art.spread)


def _target(how: Art | Modification) -> str:
    return "the target" if how.spread == "one" else "each target"


def tags(art: Art) -> tuple[str, ...]:
    reach = _AIMS.get(art.aim) or art.reach.capitalize()
    if art.aim == "friend" and art.spread == "all":
        reach = ""
    found = (f"Recovery {art.recovery}", *costs(art), reach, _spread(art))
    return tuple(each for each in found if each)


def _manner(how: Art | Modification) -> str:
    pierce = ", ignoring Armour and Resistance" if how.pierce else ""
    return f"{f', as {how.element} damage' if how.element else ''}{pierce}"


def lines(art: Art, own_table: tuple[int, ...] | None = None) -> tuple[str, ...]:
    """Given the owner's own table, the dice are left to the owner's numbers."""
    roll = {"attack": "Attack against Defense", "magic": "Magic against Ward"}.get(art.roll, "")
    damage = table(art.damage) if any(art.damage) else ""
    if own_table is not None:
        roll, damage = "", table(own_table)
    elif art.weapon:
        damage = f"the weapon's own plus {damage}" if damage else "the weapon's own"
    needs = {"low": "the user has half hp or less", "behind": "the user is behind the target"}
    return tuple(
        _labelled(
            requirement=needs.get(art.needs),
            roll=roll and roll + (f", with {_more(art.dice, 'dice')}" if art.dice else ""),
            strikes=art.strikes > 1 and times(art.strikes),
            damage=damage and damage + _manner(art),
            hit=effects(art.hit, _target(art)),
            effect=effects(art.effect, "the user" if art.aim == "self" else _target(art)),
        )
    )


def modification(how: Modification) -> tuple[str, ...]:
    changes = (
        how.recovery and f"has {signed(how.recovery)} Recovery",
        costs(how) and f"costs {listed(costs(how))}",
        how.dice and f"rolls {dice(abs(how.dice))} {'more' if how.dice > 0 else 'fewer'}",
        any(how.damage) and f"deals {' / '.join(map(signed, how.damage))} damage",
        how.strikes > 1 and f"strikes {times(how.strikes)}",
        how.ranged and "reaches anyone in front",
        how.spread != "one" and f"takes in {_SPREADS[how.spread].lower()}",
        how.element and f"counts as {how.element}",
        how.pierce and "ignores Armour and Resistance",
    )
    summary = listed(str(each) for each in changes if each) or "does more at no cost"
    after = _labelled(hit=effects(how.hit, _target(how)), effect=effects(how.effect, _target(how)))
    return f"{MODIFIES}{summary}.", *after


def numbers(found: dict[str, int]) -> str:
    """As in “24 hp, 1 Ward die and room for 3 Focus”."""
    return listed(
        f"room for {amount} Focus" if key == "focus" else _more(amount, STATS[key]).lstrip("+")
        for key, amount in found.items()
    )


def bonuses(found: dict[str, int]) -> str:
    return listed(_more(amount, STATS[key]) for key, amount in found.items())


def traits(owner: Benefits) -> Iterator[str]:
    if owner.resists:
        yield f"Resists {listed(owner.resists)}."
    if owner.immune:
        yield f"Immune to {ailments(owner.immune)}."
    for each in owner.triggers:
        other = _OTHER.get(each.on, "the target")
        yield sentence(f"{_ON[each.on]}, {effects(each.effects, other)}")


def benefits(owner: Benefits) -> Iterator[str]:
    if owner.bonuses:
        yield f"Gives {bonuses(owner.bonuses)}."
    yield from traits(owner)


def _manner_of_use(art: Art) -> str:
    """What its tags would say, as a sentence."""
    whom = (_spread(art) or "").lower() or _AIMS.get(art.aim, "a foe").lower()
    if art.aim == "foe":
        whom += (
            " with a weapon" if art.weapon else " in melee" if art.reach == "melee" else " at range"
        )
    cost = [f"costs {listed(costs(art))}"] if costs(art) else []
    aim = [] if whom == "self" else [f"reaches {whom}"]
    return sentence(listed((f"has Recovery {art.recovery}", *cost, *aim)))


def node(it: Node) -> tuple[str, ...]:
    found = []
    if isinstance(it.core, Group):
        arms = f"{it.core} weapon" if it.core in (Group.FIST, Group.THROWN) else it.core
        found.append(f"Gives +1 Attack die and +1 damage with any {arms}.")
    elif it.core is School.BLADE:
        found.append("Counts as a blade magic core.")
    elif isinstance(it.core, School):
        found.append(f"This {it.core} magic core gives +1 Magic die for {it.core} spells.")
    elif it.core:
        found.append(f"Gives {_more(1, STATS[it.core])}.")
    if it.spells:
        found.append(f"Teaches {counted(it.spells, f'{it.core} spell' if it.core else 'spell')}.")
    if it.modification:
        found += modification(it.modification)
    if it.art:
        found += (_manner_of_use(it.art), *lines(it.art))
    return *found, *benefits(it)
