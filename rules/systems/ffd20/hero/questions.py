"""The source's nine steps, and what each one asks."""

from collections.abc import Callable, Iterable, Iterator, Sized
from dataclasses import replace
from functools import cache

from rules.shapes.actions import Refusal
from rules.shapes.builder import Blank, Button, Option, Question, Step
from rules.shapes.character import Character
from rules.shapes.content import card_of, option_of
from rules.shapes.stats import signed
from rules.shapes.words import counted
from rules.systems.ffd20 import cards
from rules.systems.ffd20.advancement import ENHANCEMENT_PRICES, FIRST_POWERS
from rules.systems.ffd20.hero import limits, picks, scores
from rules.systems.ffd20.hero.choices import MAX_DETAIL
from rules.systems.ffd20.hero.hero import Hero, Owned, hero_of
from rules.systems.ffd20.library import library
from rules.systems.ffd20.schema.entries import Item
from rules.systems.ffd20.switches import POINT_BUDGET
from rules.systems.ffd20.terms import Ability, Alignment

STEPS: tuple[Step, ...] = (
    Step("race", "Race", "Your people raise your ability scores.", ("race", "racial_bonus")),
    Step("class", "Class", "Your class decides how you fight. It matters most.", ("class",)),
    Step("abilities", "Abilities", "Six scores, set before race.", ("abilities", "increases")),
    Step("skills", "Skills", "Training adds 5 to a skill.", ("skills",)),
    Step("feats", "Feats", "Small talents that are always with you.", ("feats",)),
    Step("powers", "Powers", "What you do on your turn in battle.", ("powers",)),
    Step("equipment", "Equipment", "Anything can be returned for its full price.", ("equipment",)),
    Step("numbers", "Numbers", "The sums are done. Tap any number to see its parts."),
    Step("details", "Details", "Who your hero is, apart from the numbers.", ("alignment",)),
)

_IN_USE = "In use"
_METHODS = {
    scores.ARRAY: "Share out 16, 14, 13, 12, 11 and 10. The quickest way.",
    scores.POINT_BUY: "Start from an 8 and five 10s, and spend {points}.",
    scores.ROLLED: "Roll four dice and keep three, six times. The GM sees every roll.",
}
_ALIGNMENTS = {
    Alignment.GOOD: "You want people to be free, and you are kind to them.",
    Alignment.LAWFUL_GOOD: "You trust law and order to protect people. Counts as good.",
    Alignment.UNALIGNED: "You have taken no side, like most people.",
    Alignment.EVIL: "You rule or ruin others for your own ends. Ask your table first.",
    Alignment.CHAOTIC_EVIL: "You would see it all fall apart. Counts as evil; ask first.",
}
_DETAILS = {
    "personality": "How do you act under pressure, and among friends?",
    "appearance": "What does a stranger notice first?",
    "beliefs": "What would you never do, and what would you die for?",
}


def questions(character: Character, step: str, look: str = "") -> tuple[Question, ...]:
    ask = _ASK.get(step)
    return tuple(ask(hero_of(character))) if ask else ()


@cache
def _option(noun: str, key: str) -> Option:
    content = library()
    match noun:
        case "race":
            card = cards.race(content.races[key])
        case "class":
            card = cards.job(content.jobs[key])
        case "skill":
            card = card_of(content.skills[key], content.skills[key].ability.label)
        case "feat":
            card = cards.feat(content.feats[key])
        case "power":
            card = cards.power(content.powers[key])
        case _:
            card = cards.item(key)
    return option_of(key, f"{noun}:{key}", card)


def _one_of(noun: str, keys: Iterable[str], picked: str, advised: Iterable[str]) -> list[Option]:
    best = set(advised)
    return [replace(_option(noun, k), picked=k == picked, recommended=k in best) for k in keys]


def _some_of(hero: Hero, noun: str, keys: Iterable[str]) -> tuple[Option, ...]:
    kind = limits.LISTS[noun]
    held, legal = kind.held(hero), picks.legal(kind, hero)
    advised = getattr(hero.job.advice, kind.choice) if hero.job else ()
    return tuple(
        replace(
            _option(noun, key),
            code=f"drop-{noun}:{key}" if key in held else f"{noun}:{key}",
            picked=key in held,
            closed="" if key in held else picks.why_not_take(kind, hero, key, legal),
            recommended=key in advised,
        )
        for key in keys
    )


def _race(hero: Hero) -> Iterator[Question]:
    advised = hero.job.advice.races if hero.job else ()
    races = _one_of("race", library().races, hero.choices.race, advised)
    yield Question("race", "Race", options=tuple(races))
    if hero.race and not hero.race.abilities:
        best = hero.job.advice.abilities[0] if hero.job else None
        chosen = hero.choices.racial_bonus
        options = tuple(
            Option(it, it.label, f"bonus:{it}", picked=it == chosen, recommended=it == best)
            for it in Ability
        )
        yield Question("bonus", "Which ability gets +2?", options=options, layout="chips")


def _job(hero: Hero) -> Iterator[Question]:
    jobs = library().jobs
    suited = (key for key, job in jobs.items() if hero.choices.race in job.advice.races)
    yield Question(
        "class", "Class", options=tuple(_one_of("class", jobs, hero.choices.job, suited))
    )


def _abilities(hero: Hero) -> Iterator[Question]:
    abilities = hero.choices.abilities
    yield Question("method", "Method", options=tuple(_method(hero, key) for key in scores.METHODS))
    if not scores.why_not_method(abilities.method, hero.house):
        yield from _making_scores(hero)
    for level in hero.increase_levels:
        yield _increases(hero, level)


def _method(hero: Hero, key: str) -> Option:
    return Option(
        key,
        scores.METHODS[key],
        f"method:{key}",
        text=_METHODS[key].format(points=counted(POINT_BUDGET.number(hero.house), "point")),
        picked=key == hero.choices.abilities.method,
        closed=scores.why_not_method(key, hero.house),
    )


def _making_scores(hero: Hero) -> Iterator[Question]:
    abilities = hero.choices.abilities
    if abilities.method == scores.ROLLED:
        hint = "Leave this empty and the app rolls, or type 24 faces: 6541 3322 …"
        again = "Roll again" if abilities.rolled else "Roll"
        blank = Blank("roll", "Real dice", hint=hint, button=again)
        yield Question("roll", "Your rolls", blanks=(blank,))
    if abilities.method == scores.POINT_BUY or scores.pool(abilities):
        yield _scores(hero)


def _scores(hero: Hero) -> Question:
    abilities = hero.choices.abilities
    rows = tuple(_score_row(hero, ability) for ability in Ability)
    if abilities.method != scores.POINT_BUY:
        hint = "Take a number that another ability has, and the two swap."
        return Question("scores", "Scores", hint=hint, options=rows, layout="rows")
    left = scores.points_left(abilities.scores, hero.house)
    status = f"{counted(left, 'point')} left" if left >= 0 else f"{counted(-left, 'point')} over"
    return Question("scores", "Scores", status, options=rows, layout="rows")


def _score_row(hero: Hero, ability: Ability) -> Option:
    abilities = hero.choices.abilities
    buttons = _steps if abilities.method == scores.POINT_BUY else _numbers
    text = ""
    if final := hero.scores.get(ability):
        text = f"In all {final.value}, modifier {signed(hero.modifiers[ability].value)}"
    now = abilities.scores.get(ability, 10)
    price: tuple[str, ...] = ()
    if abilities.method == scores.POINT_BUY and (cost := scores.next_step(now)):
        price = (f"Next step: {counted(cost, 'point')}",)
    return Option(
        ability,
        ability.label,
        value=str(abilities.scores.get(ability, "–")),
        text=text,
        lines=price,
        recommended=bool(hero.job and ability in hero.job.key_abilities),
        buttons=tuple(buttons(hero, ability)),
    )


def _steps(hero: Hero, ability: Ability) -> Iterator[Button]:
    """From a score that cannot be bought, a step goes straight to the nearest that can."""
    now = hero.choices.abilities.scores.get(ability, 10)
    lower, higher = min(now - 1, max(scores.COSTS)), max(now + 1, min(scores.COSTS))
    yield _step(hero, ability, "−", lower)
    yield _step(hero, ability, "+", higher)


def _numbers(hero: Hero, ability: Ability) -> Iterator[Button]:
    abilities = hero.choices.abilities
    # Legal scores stay legal through any swap, which spares trying all 36 of them.
    legal = not scores.objection(abilities, hero.house)
    for n in dict.fromkeys(scores.pool(abilities)):
        closed = "" if legal else _step(hero, ability, "", n).closed
        pressed = n == abilities.scores.get(ability)
        yield Button(str(n), f"score:{ability}:{n}", closed, f"{ability.label} {n}", pressed)


def _step(hero: Hero, ability: Ability, label: str, score: int) -> Button:
    result = picks.rescored(hero, ability, score)
    closed = result.reason if isinstance(result, Refusal) else ""
    return Button(label, f"score:{ability}:{score}", closed, f"{ability.label} {score}")


def _increases(hero: Hero, level: int) -> Question:
    held = hero.choices.increases.get(level, ())
    options = tuple(
        Option(
            ability,
            ability.label,
            f"{'drop-increase' if ability in held else 'increase'}:{level}:{ability}",
            picked=ability in held,
            closed="" if ability in held else limits.increase(ability, held),
            recommended=bool(hero.job) and ability in picks.best_first(hero)[:2],
        )
        for ability in Ability
    )
    label = f"Level {level}: +1 to two abilities"
    return Question(f"increase-{level}", label, _left(2, held), options=options, layout="chips")


def _left(slots: int, held: Sized) -> str:
    return f"{len(held)} of {slots} chosen"


def _skills(hero: Hero) -> Iterator[Question]:
    everything = library().skills
    ours = [key for key in everything if not hero.job or key in hero.job.skills]
    left = _left(hero.skill_slots, picks.legal(limits.LISTS["skill"], hero))
    yield Question("skills", "Trained skills", left, options=_some_of(hero, "skill", ours))
    if others := _some_of(hero, "skill", (key for key in everything if key not in ours)):
        yield Question("other-skills", "Other classes' skills", options=others, folded=True)


def _feats(hero: Hero) -> Iterator[Question]:
    feats = library().feats
    advised = hero.job.advice.feats if hero.job else ()
    left = _left(hero.feat_slots, picks.legal(limits.LISTS["feat"], hero))
    yield Question("feats", "Feats", left, options=_some_of(hero, "feat", advised or feats))
    if advised:
        others = _some_of(hero, "feat", (key for key in feats if key not in advised))
        yield Question("other-feats", "All other feats", options=others, folded=True)


def _powers(hero: Hero) -> Iterator[Question]:
    content = library()
    job = limits.class_of_powers(hero, hero.powers)
    if not job:
        for key, each in content.jobs.items():
            own = _some_of(hero, "power", (p.id for p in content.powers.values() if p.job == key))
            yield Question(f"powers-{key}", f"{each.name} powers", options=own, folded=True)
        return
    for usage, slots in FIRST_POWERS.items():
        keys = (p.id for p in content.powers.values() if p.job == job and p.usage is usage)
        held = tuple(p for p in hero.powers if p.job == job and p.usage is usage)
        options = _some_of(hero, "power", keys)
        yield Question(usage, f"{usage.capitalize()} powers", _left(slots, held), options=options)


def _equipment(hero: Hero) -> Iterator[Question]:
    pack = tuple(_pack_row(hero, each) for each in hero.owned)
    hint = "Powers use your first melee and first ranged weapon." if pack else "Nothing yet."
    yield Question("pack", "Your pack", f"{hero.gil:,} gil left", hint, pack, layout="rows")
    for kind, label in cards.SHELVES.items():
        wares = tuple(_ware(hero, item) for item in library().items.values() if item.kind == kind)
        yield Question(f"shop-{kind}", label, f"{hero.gil:,} gil left", options=wares, folded=True)


def _unskilled(hero: Hero, item: Item) -> tuple[str, ...]:
    return ("Not proficient",) if hero.job and not hero.proficient(item) else ()


def _ware(hero: Hero, item: Item) -> Option:
    option = _option("buy", item.id)
    owned = sum(each.holding.quantity for each in hero.owned if each.item is item)
    stock = (f"You have {owned}",) if owned else ()
    return replace(
        option,
        tags=(*option.tags, *_unskilled(hero, item), *stock),
        closed=limits.purchase(hero, item),
        recommended=bool(hero.job and item.id in hero.job.advice.equipment),
    )


def _pack_row(hero: Hero, owned: Owned) -> Option:
    name, place = owned.name, owned.place
    state = _state(hero, owned)
    if state == _IN_USE:
        first = Button("Stow", f"stow:{place}", says=f"Stow {name}")
    else:
        first = Button("Use", f"use:{place}", limits.alignment(hero, owned.item), f"Use {name}")
    sell = Button("Return", f"sell:{place}", says=f"Return {name}")
    facts = (state, f"{owned.price:,} gil", *_unskilled(hero, owned.item))
    buttons = (first, sell, *_enchantments(hero, owned))
    return Option(str(owned.at), owned.label, text=", ".join(facts).capitalize(), buttons=buttons)


def _state(hero: Hero, owned: Owned) -> str:
    if not any(each is owned for each in hero.in_use):
        return "Not in use"
    weapon = owned.item.weapon
    return "Spare" if weapon and hero.weapon(ranged=weapon.ranged) is not owned else _IN_USE


def _enchantments(hero: Hero, owned: Owned) -> Iterator[Button]:
    """Only those within reach, or every first-level row would carry three closed buttons."""
    if not owned.item.enchantable:
        return
    for plus, price in ENHANCEMENT_PRICES.items():
        if plus != owned.holding.enhancement and not limits.enchanting(hero, owned, plus):
            lower = f"Down to +{plus}" if plus else "Make plain"
            label = f"+{plus} for {price:,} gil" if plus > owned.holding.enhancement else lower
            yield Button(label, f"enchant-{plus}:{owned.place}", says=f"{owned.name}: {label}")


def _details(hero: Hero) -> Iterator[Question]:
    chosen = hero.choices.alignment
    options = tuple(
        Option(it, it.label, f"alignment:{it}", text=text, picked=it == chosen)
        for it, text in _ALIGNMENTS.items()
    )
    yield Question("alignment", "Alignment", options=options)
    blanks = tuple(
        Blank(key, key.capitalize(), getattr(hero.choices, key), hint, MAX_DETAIL)
        for key, hint in _DETAILS.items()
    )
    yield Question("details", "In your own words", blanks=blanks)


_ASK: dict[str, Callable[[Hero], Iterator[Question]]] = {
    "race": _race,
    "class": _job,
    "abilities": _abilities,
    "skills": _skills,
    "feats": _feats,
    "powers": _powers,
    "equipment": _equipment,
    "details": _details,
}
