"""Settings. What differs between hosts comes from the environment; see docs/architecture.md."""

import os
from datetime import timedelta
from pathlib import Path

import dj_database_url

from fftable.datadir import data_dir, secret_key

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir()

SECRET_KEY = secret_key(DATA_DIR)
DEBUG = os.environ.get("FFTABLE_DEBUG") == "1"
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
# The names that other devices use, best first. `fftable serve --lan` fills this in.
LAN_HOSTS = os.environ.get("FFTABLE_HOSTS", "").replace(",", " ").split()
ALLOWED_HOSTS = LOOPBACK_HOSTS + LAN_HOSTS

SQLITE: dj_database_url.DBConfig = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(DATA_DIR / "fftable.sqlite3"),
    # Without IMMEDIATE, a transaction that reads and then writes fails at once if it is raced.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL",
    },
}
DATABASES = {"default": dj_database_url.config() if os.environ.get("DATABASE_URL") else SQLITE}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
    "rules",
    "fftable.accounts",
    "fftable.characters",
    "fftable.campaigns",
    "fftable.journal",
    "fftable.encounters",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "fftable.web.middleware.limits_and_policies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "fftable.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["rules.templatetags.table"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "rules.templatetags.table.guard",
            ],
        },
    }
]

# Imports point one way, so an app learns of the one above it through these two functions.
TABLE_OF_CHARACTER = "fftable.campaigns.party.table_of"
SCENE_ON_TABLE = "fftable.encounters.scene.scene"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_LOCKOUT_PARAMETERS = ["ip_address"]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True

# Cookies ignore the port, so Django's usual names would clash with any other app on localhost.
SESSION_COOKIE_NAME = "fftable_session"
CSRF_COOKIE_NAME = "fftable_csrf"
# The cookie is all that a guest has.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
MAX_REQUEST_BYTES = 1_000_000

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

# Only errors: a warning for a 404 would put a mistyped invitation link in the log.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    # The visitor is told instead, by 400.html.
    "loggers": {"django.security.DisallowedHost": {"level": "CRITICAL"}},
}
