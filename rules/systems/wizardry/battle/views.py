"""What one viewer may know of a battle. Nothing hidden is read on a player's behalf."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.core.actions import Viewer
from rules.core.character.sheet import Gauge
from rules.core.combat.battle import Row, View
from rules.core.words import listed, sentence
from rules.systems.wizardry import describe
from rules.systems.wizardry.battle import declaring, patterns
from rules.systems.wizardry.battle.narrator import ENDINGS
from rules.systems.wizardry.battle.state import Combatant, State
from rules.systems.wizardry.terms import Key, Rank

_LINES: tuple[tuple[bool, Rank], ...] = (
    (False, "back"),
    (False, "front"),
    (True, "front"),
    (True, "back"),
)
_STATS: tuple[Key, ...] = (
    "active_defense",
    "magic_defence",
    "resistance",
    "physical_save",
    "mental_save",
    "attacks",
    "melee",
    "ranged",
    "magic",
    "damage",
    "power",
    "initiative",
)


@dataclass(frozen=True, slots=True)
class Tile:
    """A hero or a group of monsters on the board.

    `opens` is whom to declare for, if the viewer may. `members` are the ids of those in it.
    """

    key: str
    name: str
    state: str
    says: str = ""
    opens: str = ""
    gauges: tuple[Gauge, ...] = ()
    members: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Line:
    hero: bool
    rank: Rank
    tiles: tuple[Tile, ...]


@dataclass(frozen=True, slots=True)
class RanksView(View):
    """`prompted` is whose choices are laid out unasked."""

    lines: tuple[Line, ...] = ()
    prompted: tuple[str, ...] = ()

    @property
    def up_next(self) -> None:
        """All choose at once."""

    def choosing(self, opened: str) -> tuple[Row, ...]:
        """One at a time: a tile that has been opened, or else the next hero still to choose."""
        names = {it.opens: it.name for line in self.lines for it in line.tiles if it.opens}
        who = opened if opened in names else next(iter(self.prompted), "")
        return tuple(replace(row, name=names[who]) for row in self.rows if row.id == who)


def view(state: State, viewer: Viewer) -> RanksView:
    seen = [each for each in state.combatants if each.seen_by(viewer)]
    seen.sort(key=lambda it: (not it.hero, bool(it.out), it.hidden, it.rank == "back"))
    waiting = {each.id: each.name for each in state.undecided}
    lines = (_line(state, hero, rank, viewer) for hero, rank in _LINES)
    return RanksView(
        f"Round {max(state.round - 1, 1) if state.ending else state.round}",
        ENDINGS[state.ending] if state.ending else _headline(waiting, viewer),
        tuple(_row(state, each, viewer, acting=each.id in waiting) for each in seen),
        bool(state.ending),
        tuple(each for each in lines if each.tiles),
        tuple(each.id for each in seen if each.id in waiting and each.id in viewer.heroes),
    )


def _headline(waiting: dict[str, str], viewer: Viewer) -> str:
    if waiting and len(viewer.heroes) > 1 and viewer.heroes >= waiting.keys():
        return "Your orders?"
    return f"Still to choose: {listed(waiting.values())}" if waiting else "Everyone has chosen"


def _line(state: State, hero: bool, rank: Rank, viewer: Viewer) -> Line:
    here = [each for each in state.combatants if each.hero == hero and each.rank == rank]
    if hero:
        return Line(hero, rank, tuple(_hero_tile(state, each, viewer) for each in here))
    kinds = dict.fromkeys(each.kind for each in here if each.present)
    return Line(hero, rank, tuple(_group_tile(state, kind, viewer) for kind in kinds))


def _hero_tile(state: State, it: Combatant, viewer: Viewer) -> Tile:
    opens = it.id if it.answers_to(viewer) else ""
    if it.out:
        shown = "down", it.out.capitalize(), ""
    elif state.ending or not it.able:
        shown = "", "" if state.ending else "Cannot act", ""
    elif it.declared:
        shown = "chosen", _declared(state, it), opens
    else:
        shown = "waiting", "Choosing…", opens
    return Tile(it.id, it.name, *shown, _gauges(it), (it.id,))


def _declared(state: State, it: Combatant) -> str:
    if not it.declared:
        ability = patterns.usual_ability(state.combatants, it, state.round)
        return ability.name if ability else "Parry"
    real = it.declared.faces or it.declared.initiative
    return declaring.words(state, it, it.declared) + (", with real dice" if real else "")


def _group_tile(state: State, kind: str, viewer: Viewer) -> Tile:
    group = [each for each in state.combatants if each.kind == kind and not each.hidden]
    standing = [each for each in group if each.present]
    name = f"{len(standing)} {group[0].block.plural}" if standing[1:] else standing[0].name
    members = tuple(each.id for each in group)
    able = [each for each in standing if each.able] if viewer.gm and not state.ending else []
    if not able:
        return Tile(kind, name, "", members=members)
    says = "; ".join(dict.fromkeys(_declared(state, each) for each in able))
    return Tile(kind, name, "ordered" if able[0].declared else "", says, able[0].id, (), members)


def _status(it: Combatant) -> str:
    return it.out or ("wounded" if it.wounded else "")


def _gauges(it: Combatant) -> tuple[Gauge, ...]:
    profile = it.profile
    hp = Gauge("hp", "HP", it.hp, profile.most_hp, it.out)
    return (hp, Gauge("mp", "MP", it.mp, profile.most_mp)) if profile.most_mp else (hp,)


def _row(state: State, it: Combatant, viewer: Viewer, *, acting: bool) -> Row:
    known, controlled, profile = viewer.gm or not it.secret, it.answers_to(viewer), it.profile
    return Row(
        it.id,
        it.name,
        it.block.title if known else "",
        it.hero,
        "" if it.out else it.rank.capitalize(),
        acting=acting,
        controlled=controlled,
        hidden=it.hidden,
        down=bool(it.out),
        status=_status(it),
        gauges=_gauges(it) if known else (),
        stats=tuple(profile.stats[key] for key in _STATS) if known else (),
        effects=tuple(_effects(it)),
        notes=tuple(describe.nature(it.block, state.effects)) if known else (),
        meanings=_meanings(it),
        left=f"{it.mp} mp" if known and controlled and profile.most_mp else "",
    )


def _meanings(it: Combatant) -> tuple[str, ...]:
    effects = dict.fromkeys(each.effect for each in it.effects)
    return tuple(f"{each.name}: {sentence(describe.rules_of(each))}" for each in effects)


def _effects(it: Combatant) -> list[str]:
    """A repeat shows as such here, and struck out among the numbers."""
    ids = [each.effect.id for each in it.effects]
    return [
        describe.held(each) + (" (counts once)" if each.effect.id in ids[:at] else "")
        for at, each in enumerate(it.effects)
    ]
