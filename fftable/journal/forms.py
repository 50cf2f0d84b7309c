from fftable.journal.writing import Draft
from fftable.web.forms import KeyField, LineField, PageForm, PressedField, ProseField


class NoteForm(PageForm):
    """An entry as it is typed, and the `base` from which it was begun. A draft knows its faults."""

    title = LineField(required=False)
    text = ProseField(required=False)
    readers = KeyField()
    base_title = LineField(required=False)
    base_text = ProseField(required=False)
    base_readers = KeyField()
    preview = PressedField()

    def draft(self, *, is_gm: bool, prefix: str = "") -> Draft:
        """Only a GM's form says who reads it."""
        title, text, readers = (self.valid()[prefix + it] for it in ("title", "text", "readers"))
        return Draft(title, text, readers == "all" if readers else not is_gm)
