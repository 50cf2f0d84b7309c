"""Fields that read what people really type, and forms for pages that draw their own fields."""

from typing import Any

from django import forms
from django.http import HttpRequest

from fftable.web.writes import Refused
from rules.core.words import as_line, as_number, as_prose


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return as_line(super().to_python(value) or "")


class ProseField(forms.CharField):
    def to_python(self, value: object) -> str:
        return as_prose(str(value or ""))


class KeyField(forms.Field):
    """A code or a key that the page has supplied, and that the view looks up."""

    def __init__(self, longest: int = 200) -> None:
        super().__init__(required=False)
        self.longest = longest

    def to_python(self, value: object) -> str:
        return as_line(str(value or ""))[: self.longest]


class KeysField(forms.Field):
    """The values of the boxes that are ticked."""

    widget = forms.CheckboxSelectMultiple

    def __init__(self) -> None:
        super().__init__(required=False)


class NumberField(forms.Field):
    """None unless it is a whole number."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: object) -> int | None:
        return as_number(str(value or ""))


class PressedField(forms.Field):
    """Whether a button or a box of this name was sent, with any value."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: object) -> bool:
        return value is not None


class PageForm(forms.Form):
    def valid(self) -> dict[str, Any]:
        """The cleaned data. Raises Refused with the first fault, for the page's notice."""
        for errors in self.errors.values():
            raise Refused(errors[0])
        return self.cleaned_data


class SearchForm(PageForm):
    q = LineField(required=False)


class SeenForm(PageForm):
    """`seen` says how things stood on the page that sent it, so that a stale one can be refused."""

    seen = KeyField()

    @property
    def revision(self) -> str:
        return str(self.valid()["seen"])


def sent_file(request: HttpRequest, what: str, most: int) -> bytes:
    """The field `file`, cut one byte past `most` so that its reader can refuse it."""
    if not (upload := request.FILES.get("file")):
        raise Refused(f"Choose {what} to import.")
    data: bytes = upload.read(most + 1)
    return data
