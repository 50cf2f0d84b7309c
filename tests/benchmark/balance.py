"""Simulates the ready encounters and adventures. Exits 1 if one misses its target.

Prints the Markdown tables of docs/balance.md.
"""

import argparse
import sys
from collections import deque
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from math import sqrt
from statistics import median_low

from rules import systems
from rules.adventures.shelf import adventures
from rules.core.character.stored import Character
from rules.core.combat.battle import Foes
from rules.core.combat.tension import BANDS
from rules.dice import RandomDice
from rules.simulation import outlooks
from rules.simulation.journeys import Journey
from rules.simulation.matches import ready_match
from rules.simulation.runs import simulate
from rules.systems.ffd20.hero import arsenal
from rules.systems.ffd20.hero.hero import hero_of
from tests.benchmark import choices

SEED = "balance"
MOST_SWING = 0.15
# The median rounds of an FFd20 battle.
LONGEST = {"easy": 5, "standard": 5, "hard": 7}
# How much more damage an FFd20 party takes without its encounter and daily powers.
LEAST_WORTH_OF_POWERS = 1 / 3
GOOD_ENDINGS = (0.7, 0.95)


def tally(system, encounter, runs, swap=None, extra=""):
    game = systems.game(system)
    match = ready_match(game, encounter)
    if swap:
        who, job = swap
        draft = Character(system, "", match.ready.level, {"class": job})
        match = replace(
            match, party=match.party | {who: game.builder.recommend(draft, RandomDice(0))}
        )
    if extra:
        match = replace(match, foes=(*match.foes, Foes(extra)))
    return deque(simulate(match, runs, SEED), 1)[0]


def with_powers_spent(game, hero):
    """Its items, its second wind and its action point are left to it."""
    moves = arsenal.moves(hero_of(hero, game.library))
    limited = (each for each in moves if each.how.usage in ("encounter", "daily"))
    spent = [each.id for each in limited for _ in range(each.how.uses)]
    return replace(hero, play={**hero.play, "spent": spent})


def damage_without_powers(encounter, runs):
    game = systems.game("ffd20")
    match = ready_match(game, encounter)
    party = {who: with_powers_spent(game, hero) for who, hero in match.party.items()}
    return deque(simulate(replace(match, party=party), runs, SEED), 1)[0].damage / runs


def worth_of_powers(plain, runs, pool):
    """It is summed over the encounters, so each needs only a fifth of the runs."""
    bare = [pool.submit(damage_without_powers, key, max(runs // 5, 1)) for key in plain]
    usual = sum(each.result().damage / runs for each in plain.values())
    more = sum(each.result() for each in bare) / usual - 1
    met = mark(more >= LEAST_WORTH_OF_POWERS)
    return f"\nWithout its encounter and daily powers the party takes {more:.0%} more damage.{met}"


def good_endings(system, adventure, heroes, runs):
    """Two are the sample party's first and third. Six repeat its first two, if it has no more."""
    game = systems.game(system)
    chosen = adventures(game)[adventure]
    sample = game.full_party(chosen.level) if heroes == 6 else game.sample_party(chosen.level)
    members = sample[::2] if heroes == 2 else (*sample, *sample)[:heroes]
    party = {f"h{at}": replace(it, name=f"Hero {at}") for at, it in enumerate(members, 1)}
    return deque(outlooks.simulate(Journey(game, party, chosen), runs, SEED), 1)[0].win_rate


def adventure_rows(game, runs, pool, only):
    """Only the party of four has a target, so the others get a fifth of the runs."""
    sizes = ((4, runs), (2, max(runs // 5, 1)), (6, max(runs // 5, 1)))
    ready = [each for each in adventures(game).values() if not only or each.id in only]
    rates = [[pool.submit(good_endings, game.KEY, it.id, *each) for each in sizes] for it in ready]
    for each, row in zip(ready, rates, strict=True):
        four, two, six = (rate.result() for rate in row)
        met = mark(GOOD_ENDINGS[0] <= four <= GOOD_ENDINGS[1])
        yield f"| {each.name} | {each.level} | {four:.0%}{met} | {two:.0%} | {six:.0%} |"


def swaps(game, encounter):
    """Each member of the party with each other class of the same role."""
    roles = {each.entry.id: each.facts["role"] for each in game.content()["classes"]}
    for who, hero in ready_match(game, encounter.id).party.items():
        own = hero.choices["class"]
        yield from ((who, own, job) for job in roles if roles[job] == roles[own] and job != own)


def proving_grounds(game):
    """The first hard encounter at the first, the middle and the top level."""
    levels = (1, game.MAX_LEVEL // 2, game.MAX_LEVEL)
    hard = [each for each in game.encounters() if each.difficulty == "hard"]
    return [next(each for each in hard if each.level == level) for level in levels]


def weakest_monster(game):
    return min(game.content()["monsters"], key=lambda each: each.facts["level"]).entry.id


def mark(met):
    return "" if met else " MISSED"


def encounter_row(game, encounter, result):
    won, falls = result.win_rate, result.fall_rate
    length = median_low(result.lengths.elements())
    brisk = game.KEY != "ffd20" or length <= LONGEST[encounter.difficulty]
    cells = (
        encounter.name,
        encounter.level,
        encounter.difficulty + mark(BANDS[encounter.difficulty].holds(won, falls)),
        f"{won:.1%}",
        f"{falls:.1%}",
        f"{result.damage_share:.0%}",
        f"{length}{mark(brisk)}",
    )
    return f"| {' | '.join(map(str, cells))} |"


def report(game, runs, pool, only, changes):
    def later(encounter, **change):
        return pool.submit(tally, game.KEY, encounter.id, runs, **change)

    ready = [each for each in game.encounters() if not only or each.id in only]
    plain = {each.id: later(each) for each in ready}
    grounds = [each for each in proving_grounds(game) if changes and each.id in plain]
    more = {each.id: later(each, extra=weakest_monster(game)) for each in grounds}
    swapped = {
        each.id: [(own, job, later(each, swap=(who, job))) for who, own, job in swaps(game, each)]
        for each in grounds
    }
    unit = game.combat.STAGING.unit.title()
    yield f"\n### {game.NAME}\n"
    yield f"| Encounter | Level | Difficulty | Won | Someone falls | Damage | {unit}s |"
    yield "|---" * 7 + "|"
    yield from (encounter_row(game, each, plain[each.id].result()) for each in ready)
    if changes and game.KEY == "ffd20":
        yield worth_of_powers(plain, runs, pool)
    if not grounds:
        return
    yield "\n| Change, in points | " + " | ".join(f"Level {it.level}" for it in grounds) + " |"
    yield "|---|" + "---|" * len(grounds)
    bases = [plain[each.id].result().win_rate for each in grounds]
    for row in zip(*swapped.values(), strict=True):
        swings = [it.result().win_rate - base for (_, _, it), base in zip(row, bases, strict=True)]
        cells = (f"{100 * it:+.1f}{mark(abs(it) <= MOST_SWING)}" for it in swings)
        yield f"| {row[0][1]} for {row[0][0]} | {' | '.join(cells)} |"
    # Three standard errors of a difference, at the rate where they are largest.
    noise = 3 * sqrt(2 * 0.25 / runs)
    swings = [it.result().win_rate - base for it, base in zip(more.values(), bases, strict=True)]
    cells = (f"{100 * it:+.1f}{mark(it <= noise)}" for it in swings)
    yield f"| One more {weakest_monster(game)} | {' | '.join(cells)} |"


def lines(game, args, pool):
    if args.choices:
        grounds = [it for it in proving_grounds(game) if not args.only or it.id in args.only]
        return choices.tables(game, grounds, args.runs, pool, mark)
    given = (game, args.runs, pool, args.only)
    return adventure_rows(*given) if args.adventures else report(*given, not args.no_changes)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=systems.KEYS)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--processes", type=int)
    parser.add_argument("--only", action="append", metavar="ID")
    parser.add_argument("--no-changes", action="store_true", help="only the first table")
    parser.add_argument("--adventures", action="store_true", help="in place of the encounters")
    parser.add_argument("--choices", action="store_true", help="only FFVIII's powers, compared")
    args = parser.parse_args()
    missed = False
    with ProcessPoolExecutor(args.processes) as pool:
        for key in [choices.GAME] if args.choices else args.games:
            for line in lines(systems.game(key), args, pool):
                print(line, flush=True)
                missed |= "MISSED" in line
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
