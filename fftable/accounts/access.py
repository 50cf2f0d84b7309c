"""Who is asking, and the link that makes the first account."""

from django.contrib.auth import login
from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac

from fftable.accounts.models import User


def signed_in(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def user_or_404(request: HttpRequest) -> User:
    if not (user := signed_in(request)):
        raise Http404
    return user


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, "django.contrib.auth.backends.ModelBackend")


def has_owner() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def setup_secret() -> str:
    """Follows from the secret key, so the link outlives a restart."""
    return salted_hmac("fftable.setup", "owner", algorithm="sha256").hexdigest()[:32]


def setup_path() -> str:
    return reverse("setup", args=[setup_secret()])
