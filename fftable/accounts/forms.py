from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm
from django.http import HttpRequest

from fftable.accounts import passwords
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


class NewPasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(user, request.POST if request.method == "POST" else None)
        self.request, self.account = request, user

    def clean_old_password(self) -> str:
        typed: str = self.cleaned_data["old_password"]
        passwords.confirm(self.request, self.account, typed)
        return typed
