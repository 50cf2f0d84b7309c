"""Changes to one combatant's hp and effects, each noted for the log."""

from collections.abc import Callable
from dataclasses import replace

from rules.core import amounts
from rules.core.combat.bounds import newest
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Active, Lasting


def felt(fight: Fight, who: str, blow: int) -> int:
    """The figure that the log gives for a blow that is about to land."""
    it = fight.all[who]
    lost, aside = amounts.loss(blow, it.hp, secret=it.secret)
    fight.note_aside(who, aside)
    return lost


def hurt(fight: Fight, who: str, amount: int) -> None:
    it = fight.all[who]
    if amount >= it.hp:
        fall(fight, who)
        return
    fight.all[who] = replace(it, hp=it.hp - amount)
    if it.lasting and "wakes" in it.profile.flags:
        lift(fight, who, lambda effect: "wakes" in effect.flags)


def fall(fight: Fight, who: str) -> None:
    it = fight.all[who]
    if it.out != "fallen":
        fight.all[who] = replace(it, hp=0, out="fallen", lasting=(), plan=None)
        fight.note(who, "falls")
        fight.exits += 1


def mend(fight: Fight, who: str, amount: int) -> None:
    it = fight.all[who]
    fight.all[who] = replace(it, hp=min(it.hp + amount, it.profile.most_hp))


def heal(fight: Fight, who: str, amount: int) -> None:
    before = fight.all[who]
    mend(fight, who, amount)
    fight.note(who, *amounts.healing(fight.all[who].hp - before.hp, secret=before.secret))


def refresh(fight: Fight, who: str, amount: int) -> None:
    it = fight.all[who]
    mp = min(it.mp + amount, it.most_mp)
    fight.put(replace(it, mp=mp))
    fight.note(who, *amounts.change(amount, mp - it.mp, "mp", secret=it.secret))


def rise(fight: Fight, who: str, hp: int) -> None:
    it = fight[who]
    fight.put(replace(it, out="", hp=min(hp, it.most_hp), plan=None))
    fight.note(who, "is back in the fight")


def bear(fight: Fight, it: Combatant, lasting: tuple[Lasting, ...]) -> None:
    """Give it just these effects. One that lowers its full hp or mp takes what is over."""
    fight.all[it.id] = new = replace(it, lasting=lasting)
    for each in it.lasting + lasting:
        if "hp" in each.effect.bonuses or "mp" in each.effect.bonuses:
            fight.put(replace(new, hp=min(it.hp, new.most_hp), mp=min(it.mp, new.most_mp)))
            return


def attach(fight: Fight, who: str, new: Lasting) -> None:
    it = fight.all[who]
    bear(fight, it, newest(figures.with_effect(it.lasting, new)))
    if fight.told:
        # That a monster has an effect by nature is one of its secrets.
        again = new.effect.id in it.profile.held and not it.secret
        name = new.effect.name.lower()
        fight.note(who, f"is {name} again, which counts once" if again else f"is {name}")


def lift(fight: Fight, who: str, ends: Callable[[Active], bool]) -> None:
    it = fight.all[who]
    if it.lasting:
        keep(fight, it, tuple([each for each in it.lasting if not ends(each.effect)]))


def keep(fight: Fight, it: Combatant, kept: tuple[Lasting, ...], unsaid: str = "") -> None:
    """`unsaid` is the id of an effect whose end is no news."""
    bear(fight, it, kept)
    if fight.told:
        staying = {unsaid, *[each.effect.id for each in kept]}
        for key, name in {each.effect.id: each.effect.name for each in it.lasting}.items():
            if key not in staying:
                fight.note(it.id, f"is no longer {name.lower()}")
