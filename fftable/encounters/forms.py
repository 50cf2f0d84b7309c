from fftable.web.forms import KeyField, KeysField, PageForm, PressedField, ProseField


class StartForm(PageForm):
    """It starts a `ready` encounter, the same but `mapless`, or a saved `plan`."""

    heroes = KeysField()
    ready = KeyField()
    mapless = KeyField()
    plan = KeyField()
    make = PressedField()


class MakeForm(PageForm):
    """`make` is the ready encounter to open in the builder, or empty for a new one."""

    heroes = KeysField()
    make = KeyField()


class ChangeForm(PageForm):
    """The rest of a change is a command, whose fields follow from the game."""

    action = KeyField()
    notes = ProseField(required=False)


class BackdropForm(PageForm):
    backdrop = KeyField()
