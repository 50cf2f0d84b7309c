"""Changes to one combatant's hp and effects, each noted for the log."""

from collections.abc import Callable

from rules.shapes.records import replace
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.figures import Active, Lasting


def hurt(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    if amount >= it.hp:
        fall(fight, who)
        return
    fight.put(replace(it, hp=it.hp - amount))
    if it.lasting and "wakes" in it.profile.flags:
        lift(fight, who, lambda effect: "wakes" in effect.flags)


def fall(fight: Fight, who: str) -> None:
    if fight[who].out != "fallen":
        fight.put(replace(fight[who], hp=0, out="fallen", lasting=(), plan=None))
        fight.note(who, "falls")
        fight.exits += 1


def mend(fight: Fight, who: str, amount: int) -> None:
    it = fight[who]
    fight.put(replace(it, hp=min(it.hp + amount, it.most_hp)))


def rise(fight: Fight, who: str, hp: int) -> None:
    it = fight[who]
    fight.put(replace(it, out="", hp=min(hp, it.most_hp), plan=None))
    fight.note(who, "is back in the fight")


def attach(fight: Fight, who: str, new: Lasting) -> None:
    it = fight[who]
    again = any(each.effect.id == new.effect.id for each in it.block.worn + it.lasting)
    fight.put(replace(it, lasting=figures.with_effect(it.lasting, new)))
    # That a monster has an effect by nature is one of its secrets.
    told = again and not it.secret
    fight.note(who, f"is {new.effect.name.lower()}{' again, which counts once' if told else ''}")


def lift(fight: Fight, who: str, ends: Callable[[Active], bool]) -> None:
    keep(fight, who, tuple(each for each in fight[who].lasting if not ends(each.effect)))


def keep(fight: Fight, who: str, kept: tuple[Lasting, ...]) -> None:
    it = fight[who]
    gone = {each.effect.id: each.effect.name for each in it.lasting}
    for each in kept:
        gone.pop(each.effect.id, None)
    fight.put(replace(it, lasting=kept))
    for name in gone.values():
        fight.note(who, f"is no longer {name.lower()}")
