"""A chest's trap going off."""

from collections.abc import Iterator, Mapping

from rules.core.delving import Sprung
from rules.core.log import LogLine, Rolled
from rules.core.stats import Part, Stat
from rules.core.words import listed
from rules.dice import Dice, Face
from rules.systems.wizardry import rolls
from rules.systems.wizardry.hero import maze_skills
from rules.systems.wizardry.hero.choices import Play, with_play
from rules.systems.wizardry.hero.hero import Hero, as_stored
from rules.systems.wizardry.hero.numbers import HeroStatus, status_of
from rules.systems.wizardry.schema import Trap
from rules.systems.wizardry.stat_blocks import between_rounds, with_effect
from rules.systems.wizardry.terms import GOLD_A_PIP, depth_penalty, trap_dice


def spring(trap: Trap, depth: int, opener: str, party: Mapping[str, Hero], dice: Dice) -> Sprung:
    changed, lines = {}, []
    for key, hero, it in _victims(trap, opener, party):
        play, line = _caught(trap, depth, hero, it, dice)
        lines.append(line)
        if play != hero.play:
            changed[key] = with_play(hero.character, play)
    return Sprung(changed, tuple(lines), trap.alarm, trap.teleports, trap.spoils)


def _victims(
    trap: Trap, opener: str, party: Mapping[str, Hero]
) -> Iterator[tuple[str, Hero, HeroStatus]]:
    for key, hero in party.items():
        if (it := status_of(hero)) and it.hp:
            caught = {"opener": key == opener, "front": hero.rank == "front", "casters": it.mp}
            if trap.whom == "party" or caught.get(trap.whom):
                yield key, hero, it


def _save(trap: Trap, depth: int, hero: Hero, it: HeroStatus) -> Stat:
    """Dodging grows with a hero's level, so the depth counts against it. A save does not."""
    if trap.save != "dodge":
        return it.stats[trap.save]
    stat, penalty = maze_skills.stat(hero, "dodge"), depth_penalty(depth)
    return stat.plus(Part(f"Depth {depth}", penalty)) if penalty else stat


def _caught(trap: Trap, depth: int, hero: Hero, it: HeroStatus, dice: Dice) -> tuple[Play, LogLine]:
    stat, play, harms = _save(trap, depth, hero, it), hero.play, []
    save = rolls.UNDER.roll(stat.value, 0, dice)
    saved = save.outcome.succeeded
    rolled = [Rolled(f"{stat.label} ({stat.value} or less)", save.total, save.faces)]
    if trap.die:
        faces = [dice.roll(trap.die) for _ in range(trap_dice(depth))]
        rolled.append(Rolled(trap.name, sum(faces), tuple(Face(trap.die, n) for n in faces)))
        amount = rolls.halved(sum(faces)) if saved else sum(faces)
        amount = rolls.halved(amount) if trap.element in it.block.resists else amount
        play, lost = _losing(trap, hero, it, amount)
        harms += [f"loses {lost:,} {trap.takes}"] if lost else []
    if play.wounds >= it.most_hp:
        play, harms = play.but(effects=()), [*harms, "falls"]
    elif trap.afflicts and not saved and trap.afflicts not in it.block.immune:
        new = between_rounds(hero.library.effects[trap.afflicts], trap.name, trap.rounds)
        play = play.but(effects=as_stored(with_effect(hero.effects, new)))
        harms.append(f"is {new.effect.name.lower()}")
    words = f"{hero.character.called} {listed(harms) or 'is unharmed'}."
    return play, LogLine(words, True, "hit" if harms else "good", tuple(rolled))


def _losing(trap: Trap, hero: Hero, it: HeroStatus, amount: int) -> tuple[Play, int]:
    if trap.takes == "gold":
        lost = min(amount * GOLD_A_PIP, max(hero.gold, 0))
        return hero.play.but(gold=hero.play.gold - lost), lost
    if trap.takes == "mp":
        lost = min(amount, it.mp)
        return hero.play.but(mp_spent=it.most_mp - it.mp + lost), lost
    lost = min(amount, it.hp)
    return hero.play.but(wounds=it.most_hp - it.hp + lost), lost
