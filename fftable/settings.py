"""Settings. What differs between hosts comes from the environment; see docs/hosting.md."""

import os
from datetime import datetime, timedelta
from pathlib import Path

import dj_database_url

from fftable import hosting
from fftable.datadir import DATABASE_FILE, data_dir, secret_key
from fftable.storage.postgres import database_from
from rules.art.gallery import DRAWINGS

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates and static files inside the package; a checkout has them beside it.
ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
DATA_DIR = data_dir()

SECRET_KEY = hosting.shared_key() or secret_key(DATA_DIR)
SITE = hosting.site()
# Django's debug pages show secrets, so a public host never has them.
DEBUG = os.environ.get("FFTABLE_DEBUG") == "1" and not SITE
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
# `fftable serve --lan` sets this, for its workers to inherit.
ON_LAN = os.environ.get("FFTABLE_ON_LAN") == "1"
# The names that the host has given for other devices to use, best first.
GIVEN_HOSTS = hosting.words("FFTABLE_HOSTS")
HOST_NAMES = LOOPBACK_HOSTS + GIVEN_HOSTS + ([SITE.name] if SITE else [])
# A laptop's address changes as it runs, so on a LAN the middleware `own_hosts` checks instead.
ALLOWED_HOSTS = ["*"] if ON_LAN else HOST_NAMES
CSRF_TRUSTED_ORIGINS = [SITE.origin] if SITE else []
# Those whose X-Forwarded-For is believed.
PROXIES = hosting.proxies() if SITE else []
if SITE and SITE.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = SITE.host
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 60 * 60
    # These two ask for HSTS on the names beneath ours, which may be other people's sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# A page's address may be a secret link, so no other site is told it.
SECURE_REFERRER_POLICY = "same-origin"

SQLITE: dj_database_url.DBConfig = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": str(DATA_DIR / DATABASE_FILE),
    # Without IMMEDIATE, a transaction that reads and then writes fails at once if it is raced.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # A commit is on the disk before it is answered. macOS needs `fullfsync` for that.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
# How many requests a worker answers at once. Each may need a connection.
THREADS = hosting.limit("FFTABLE_POOL_SIZE", 8)
DATABASES = {"default": SQLITE}
if os.environ.get("DATABASE_URL"):
    DATABASES = {"default": database_from(os.environ["DATABASE_URL"], THREADS)}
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
    "fftable.storage",
    "fftable.web",
    "fftable.accounts",
    "fftable.pictures",
    "fftable.characters",
    "fftable.campaigns",
    "fftable.memory",
    "fftable.journal",
    "fftable.activities",
    "fftable.encounters",
    "fftable.maps",
    "fftable.workshop",
    "fftable.spoils",
    "fftable.archive",
]
MIDDLEWARE = [
    "fftable.web.middleware.own_hosts",
    "django.middleware.security.SecurityMiddleware",
    "fftable.web.compression.Compression",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "fftable.web.middleware.policies",
    "fftable.web.outage.Outage",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "fftable.web.sizes.SizeLimit",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "fftable.accounts.renewal.renew_daily",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "fftable.web.direction.keep_in_order",
    "fftable.web.throttle.Throttle",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "fftable.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "environment": "fftable.web.templating.environment",
            "context_processors": [
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "fftable.web.templating.guard",
                "fftable.table.summons.on_every_page",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS / "static", ("art", DRAWINGS)]
# Their addresses hold their version: see `fftable.web.art`.
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/static/art/"
WHITENOISE_USE_FINDERS = True

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "fftable.accounts.passwords.Typeable"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
# Both together: by address alone one member would lock out a club, and by name alone anyone could
# lock out anyone. Trying again during the pause does not lengthen it.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_USERNAME_CALLABLE = "fftable.accounts.passwords.username_tried"
AXES_CLIENT_IP_CALLABLE = "fftable.web.addresses.client_address"
# Axes stores the form of each failure, less these and `password`. `next` may be an invitation.
AXES_SENSITIVE_PARAMETERS = [
    *("username", "ip_address", "next", "csrfmiddlewaretoken"),
    *("old_password", "new_password1", "new_password2"),
]
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
AXES_DISABLE_ACCESS_LOG = True

# Cookies ignore the port, so Django's usual names would clash with any other app on localhost.
SESSION_COOKIE_NAME = "fftable_session"
CSRF_COOKIE_NAME = "fftable_csrf"
# The cookie may be all that a guest has. Each day of use renews it.
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
MAX_REQUEST_BYTES = 1_000_000
# With room for a full quota of pictures.
MAX_CAMPAIGN_BYTES = 90_000_000
# Room for the largest entry that the workshop allows.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# How many of each in one period. `fftable.web.rates` has the periods.
LIMITS = {
    "POSTS": hosting.limit("FFTABLE_MAX_POSTS", 1200),
    "JOINS": hosting.limit("FFTABLE_MAX_JOINS", 300),
    "SIGN_UPS": hosting.limit("FFTABLE_MAX_SIGN_UPS", 60),
    "WRONG_PASSWORDS": hosting.limit("FFTABLE_MAX_WRONG_PASSWORDS", 100),
    "WRONG_LINKS": hosting.limit("FFTABLE_MAX_WRONG_LINKS", 50),
    "MOVES": hosting.limit("FFTABLE_MAX_MOVES", 30),
    "PICTURES": hosting.limit("FFTABLE_MAX_PICTURES", 120),
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"
# For the dates in backups' names. It is read here, before Django puts the process in UTC.
HOST_ZONE = datetime.now().astimezone().tzinfo

# Only errors: a warning for a 404 would put a mistyped invitation link in the log.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"class": "fftable.web.logs.RedactingFormatter"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "level": "ERROR", "formatter": "redacting"}
    },
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {
        # These lose their own handlers, so that every line goes through the one above.
        "django": {"level": "ERROR"},
        "uvicorn": {"level": "ERROR", "propagate": True},
        "uvicorn.access": {"propagate": False},
        # The visitor is told instead, by 400.html.
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
