"""Making an adventure of one step from one of the GM's `step_forms`, and showing it."""

import json
import re
from dataclasses import asdict
from typing import TypeAlias

from fftable.adventures import fighting, party, playing
from fftable.adventures.runs import ADVENTURES, IMPROVISED
from fftable.adventures.step_forms import CHOICES, PLACES
from fftable.campaigns import faces
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.memory import keeping
from fftable.spoils import wares
from fftable.web.codes import new_code
from fftable.web.writes import Refused, accepted
from rules.adventures import run
from rules.adventures.maze import outing
from rules.adventures.schema.adventure import KIND, Adventure
from rules.adventures.schema.parts import MAX_NAME, MAX_PROSE
from rules.adventures.schema.steps import Maze
from rules.adventures.steps.battle import FIGHT
from rules.art.looks import Look
from rules.core.actions import Command
from rules.core.content.mapped import written_map
from rules.core.pictures import pictures_in
from rules.dice import RandomDice
from rules.grid.floors import DEEPEST
from rules.homemade.reading import read_entry, written

Raw: TypeAlias = dict[str, object]


def _map(campaign: Campaign, key: str) -> Raw:
    ready = campaign.game.encounter(key)
    on = (
        ready.deployment.map
        if ready and ready.deployment
        else campaign.maps.get(code=key).battle_map
    )
    return {**written(written_map(on))}


def _keys(campaign: Campaign, typed: str, field: str) -> list[str]:
    named = filter(None, map(str.strip, typed.split(",")))
    return [wares.find(campaign.game, each, field) for each in named]


def _person(campaign: Campaign, name: str, dress: str) -> Raw:
    """One of the cast looks as they do there, and any other name gets a face."""
    known = keeping.called(campaign.people.all(), name)
    figure = known.figure if known else faces.stranger(name, dress).figure
    who: Raw = {"id": f"p{new_code()}", "name": known.name if known else name}
    if look := Look.read(figure.layers):
        picks = asdict(look)
        return who | {"body": picks.pop("body"), "dress": picks.pop("dress"), "look": picks}
    return who | {"picture": figure.picture, "figure": figure.drawing, "tint": figure.tint}


def _scene(campaign: Campaign, command: Command, who: object) -> Raw:
    labels = dict.fromkeys(filter(None, map(command.one, CHOICES)))
    scene: Raw = {
        "title": command.one("speaker") or "Meanwhile",
        "lines": [_given({"who": who, "text": command.one("text")})],
        "ways": [{"label": each, "to": run.AFTERWARDS} for each in labels],
    }
    if entry := campaign.notes.filter(code=command.one("handout")).first():
        text = re.sub(r"!\[[^]]*\]\([^)]*\)", "", entry.text).strip()[:MAX_PROSE]
        picture = min(pictures_in(entry.text), key=entry.text.index, default="")
        scene["handout"] = _given(
            {"title": entry.title[:MAX_NAME], "text": text, "picture": picture}
        )
    return scene


def _step(campaign: Campaign, command: Command, who: object) -> Raw:
    one, number = command.one, command.number
    match command.action:
        case "scene":
            return _scene(campaign, command, who)
        case "challenge":
            return {
                "title": "A challenge",
                "skills": [{"skill": each} for each in command.many("skills")],
                "successes": number("successes"),
                "group": bool(one("group")),
                "failed": _given({"hp": one("damage")}),
            } | {name: one(name) for name in ("goal", "difficulty")}
        case "trap":
            return {
                **{name: [{"skill": one(name)}] for name in ("notice", "disarm")},
                **{name: one(name) for name in ("title", "difficulty", "attack", "damage")},
                "hits": "all" if one("all") else "one",
            }
        case "shop":
            stock = [{"item": it} for it in dict.fromkeys(_keys(campaign, one("items"), "Stock"))]
            if not (stock or one("market")):
                raise Refused("Stock: name something to sell, or add the game's wares.")
            return {
                "title": "A market" if one("market") else "A shop",
                "keeper": who,
                "stock": stock,
                "market": bool(one("market")),
                "prices": number("prices"),
                "identifies": outing.NAMING_FEE if one("market") else None,
            }
        case "rest":
            return {
                "title": PLACES[one("place")],
                "place": one("place"),
                "price": number("price"),
                "risk": number("risk"),
            }
        case "battle":
            return {"title": "A battle", "encounter": one("encounter")}
        case "treasure":
            items, rolled = _keys(campaign, one("items"), "Items"), bool(one("rolled"))
            return {"title": "Treasure", "money": number("money"), "items": items, "rolled": rolled}
        case "maze":
            drawn = _map(campaign, one("floor")) if one("floor") else {}
            return {
                "title": drawn.get("name", "The maze"),
                "map": drawn,
                "depth": 1 if drawn else number("depth"),
                "deepest": DEEPEST if one("deeper") else None,
            }
    on = _map(campaign, one("map"))
    return {"title": str(on["name"])[:MAX_NAME], "map": on, "lit": bool(one("lit"))}


def _given(raw: Raw) -> Raw:
    return {key: value for key, value in raw.items() if value}


def _adventure(campaign: Campaign, command: Command) -> Adventure:
    name, dress = command.one("speaker"), "merchant" if command.action == "shop" else "villager"
    cast = [_given(_person(campaign, name, dress))] if name else []
    step = _step(campaign, command, cast[0]["id"] if cast else "")
    step |= {"id": "step", "kind": command.action, "backdrop": command.one("backdrop")}
    whole = {"id": "step", "name": "Step", "text": "A step.", "level": 1, "cast": cast}
    read = read_entry(KIND, whole | {"steps": [_given(step)]})
    if isinstance(read, list):
        field = next(str(each) for each in reversed(("it", *read[0].path)) if str(each).isalpha())
        raise Refused(f"{'Damage' if field == 'hp' else field.capitalize()}: {read[0].message}.")
    return Adventure.model_validate_json(json.dumps(read | {"origin": "house"}))


def lead_in(access: TableAccess, floor: str) -> None:
    """Into the stored floor that has this code."""
    show(access, Command("maze", values=(("floor", floor),)))


def show(access: TableAccess, command: Command) -> None:
    """For a form that has been checked. It takes the place of any step shown before it."""
    campaign, made = access.campaign, _adventure(access.campaign, command)
    if isinstance(maze := made.steps[0], Maze):
        # Its charts and battles must outlast whatever else the GM shows.
        playing.begin(access, outing.around(maze))
        return
    under = IMPROVISED.present(campaign) or ADVENTURES.present(campaign)
    backdrop = under.state.state.backdrop if under else "town"
    playing.clear_the_table(campaign)
    heroes, dice = party.of(access), RandomDice()
    waiting = ADVENTURES.present(campaign) if command.action == "shop" else None
    lent, step = waiting.state.state.finds if waiting else {}, made.steps[0]
    turn = accepted(run.improvise(campaign.game, step, heroes, dice, backdrop, made.cast, lent))
    if command.action == "battle":
        fighting.start(access, accepted(turn.after.apply(Command(FIGHT), dice)).after)
    else:
        IMPROVISED.begin(access, heroes, turn)
