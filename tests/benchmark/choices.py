"""Compares the FFVIII RPG's Guardian Forces, and its Limit Breaks, by the battles that they win."""

from collections import deque
from dataclasses import replace
from statistics import fmean

from rules import systems
from rules.simulation.matches import ready_match
from rules.simulation.runs import simulate
from rules.systems.ffviii.hero import suggestions
from rules.systems.ffviii.hero.hero import hero_of

GAME = "ffviii"
MOST_BEHIND = 0.1
FIGHTERS, CASTERS = ("hero-1", "hero-2"), ("hero-3", "hero-4")


def sets(library):
    """Each with its title, its key in a hero's choices, its entries and who chooses among them."""
    armed = [each for each in library.limits.values() if each.art.roll == "physical"]
    others = [each for each in library.limits.values() if each not in armed]
    yield "Guardian Force", "guardian", list(library.guardians.values()), FIGHTERS + CASTERS
    yield "A fighter's Limit Break", "limit", armed, FIGHTERS
    yield "A caster's Limit Break", "limit", others, CASTERS


def win_rate(encounter, who, choice, runs):
    """The hero's junctions are made afresh, since they depend on the Guardian Force."""
    game = systems.game(GAME)
    match = ready_match(game, encounter)
    hero = hero_of(game.library, match.party[who]).choosing(**choice, junctions={})
    hero = suggestions.junctions(hero, game.library.packages[match.party[who].choices["class"]])
    match = replace(match, party=match.party | {who: hero.character})
    return deque(simulate(match, runs, f"choices/{who}"), 1)[0].win_rate


def traps(rates):
    """Those that fall too far behind in some fight, and are the best in none."""
    best = [max(fight) for fight in zip(*rates.values(), strict=True)]
    gaps = {
        key: [round(top - rate, 9) for top, rate in zip(best, row, strict=True)]
        for key, row in rates.items()
    }
    return [key for key, row in gaps.items() if max(row) > MOST_BEHIND and min(row) > 0]


def tables(game, grounds, runs, pool, mark):
    """The heroes who choose take each entry one at a time, for an equal share of the runs."""

    def later(ground, choice, heroes):
        share = max(runs // len(heroes), 1)
        return [pool.submit(win_rate, ground.id, who, choice, share) for who in heroes]

    for title, kind, entries, heroes in sets(game.library):
        trials = {it.name: [later(at, {kind: it.id}, heroes) for at in grounds] for it in entries}
        rates = {
            name: [fmean(each.result() for each in fight) for fight in row]
            for name, row in trials.items()
        }
        yield f"\n| {title} | " + " | ".join(f"Level {it.level}" for it in grounds) + " |"
        yield "|---|" + "---|" * len(grounds)
        for name, row in rates.items():
            cells = " | ".join(f"{each:.0%}" for each in row)
            yield f"| {name}{mark(name not in traps(rates))} | {cells} |"
