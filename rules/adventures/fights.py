"""The battle that a step calls for, scaled to the party."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil

from rules.adventures.moment import Moment
from rules.adventures.schema.steps import Combat
from rules.core.actions import GM, Command, Refusal
from rules.core.character.stored import Character
from rules.core.combat.battle import MAX_COMBATANTS, Foes, Progress
from rules.core.combat.deployment import Deployment
from rules.core.combat.forms import PREFIX
from rules.core.content.entries import Encounter
from rules.core.game import Game, open_battle
from rules.dice import Dice

WRITTEN_FOR = 4
# Foes that are still worth this many times what they should be start the battle wounded.
_TOO_MUCH = Fraction(5, 4)


@dataclass(frozen=True, slots=True)
class Fight:
    """The monsters in sight start with the share `vigour` of their hit points."""

    foes: tuple[Foes, ...]
    ready: Encounter | None
    setup: str
    deployment: Deployment | None
    backdrop: str
    notes: str
    vigour: Fraction = Fraction(1)

    def start(self, game: Game, party: Mapping[str, Character], dice: Dice) -> Progress | Refusal:
        opening = open_battle(game, party, self.foes, dice, self.ready, self.setup, self.deployment)
        if isinstance(opening, Refusal) or self.vigour == 1:
            return opening
        for row in opening.battle.view(GM).rows:
            hp = "" if row.hero else str(ceil(row.gauges[0].value * self.vigour))
            command = Command(f"{PREFIX}number", row.id, (("number", "hp"), ("value", hp)))
            if hp and isinstance(weaker := opening.battle.apply(command, dice), Progress):
                opening = replace(opening, battle=weaker.battle)
        return opening


def scaled(game: Game, foes: Sequence[Foes], heroes: int) -> tuple[tuple[Foes, ...], Fraction]:
    """Monsters come or go one at a time while that brings their worth nearer to the party's.

    The mightiest group never goes altogether, and a lone leader gets no twin.
    """
    threats = [game.adventuring.threat(each.monster) for each in foes]
    counts = [each.count for each in foes]
    leader, change = threats.index(max(threats)), 1 if heroes > WRITTEN_FOR else -1
    worth = sum(threat * count for threat, count in zip(threats, counts, strict=True))
    goal = Fraction(worth * heroes, WRITTEN_FOR)
    lone = counts[leader] == 1 and threats.count(threats[leader]) == 1
    while change < 0 or sum(counts) + heroes < MAX_COMBATANTS:
        helpful = (
            at
            for at, threat in enumerate(threats)
            if counts[at] + change >= (at == leader)
            and not (lone and at == leader)
            and abs(worth + change * threat - goal) < abs(worth - goal)
        )
        # The group that has changed least, so that the line-up keeps its shape.
        at = min(helpful, key=lambda it: abs(counts[it] / foes[it].count - 1), default=-1)
        if at < 0:
            break
        counts[at], worth = counts[at] + change, worth + change * threats[at]
    groups = (replace(it, count=n, at=it.at[:n]) for it, n in zip(foes, counts, strict=True) if n)
    return tuple(groups), goal / worth if worth >= goal * _TOO_MUCH else Fraction(1)


def fight_of(at: Moment, step: Combat) -> Fight:
    """Where the app is the GM nobody is hidden, since when to spring an ambush is a GM's art."""
    living = sum(at.belongings(each).fallen != "dead" for each in at.party.heroes)
    ready, heroes = at.game.encounter(step.encounter), max(living, 1)
    foes = next((each.foes for each in step.line_ups if each.heroes == heroes), ())
    vigour = Fraction(1)
    if not foes:
        foes, vigour = scaled(at.game, step.foes or (ready.foes if ready else ()), heroes)
    if at.state.hosted:
        foes = tuple(replace(each, hidden=False) for each in foes)
    deployment = Deployment(step.map.read) if step.map else ready.deployment if ready else None
    notes = step.notes or (ready.text if ready else "")
    return Fight(foes, ready, step.setup or "", deployment, at.state.backdrop, notes, vigour)
