from fftable.web.forms import KeyField, NumberField, PageForm, ProseField
from rules.core.character.builder import Pick


class GameForm(PageForm):
    system = KeyField()


class PickForm(PageForm):
    pick = KeyField()
    text = ProseField(required=False)

    @property
    def picked(self) -> Pick:
        return Pick(self.valid()["pick"], self.valid()["text"])


class StatForm(PageForm):
    stat = KeyField()


class PageQuery(PageForm):
    """`look` is what is selected but not chosen in the builder, and `level` an earlier one.

    `wanted` is a change that lacks consent, so that the offer to ask for it outlasts an update.
    """

    look = KeyField()
    wanted = KeyField()
    level = NumberField()
