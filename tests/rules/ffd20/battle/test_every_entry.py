"""Every power and trait in the content does what its data says.

Each effect is played twice on a `Stage`, with it and without it, and the difference must be the
one that its entry gives. The entries come through the same code that fits out a real battle.
"""

from dataclasses import dataclass, replace
from functools import cache
from typing import get_args

import pytest

from rules.dice import roll
from rules.systems.ffd20.battle import roster
from rules.systems.ffd20.battle.state import ActiveEffect
from rules.systems.ffd20.hero.hero import hero_of
from rules.systems.ffd20.moves import Edge, Reaction, technique_of
from rules.systems.ffd20.schema.effects import Rider, When
from rules.systems.ffd20.terms import Until
from tests.rules.ffd20.battle.stage import FUMBLE, SPARES, SURGE, Stage, blow, lasting
from tests.rules.ffd20.battle.table import Loaded, character, condition, effect, modifier
from tests.rules.ffd20.game import LIBRARY

MODIFIERS = {"str": 1, "con": 2, "dex": 3, "int": 4, "wis": 5, "cha": 6, None: 0}
SCORES = {key: 10 + 2 * value for key, value in MODIFIERS.items() if key}
DISABLING = ("stunned", "unconscious", "asleep", "petrified", "surprised", "silenced", "berserk")
PLAIN_GEAR = ("longsword", "longbow")
WHOM = {
    "self": ["user"],
    "ally": ["friend"],
    "allies": ["friend", "pet"],
    "party": ["user", "friend", "pet"],
    "companion": ["pet"],
    "foes": ["foe", "rival"],
    "near": ["foe"],
}


def most(dice):
    return roll(dice or "0", Loaded(99)).total


def hit_points(it):
    return it.vitals.hp + it.vitals.temp


@dataclass
class Trial:
    """One effect as it is written, on one recipient. `owner` has the modifiers that it adds."""

    data: object
    owner: "Owner"
    who: str

    @property
    def size(self):
        return self.data.amount + self.owner.modifiers[self.data.plus]

    def prepare(self, stage):
        """Give it something to work on."""
        data, who = self.data, self.who
        if data.do == "cleanse":
            able = (it for it in data.conditions if who != "user" or it not in DISABLING)
            stage.give(who, *(lasting(condition(each), "rival") for each in able))
            stage.give(who, lasting(effect("ongoing", amount=1, until="encounter")))
        elif data.do == "save":
            stage.give(who, lasting(modifier("speed", -1, "save")))
        elif data.do == "dispel":
            stage.give(who, lasting(modifier("speed", 1)))
        elif data.do == "recover":
            stage.vitals(who, spent=(SPARES[data.usage],))

    def check(self, without, done):
        before, after = without[self.who], done[self.who]
        if hasattr(self.data, "until") and self.data.do != "focus":
            assert any(self._is_it(it.effect) for it in after.effects if it not in before.effects)
        elif self.data.do in ("push", "pull", "slide", "shift", "teleport"):
            told = [each.text for each in done.history if after.name in each.text]
            assert any(f" {self.data.squares} square" in each for each in told)
        elif self.data.do in ("cleanse", "save", "dispel"):
            gone = {it.effect for it in before.effects} - {it.effect for it in after.effects}
            assert gone
            assert not any(map(after.has, getattr(self.data, "conditions", ())))
        else:
            found, expected = self._change(before, after, without, done)
            assert found == expected

    def _is_it(self, held):
        expected = self.data.model_dump(exclude={"rider", "trigger"})
        if "amount" in expected:
            expected |= {"amount": self.size, "plus": None}
        return held.model_dump(exclude={"rider", "trigger"}) == expected

    def _change(self, before, after, without, done):
        data, gained = self.data, hit_points(after) - hit_points(before)
        match data.do:
            case "damage":
                weakness = [
                    it.effect.element for it in before.effects if it.effect.do == "vulnerable"
                ]
                return -gained, self.size + weakness.count(data.element)
            case "pay" | "gravity":
                return -gained, min(self.size, before.vitals.hp // 2)
            case "heal":
                surge = 0 if data.surge == "none" else SURGE
                healed = self.size + self.owner.healing + surge + most(data.dice)
                spent = after.vitals.surges_spent - before.vitals.surges_spent
                found = after.vitals.hp - max(before.vitals.hp, 0), spent
                return found, (healed, int(data.surge == "spend"))
            case "drain":
                dealt = [it.rolls[1].total for it in done.lines if len(it.rolls) > 1]
                return gained, dealt[0] // 2
            case "blunt":
                return gained, min({"none": 0, "half": 5, "all": 11}[data.share] + self.size, 11)
            case "temp-hp":
                return after.vitals.temp, self.size
            case "steal":
                return after.vitals.gil, self.size
            case "focus":
                return after.focus, min(before.focus + self.size, 5)
            case "action":
                held = [(*it.budget, *it.promised).count(data.action) for it in (before, after)]
                return held[1], held[0] + 1
            case "recover":
                return set(before.vitals.spent) - set(after.vitals.spent), {SPARES[data.usage]}
            case "strike":
                return (without.can(self.who, "strike"), done.can(self.who, "strike")), (
                    False,
                    True,
                )
            case "scan":
                return (before.secret, after.secret), (True, False)
        assert data.do == "fall", "this kind of effect needs a check here"
        return (before.vitals.down, after.vitals.down), (False, True)


@dataclass
class Owner:
    """A combatant's real stat block, and the numbers that the rules say go into it."""

    block: object
    modifiers: dict
    healing: int = 0

    def check_traits(self, traits):
        for each in traits.powers:
            self.check_power(each)
        for each in traits.riders:
            edge = self._find(each, [it.rider for it in self.block.edges])
            self.check_rider(
                each, lambda stage, it=edge: stage.equip("user", edges=(Edge("It", it),))
            )
        for each in traits.triggers:
            real = self._find(each, [it.trigger for it in self.block.reactions])
            self.check_trigger(each, real, _as_trait)
        for each in traits.resist:
            self.check_resistance(each)
        for each in traits.immune:
            self.check_immunity(each)

    def _find(self, data, compiled):
        """Its counterpart in the stat block, which has the modifiers added in."""
        return next(it for it in compiled if _shape(it.model_dump()) == _shape(data.model_dump()))

    def check_power(self, power):
        move = next(each for each in self.block.moves if each.id == power.id)
        self._check_whole(power, move)
        bare = replace(
            move, how=technique_of(move.how, hit=(), miss=(), effect=(), strikes=1), edges=()
        )
        for part in ("hit", "miss", "effect"):
            for data, real in zip(getattr(power, part), getattr(move.how, part), strict=True):
                self._check_effect(bare, part, data, real)
                self._check_loan(data, real)
        for data, edge in zip(power.riders, move.edges, strict=False):
            self.check_rider(data, None, (bare, replace(bare, edges=(edge,))))

    def _check_whole(self, power, move):
        """All of it at once: it is paid for, and each strike deals its damage."""
        stage = _use(Stage(move), move)
        assert (move.id in stage["user"].vitals.spent) == (power.usage != "at-will")
        if not power.damage:
            return
        if power.damage.dice and not power.damage.weapon:
            assert move.damage.dice == power.damage.dice
        bare = replace(move, how=technique_of(move.how, hit=(), miss=(), effect=()), edges=())
        full = most(move.damage.dice) + move.damage.value
        assert _dealt(_use(Stage(bare), bare)) == [full] * power.strikes
        least = roll(move.damage.dice or "0", Loaded(1)).total + move.damage.value
        glancing = [least // 2] * power.strikes if power.damage.half_on_miss else []
        assert _dealt(_use(Stage(bare), bare, face=FUMBLE)) == glancing

    def _check_effect(self, bare, part, data, real):
        how = bare.how
        whom = _recipients(data, _target(how), "user" if how.on == "struck" else "friend")
        trials = [Trial(data, self, who) for who in whom]
        results = []
        for effects in ((), (real,)):
            move = replace(bare, how=technique_of(how, **{part: effects}))
            stage = Stage(move)
            for each in trials:
                each.prepare(stage)
            results.append(_use(stage, move, data.when, FUMBLE if part == "miss" else None))
        for each in trials:
            each.check(*results)

    def _check_loan(self, data, real):
        if data.do == "rider":
            held = ActiveEffect("Lent", real.model_copy(update={"until": Until.ENCOUNTER}), "user")
            self.check_rider(data.rider, lambda stage: stage.give("user", held))
        elif data.do == "trigger":

            def lend(stage, trigger):
                held = real.model_copy(update={"trigger": trigger, "until": Until.ENCOUNTER})
                stage.give("user", ActiveEffect("Lent", held, "friend"))

            self.check_trigger(data.trigger, real.trigger, lend)

    def check_rider(self, data, fit, moves=None):
        rolls = []
        for at, move in enumerate(moves or [blow(data.only, data.element)] * 2):
            stage = Stage(move)
            stage.focus(max(move.how.focus, 2) if data.per_focus else 0)
            times = stage.cast["user"].focus if data.per_focus else 1
            if at and fit:
                fit(stage)
            events = _use(stage, move, data.when).lines
            rolls.append([it.total for event in events for it in event.rolls])
        damage = (data.damage + self.modifiers[data.plus]) * times + most(data.dice)
        gains = [after - before for before, after in zip(*rolls, strict=True)]
        assert gains == [data.attack * times, damage][: len(gains)]
        assert any(gains)

    def check_trigger(self, trigger, compiled, fit):
        target = "friend" if trigger.on == "heal" else "foe"
        weapon = blow(trigger.only, trigger.element)
        for data, real in zip(trigger.effects, compiled.effects, strict=True):
            trials = [Trial(data, self, who) for who in _recipients(data, target)]
            results = []
            for effects in ((), (real,)):
                stage = Stage()
                fit(stage, compiled.model_copy(update={"effects": effects}))
                stage.arrange(data.when, target, weapon.how.damage.element)
                for each in trials:
                    each.prepare(stage)
                results.append(stage.befall(trigger.on, weapon))
            for each in trials:
                each.check(*results)

    def check_resistance(self, data):
        stage = Stage(resist=tuple(each for each in self.block.resist if each == data))
        stage.open().play("user", "set:damage", amount=50, element=data.element)
        assert stage.lost("user") == (50 if data.absorb else 150 - min(data.amount, 50))

    def check_immunity(self, name):
        stage = Stage(immune=self.block.immune)
        weapon = blow()
        hit = (lasting(condition(name)).effect,)
        stage.befall("struck", replace(weapon, how=technique_of(weapon.how, hit=hit)))
        assert stage.lost("user") > 100
        assert not stage["user"].has(name)


def _as_trait(stage, trigger):
    stage.equip("user", reactions=(Reaction("It", trigger),))


def _shape(dumped):
    if isinstance(dumped, dict):
        return {
            key: _shape(it) for key, it in dumped.items() if key not in ("amount", "damage", "plus")
        }
    return [*map(_shape, dumped)] if isinstance(dumped, tuple) else dumped


def _recipients(data, target, victim=None):
    if data.do in ("drain", "steal", "blunt"):
        return [victim if data.do == "blunt" else "user"]
    if data.to == "foes" and data.when == "target-down":
        return ["rival"]
    return [target] if data.to == "target" else WHOM[data.to]


def _target(how):
    if not how.targets:
        return "user"
    return "foe" if how.side == "foe" else "friend"


def _use(stage, move, when="always", face=None):
    how, target = move.how, _target(move.how)
    for circumstance in {how.requires, when}:
        stage.arrange(circumstance, target, how.damage and how.damage.element)
    stage.focus(how.focus)
    if how.on:
        stage.befall(how.on, blow())
    else:
        stage.open()
    return stage.wield(move, [target] if how.targets else [], face)


def _dealt(stage):
    return [each.rolls[1].total for each in stage.lines if len(each.rolls) > 1]


def hero_with(job="fighter", *equipment, **choices):
    """Level 10, with a different modifier in each ability. Whether it is legal does not matter."""
    abilities = {"method": "rolled", "scores": SCORES}
    cid = character(job, *equipment, *PLAIN_GEAR, level=10, abilities=abilities, **choices)
    party = roster.hero_and_companion("cid", hero_of(cid, LIBRARY))
    race = LIBRARY.races[cid.choices["race"]]
    raised = race.abilities or (cid.choices["racial_bonus"],)
    modifiers = {key: value + (key in raised) for key, value in MODIFIERS.items()}
    held = (race, LIBRARY.jobs[job].signature, *(LIBRARY.items[each] for each in equipment))
    held += tuple(LIBRARY.feats[each] for each in choices.get("feats", ()))
    bonuses = (it for each in held for it in each.bonuses if it.to == "healing")
    healing = sum(it.amount + modifiers[it.plus] for it in bonuses)
    return Owner(party[0].block, modifiers, healing), party


@cache
def master_of(job):
    powers = [each.id for each in LIBRARY.powers.values() if each.job == job]
    return hero_with(job, powers=powers)[0]


def bearer_of(item):
    jobs = LIBRARY.jobs.values()
    job = next(
        (each.id for each in jobs if (item.base or item.id) in each.proficiencies), "fighter"
    )
    return hero_with(job, item.id, alignment=item.alignment or "good")[0]


def in_battle(entries):
    return [
        key
        for key, it in entries.items()
        if it.powers or it.riders or it.triggers or it.resist or it.immune
    ]


@pytest.mark.parametrize("key", LIBRARY.powers)
def test_a_class_power_does_what_it_says(key):
    power = LIBRARY.powers[key]
    owner = master_of(power.job)
    owner.check_power(power)
    move = next(each for each in owner.block.moves if each.id == key)
    if damage := power.damage:
        weapon = damage.weapon * (10 if power.shoots else 8)
        adds = owner.modifiers[damage.ability] + owner.modifiers[damage.plus] + damage.amount
        assert (most(move.damage.dice), move.damage.value) == (weapon + most(damage.dice), adds)


@pytest.mark.parametrize("key", LIBRARY.jobs)
def test_a_class_signature_does_what_it_says(key):
    job = LIBRARY.jobs[key]
    owner, party = hero_with(key)
    owner.check_traits(job)
    owner.check_traits(job.signature)
    if job.signature.companion:
        Owner(party[1].block, {None: 0}).check_traits(job.signature.companion)


@pytest.mark.parametrize("key", in_battle(LIBRARY.races))
def test_a_race_does_what_it_says(key):
    hero_with(race=key)[0].check_traits(LIBRARY.races[key])


@pytest.mark.parametrize("key", in_battle(LIBRARY.feats))
def test_a_feat_does_what_it_says(key):
    hero_with(feats=[key])[0].check_traits(LIBRARY.feats[key])


@pytest.mark.parametrize("key", in_battle(LIBRARY.items))
def test_an_item_does_what_it_says(key):
    item = LIBRARY.items[key]
    bearer_of(item).check_traits(item)


@pytest.mark.parametrize(
    "key", [k for k, it in LIBRARY.items.items() if it.weapon and it.weapon.riders]
)
def test_a_weapons_riders_do_what_they_say(key):
    item = LIBRARY.items[key]
    owner = bearer_of(item)
    move = next(each for each in owner.block.moves if each.id == key)
    bare = replace(move, edges=())
    for data, edge in zip(item.weapon.riders, move.edges, strict=False):
        owner.check_rider(data, None, (bare, replace(bare, edges=(edge,))))


@pytest.mark.parametrize("key", LIBRARY.monsters)
def test_a_monster_does_what_it_says(key):
    entry = LIBRARY.monsters[key]
    block = roster.block_of(entry, entry.name, "")
    Owner(block, {None: 0}).check_traits(entry)
    for power, move in zip(entry.powers, block.moves, strict=True):
        assert not power.attack or move.attack.value == power.attack.bonus
        assert not power.damage or move.damage.value == power.damage.amount


@pytest.mark.parametrize("when", [each for each in get_args(When) if each != "always"])
def test_a_rider_counts_in_its_circumstance_and_in_no_other(when):
    def dealt(*, arranged, bonus):
        move = replace(blow(), how=technique_of(blow().how, targets=2))
        stage = Stage(move, edges=(Edge("It", Rider(when=when, damage=bonus)),))
        if arranged:
            stage.arrange(when, "foe", move.how.damage.element)
        elif when.endswith("healthy"):
            stage.arrange(when.replace("healthy", "bloodied"), "foe", None)
        return _dealt(stage.open().wield(move, ["foe"] if arranged else ["foe", "rival"]))[0]

    assert dealt(arranged=True, bonus=4) == dealt(arranged=True, bonus=0) + 4
    assert dealt(arranged=False, bonus=4) == 11
