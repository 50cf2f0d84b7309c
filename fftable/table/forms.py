"""What the shared page sends, apart from the games' actions."""

from django.core.exceptions import ValidationError
from django.http import QueryDict

from fftable.campaigns.models import MAX_NAME
from fftable.memory.models import MAX_LINE, MAX_NOTES
from fftable.web.forms import KeyField, LineField, NumberField, PageForm, PressedField, ProseField
from fftable.web.writes import Refused

MAX_MESSAGE = 1000


def switched_on(sent: QueryDict, name: str, on: str = "yes", off: str = "no") -> bool:
    if sent.get(name) not in (on, off):
        raise Refused("The form did not say whether to turn that on or off.")
    return sent[name] == on


class MessageField(ProseField):
    def validate(self, value: str) -> None:
        if not 1 <= len(value) <= MAX_MESSAGE:
            raise ValidationError(
                f"A message takes 1 to {MAX_MESSAGE:,} characters, and this has {len(value):,}."
            )


def _at_most(what: str) -> dict[str, str]:
    return {"max_length": f"{what} %(limit_value)d characters, and this has %(show_value)d."}


class ChatForm(PageForm):
    text = MessageField()
    speaker = LineField(
        required=False, max_length=MAX_NAME, error_messages=_at_most("A name takes")
    )


class PersonForm(PageForm):
    name = LineField(
        max_length=MAX_NAME,
        error_messages=_at_most("A name takes") | {"required": "Give them a name."},
    )
    about = LineField(
        required=False, max_length=MAX_LINE, error_messages=_at_most("The line takes")
    )
    notes = ProseField(
        required=False, max_length=MAX_NOTES, error_messages=_at_most("The notes take")
    )


class RecapForm(PageForm):
    """`recap` is the button that was pressed."""

    recap = KeyField()
    story = ProseField(required=False)
    last_fact = NumberField()


class WhisperForm(PageForm):
    whisper = MessageField()
    hearer = KeyField()


class RollForm(PageForm):
    expression = LineField(required=False)
    label = LineField(required=False)
    secret = PressedField()


class HeroForm(PageForm):
    hero = KeyField()


class ConsentForm(HeroForm):
    answer = KeyField()


class BuildForm(PageForm):
    ally = PressedField()
