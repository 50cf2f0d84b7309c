import base64

from django import forms

from fftable.web.forms import KeyField, KeysField, LineField, PageForm, PressedField
from rules.files.packs import MAX_WITH_PICTURES


class ShelfForm(PageForm):
    """It names an `entry` of a `table`, or a `hero` whose entries are to be accepted as `seen`."""

    action = KeyField()
    table = KeyField()
    entry = KeyField()
    hero = KeyField()
    seen = KeyField()


class Buttons(PageForm):
    """Their names begin with @, so that none can be the name of an entry's field."""

    seen = KeyField()

    def add_prefix(self, field_name: str) -> str:
        return f"@{field_name}"


class EntryButtons(Buttons):
    save = PressedField()
    add = KeyField(1000)
    remove = KeyField(1000)


class WritingButtons(Buttons):
    """`then` is where to go once a part of an adventure is saved. `kind` is a step's."""

    then = KeyField()
    kind = KeyField()


class NewAdventureForm(PageForm):
    name = LineField(required=False)
    copy = KeyField()


class AdventureForm(PageForm):
    """It names a step or a person by `key`, or gives the `kind` and `title` of a new step."""

    action = KeyField()
    key = KeyField()
    kind = KeyField()
    title = LineField(required=False)


class CopyQuery(PageForm):
    copy = KeyField()


class PackForm(PageForm):
    """First the `file`. Then its entries come back as `pack`, with the GM's yes in `seen`."""

    file = forms.FileField(required=False, allow_empty_file=True)
    pack = forms.CharField(required=False)
    seen = KeyField()
    same = KeysField()
    maps = KeysField()

    def clean_pack(self) -> bytes:
        try:
            return base64.urlsafe_b64decode(self.cleaned_data["pack"])
        except ValueError:
            raise forms.ValidationError("That form is incomplete. Choose the file again.") from None

    def clean(self) -> None:
        if upload := self.cleaned_data.get("file"):
            self.cleaned_data["pack"] = upload.read(MAX_WITH_PICTURES + 1)
        elif not self.cleaned_data.get("pack"):
            raise forms.ValidationError("Choose a pack file to import.")
