import re

from django import forms

from fftable.web.forms import KeyField, LineField, NumberField, PageForm, PressedField, ProseField
from fftable.web.writes import Refused
from rules.files.maps import MAX_NAME
from rules.grid.floor_plans import keys_of
from rules.grid.floors import DEEPEST, LOOKS, MAX_COUNT, MAX_TEXT, Floor, key_name
from rules.grid.maps import MAX_SIDE, Map
from rules.grid.marks import THEMES
from rules.grid.segments import UNIT, Point, centre
from rules.grid.squares import read_square
from rules.homemade.ids import stem

_POINT = re.compile(r"(-?[0-9]{1,6}),(-?[0-9]{1,6})")
_MOST_POINTS = 2000
# Where squares are added or cut, and the share of them that is at the left and the top.
ANCHORS = {"right and bottom": 0, "all round": 0.5, "left and top": 1}


class MapsForm(PageForm):
    action = KeyField()
    kind = KeyField()
    size = KeyField()
    seed = KeyField()
    map = KeyField()
    floor = KeyField()
    depth = NumberField()


class ActionForm(PageForm):
    action = KeyField()


class StrokeForm(PageForm):
    """A script sends `points` in hundredths of a square. The plain form has two squares."""

    tool = KeyField()
    monster = KeyField()
    rectangle = PressedField()
    points = forms.CharField(required=False)
    start = KeyField()
    end = KeyField()

    def clean_points(self) -> list[Point]:
        found = _POINT.findall(self.cleaned_data["points"])
        if len(found) > _MOST_POINTS:
            raise forms.ValidationError("That stroke is too long. Draw it in parts.")
        return [(int(x), int(y)) for x, y in found]

    @property
    def fills(self) -> bool:
        """Whether a brush is to fill a rectangle."""
        return bool(self.valid()["rectangle"] or not self.valid()["points"])

    def stroke(self, on: Map, label: str = "", gesture: str = "") -> list[Point]:
        """For the tool of this label and gesture."""
        sent = self.valid()
        if sent["points"]:
            return list(sent["points"])
        corners = bool(gesture in ("line", "box") and sent["end"])
        points = self._typed_points(on.width, on.height, corners=corners)
        if gesture == "line" and points[0] == points[-1]:
            raise Refused(f"A {label.lower()} runs between two corners. Give both.")
        return points

    def _typed_points(self, width: int, height: int, *, corners: bool) -> list[Point]:
        sent, points = self.valid(), []
        last = width - (not corners), height - (not corners)
        for text in (sent["start"], sent["end"] or sent["start"]):
            square = read_square(text)
            if not square or not (0 <= square[0] <= last[0] and 0 <= square[1] <= last[1]):
                raise Refused(f"Give a column and a row, from 0,0 to {last[0]},{last[1]}.")
            points.append((square[0] * UNIT, square[1] * UNIT) if corners else centre(square))
        return points


class FloorStrokeForm(StrokeForm):
    text = ProseField(
        required=False,
        max_length=MAX_TEXT,
        error_messages={"max_length": f"A message can be {MAX_TEXT} characters long."},
    )
    key = KeyField()
    count = NumberField()

    def key_id(self, floor: Floor) -> str:
        """“Brass”, “brass key” and “The brass key” are one key, which the floor may have."""
        if not (typed := self.valid()["key"]):
            return ""
        if not (plain := stem(typed).removeprefix("the-")):
            raise Refused("A key's name needs some letters from a to z, or digits.")
        known = {key_name(each): each for each in keys_of(floor)}
        return known.get(key_name(plain), plain)

    def how_many(self) -> int:
        if (count := self.valid()["count"]) not in range(1, MAX_COUNT + 1):
            raise Refused(f"A group has from 1 to {MAX_COUNT} monsters.")
        return int(count)


def _whole(least: int, most: int, what: str) -> forms.IntegerField:
    faults = ("required", "invalid", "min_value", "max_value")
    words = dict.fromkeys(faults, f"{what} is a whole number from {least} to {most}.")
    return forms.IntegerField(min_value=least, max_value=most, error_messages=words)


class _NamedForm(PageForm):
    name = LineField(max_length=MAX_NAME, error_messages={"required": "Give the map a name."})


class FloorForm(_NamedForm):
    depth = _whole(1, DEEPEST, "The depth")
    wandering = _whole(0, 100, "The chance of wanderers")
    look = forms.ChoiceField(choices=[(each, each) for each in LOOKS])


class SettingsForm(_NamedForm):
    theme = forms.ChoiceField(choices=[(each, each) for each in THEMES])
    fog = PressedField()


class SizeForm(PageForm):
    width = NumberField()
    height = NumberField()
    anchor = forms.ChoiceField(choices=[(each, each) for each in ANCHORS])

    def clean(self) -> None:
        if None in (self.cleaned_data["width"], self.cleaned_data["height"]):
            raise forms.ValidationError(
                f"Give the columns and the rows, each from 1 to {MAX_SIDE}."
            )


class GridForm(PageForm):
    across = forms.FloatField(
        min_value=1,
        max_value=MAX_SIDE,
        error_messages=dict.fromkeys(
            ("invalid", "min_value", "max_value"), f"A picture is 1 to {MAX_SIDE} squares across."
        ),
    )
    left = forms.FloatField(min_value=-100_000, max_value=100_000)
    top = forms.FloatField(min_value=-100_000, max_value=100_000)
