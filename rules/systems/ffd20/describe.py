"""Effects, riders and triggers in words, written from their data so that the two cannot differ."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules.core.stats import signed
from rules.core.words import counted, listed, sentence, with_article
from rules.systems.ffd20 import phrases
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.terms import SELF_ENDING, Ability, Condition, Element, Until

_UNTYPED = (None, Element.PHYSICAL)


def amount(number: int, plus: Ability | None, *before: str | None) -> str:
    terms = (*before, str(number) if number else "", plus and f"{plus.label} bonus")
    return " + ".join(filter(None, terms)).replace("+ -", "− ") or "0"


def bonus(number: int, plus: Ability | None, to: str) -> str:
    """`+2 to AC`, or `a bonus to AC equal to Wisdom bonus`."""
    return (
        f"a bonus to {to} equal to {amount(number, plus)}" if plus else f"{signed(number)} to {to}"
    )


def _some(effect: fx.WithAmount, things: str) -> str:
    """`3 gil`, or `gil equal to 3 + Dexterity bonus`."""
    if effect.plus:
        return f"{things} equal to {amount(effect.amount, effect.plus)}"
    return f"{effect.amount} {things.removesuffix('s') if effect.amount == 1 else things}"


def stat_name(stat: str) -> str:
    return phrases.STATS.get(stat, stat)


def typed_damage(element: Element | None) -> str:
    return "damage" if element in _UNTYPED else f"{element} damage"


def duration(until: Until, user: str = "the user's", bearer: str = "its") -> str:
    return {
        Until.TURN: "for this turn",
        Until.USER_START: f"until the start of {user} next turn",
        Until.USER_END: f"until the end of {user} next turn",
        Until.TARGET_START: f"until the start of {bearer} next turn",
        Until.TARGET_END: f"until the end of {bearer} next turn",
        Until.SAVE: "(save ends)",
        Until.SUSTAINED: "while sustained",
        Until.ENCOUNTER: "for the battle",
    }[until]


def condition_name(condition: Condition) -> str:
    return "hunted as quarry" if condition is Condition.QUARRY else condition


def lingering(effect: fx.Lingering) -> str:
    """The effect as a label, such as `dazed` or `+2 to AC`."""
    match effect:
        case fx.Inflict() if effect.condition is Condition.SURPRISED:
            return "surprised for the round"
        case fx.Inflict():
            return condition_name(effect.condition)
        case fx.Modify():
            stat = f"the next {effect.stat} roll" if effect.once else stat_name(effect.stat)
            return bonus(effect.amount, effect.plus, stat)
        case fx.Ongoing():
            return _some(effect, f"ongoing {typed_damage(effect.element)}")
        case fx.Regenerate():
            return f"regeneration {amount(effect.amount, effect.plus)}"
        case fx.Resist():
            kind = "resistance" if effect.do == "resist" else "vulnerability"
            size = amount(effect.amount, effect.plus)
            return f"{kind} {size} to {effect.element or 'all'} damage"
        case fx.Thorns():
            return f"thorns (a melee attacker that hits takes {_harm(effect)})"
        case fx.Immune():
            return f"immunity to being {suffered(effect.conditions)}"
        case fx.Focus():
            return _some(effect, "focus") if effect.plus else f"{effect.amount} focus"
        case fx.GrantRider():
            return _lent_rider(effect.rider)
        case fx.GrantTrigger():
            return _lent(effect.trigger, "the bearer", "the bearer")
        case fx.Zone():
            return _zone_shape(effect)


def _zone_shape(effect: fx.Zone) -> str:
    squares = counted(effect.size, "square")
    return {
        "zone": f"a zone that spreads {squares}" if effect.size else "a zone of the whole area",
        "aura": f"an aura of {squares}",
        "wall": f"a {'solid ' * effect.solid}wall {squares} long",
    }[effect.do]


def _zone_rules(effect: fx.Zone) -> Iterator[str]:
    whom = phrases.AFFECTED[effect.affects]
    if effect.difficult:
        yield f"the {effect.do} is difficult ground for each {whom}"
    if effect.effects:
        moment = f"whenever {with_article(whom)} enters the {effect.do} or starts a turn there"
        yield f"{moment}, {_clauses(effect.effects, f'that {whom}')}"


def zone(effect: fx.Zone) -> str:
    return _sentences(_zone_shape(effect), *_zone_rules(effect))


def _sentences(*parts: str) -> str:
    """Without the first one's capital or the last one's full stop."""
    first, *rest = [*filter(None, parts)] or [""]
    return ". ".join((first, *(sentence(each)[:-1] for each in rest)))


def suffered(conditions: Iterable[Condition]) -> str:
    return listed((phrases.SUFFERED.get(each, each) for each in conditions), "or")


def brief(effect: fx.Lingering, power: str) -> str:
    """For the log, where a lent trigger goes by the name of its power."""
    if isinstance(effect, fx.Zone):
        return f"the {power} {effect.do}"
    return f"the effect of {power}" if effect.do == "trigger" else lingering(effect)


def _harm(effect: fx.Harm | fx.Thorns) -> str:
    return _some(effect, typed_damage(effect.element))


def sequel(effect: fx.Effect) -> str:
    """What a saving throw against it may bring."""
    if not isinstance(effect, fx.SaveEnds):
        return ""
    ends = (("failed", effect.worsens), ("successful", effect.after))
    results = [f"{then} after a {result} save" for result, then in ends if then]
    return f", then {listed(results, 'or')}" if results else ""


def ending(effect: fx.Effect) -> Until | None:
    """None for what happens at once, and for a condition that has an end of its own."""
    if isinstance(effect, fx.Inflict) and effect.condition in SELF_ENDING:
        return None
    if isinstance(effect, fx.Focus) and effect.until is Until.ENCOUNTER:
        return None
    return effect.until if isinstance(effect, fx.Lingering) else None


def _verb(effect: fx.Lingering) -> str:
    if isinstance(effect, fx.Inflict):
        return "is knocked" if effect.condition is Condition.PRONE else "is"
    if isinstance(effect, fx.Zone):
        return phrases.MAKES[effect.do]
    return "will take" if isinstance(effect, fx.Ongoing) else "gets"


def gaining(effect: fx.Lingering, power: str) -> str:
    """For the log, which has just named the power that makes a zone."""
    what = with_article(effect.do) if isinstance(effect, fx.Zone) else brief(effect, power)
    return f"{_verb(effect)} {what}"


def affliction(effect: fx.Lingering, power: str) -> str:
    """What a saving throw is against."""
    return f"being {lingering(effect)}" if effect.do == "condition" else brief(effect, power)


def bolstering(had: int, offered: int) -> str:
    """Temporary hit points do not add: the higher number stays."""
    if offered <= had:
        return f"has {counted(had, 'temporary hit point')} already"
    gain = f"gains {counted(offered - had, 'temporary hit point')}"
    return f"{gain}, making {offered}" if had else gain


def shove(effect: fx.ForcedMove) -> str:
    carried = effect.do == "teleport" and effect.to in ("target", "foes", "near")
    words = "is teleported up to" if carried else phrases.SHOVES[effect.do]
    return f"{words} {counted(effect.squares, 'square')}"


def clause(deeds: tuple[str, ...], until: Until | None, user: str, bearer: str) -> str:
    """Deeds with one subject and one duration: `is slowed and weakened (save ends each)`."""
    verbs, _, objects = zip(*(each.partition(" ") for each in deeds), strict=True)
    words = f"{verbs[0]} {listed(objects)}".strip() if len(set(verbs)) == 1 else listed(deeds)
    if until is Until.SAVE and len(deeds) > 1:
        return f"{words} (save ends each)"
    return f"{words} {duration(until, user, bearer)}" if until else words


def _deed(effect: fx.Effect) -> str:
    match effect:
        case fx.NoDetails():
            return phrases.PLAIN[effect.do]
        case fx.ForcedMove():
            return shove(effect)
        case fx.ExtraAction():
            when = "" if effect.to == "self" else " (on their next turn, unless it is the user)"
            return f"gains a {effect.action} action{when}"
        case fx.Cleanse():
            ills = (*effect.conditions, "taking ongoing damage" if effect.ongoing else "")
            return f"is no longer {listed(filter(None, ills), 'or')}"
        case fx.Heal():
            return _healing(effect) + (" (even if dead)" if effect.revive else "")
        case fx.TempHp():
            return f"gains {_some(effect, 'temporary hit points')}"
        case fx.Harm():
            return f"takes {_harm(effect)}{' that ignores resistance' if effect.pierce else ''}"
        case fx.Recover():
            return f"regains the last {effect.usage} power that it spent"
        case fx.ReduceDamage():
            return _blunting(effect)
        case fx.Pay() if effect.do == "gravity":
            return f"loses half its hit points (at most {amount(effect.amount, effect.plus)})"
        case fx.Pay():
            return f"gives up {_some(effect, 'hit points')}"
        case fx.Steal():
            return f"steals {_some(effect, 'gil')} (once from each foe)"
        case fx.Modify() if effect.stacks > 1:
            return f"gets {lingering(effect)} (stacking up to {effect.stacks} times)"
    return f"{_verb(effect)} {lingering(effect)}"


def _blunting(effect: fx.ReduceDamage) -> str:
    if effect.share == "all":
        return "is spared the hit's damage and its lasting effects"
    half = "half" if effect.share == "half" else ""
    return f"is spared {amount(effect.amount, effect.plus, half)} of the hit's damage"


def _healing(effect: fx.Heal) -> str:
    if effect.surge == "none" and not effect.dice:
        return f"heals {_some(effect, 'hit points')}"
    surge = "" if effect.surge == "none" else "a surge's worth"
    size = amount(effect.amount, effect.plus, surge, effect.dice)
    if effect.surge == "none":
        return f"heals hit points equal to {size}"
    words = f"heals {size}"
    if effect.surge == "spend":
        return f"spends a surge and {words}"
    return f"{words} without spending a surge"


def effects_text(effects: Sequence[fx.Effect], damage: str = "") -> str:
    """A lent trigger is a sentence of its own, after the rest. The last has no full stop."""
    plain = [each for each in effects if each.do != "trigger"]
    said = ["; ".join(filter(None, (damage, _clauses(plain))))]
    last: fx.Effect | None = (
        plain[-1] if plain and all(each.when == "always" for each in plain) else None
    )
    for each in (each for each in effects if each.do == "trigger"):
        same = last and (ending(last), last.to, last.when) == (each.until, each.to, each.when)
        said.append(_granted(each, meanwhile=bool(same) and each.until is not Until.SAVE))
        last = each
    zones = (rule for each in plain if isinstance(each, fx.Zone) for rule in _zone_rules(each))
    return _sentences(*said, *zones)


def _clauses(effects: Iterable[fx.Effect], target: str = "the target", given: str = "") -> str:
    """Neighbours with one recipient name it once. `given` is a circumstance already stated."""
    clauses = []
    # Those with a proviso come last, or it would seem to govern the rest.
    ordered = sorted(effects, key=lambda each: each.when != "always")
    for when, together in groupby(ordered, lambda each: each.when):
        proviso = "" if when in ("always", given) else f"if {circumstance(when, target)}, "
        said: list[str] = []
        for to, alike in groupby(together, fx.recipient):
            who = phrases.WHO.get(to, target)
            just_named = who == target and proviso.startswith(f"if {who} ") and not said
            said.append(f"{'it' if just_named else who} {_deeds(alike, to)}")
        clauses.append(proviso + (", and " if proviso else "; ").join(said))
    return "; ".join(clauses)


def circumstance(when: str, target: str = "the target") -> str:
    return phrases.IF[when].replace("the target", target)


def _deeds(effects: Iterable[fx.Effect], to: str) -> str:
    """Those that end together share a clause."""
    whose = ("their", "their") if to == "self" else ("the user's", "its")
    *most, last = (
        clause(tuple(_merged(alike)), until, *whose).replace(") (save", "; save") + after
        for (until, after), alike in groupby(effects, lambda each: (ending(each), sequel(each)))
    )
    return ", ".join((*most, f"and {last}")) if most else last


def _merged(effects: Iterable[fx.Effect]) -> Iterator[str]:
    """Their deeds, with equal resistances as one: `gets resistance 5 to fire and ice damage`."""

    def kind(each: fx.Effect) -> object:
        return (each.do, each.amount, each.plus) if isinstance(each, fx.Resist) else object()

    for _, (first, *rest) in groupby(effects, kind):
        alike = (each for each in (first, *rest) if isinstance(each, fx.Resist))
        elements = listed(each.element or "all" for each in alike)
        yield f"{_deed(first).rpartition(' to ')[0]} to {elements} damage" if rest else _deed(first)


def _kind_of_attack(each: fx.Rider | fx.Trigger) -> str:
    return "".join(f"{word} " for word in (each.only, each.element) if word not in ("any", None))


def named(name: str, words: str) -> str:
    return f"{name}. {sentence(words)}" if name else sentence(words)


def rider(each: fx.Rider, subject: str = "") -> str:
    """`subject` is a singular, such as "this attack". Without one it is about all attacks."""
    when = "" if each.when == "always" else f"{phrases.WHEN[each.when]}, "
    kind, s = _kind_of_attack(each), "s" if subject else ""
    gains = [f"get{s} {signed(each.attack)} to hit"] if each.attack else []
    gains += [f"deal{s} {extra}"] if (extra := _extra_damage(each)) else []
    what = listed(gains) or f"get{s} no bonus"
    limit = f", if it is {with_article(f'{kind}attack')}" if subject and kind else ""
    return named(each.name, f"{when}{subject or f'{kind}attacks'} {what}{_how_often(each)}{limit}")


def _extra_damage(each: fx.Rider) -> str:
    if each.plus:
        return f"extra damage equal to {amount(each.damage, each.plus, each.dice)}"
    if each.dice:
        return f"+{amount(each.damage, None, each.dice)} damage"
    return f"{signed(each.damage)} damage" if each.damage else ""


def _how_often(each: fx.Rider, circumstances: str = "") -> str:
    per = " for each point of focus" if each.per_focus else ""
    return f"{per}{circumstances}{' (once a turn)' if each.once_per_turn else ''}"


def _lent_rider(each: fx.Rider) -> str:
    style = f" on {kind}attacks" if (kind := _kind_of_attack(each)) else ""
    when = "" if each.when == "always" else f" {phrases.WHEN[each.when]}"
    gains = filter(None, (each.attack and f"{signed(each.attack)} to hit", _extra_damage(each)))
    return f"{listed(map(str, gains)) or 'no bonus'}{_how_often(each, style + when)}"


def trigger(each: fx.Trigger) -> str:
    moment, result = _triggered(each, "the first time in a battle that", "the target")
    return named(each.name, f"{moment}, {result}")


def _triggered(each: fx.Trigger, once: str, target: str) -> tuple[str, str]:
    """When it happens, and what. A circumstance that all its effects need goes with the first."""
    lead = "when" if each.on in phrases.ONLY_ONCE else once if each.once else "whenever"
    moment = f"{lead} {phrases.ON[each.on].format(with_article(f'{_kind_of_attack(each)}attack'))}"
    if each.on in phrases.ANSWERS or each.on == "heal":
        target = "the one healed" if each.on == "heal" else "the attacker"
    needs = {effect.when for effect in each.effects}
    shared = needs.pop() if len(needs) == 1 and not each.once else "always"
    if shared != "always":
        state = circumstance(shared, target)
        own = phrases.ON[each.on].startswith("the user ")
        moment += f" while {state.removeprefix('the user is ') if own else state}"
    # A semicolon would seem to end what the moment governs.
    result = re.sub("; (?!if |save ends)", ", and ", _clauses(each.effects, target, shared))
    return moment, result or "nothing happens"


def _lent(each: fx.Trigger, first: str, then: str) -> str:
    """A trigger in which the user is its bearer, who is called `first` and after that `then`."""
    moment, result = _triggered(each, "the next time that", "the one attacked")
    if first == "the user":
        return f"{moment}, {result}"
    if result.startswith("the user ") and phrases.ON[each.on].startswith("the user "):
        result = result.replace("the user", "it", 1)
    words = f"{moment}, {result}"
    for owners, bearers in phrases.LENT.items():
        words = words.replace(owners, bearers)
    before, named, after = words.partition("the user")
    return before + (first if named else "") + after.replace("the user", then)


def _granted(effect: fx.GrantTrigger, *, meanwhile: bool) -> str:
    """How long it is lent for comes first, where it cannot be taken for its effects' duration."""
    who = phrases.WHO.get(effect.to, "the target")
    first, then = phrases.BEARERS.get(effect.to, (who, who))
    words = _lent(effect.trigger, first, then)
    if effect.until is not Until.ENCOUNTER or not effect.trigger.once:
        lasts = duration(effect.until, bearer=f"{then}'s")
        lasts = "until a save ends this" if effect.until is Until.SAVE else lasts
        words = f"{'meanwhile' if meanwhile else lasts}, {words.replace('next time', 'first time')}"
    return words if effect.when == "always" else f"if {circumstance(effect.when)}, then {words}"
