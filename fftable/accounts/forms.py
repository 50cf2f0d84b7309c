from django import forms
from django.contrib.auth.forms import BaseUserCreationForm

from fftable.accounts.models import MAX_NAME, User
from rules.shapes.words import as_line


class LineField(forms.CharField):
    def to_python(self, value: object) -> str:
        return as_line(super().to_python(value) or "")


class NameForm(forms.Form):
    name = LineField(label="Your name at the table", max_length=MAX_NAME)


class AccountForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta(BaseUserCreationForm.Meta):
        model = User
        fields = ("name", "username")
        field_classes = {"name": LineField}
        help_texts = {"username": "For signing in. Letters and digits, with no spaces."}

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])
