from django import forms

from fftable.web.forms import KeyField, PageForm


class CampaignFileForm(PageForm):
    file = forms.FileField(
        allow_empty_file=True, error_messages={"required": "Choose a campaign file to import."}
    )


class RestoreForm(PageForm):
    thing = KeyField()


class SeatRequestForm(PageForm):
    request = KeyField()
    action = KeyField()


class VacancyForm(PageForm):
    seat = KeyField()
    action = KeyField()
    claimant = KeyField()
