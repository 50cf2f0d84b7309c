"""What one viewer may know of a battle. Nothing hidden is read on a player's behalf."""

from __future__ import annotations

from dataclasses import dataclass, replace

from rules.shapes.actions import Viewer
from rules.shapes.battle import Row, View
from rules.shapes.sheet import Gauge
from rules.shapes.words import listed, sentence
from rules.systems.wizardry import describe, figures
from rules.systems.wizardry.battle import instinct, offers
from rules.systems.wizardry.battle.state import ENDINGS, Combatant, State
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

    `opens` is whom to declare for, if the viewer may. `pips` is how each of a group is doing.
    """

    key: str
    name: str
    state: str
    says: str = ""
    opens: str = ""
    gauges: tuple[Gauge, ...] = ()
    pips: tuple[str, ...] = ()
    effects: str = ""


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

    def choosing(self, opened: str) -> tuple[Row, ...]:
        """One at a time: a tile that has been opened, or else the next hero still to choose."""
        names = {it.opens: it.name for line in self.lines for it in line.tiles if it.opens}
        who = opened if opened in names else next(iter(self.prompted), "")
        return tuple(replace(row, name=names[who]) for row in self.rows if row.id == who)


def view(state: State, viewer: Viewer) -> RanksView:
    seen = [each for each in state.combatants if each.seen_by(viewer)]
    seen.sort(key=lambda it: (not it.hero, bool(it.out), it.hidden, it.rank == "back"))
    waiting = [each.id for each in state.undecided]
    lines = (_line(state, hero, rank, viewer) for hero, rank in _LINES)
    return RanksView(
        f"Round {max(state.round - 1, 1) if state.ending else state.round}",
        _headline(state),
        tuple(_row(state, each, viewer, acting=each.id in waiting) for each in seen),
        bool(state.ending),
        tuple(each for each in lines if each.tiles),
        tuple(each.id for each in seen if each.id in waiting and each.id in viewer.heroes),
    )


def _headline(state: State) -> str:
    if state.ending:
        return ENDINGS[state.ending]
    waiting = [each.name for each in state.undecided]
    return f"Still to choose: {listed(waiting)}" if waiting else "Everyone has chosen"


def _line(state: State, hero: bool, rank: Rank, viewer: Viewer) -> Line:
    here = [each for each in state.combatants if (each.hero, each.rank) == (hero, rank)]
    if hero:
        return Line(hero, rank, tuple(_hero_tile(state, each, viewer) for each in here))
    kinds = dict.fromkeys(each.kind for each in here if each.present)
    return Line(hero, rank, tuple(_group_tile(state, kind, viewer) for kind in kinds))


def _effect_names(*those: Combatant) -> str:
    names = (each.effect.name.lower() for it in those for each in it.lasting)
    return ", ".join(dict.fromkeys(names))


def _hero_tile(state: State, it: Combatant, viewer: Viewer) -> Tile:
    tile = Tile(it.id, it.name, "", gauges=_gauges(it), effects=_effect_names(it))
    if it.out:
        return replace(tile, state="down", says=it.out.capitalize())
    if state.ending or not it.able:
        return replace(tile, says="" if state.ending else "Cannot act")
    opens = it.id if it.answers_to(viewer) else ""
    if not it.plan:
        return replace(tile, state="waiting", says="Choosing…", opens=opens)
    return replace(tile, state="chosen", says=_declared(state, it), opens=opens)


def _declared(state: State, it: Combatant) -> str:
    if not it.plan:
        deed = instinct.usual_deed(state.combatants, it, state.round)
        return deed.name if deed else "Parry"
    real = it.plan.faces or it.plan.initiative
    return offers.words(state, it, it.plan) + (", with real dice" if real else "")


def _group_tile(state: State, kind: str, viewer: Viewer) -> Tile:
    group = [each for each in state.combatants if each.kind == kind and not each.hidden]
    standing = [each for each in group if each.present]
    name = f"{len(standing)} {group[0].block.plural}" if standing[1:] else standing[0].name
    pips = tuple(_status(each) or "fresh" for each in group)
    tile = Tile(kind, name, "", pips=pips, effects=_effect_names(*standing))
    able = [each for each in standing if each.able]
    if not viewer.gm or state.ending or not able:
        return tile
    says = "; ".join(dict.fromkeys(_declared(state, each) for each in able))
    return replace(tile, state="ordered" if able[0].plan else "", says=says, opens=able[0].id)


def _status(it: Combatant) -> str:
    return it.out or ("wounded" if it.wounded else "")


def _gauges(it: Combatant) -> tuple[Gauge, ...]:
    hp = Gauge("hp", "HP", it.hp, it.most_hp, it.out)
    return (hp, Gauge("mp", "MP", it.mp, it.most_mp)) if it.most_mp else (hp,)


def _row(state: State, it: Combatant, viewer: Viewer, *, acting: bool) -> Row:
    row = Row(
        it.id,
        it.name,
        "",
        it.hero,
        "" if it.out else it.rank.capitalize(),
        acting=acting,
        controlled=it.answers_to(viewer),
        hidden=it.hidden,
        down=bool(it.out),
        status=_status(it),
        effects=tuple(_effects(it)),
    )
    if it.secret and not viewer.gm:
        return row
    rules = (f"{x.effect.name}: {sentence(describe.rules_of(x.effect))}" for x in it.lasting)
    return replace(
        row,
        title=it.block.title,
        gauges=_gauges(it),
        stats=tuple(figures.stat(it, key) for key in _STATS),
        notes=(*describe.nature(it.block, state.effects), *dict.fromkeys(rules)),
        left=f"{it.mp} mp" if it.most_mp and row.controlled else "",
    )


def _effects(it: Combatant) -> list[str]:
    """A repeat shows as such here, and struck out among the numbers."""
    ids = [each.effect.id for each in it.lasting]
    return [
        describe.held(each) + (" (counts once)" if each.effect.id in ids[:at] else "")
        for at, each in enumerate(it.lasting)
    ]
