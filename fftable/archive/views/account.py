from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from fftable.accounts.access import user_or_404
from fftable.accounts.forms import DeleteForm
from fftable.archive.departure import Departure
from fftable.web.writes import Refused


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user = user_or_404(request)
    form = DeleteForm(request, user)
    if form.is_valid():
        try:
            Departure(user).delete_account()
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.info(request, "Your account is deleted.")
            return redirect("home")
    departure = Departure(user)
    context = {"form": form, "obstacles": departure.obstacles, "effects": departure.effects}
    return render(request, "accounts/delete.html", context, status=422 if form.errors else 200)
