"""The GM's short forms, one for each kind of step that can be improvised."""

from collections.abc import Iterator, Mapping

from fftable.campaigns.models import Campaign
from rules.adventures.schema.parts import MAX_NAME, MAX_PROSE
from rules.art.gallery import names
from rules.core.actions import Action, Choice, Field, menu
from rules.core.character.belongings import MAX_COIN
from rules.core.game import Game
from rules.grid.floors import DEEPEST

_DIFFICULTY = menu(
    "difficulty", "Difficulty", {it: it.title() for it in ("moderate", "easy", "hard")}
)
PLACES = {"inn": "An inn", "camp": "A camp", "shelter": "An hour's shelter", "temple": "A temple"}
CHOICES = ("choice-1", "choice-2", "choice-3")


def _text(name: str, label: str, *, least: int = 0, most: int = MAX_NAME, value: str = "") -> Field:
    return Field(name, label, "text", least=least, most=most, value=value)


def _number(name: str, label: str, value: int, least: int = 0, most: int = MAX_COIN) -> Field:
    return Field(name, label, "number", least=least, most=most, value=str(value))


def _tick(name: str, label: str) -> Field:
    return Field(name, "", "pick", (Choice("yes", label),), least=0)


def _optional(name: str, label: str, none: str, choices: Mapping[str, str]) -> Field:
    return Field(name, label, "menu", menu(name, label, {"": none, **choices}).choices, least=0)


def _items(label: str) -> Field:
    return _text("items", f"{label}, separated by commas", most=MAX_PROSE)


def _backdrop() -> Field:
    named = {each: each.replace("-", " ").capitalize() for each in names("backdrops")}
    return _optional("backdrop", "Backdrop", "As it is", named)


def _form(kind: str, *fields: Field) -> Action:
    return Action(kind, kind.capitalize(), fields=(*fields, _backdrop()), button="Show")


def offers(campaign: Campaign) -> Iterator[Action]:
    game, coin = campaign.game, campaign.game.COIN.capitalize()
    yield _scene(campaign)
    yield from _trials(game)
    yield _form(
        "shop",
        _text("speaker", "Keeper", least=1, value="Shopkeeper"),
        _items("Stock"),
        _tick("market", "Add the game's wares for the party's level"),
        _number("prices", "Prices, as a percentage", 100, 1, 1000),
    )
    yield _form(
        "rest",
        menu("place", "Where", PLACES),
        _number("price", f"{coin} for each hero", 0),
        _number("risk", "Percentage chance of being disturbed", 0, 0, 100),
    )
    ready = {it.id: f"{it.name} (level {it.level})" for it in game.encounters()}
    yield _form("battle", menu("encounter", "Encounter", ready))
    yield _form(
        "treasure",
        _number("money", coin, 0),
        _items("Items"),
        _tick("rolled", "Add a roll to suit the party's level"),
    )
    if maps := _maps(campaign):
        yield _form("dungeon", menu("map", "Map", maps), _tick("lit", "All in sight"))
    if game.adventuring.delving:
        yield _maze(campaign)


def _scene(campaign: Campaign) -> Action:
    entries = campaign.notes.filter(binned=False).values_list("code", "title")
    return _form(
        "scene",
        _text("speaker", "Who speaks (empty for narration)"),
        _text("text", "Words", least=1, most=MAX_PROSE),
        _optional("handout", "Handout, from the journal", "None", dict(entries)),
        *(_text(name, f"Choice {at} to vote on") for at, name in enumerate(CHOICES, 1)),
    )


def _trials(game: Game) -> Iterator[Action]:
    skills = {key: each.name for key, each in game.adventuring.skills.items()}
    defences = {key: each.name for key, each in game.adventuring.DEFENCES.items()}
    yield _form(
        "challenge",
        _text("goal", "What is at stake", least=1, most=MAX_PROSE),
        Field("skills", "Skills", "pick", menu("", "", skills).choices, most=len(skills)),
        _DIFFICULTY,
        _number("successes", "Successes needed", 3, 1, 12),
        _tick("group", "Everyone rolls each time"),
        _text("damage", "Hit points lost by failing, such as 1d6"),
    )
    yield _form(
        "trap",
        _text("title", "Name", least=1, value="A trap"),
        menu("notice", "To notice it", skills),
        menu("disarm", "To disarm it", skills),
        _DIFFICULTY,
        menu("attack", "It attacks", defences),
        _text("damage", "Damage, such as 2d6 or 25%", least=1, value="25%"),
        _tick("all", "It hits everyone"),
    )


def _maze(campaign: Campaign) -> Action:
    own = campaign.maps.filter(saved=True, map__has_key="entrance").values_list("code", "name")
    return Action(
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
