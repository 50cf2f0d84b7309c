"""An adventure made of one maze, with a city to go home to."""

from rules.adventures.schema.adventure import Adventure
from rules.adventures.schema.parts import Speech, Way
from rules.adventures.schema.steps import Lodging, Maze, Scene, Shop

_SQUARE = "square"
# What a market asks to name a find, for each floor of its depth.
NAMING_FEE = 20


def around(maze: Maze) -> Adventure:
    """The party begins at the entrance. The last stairs lead back to the city too."""
    level, back = maze.depths[0], {"next": _SQUARE}
    stairs = bool(not maze.map or (maze.map.read.floor and maze.map.read.floor.stairs))
    leads = {"up": _SQUARE, "down": _SQUARE if stairs else None, "backdrop": "city"}
    services = (
        Lodging(id="inn", kind="rest", title="The inn", backdrop="tavern", place="inn", price=5),
        Shop(id="market", kind="shop", title="The market", backdrop="market", market=True,
             identifies=NAMING_FEE),
        Lodging(id="temple", kind="rest", title="The temple", backdrop="temple", place="temple"),
    )  # fmt: skip
    farewell = (Speech(text="The party has had enough of the dark, for now."),)
    end = Scene(id="end", kind="scene", title="Home", lines=farewell, ending="good")
    labels = {
        maze.id: "Into the maze",
        **{it.id: it.title for it in services},
        end.id: "End the expedition",
    }
    square = Scene(
        id=_SQUARE, kind="scene", title="The city", backdrop="city",
        ways=tuple(Way(to=to, label=label) for to, label in labels.items()),
    )  # fmt: skip
    steps = (
        Maze.model_validate({name: getattr(maze, name) for name in Maze.model_fields} | leads),
        square,
        *(each.model_copy(update=back) for each in services),
        end,
    )
    return Adventure(
        id="outing", name=maze.title, origin="house", text=maze.title, level=level, steps=steps
    )
