import secrets


def new_code() -> str:
    """For addresses. Unlike a serial number, it tells nothing of what else exists."""
    return secrets.token_hex(6)


def new_secret() -> str:
    """For links that let their holder in."""
    return secrets.token_urlsafe(16)
