from fftable.web.forms import KeyField, PageForm


class RestoreForm(PageForm):
    thing = KeyField()


class SeatRequestForm(PageForm):
    request = KeyField()
    action = KeyField()


class VacancyForm(PageForm):
    seat = KeyField()
    action = KeyField()
    claimant = KeyField()
