"""What can be done in an adventure's step: read on, vote, roll, buy, take and walk."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from fftable.adventures import playing
from fftable.adventures.runs import RunStep
from fftable.campaigns.access import TableAccess
from fftable.table import loot_console
from fftable.table.loot_console import FindRow, ShutChest
from fftable.table.screen import Panel, Screen
from fftable.web.offers import Offer
from rules.adventures import gear, votes
from rules.adventures.directing import GROUP
from rules.adventures.health import CARE
from rules.adventures.lots import ChestView, Lot
from rules.adventures.maze import chests
from rules.adventures.steps import buying, dungeon, selling, shop, temple, treasure
from rules.adventures.views import Body, RestView, RunView, ShopView, TempleView, TrialView
from rules.art import Figure
from rules.art.icons import icon_for
from rules.core.actions import ONWARD, Action, Choice, Viewer
from rules.core.character.sheet import Card
from rules.core.words import listed

# The steps in which it matters which of their heroes someone acts for.
_BY_HERO = (TrialView, ShopView, ChestView, RestView)
_FOR_A_LOT = (buying.BUY_AND_EQUIP, buying.BUY, treasure.TAKE_AND_EQUIP, treasure.TAKE)
# These have places of their own in the window.
_LISTED = (dungeon.HEAD, temple.TEND)
_ERRANDS = (selling.SELL_SPARES, shop.OUTFIT)
_PLACED = (
    *_FOR_A_LOT, *_LISTED, *selling.KEYS, *loot_console.PLACED, shop.IDENTIFY, gear.EQUIP,
    shop.OUTFIT, votes.VOTE, votes.DECIDE,
)  # fmt: skip
# A shop with more wares than this folds away all but the best, by shelf.
_IN_SIGHT = 12


@dataclass(frozen=True)
class Deed:
    """One choice of an action's only field, as a button. With no `action` it is only shown."""

    label: str
    note: str = ""
    action: str = ""
    who: str = ""
    field: str = ""
    value: str = ""
    closed: str = ""
    mine: bool = False
    voters: tuple[tuple[str, Figure], ...] = ()


@dataclass(frozen=True)
class Ware:
    """`note` compares it with what the hero has, and `gain` is whether it is better or worse.

    One with a `shelf` is folded away under that name.
    """

    card: Card
    icon: str
    price: int | None
    left: int | None
    note: str
    gain: int
    deeds: list[Deed]
    shelf: str


@dataclass(frozen=True)
class Tab:
    code: str
    name: str
    figure: Figure
    current: bool


@dataclass(frozen=True)
class Finale:
    """`sequel` is an adventure's id and name. Whoever `leads` may go on from here."""

    feats: list[tuple[int, str]]
    chronicle: list[str]
    sequel: tuple[str, str] | None
    leads: bool


@dataclass(frozen=True)
class Console(Panel):
    """It `hurries` where the viewer may go on without whoever is away.

    Where there are no `tabs` on top, `carers` choose the hero beside the offers of healing.
    """

    NAME = "story_console"
    tabs: list[Tab]
    carers: list[Tab]
    purse: list[tuple[str, str]]
    rolls: list[Offer]
    wares: list[Ware]
    chest: ShutChest | None
    leaving: Deed | None
    finds: list[FindRow]
    shows_finds: bool
    errands: list[Offer]
    sales: list[Offer]
    pack: list[tuple[str, list[Deed]]]
    deeds: list[Deed]
    ballots: list[Deed]
    onward: list[Offer]
    more: list[Offer]
    hint: str
    hurries: bool
    finale: Finale | None

    @property
    def awaits_viewer(self) -> bool:
        unvoted = any(it.action for it in self.ballots) and not any(it.mine for it in self.ballots)
        return bool(self.rolls or (unvoted and self.ballots[1:]))


def panel(access: TableAccess, step: RunStep, screen: Screen) -> Console:
    run, viewer, view = step.state, access.viewer, step.view(access.viewer)
    able = _able(access, step, view)
    who = _chosen(step, view, able, screen.query.get("hero", ""))
    own = {it.key: it for it in run.actions(who, viewer, screen.draft)} if who else {}
    whole = [] if screen.read_only else run.actions("", viewer)
    rolls = [each for each in own.values() if each.key.startswith("try:")]
    rest = screen.offers((it for it in own.values() if it not in rolls), who)
    rest += screen.offers((it for it in whole if it.key not in own and it.group != GROUP), "")
    rest = [each for each in rest if each.action.key not in _PLACED]
    rest.sort(key=lambda it: it.action.group != CARE)
    onward = [each for each in rest if each.action.group == ONWARD]
    deeds = [each for key in _LISTED for each in _deeds(own.get(key), who)]
    deeds += [] if rolls else _skills(view)
    voted = any(each.mine for each in view.options)
    idle = not (
        view.options or rolls or onward or view.over or {dungeon.WALK, chests.LEAVE} & {*own}
    )
    by_hero, tabs = _is_by_hero(view), _tabs(access, able, who) if able[1:] else []
    opened = isinstance(_body(view), ChestView)
    return Console(
        tabs=tabs if by_hero else [],
        carers=tabs if not by_hero and any(it.action.group == CARE for it in rest) else [],
        purse=list(_purse(step, view, who, viewer)),
        rolls=screen.offers(rolls, who),
        wares=_wares(step, view, own, who),
        chest=loot_console.shut_chest(run.now, view, viewer, screen),
        leaving=_leaving(own.get(chests.LEAVE), who),
        finds=loot_console.find_rows(run.now, view, viewer, screen) if who or opened else [],
        shows_finds=opened,
        errands=screen.offers((own[key] for key in _ERRANDS if key in own), who),
        sales=screen.offers((it for it in own.values() if it.key == selling.SELL), who),
        pack=[
            (own[key].name, _deeds(own[key], who))
            for key in (shop.IDENTIFY, gear.EQUIP)
            if key in own
        ],
        deeds=deeds,
        ballots=list(_ballots(access, step, view)),
        onward=onward,
        more=[each for each in rest if each not in onward],
        hint=_hint(step, view, idle=idle and not screen.read_only),
        hurries=bool(access.app and viewer.heroes and (idle or (voted and view.undecided))),
        finale=_finale(access, step, view, screen) if view.over else None,
    )


def _body(view: RunView) -> Body | None:
    """A maze's open chest is like any other."""
    chest = loot_console.chest_of(view)
    return chest.contents if chest and chest.open else view.body


def _is_by_hero(view: RunView) -> bool:
    return isinstance(_body(view), _BY_HERO)


def _able(access: TableAccess, step: RunStep, view: RunView) -> list[str]:
    """The heroes for whom the viewer can act. A GM has first those that no player has."""
    own = [it for it in step.state.party.heroes if access.is_gm or it in access.viewer.heroes]
    own.sort(key=lambda it: it in access.left_to_players)
    if isinstance(view.body, TrialView):
        return [each for each in own if each in view.body.waiting] or own[:1]
    return own


def _chosen(step: RunStep, view: RunView, able: list[str], wanted: str) -> str:
    """Unless one is wanted: whoever a find suits best, or else the first on their feet.

    Where the step itself asks nothing of one hero, it is the worst hurt, who may want healing.
    """
    game, heroes, now = step.state.game, step.state.party.heroes, step.state.now
    by_hero = _is_by_hero(view)
    if wanted in able and (by_hero or wanted in now.standing):
        return wanted
    finds = [it.key for it in _lots(view) if it.gear and it.left and it.price is None]

    def claim(hero: str) -> tuple[bool, float]:
        gain = gear.compared(game, heroes[hero], finds[0]).gain if finds else 0
        return not now.belongings(hero).fallen, gain if by_hero else -now.share_left(hero)

    return max(able, key=claim, default="")


def _tabs(access: TableAccess, able: list[str], who: str) -> list[Tab]:
    heroes = (each.hero for each in access.party_members if each.hero.code in able)
    return [Tab(it.code, str(it), it.outline.figure, it.code == who) for it in heroes]


def _deed(action: Action, choice: Choice, who: str) -> Deed:
    name = action.fields[0].name
    return Deed(choice.label, choice.note, action.key, who, name, choice.value, choice.closed)


def _deeds(action: Action | None, who: str) -> list[Deed]:
    return [_deed(action, each, who) for each in action.fields[0].choices] if action else []


def _leaving(action: Action | None, who: str) -> Deed | None:
    return Deed(action.name, "", action.key, who, "chest") if action else None


def _skills(view: RunView) -> list[Deed]:
    """For those who are not rolling."""
    trial = view.body
    skills = trial.skills if isinstance(trial, TrialView) and trial.waiting else ()
    return [
        Deed(it.text or it.name, f"{it.name * bool(it.text)} {it.terms}".strip()) for it in skills
    ]


def _lots(view: RunView) -> tuple[Lot, ...]:
    if isinstance(body := _body(view), ChestView):
        return body.wares
    return body.stock if isinstance(body, ShopView) else ()


def _wares(step: RunStep, view: RunView, own: dict[str, Action], who: str) -> list[Ware]:
    wares = [_ware(step, each, own, who) for each in _lots(view)]
    if len(wares) <= _IN_SIGHT:
        return [replace(each, shelf="") for each in wares]
    if not who:
        # Nobody can unfold anything on the TV, so it has the dearest of each shelf.
        by_price = sorted(wares, key=lambda it: it.price or 0)
        return [replace(each, shelf="") for each in {it.shelf: it for it in by_price}.values()]
    better = (it for it in wares if it.gain > 0 and any(not deed.closed for deed in it.deeds))
    best = {each.shelf: each for each in reversed([*better])}
    return [*(replace(each, shelf="") for each in best.values()), *wares]


def _ware(step: RunStep, lot: Lot, own: dict[str, Action], who: str) -> Ware:
    offered = (deed for key in _FOR_A_LOT for deed in _deeds(own.get(key), who))
    deeds = [replace(it, label=own[it.action].name) for it in offered if it.value == lot.key]
    game = step.state.game
    found = gear.compared(game, step.state.party.heroes[who], lot.key) if who else None
    gain = found.sign if found else 0
    shelf = game.inventory.wares()[lot.key].shelf
    icon = icon_for(f"{lot.card.name} {shelf}") or "item"
    note = found.closed or str(found) if found else ""
    return Ware(lot.card, icon, lot.price, lot.left, note, gain, deeds, shelf)


def _purse(step: RunStep, view: RunView, who: str, viewer: Viewer) -> Iterator[tuple[str, str]]:
    game, party, now = step.state.game, step.state.party, step.state.now
    match _body(view):
        case TempleView(needy=needy, wealth=wealth, owed=owed):
            yield "The party has", now.money(wealth)
            if owed:
                yield "It owes", now.money(owed)
            elif not needy:
                yield "In need of help:", "nobody"
        case ShopView(purse=purse):
            if who:
                own, *others = shop.funds(now, shop.own_heroes(now, who, viewer)).values()
                yield f"{party.name(who)} has", now.money(own)
                if any(others):
                    yield "Others add", f"{sum(others):,}"
            if purse is not None:
                yield "The keeper has", f"{purse:,} {game.COIN}"
        case ChestView(coin=coin, key_items=key_items) if coin or key_items:
            yield "Found:", listed([*[f"{coin:,} {game.COIN}"] * bool(coin), *key_items])
        case RestView(worn=worn, risk=risk) if not view.ending:
            yield "In need of rest:", listed(party.name(hero) for hero, _ in worn) or "nobody"
            if risk:
                yield "Risk of trouble:", f"{risk}%"


def _ballots(access: TableAccess, step: RunStep, view: RunView) -> Iterator[Deed]:
    """A player's tap is a vote, and the GM's decides."""
    party, figures = step.state.party, {it.hero.code: it.hero for it in access.party_members}
    who = next((each for each in party.members if each in access.viewer.heroes), "")
    action, who = (votes.DECIDE, "") if access.is_gm else (votes.VOTE * bool(who), who)
    for each in view.options:
        voters = tuple((party.player_of(it), figures[it].outline.figure) for it in each.voters)
        yield Deed(
            each.label, "", action, who, "option", each.value, each.closed, each.mine, voters
        )


def _hint(step: RunStep, view: RunView, *, idle: bool) -> str:
    party = step.state.party
    if isinstance(view.body, TrialView) and view.body.waiting:
        joiner = "and" if view.body.group else "or"
        return f"{listed(map(party.name, view.body.waiting), joiner)} to roll."
    if view.undecided and any(each.voters for each in view.options):
        return f"Waiting for {listed(map(party.player_of, view.undecided))}."
    if any(each.voters for each in view.options):
        return "It is a tie, which the GM decides."
    return "The GM tells the story." if idle and not step.state.state.hosted else ""


def _finale(access: TableAccess, step: RunStep, view: RunView, screen: Screen) -> Finale:
    done = sum(each.progress == "done" for each in view.quests)
    feats = {"scene": view.scene, "new face": len(view.met), "quest": done}
    later = playing.sequel(step.state.game, step.state.state.adventure)
    return Finale(
        [(count, noun) for noun, count in feats.items() if count],
        step.state.previously().split("\n\n"),
        (later.id, later.name) if later else None,
        playing.leads(access) and not screen.read_only,
    )
