import re

from django import forms

from fftable.web.forms import KeyField, LineField, NumberField, PageForm, PressedField
from fftable.web.writes import Refused
from rules.files.maps import MAX_NAME
from rules.grid.maps import MAX_SIDE
from rules.grid.marks import THEMES
from rules.grid.segments import UNIT, Point, centre
from rules.grid.squares import read_square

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

    def typed_points(self, width: int, height: int, *, corners: bool) -> list[Point]:
        sent, points = self.valid(), []
        last = width - (not corners), height - (not corners)
        for text in (sent["start"], sent["end"] or sent["start"]):
            square = read_square(text)
            if not square or not (0 <= square[0] <= last[0] and 0 <= square[1] <= last[1]):
                raise Refused(f"Give a column and a row, from 0,0 to {last[0]},{last[1]}.")
            points.append((square[0] * UNIT, square[1] * UNIT) if corners else centre(square))
        return points


class SettingsForm(PageForm):
    name = LineField(max_length=MAX_NAME, error_messages={"required": "Give the map a name."})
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
