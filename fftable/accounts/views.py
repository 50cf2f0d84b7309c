from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST

from fftable.accounts import access, names
from fftable.accounts.forms import (
    AccountForm,
    FirstPasswordForm,
    NameForm,
    NewPasswordForm,
    OpenAccountsForm,
)
from fftable.accounts.models import Host, User

sign_in = auth.LoginView.as_view(
    template_name="accounts/sign_in.html", extra_context={"accounts_open": Host.allows_accounts}
)
sign_out = auth.LogoutView.as_view()


@transaction.atomic
def setup(request: HttpRequest, secret: str) -> HttpResponse:
    if not constant_time_compare(secret, access.setup_secret()):
        raise Http404
    Host.objects.select_for_update().get_or_create(pk=1)
    if access.has_owner():
        raise Http404
    return _make_account(request, User(is_superuser=True, is_staff=True), "accounts/setup.html")


def sign_up(request: HttpRequest) -> HttpResponse:
    """A guest who signs up keeps their heroes and their seats, and any password that they have."""
    user = User.objects.filter(pk=request.user.pk or 0).first() or User(is_guest=True)
    if not user.is_guest:
        return redirect("account")
    if not Host.allows_accounts():
        raise PermissionDenied("The host of this server has not opened it to new accounts.")
    if user.pk and user.has_password:
        if request.method == "POST":
            User.objects.filter(pk=user.pk).update(is_guest=False)
            messages.info(request, "You have an account, and sign in as before.")
        return redirect("account")
    user.is_guest, user.username = False, ""
    return _make_account(request, user, "accounts/sign_up.html")


def _make_account(request: HttpRequest, user: User, template: str) -> HttpResponse:
    form = AccountForm(request.POST or None, instance=user)
    if form.is_valid() and _stored(form):
        access.sign_in(request, user)
        return redirect("home")
    return render(request, template, {"form": form}, status=422 if form.errors else 200)


def _stored(form: FirstPasswordForm) -> bool:
    """The password is hashed before any lock is taken, since that is slow."""
    user: User = form.save(commit=False)
    try:
        with transaction.atomic():
            if user.pk:
                names.lock(user)
                names.check(user, user.name)
            user.save()
    except IntegrityError:
        form.add_error("username", "That username was taken a moment ago.")
    except ValidationError as error:
        form.add_error(None, error)
    return not form.errors


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = access.user_or_404(request)
    form = NameForm(user, request.POST or None)
    form.initial["name"] = user.name
    if form.is_bound:
        with transaction.atomic():
            names.lock(user)
            if form.is_valid():
                names.rename(user, form.cleaned_data["name"])
                messages.info(request, "Your name is saved.")
                return redirect("account")
    context = {"form": form, "accounts_open": Host.allows_accounts()}
    return render(request, "accounts/account.html", context, status=422 if form.errors else 200)


@login_required
def set_password(request: HttpRequest) -> HttpResponse:
    """The guest stays a guest, which is why a server that is closed to new accounts allows it."""
    user = User.objects.get(pk=access.user_or_404(request).pk)
    if user.has_password:
        return redirect("change-password")
    user.username = ""
    form = FirstPasswordForm(request.POST or None, instance=user)
    if form.is_valid() and _stored(form):
        update_session_auth_hash(request, user)
        messages.info(request, f"You can sign in as {user.username} on any device.")
        return redirect("home")
    status = 422 if form.errors else 200
    return render(request, "accounts/set_password.html", {"form": form}, status=status)


@login_required
def change_password(request: HttpRequest) -> HttpResponse:
    user = access.user_or_404(request)
    if not user.has_password:
        raise PermissionDenied("You have no password to change. Set one on your account's page.")
    form = NewPasswordForm(request, user)
    if form.is_valid():
        form.save()
        update_session_auth_hash(request, user)
        messages.info(request, "Your password is changed, and your other devices are signed out.")
        return redirect("account")
    status = 422 if form.errors else 200
    return render(request, "accounts/password.html", {"form": form}, status=status)


@require_POST
@login_required
def open_accounts(request: HttpRequest) -> HttpResponse:
    if not access.user_or_404(request).is_superuser:
        raise PermissionDenied("Only the owner of this server can do that.")
    wanted = OpenAccountsForm(request.POST).valid()["open"]
    Host.objects.update_or_create(pk=1, defaults={"accounts_open": wanted})
    return redirect("account")
