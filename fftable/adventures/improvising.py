"""The GM's short forms, each of which makes an adventure of one step."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import TypeAlias

from fftable.adventures import fighting, party, playing
from fftable.adventures.runs import ADVENTURES, IMPROVISED
from fftable.campaigns import faces
from fftable.campaigns.access import TableAccess
from fftable.campaigns.models import Campaign
from fftable.spoils import wares
from fftable.web.codes import new_code
from fftable.web.writes import Refused, accepted
from rules.adventures import run
from rules.adventures.maze import outing
from rules.adventures.schema.adventure import KIND, Adventure
from rules.adventures.schema.parts import MAX_NAME, MAX_PROSE
from rules.adventures.schema.steps import Maze
from rules.adventures.steps.battle import FIGHT
from rules.art.gallery import names
from rules.art.looks import Look
from rules.core.actions import Action, Choice, Command, Field, menu
from rules.core.character.belongings import MAX_COIN
from rules.core.content.mapped import written_map
from rules.core.pictures import pictures_in
from rules.core.words import name_key
from rules.dice import RandomDice
from rules.grid.floors import DEEPEST
from rules.homemade.reading import read_entry, written

Raw: TypeAlias = dict[str, object]

_DIFFICULTY = menu(
    "difficulty", "Difficulty", {it: it.title() for it in ("moderate", "easy", "hard")}
)
_PLACES = {"inn": "An inn", "camp": "A camp", "shelter": "An hour's shelter", "temple": "A temple"}
_CHOICES = ("choice-1", "choice-2", "choice-3")


def _text(name: str, label: str, *, least: int = 0, most: int = MAX_NAME, value: str = "") -> Field:
    return Field(name, label, "text", least=least, most=most, value=value)


def _number(name: str, label: str, value: int, least: int = 0, most: int = MAX_COIN) -> Field:
    return Field(name, label, "number", least=least, most=most, value=str(value))


def _tick(name: str, label: str) -> Field:
    return Field(name, "", "pick", (Choice("yes", label),), least=0)


def _optional(name: str, label: str, none: str, choices: Mapping[str, str]) -> Field:
    return Field(name, label, "menu", menu(name, label, {"": none, **choices}).choices, least=0)


def _items(label: str, least: int) -> Field:
    return _text("items", f"{label}, separated by commas", least=least, most=MAX_PROSE)


def _backdrop() -> Field:
    named = {each: each.replace("-", " ").capitalize() for each in names("backdrops")}
    return _optional("backdrop", "Backdrop", "As it is", named)


def offers(campaign: Campaign) -> Iterator[Action]:
    def form(kind: str, name: str, *fields: Field) -> Action:
        return Action(kind, name, fields=(*fields, _backdrop()), button="Show")

    game, coin = campaign.game, campaign.game.COIN.capitalize()
    skills = {key: each.name for key, each in game.adventuring.skills.items()}
    defences = {key: each.name for key, each in game.adventuring.DEFENCES.items()}
    entries = campaign.notes.filter(binned=False).values_list("code", "title")
    yield form(
        "scene",
        "Scene",
        _text("speaker", "Who speaks (empty for narration)"),
        _text("text", "Words", least=1, most=MAX_PROSE),
        _optional("handout", "Handout, from the journal", "None", dict(entries)),
        *(_text(name, f"Choice {at} to vote on") for at, name in enumerate(_CHOICES, 1)),
    )
    yield form(
        "challenge",
        "Challenge",
        _text("goal", "What is at stake", least=1, most=MAX_PROSE),
        Field("skills", "Skills", "pick", menu("", "", skills).choices, most=len(skills)),
        _DIFFICULTY,
        _number("successes", "Successes needed", 3, 1, 12),
        _tick("group", "Everyone rolls each time"),
        _text("damage", "Hit points lost by failing, such as 1d6"),
    )
    yield form(
        "trap",
        "Trap",
        _text("title", "Name", least=1, value="A trap"),
        menu("notice", "To notice it", skills),
        menu("disarm", "To disarm it", skills),
        _DIFFICULTY,
        menu("attack", "It attacks", defences),
        _text("damage", "Damage, such as 2d6 or 25%", least=1, value="25%"),
        _tick("all", "It hits everyone"),
    )
    yield form(
        "shop",
        "Shop",
        _text("speaker", "Keeper", least=1, value="Shopkeeper"),
        _items("Stock", 0),
        _tick("market", "Add the game's wares for the party's level"),
        _number("prices", "Prices, as a percentage", 100, 1, 1000),
    )
    yield form(
        "rest",
        "Rest",
        menu("place", "Where", _PLACES),
        _number("price", f"{coin} for each hero", 0),
        _number("risk", "Percentage chance of being disturbed", 0, 0, 100),
    )
    ready = {it.id: f"{it.name} (level {it.level})" for it in game.encounters()}
    yield form("battle", "Battle", menu("encounter", "Encounter", ready))
    yield form(
        "treasure",
        "Treasure",
        _number("money", coin, 0),
        _items("Items", 0),
        _tick("rolled", "Add a roll to suit the party's level"),
    )
    if maps := _maps(campaign):
        yield form("dungeon", "Dungeon", menu("map", "Map", maps), _tick("lit", "All in sight"))
    if game.adventuring.delving:
        own = campaign.maps.filter(saved=True, map__has_key="entrance").values_list("code", "name")
        yield Action(
            "maze",
            "Maze",
            lines=("It is an adventure of its own, with a city to go home to.",),
            fields=(
                _optional("floor", "Floor", "A new one", dict(own)),
                _number("depth", "The depth of a new one", 1, 1, DEEPEST),
                _tick("deeper", "Its stairs lead on down to new floors"),
            ),
            button="Show",
        )


def _maps(campaign: Campaign) -> dict[str, str]:
    """The campaign's own, and the ready encounters'."""
    own = campaign.maps.filter(saved=True).exclude(map__has_key="entrance")
    ready = (each for each in campaign.game.encounters() if each.deployment)
    return dict(own.values_list("code", "name")) | {each.id: each.name for each in ready}


def _map(campaign: Campaign, key: str) -> Raw:
    ready = next((it.deployment for it in campaign.game.encounters() if it.id == key), None)
    return {**written(written_map(ready.map if ready else campaign.maps.get(code=key).battle_map))}


def _keys(campaign: Campaign, typed: str, field: str) -> list[str]:
    named = filter(None, map(str.strip, typed.split(",")))
    return [wares.find(campaign.game, each, field) for each in named]


def _person(campaign: Campaign, name: str, dress: str) -> Raw:
    """One of the cast looks as they do there, and any other name gets a face."""
    cast = (it for it in campaign.people.all() if name_key(it.name) == name_key(name))
    known = next(cast, None)
    figure = known.figure if known else faces.stranger(name, dress).figure
    who: Raw = {"id": f"p{new_code()}", "name": known.name if known else name}
    if look := Look.read(figure.layers):
        picks = asdict(look)
        return who | {"body": picks.pop("body"), "dress": picks.pop("dress"), "look": picks}
    return who | {"picture": figure.picture, "figure": figure.drawing, "tint": figure.tint}


def _scene(campaign: Campaign, command: Command, who: object) -> Raw:
    labels = dict.fromkeys(filter(None, map(command.one, _CHOICES)))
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
            }
        case "rest":
            return {
                "title": _PLACES[one("place")],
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
    """For a well-filled form of the `offers`. It takes the place of any step shown before it."""
    campaign, made = access.campaign, _adventure(access.campaign, command)
    if isinstance(maze := made.steps[0], Maze):
        # Its charts and battles must outlast whatever else the GM shows.
        playing.begin(access, outing.around(maze))
        return
    under = IMPROVISED.present(campaign) or ADVENTURES.present(campaign)
    backdrop = under.state.state.backdrop if under else "town"
    playing.clear_the_table(campaign)
    heroes, dice = party.of(access), RandomDice()
    turn = accepted(run.improvise(campaign.game, made.steps[0], heroes, dice, backdrop, made.cast))
    if command.action == "battle":
        fighting.start(access, accepted(turn.after.apply(Command(FIGHT), dice)).after)
    else:
        IMPROVISED.begin(access, heroes, turn)
