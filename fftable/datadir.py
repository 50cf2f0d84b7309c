"""The folder that holds the database and the secret key."""

import os
import secrets
from pathlib import Path

from platformdirs import user_data_path

DATABASE_FILE = "fftable.sqlite3"


def data_path(given: Path | None = None) -> Path:
    return Path(given or os.environ.get("FFTABLE_DATA") or user_data_path("fftable")).expanduser()


def data_dir() -> Path:
    folder = data_path()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists() or not path.read_text().strip():
        set_secret_key(folder, secrets.token_urlsafe(50))
    return path.read_text().strip()


def set_secret_key(folder: Path, key: str) -> None:
    path = folder / "secret-key"
    path.touch(mode=0o600)
    with path.open("w") as file:
        file.write(key)
        file.flush()
        os.fsync(file.fileno())
