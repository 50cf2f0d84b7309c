"""Small mazes made to order."""

from rules.dice import Dice, RandomDice, TableDice
from tests.rules.adventures.making import END, step
from tests.rules.adventures.table import ANN, Table

CITY = step("city", ways=[{"to": "maze", "label": "Down"}, {"to": "end", "label": "Stop"}])
# A corridor, with a room at its end behind whatever {door} is.
HALL = """
+--+--+--+--+--+--+
|Up a  b  c {door}d  Dn|
+--+--+--+--+--+--+
"""


class Fixed(Dice):
    """Every die shows its lowest face, or its highest."""

    def __init__(self, *, low):
        self.low = low

    def roll(self, sides):
        return 1 if self.low else sides

    def named(self, name):
        return self

    def uncounted(self, after=0):
        pass

    @property
    def aside(self):
        return self


# Low rolls succeed and bring monsters. High ones fail and bring none.
LOW, HIGH = Fixed(low=True), Fixed(low=False)


def floor(*features, door=" ", plan=HALL, **more):
    given = {"facing": "east", "wandering": 0, "features": features} | more
    return {"plan": plan.format(door=door), **given}


def on(label, kind, **more):
    return {"kind": kind, "on": label, **more}


def steps(drawn, *others, **more):
    maze = step("maze", "maze", **{"map": drawn, "up": "city", "down": "end"} | more)
    return [{key: it for key, it in maze.items() if it}, CITY, *others, END]


class Maze(Table):
    """Unless a test says otherwise, nothing is noticed and no monster wanders by."""

    def __init__(self, drawn, *others, hosted=False, whole=None, **more):
        given = steps(drawn, *others, **more)
        super().__init__(*given, system="wizardry", hosted=hosted, **(whole or {}))

    def go(self, *actions, dice=HIGH, by=ANN, **values):
        for action in actions:
            turn = self.do(action, dice=dice, by=by, **values)
        return turn

    def walk(self, x, y=0, **more):
        return self.go("walk", to=f"{x},{y}", **more)

    def forward(self, count):
        return self.go(*["forward"] * count)

    def offers(self, viewer=ANN):
        return {each.key: each for each in self.run.actions("", viewer)}

    def real(self, action, face):
        """With that face in the first of its boxes."""
        return self.go(action, dice=TableDice({self.offers()[action].dice[0].key: (face,)}, HIGH))

    def battle(self, ending):
        self.go("fight")
        return self.take(self.run.after_battle(ending, HIGH))

    def meddle(self, action, **values):
        return self.do(f"maze-{action}", dice=RandomDice(0), **values)

    @property
    def body(self):
        return self.view().body

    @property
    def square(self):
        return self.run.state.delve.stands[self.at].at

    @property
    def ahead(self):
        return next(it.front for it in self.body.sight.cells if (it.ahead, it.aside) == (0, 0))

    @property
    def marks(self):
        return {each.at: each.kind for each in self.body.chart.marks}
