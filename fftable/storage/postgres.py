"""The settings for PostgreSQL."""

import dj_database_url

# How long a request waits for a connection before its page says that the table cannot be reached.
_PATIENCE = 5


def database_from(url: str, pool_size: int) -> dj_database_url.DBConfig:
    if not url.startswith(("postgres://", "postgresql://")):
        # Without the URL itself, which may hold a password.
        raise ValueError("DATABASE_URL must begin with postgres://.")
    config = dj_database_url.parse(url, conn_health_checks=True)
    pool = {
        "min_size": 1,
        "max_size": pool_size,
        "timeout": _PATIENCE,
        # The pool's pauses between attempts double, so a long series would outlast the outage.
        "reconnect_timeout": 2,
    }
    # Planning a live page's queries takes the database twice as long as answering them.
    usual = {"connect_timeout": _PATIENCE, "server_side_binding": True, "prepare_threshold": 2}
    config["OPTIONS"] = {**usual, **config.get("OPTIONS", {}), "pool": pool}
    return config
