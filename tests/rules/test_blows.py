"""Events as the stage plays them."""

import re
from functools import cache

import pytest

from rules import systems
from rules.core.combat import blows as module
from rules.core.combat.blows import Cue, blows
from rules.core.combat.events import Damaged, Fell, Healed, LostShare, Used, Who
from rules.core.log import Rolled
from rules.dice import Face, RandomDice
from rules.simulation.runs import played
from tests.rules.ffd20.battle.table import HIT, MISS, Table, attack, hero, monster
from tests.rules.playing import party_of


def swing(*faces, target="goblin", **power):
    table = Table(hero("knight", attack(**power)), monster("goblin", hp=11))
    table.use("sword", target, *faces)
    (blow,) = blows(table.battle, table.events, gm=False)
    return blow


@cache
def fought(key):
    game = systems.game(key)
    ready, dice = game.encounters()[1], RandomDice(3)
    battle = game.combat.start(party_of(game, ready.level), ready.foes, dice).battle
    return list(played(battle, dice))


def test_a_hit_has_its_die_its_sum_and_its_number():
    blow = swing(HIT, 1)
    assert ([it.value for it in blow.throw.faces], blow.throw.sum) == ([15], "+ 5 = 20")
    assert (blow.verdict, blow.lines[0].text) == (
        "Hit!",
        "Knight hits Goblin with Sword for 4 damage.",
    )
    assert blow.cues == (
        Cue("act", "knight", "Sword"),
        Cue("hit", "goblin"),
        Cue("damage", "goblin", "4", "physical"),
    )


def test_a_miss_has_no_number():
    blow = swing(MISS, 1)
    assert (blow.verdict, blow.cues[1:]) == ("Miss", (Cue("miss", "goblin"),))


def test_a_critical_hit_that_fells_has_both_cues():
    assert [each.kind for each in swing(20, 1).cues] == ["act", "critical", "damage", "fall"]


def test_a_wound_has_its_element():
    fiery = {"dice": "1d8", "amount": 3, "element": "fire"}
    assert swing(HIT, 1, damage=fiery).cues[-1] == Cue("damage", "goblin", "4", "fire")


def test_a_monsters_die_is_the_gms():
    table = Table(monster("goblin"), hero("knight")).use("sword", "knight", HIT, 1)
    gms, players = (blows(table.battle, table.events, gm=gm)[0] for gm in (True, False))
    assert (gms.throw.sum, players.throw, players.verdict) == ("+ 5 = 20", None, "Hit!")


class Wordless:
    def narrated(self, events):
        return ()


def test_what_would_give_a_monsters_hit_points_away_has_no_number():
    bomb = Who("bomb", "Bomb", secret=True)
    (blow,) = blows(Wordless(), [LostShare(bomb, 40, 40), Healed(bomb, 7)], gm=False)
    assert blow.cues == (Cue("damage", "bomb"), Cue("heal", "bomb"))


def test_a_hidden_monsters_deed_does_not_even_split_a_blow():
    knight, bomb = Who("knight", "Knight", hero=True), Who("hidden-1", "Bomb H1", hidden=True)
    seen = [Used(knight, "Quake"), Damaged(knight, 1, 1)]
    among = [seen[0], Damaged(bomb, 9, 9), Used(bomb, "Explode"), Fell(bomb), seen[1]]
    assert blows(Wordless(), among, gm=False) == blows(Wordless(), seen, gm=False)


def test_only_the_last_blows_of_a_huge_step_are_kept():
    deeds = [Used(Who("imp", "Imp"), str(at)) for at in range(500)]
    kept = blows(Wordless(), deeds, gm=True)
    assert (len(kept), kept[-1].cues[0].text) == (module.MAX_BLOWS, "499")


def test_a_wizardry_round_has_a_blow_for_each_deed():
    progress = next(each for each in fought("wizardry") if each.events)
    found = blows(progress.battle, progress.events, gm=False)
    actors = [it.who for each in found for it in each.cues if it.kind == "act"]
    assert actors == [each.who.id for each in progress.events if isinstance(each, Used)]
    assert len(actors) > 5


@pytest.mark.parametrize("key", ["ffd20", "wizardry", "ffviii"])
def test_the_faces_and_the_bonus_add_up_to_the_sum(key):
    found = (it for each in fought(key) for it in blows(each.battle, each.events, gm=True))
    throws = [it.throw for it in found if it.throw and "=" in it.throw.sum]
    for throw in throws:
        faces = " ".join(it.shown or f"+{it.value}" for it in throw.faces if it.kept)
        *terms, total = re.findall(r"[-+]? ?\d+", f"{faces} {throw.sum}".replace("−", "-"))
        assert sum(int(each.replace(" ", "")) for each in terms) == int(total), throw
    assert throws


def test_a_wizardry_spell_has_its_roll_to_hit():
    found = (it for each in fought("wizardry") for it in blows(each.battle, each.events, gm=False))
    assert "To hit" in [each.throw.label for each in found if each.throw]


def test_a_lone_die_with_nothing_added_has_no_sum():
    assert module.throw_of(Rolled("Arcana", 16, (Face(20, 16),))).sum == ""
