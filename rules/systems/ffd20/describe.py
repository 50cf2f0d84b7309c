"""Rules text written from the content's data, so that it cannot differ from what happens."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from rules.core.stats import signed
from rules.core.words import counted, listed, sentence
from rules.systems.ffd20 import phrases
from rules.systems.ffd20.schema import effects as fx
from rules.systems.ffd20.schema.entries import Body, Resistance, Traits
from rules.systems.ffd20.schema.powers import Attack, Damage, Technique
from rules.systems.ffd20.terms import SELF_ENDING, Ability, Condition, Element, Until, Usage

_FIXED_RECIPIENTS = {"blunt": "victim", "drain": "self", "steal": "self"}
_UNTYPED = (None, Element.PHYSICAL)


def amount(number: int, plus: Ability | None, *before: str | None) -> str:
    terms = (*before, str(number) if number else "", plus and f"{plus.label} bonus")
    return " + ".join(filter(None, terms)).replace("+ -", "− ") or "0"


def bonus(number: int, plus: Ability | None) -> str:
    return f"+{amount(number, plus)}" if plus else signed(number)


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
            return f"{bonus(effect.amount, effect.plus)} to {stat}"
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
            return f"immunity to being {listed(effect.conditions, 'or')}"
        case fx.Focus():
            return _some(effect, "focus") if effect.plus else f"{effect.amount} focus"
        case fx.GrantRider():
            when = "" if effect.rider.when == "always" else f" {phrases.WHEN[effect.rider.when]}"
            return _gains(effect.rider, when)
        case fx.GrantTrigger():
            return f"this trait [{label(effect)}]"
        case fx.Zone():
            return zone(effect)


def zone(effect: fx.Zone) -> str:
    whom, squares = phrases.AFFECTED[effect.affects], counted(effect.size, "square")
    words = {
        "zone": f"a zone of burst {effect.size}" if effect.size else "a zone of its area",
        "aura": f"an aura of {squares}",
        "wall": f"a {'solid ' * effect.solid}wall {squares} long",
    }[effect.do]
    rules = [f"difficult ground for each {whom}"] if effect.difficult else []
    if effect.effects:
        rules.append(_effects(effect.effects, f"each {whom} that enters it or starts a turn there"))
    return f"{words} [{'; '.join(rules)}]" if rules else words


def label(effect: fx.Lingering) -> str:
    """For a combatant's list of effects, which names the power too."""
    if effect.do == "trigger":
        words = _triggered(effect.trigger)
        for owners, bearers in phrases.LENT.items():
            words = words.replace(owners, bearers)
        return words
    return lingering(effect)


def brief(effect: fx.Lingering, power: str) -> str:
    """For the log, where a lent trigger goes by the name of its power."""
    if isinstance(effect, fx.Zone):
        return f"the {effect.do} of {power}"
    return f"the effect of {power}" if effect.do == "trigger" else lingering(effect)


def _harm(effect: fx.Harm | fx.Thorns) -> str:
    return _some(effect, typed_damage(effect.element))


def sequel(effect: fx.Effect) -> str:
    """What a saving throw against it may bring."""
    if not isinstance(effect, fx.SaveEnds):
        return ""
    ends = (("a failed save", effect.worsens), ("a save", effect.after))
    return "".join(f" [{result} leaves it {then} instead]" for result, then in ends if then)


def ending(effect: fx.Effect) -> Until | None:
    """None for what happens at once, and for a condition that has an end of its own."""
    if isinstance(effect, fx.Inflict) and effect.condition in SELF_ENDING:
        return None
    if isinstance(effect, fx.Focus) and effect.until is Until.ENCOUNTER:
        return None
    return effect.until if isinstance(effect, fx.Lingering) else None


def verb(effect: fx.Lingering) -> str:
    if isinstance(effect, fx.Inflict):
        return "is knocked" if effect.condition is Condition.PRONE else "is"
    if isinstance(effect, fx.Zone):
        return "makes"
    return "will take" if isinstance(effect, fx.Ongoing) else "gets"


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
            return f"steals {_some(effect, 'gil')}"
        case fx.Modify() if effect.stacks > 1:
            return f"gets {lingering(effect)} (adding up to {effect.stacks} times)"
    return f"{verb(effect)} {lingering(effect)}{sequel(effect)}"


def _blunting(effect: fx.ReduceDamage) -> str:
    if effect.share == "all":
        return "is spared the hit's damage and its lasting effects"
    half = "half" if effect.share == "half" else ""
    return f"is spared {amount(effect.amount, effect.plus, half)} of the hit's damage"


def _healing(effect: fx.Heal) -> str:
    if effect.surge == "none" and not effect.dice:
        return f"heals {_some(effect, 'hit points')}"
    surge = "" if effect.surge == "none" else "a surge's worth"
    words = f"heals {amount(effect.amount, effect.plus, surge, effect.dice)}"
    if effect.surge == "spend":
        return f"spends a surge and {words}"
    return f"{words} without spending one" if effect.surge == "free" else words


def _effects(effects: Iterable[fx.Effect], target: str = "the target") -> str:
    """Neighbours with one recipient name it once, and share a clause if they end together."""
    clauses = []
    # Those with a proviso come last, or it would seem to govern the rest.
    ordered = sorted(effects, key=lambda each: each.when != "always")
    for (when, to), alike in groupby(ordered, lambda each: (each.when, recipient(each))):
        proviso = "" if when == "always" else f"{phrases.WHEN[when]}, "
        clauses.append(f"{proviso}{phrases.WHO.get(to, target)} {_deeds(alike, to)}")
    return "; ".join(clauses)


def recipient(effect: fx.Effect) -> str:
    return _FIXED_RECIPIENTS.get(effect.do, effect.to)


def _deeds(effects: Iterable[fx.Effect], to: str) -> str:
    whose = ("their", "their") if to == "self" else ("the user's", "its")
    *most, last = (
        clause(tuple(map(_deed, alike)), until, *whose) for until, alike in groupby(effects, ending)
    )
    return ", ".join((*most, f"and {last}")) if most else last


def _kind_of_attack(each: fx.Rider | fx.Trigger) -> str:
    return "".join(f"{word} " for word in (each.only, each.element) if word not in ("any", None))


def _named(name: str, words: str) -> str:
    return f"{name}. {sentence(words)}" if name else sentence(words)


def rider(each: fx.Rider) -> str:
    when = "" if each.when == "always" else f"{phrases.WHEN[each.when]}: "
    return _named(each.name, when + _gains(each))


def _gains(each: fx.Rider, when: str = "") -> str:
    style = f" with {kind}attacks" if (kind := _kind_of_attack(each)) else ""
    gains = [f"{signed(each.attack)} to hit"] if each.attack else []
    if each.plus:
        gains.append(f"extra damage equal to {amount(each.damage, each.plus, each.dice)}")
    elif each.dice:
        gains.append(f"+{amount(each.damage, None, each.dice)} damage")
    elif each.damage:
        gains.append(f"{signed(each.damage)} damage")
    once = ", once a turn" if each.once_per_turn else ""
    per = " for each point of focus" if each.per_focus else ""
    words = f"{listed(gains) or 'no bonus'}{per}{style}"
    return f"{words} ({when.strip()}{once})" if when else words + once


def trigger(each: fx.Trigger) -> str:
    return _named(each.name, _triggered(each))


def _triggered(each: fx.Trigger) -> str:
    moment = phrases.ON[each.on].format(_kind_of_attack(each)) + (", once" if each.once else "")
    target = "the attacker" if each.on in phrases.ANSWERS else "the target"
    return f"{moment}: {_effects(each.effects, target)}"


def immunity(conditions: Sequence[Condition]) -> list[str]:
    return [f"Cannot be {listed(conditions, 'or')}."] if conditions else []


def resistance(each: Resistance) -> str:
    if each.absorb:
        return f"{each.element.capitalize()} damage heals it instead."
    kind = "Resistance" if each.amount > 0 else "Vulnerability"
    return f"{kind} {abs(each.amount)} to {each.element} damage."


def traits(owner: Traits) -> Iterator[str]:
    yield from map(resistance, owner.resist)
    yield from immunity(owner.immune)
    if isinstance(owner, Body):
        yield from _body(owner)
    yield from map(rider, owner.riders)
    yield from map(trigger, owner.triggers)


def _body(owner: Body) -> Iterator[str]:
    if owner.saves:
        yield f"{signed(owner.saves)} to saving throws."
    if owner.action_points:
        yield f"Has {counted(owner.action_points, 'action point')}."
    if owner.side > 1:
        yield f"Takes {owner.side} × {owner.side} squares."
    if owner.flies:
        yield "Flies."
    yield from (_named(each.name, zone(each)) for each in owner.auras)


def innate_powers(owner: Traits) -> Iterator[str]:
    for each in owner.powers:
        yield f"{each.name} ({', '.join(tags(each)).lower()}). {' '.join(lines(each))}"


def tags(how: Technique) -> tuple[str, ...]:
    targets = [f"Up to {how.targets} targets"] if how.targets > 1 else []
    return _usage(how), _action(how), _reach(how), *targets


def _action(how: Technique) -> str:
    if how.on:
        return "Interrupt" if how.interrupts else "Reaction"
    return f"{how.action.capitalize()} action"


def occasion(on: str) -> str:
    return "when bloodied" if on == "bloodied" else phrases.ON[on].format("")


def unmet(how: Technique) -> str:
    return sentence(
        f"only {phrases.WHEN['self-bloodied' if how.requires == 'bloodied' else how.requires]}"
    )


def _requirement(how: Technique) -> str:
    if how.requires == "nothing":
        return ""
    return phrases.REQUIREMENTS.get(how.requires) or f"only {phrases.WHEN[how.requires]}"


def _usage(how: Technique) -> str:
    if how.usage is Usage.CONSUMABLE:
        return "Consumable"
    if how.usage is Usage.RECHARGE:
        return "Recharge 6" if how.recharge == 6 else f"Recharge {how.recharge}–6"
    return f"{how.usage.capitalize()} ×{how.uses}" if how.uses > 1 else how.usage.capitalize()


def _reach(how: Technique) -> str:
    reach = how.reach.capitalize()
    if how.reach == "melee" and how.melee_range > 1:
        return f"{reach} {how.melee_range}"
    if not how.burst:
        return f"{reach} {how.range}" if how.range else reach
    burst = f"{reach} {'blast' if how.blast else 'burst'} {how.burst}"
    return f"{burst} within {how.range}" if how.range else burst


def _attack(attack: Attack) -> str:
    plus = signed(attack.bonus) if attack.bonus or not attack.ability else ""
    ours = " ".join(filter(None, (attack.ability and attack.ability.label, plus)))
    return f"{ours} vs {attack.vs.label}"


def _damage(damage: Damage, worked_out: str) -> str:
    weapon = f"{damage.weapon}[W]" if damage.weapon else ""
    ability = damage.ability and f"{damage.ability.label} modifier"
    size = worked_out or amount(damage.amount, damage.plus, weapon, damage.dice, ability)
    words = f"{size} {typed_damage(damage.element)}"
    return f"{words} that ignores resistance" if damage.pierce else words


def lines(how: Technique, damage: str = "") -> tuple[str, ...]:
    """Given the owner's own `damage`, the attack line is left to the owner's numbers."""
    hit = (_damage(how.damage, damage) if how.damage else "", _effects(how.hit))
    miss = ("half damage" if how.damage and how.damage.half_on_miss else "", _effects(how.miss))
    labelled = {
        "Trigger": occasion(how.on) if how.on else "",
        "Requirement": _requirement(how),
        "Cost": f"{how.focus} focus" if how.focus else "",
        "Target": phrases.FRIENDS.get(how.side, "") if how.targets else "",
        "Attack": _attack(how.attack) if how.attack and not damage else "",
        "Strikes": phrases.TIMES.get(how.strikes, f"{how.strikes} times"),
        "Hit": "; ".join(filter(None, hit)),
        "Miss": "; ".join(filter(None, miss)),
        "Effect": _effects(how.effect),
        "Sustain": "a minor action each turn" if any(map(fx.sustained, how.effects)) else "",
        "Special": "can be used on a charge" if how.charge else "",
        "On a map": phrases.SPARING[not how.hits_allies] if how.spreads else "",
        "Stance": f"ends the user's other {how.stance}" if how.stance else "",
        "The table applies": how.table.rstrip("."),
    }
    written = (f"{heading}: {text}." for heading, text in labelled.items() if text)
    return *written, *map(rider, how.riders)
