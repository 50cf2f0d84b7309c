"""What the shared page sends, apart from the games' actions."""

from django.core.exceptions import ValidationError

from fftable.web.forms import KeyField, LineField, PageForm, PressedField, ProseField

MAX_MESSAGE = 1000


class MessageField(ProseField):
    def validate(self, value: str) -> None:
        if not 1 <= len(value) <= MAX_MESSAGE:
            raise ValidationError(
                f"A message takes 1 to {MAX_MESSAGE:,} characters, and this has {len(value):,}."
            )


class ChatForm(PageForm):
    text = MessageField()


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
