from typing import Any

from django.core.exceptions import ValidationError
from django.http import QueryDict

from fftable.accounts.forms import NameForm
from fftable.accounts.models import User
from fftable.campaigns.models import MAX_NAME, MAX_SEATS, Campaign
from fftable.web.forms import KeyField, LineField, NumberField, PageForm, PressedField, SearchForm
from rules.core.words import name_key


class JoinForm(NameForm):
    """Someone who is signed in is asked for a name only if theirs is taken at this table."""

    def __init__(self, campaign: Campaign, user: User | None, data: QueryDict | None = None):
        if user and data is not None:
            data = data.copy()
            data.setdefault("name", user.name)
        super().__init__(user, data)
        self.campaign = campaign
        self.members = {name_key(str(it)): it for it in campaign.memberships.select_related("user")}
        # With a keyboard up, a phone would hide the names of those who are coming back.
        self.fields["name"].widget.attrs["autofocus"] = len(self.members) == 1
        if user and user.memberships.exists():
            self.fields[
                "name"
            ].help_text = f"Someone here is called {user}. A new name is for your other tables too."

    @property
    def asks_name(self) -> bool:
        return not self.user or name_key(self.user.name) in self.members or bool(self.errors)

    def clean_name(self) -> str:
        name = super().clean_name()
        if member := self.members.get(name_key(name)):
            back = "" if member.is_gm else f", or if that is you, choose “I am {member}”"
            raise ValidationError(f"{member} is at this table already. Use another name{back}.")
        return name

    def clean(self) -> dict[str, Any]:
        if len(self.members) >= MAX_SEATS:
            raise ValidationError(f"This table has {MAX_SEATS} members, which is the limit.")
        return self.cleaned_data


class CampaignNameForm(PageForm):
    name = LineField(
        max_length=MAX_NAME,
        error_messages=dict.fromkeys(
            ("required", "max_length"), f"A campaign's name takes 1 to {MAX_NAME} characters."
        ),
    )


class NewCampaignForm(CampaignNameForm):
    system = KeyField()


class MembersForm(PageForm):
    """An action on the table's links, or on one `seat`. `keep` copies a leaver's heroes."""

    action = KeyField()
    seat = NumberField()
    keep = PressedField()


class ReturnForm(PageForm):
    """A returning player asks for a `seat`, or takes the request back."""

    seat = KeyField()
    withdraw = PressedField()


class LogQuery(SearchForm):
    """`session` is a session's number, or 0 for between them."""

    session = NumberField()
    page = NumberField()
