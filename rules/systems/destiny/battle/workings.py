"""The numbers of `blows` as labelled parts, for the log and the page. No result rests on them."""

from rules.core.stats import Part, Stat
from rules.systems.destiny.battle.blows import BLIND_ATTACK, BLIND_DEFENSE, FROM_BEHIND, Blow
from rules.systems.destiny.battle.state import Combatant
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.terms import Ailment


def pool(user: Combatant, deed: Deed, behind: bool, focus: int) -> Stat:
    assert deed.pool, "only a deed with a roll has a pool"
    parts, physical = user.boosts(deed.art.roll), deed.art.roll == "attack"
    if focus:
        parts.append(Part("Focus", focus))
    if behind:
        parts += (
            Part("From behind", FROM_BEHIND),
            *(user.stat("behind").parts if physical else ()),
        )
    if physical and Ailment.BLIND in user.ailments:
        parts.append(Part("Blind", BLIND_ATTACK))
    return deed.pool.plus(*parts)


def defense(it: Combatant) -> Stat:
    stat = it.stat("defense")
    if Ailment.BLIND in it.ailments:
        stat = stat.plus(Part("Blind", BLIND_DEFENSE))
    if Ailment.SLEEP in it.ailments:
        stat = _in_halves(stat, "Asleep", 1)
    return stat


def guard(blow: Blow) -> Stat:
    return defense(blow.target) if blow.physical else blow.target.stat("ward")


def damage(blow: Blow, row: int) -> Stat:
    deed, user = blow.deed, blow.user
    assert deed.bonus, "only a deed with a table deals damage"
    parts = [Part(f"Row {row}", deed.art.damage[row - 1]), *deed.bonus.parts]
    parts += user.boosts("damage" if blow.physical else "power")
    if blow.imbue and blow.imbue.amount:
        parts.append(Part("Blade magic", blow.imbue.amount))
    if blow.behind and blow.physical:
        parts += user.stat("backstab").parts
    stat = Stat(tuple(parts))
    for reason, halves in blow.scalings():
        stat = _in_halves(stat, reason, halves)
    soak = blow.target.stat("armour" if blow.physical else "resistance")
    if amount := soak.value:
        stat = stat.plus(Part(soak.label, -amount, "", "pierced" if deed.art.pierce else ""))
    short = 1 - stat.value
    return stat.plus(Part("A hit deals at least 1", short)) if short > 0 else stat


def _in_halves(stat: Stat, label: str, halves: int) -> Stat:
    return stat.plus(Part(label, stat.value * halves // 2 - stat.value))
