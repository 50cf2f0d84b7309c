"""Healing spells and items, used on the party between battles."""

from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.heroes import one_more
from rules.core.character.stored import Character
from rules.systems.destiny.deeds import Deed
from rules.systems.destiny.hero import arsenal
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.schema.effects import Amount


def _amount(deed: Deed, kind: str) -> int:
    found = (it for it in deed.art.effect if isinstance(it, Amount) and it.to == "target")
    return sum(max(it.amount, 0) for it in found if it.do == kind)


def _deeds(hero: Hero) -> dict[str, Deed]:
    """Focus lasts only for a battle, so nothing that takes any can be used outside one."""
    return {
        it.id: it
        for it in arsenal.deeds(hero)
        if it.art.aim in ("friend", "fallen")
        and not it.art.focus
        and (it.owned or it.art.mp)
        and any(_amount(it, kind) for kind in ("heal", "revive", "mp"))
    }


def remedies(hero: Hero) -> tuple[Remedy, ...]:
    if not hero.job:
        return ()
    mp, play, found = sheet(hero).gauges[1], hero.play, []
    for key, deed in _deeds(hero).items():
        if deed.art.mp > mp.value or (deed.owned and not hero.left(key)):
            continue
        used = one_more(play.used, key) if deed.owned else play.used
        spent = with_play(
            hero.character, used=used, mp_spent=(mp.most or 0) - mp.value + deed.art.mp
        )
        note = f"{hero.left(key)} left" if deed.owned else f"{deed.art.mp} mp"
        most = 1 if deed.art.spread == "one" else EVERYONE
        found.append(Remedy(key, deed.name, note, spent, most))
    return tuple(found)


def treated(patient: Hero, giver: Hero, key: str) -> Character:
    deed, play = _deeds(giver)[key], patient.play
    hp, mp, _ = sheet(patient).gauges
    gain = _amount(deed, "heal" if hp.value else "revive")
    if play.dead or (deed.art.aim == "fallen") == bool(hp.value):
        return patient.character
    wounds = max((hp.most or 0) - hp.value - gain, 0)
    mp_spent = max((mp.most or 0) - mp.value - _amount(deed, "mp"), 0)
    return with_play(patient.character, wounds=wounds, mp_spent=mp_spent)
