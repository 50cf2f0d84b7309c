from typing import ClassVar

from django import forms
from django.contrib.auth.forms import BaseUserCreationForm, PasswordChangeForm
from django.http import HttpRequest, QueryDict

from fftable.accounts import names, passwords
from fftable.accounts.models import MAX_NAME, User
from fftable.web.forms import LineField, PageForm, PressedField


class NameForm(forms.Form):
    name = LineField(
        label="Your name at the table",
        max_length=MAX_NAME,
        validators=[names.check_unmarked],
        widget=forms.TextInput({"autofocus": True}),
    )

    def __init__(self, user: User | None, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.user:
            names.check(self.user, name)
        return name


class FirstPasswordForm(BaseUserCreationForm):  # type: ignore[type-arg]
    class Meta(BaseUserCreationForm.Meta):
        model = User
        fields: ClassVar[tuple[str, ...]] = ("username",)
        field_classes = {"name": LineField}
        help_texts = {"username": "For signing in. Letters and digits, with no spaces."}
        widgets = {"name": forms.TextInput({"autofocus": True})}

    def clean_username(self) -> str:
        return User.normalize_username(self.cleaned_data["username"])


class AccountForm(FirstPasswordForm):
    class Meta(FirstPasswordForm.Meta):
        fields = ("name", "username")

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        names.check_unmarked(name)
        return name


class NewPasswordForm(PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(user, request.POST if request.method == "POST" else None)
        self.request, self.account = request, user

    def clean_old_password(self) -> str:
        typed: str = self.cleaned_data["old_password"]
        passwords.confirm(self.request, self.account, typed)
        return typed


class DeleteForm(forms.Form):
    """Whoever has a password gives it. A guest who has none types a word."""

    password = forms.CharField(
        label="Your password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )
    word = LineField(
        label="Type “delete” to confirm", widget=forms.TextInput({"autocomplete": "off"})
    )

    def __init__(self, request: HttpRequest, user: User) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.request, self.user = request, user
        del self.fields["word" if user.has_password else "password"]

    def clean_password(self) -> None:
        passwords.confirm(self.request, self.user, self.cleaned_data["password"])

    def clean_word(self) -> None:
        if self.cleaned_data["word"].strip("“”\"'.").casefold() != "delete":
            raise forms.ValidationError("That is not the word “delete”, so nothing is deleted.")


class OpenAccountsForm(PageForm):
    open = PressedField()
