"""Changes to one combatant's hp and effects, each noted for the log."""

from collections.abc import Callable

from rules.shapes.records import replace
from rules.systems.wizardry import figures
from rules.systems.wizardry.battle.fight import Fight
from rules.systems.wizardry.battle.state import Combatant
from rules.systems.wizardry.figures import Active, Lasting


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
    bear(fight, it, figures.with_effect(it.lasting, new))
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
