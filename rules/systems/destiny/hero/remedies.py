"""Healing spells and items, used on the party between battles."""

from rules.core.character.belongings import EVERYONE, Remedy
from rules.core.character.heroes import one_more
from rules.core.character.stored import Character
from rules.systems.destiny.abilities import Ability
from rules.systems.destiny.hero import arsenal
from rules.systems.destiny.hero.choices import with_play
from rules.systems.destiny.hero.hero import Hero
from rules.systems.destiny.hero.sheet import sheet
from rules.systems.destiny.schema.effects import Amount


def _amount(ability: Ability, kind: str) -> int:
    found = (it for it in ability.art.effect if isinstance(it, Amount) and it.to == "target")
    return sum(max(it.amount, 0) for it in found if it.do == kind)


def _abilities(hero: Hero) -> dict[str, Ability]:
    """Focus lasts only for a battle, so nothing that takes any can be used outside one."""
    return {
        it.id: it
        for it in arsenal.abilities(hero)
        if it.art.aim in ("friend", "fallen")
        and not it.art.focus
        and (it.owned or it.art.mp)
        and any(_amount(it, kind) for kind in ("heal", "revive", "mp"))
    }


def remedies(hero: Hero) -> tuple[Remedy, ...]:
    if not hero.job:
        return ()
    mp, play, found = sheet(hero).gauges[1], hero.play, []
    for key, ability in _abilities(hero).items():
        if ability.art.mp > mp.value or (ability.owned and not hero.left(key)):
            continue
        used = one_more(play.used, key) if ability.owned else play.used
        spent = with_play(
            hero.character, used=used, mp_spent=(mp.most or 0) - mp.value + ability.art.mp
        )
        note = f"{hero.left(key)} left" if ability.owned else f"{ability.art.mp} mp"
        most = 1 if ability.art.spread == "one" else EVERYONE
        found.append(Remedy(key, ability.name, note, spent, most))
    return tuple(found)


def treated(patient: Hero, giver: Hero, key: str) -> Character:
    ability, play = _abilities(giver)[key], patient.play
    hp, mp, _ = sheet(patient).gauges
    gain = _amount(ability, "heal" if hp.value else "revive")
    if play.dead or (ability.art.aim == "fallen") == bool(hp.value):
        return patient.character
    wounds = max((hp.most or 0) - hp.value - gain, 0)
    mp_spent = max((mp.most or 0) - mp.value - _amount(ability, "mp"), 0)
    return with_play(patient.character, wounds=wounds, mp_spent=mp_spent)
