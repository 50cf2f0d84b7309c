"""The settings for PostgreSQL."""

import os

import dj_database_url

# How long a request waits for a connection before its page says that the table cannot be reached.
_PATIENCE = 5


def database_from(url: str) -> dj_database_url.DBConfig:
    if not url.startswith(("postgres://", "postgresql://")):
        # Without the URL itself, which may hold a password.
        raise ValueError("DATABASE_URL must begin with postgres://.")
    config = dj_database_url.parse(url, conn_health_checks=True)
    pool = {
        "min_size": 1,
        "max_size": int(os.environ.get("FFTABLE_POOL_SIZE", "8")),
        "timeout": _PATIENCE,
        # The pool's pauses between attempts double, so a long series would outlast the outage.
        "reconnect_timeout": 2,
    }
    config["OPTIONS"] = {"connect_timeout": _PATIENCE, **config.get("OPTIONS", {}), "pool": pool}
    return config
