"""`fftable backup` and `fftable restore`."""

import os
import tempfile
from argparse import Namespace
from pathlib import Path

from fftable.cli.store import opened, require_data
from rules.errors import Unreadable
from rules.shapes.words import counted


def backup(args: Namespace) -> int:
    if args.file.exists() and not args.overwrite:
        raise Unreadable(f"{args.file} exists already. Add --overwrite to replace it.")
    require_data(args.data)
    with opened(args.data):
        from fftable.storage.backup import is_empty

        if is_empty():
            raise Unreadable("Nothing is stored there. Is --data or DATABASE_URL right?")
        rows = _write(args.file)
    print(f"Saved {counted(rows, 'row')} to {args.file}. It holds secrets, so keep it private.")
    return 0


def _write(path: Path) -> int:
    """Readable by its owner alone, and never left half written."""
    from fftable.storage.backup import save

    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".fftable-") as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                rows = save(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Unreadable(f"{path} cannot be written: {error.strerror}.") from None
    return rows


def restore(args: Namespace) -> int:
    with opened(args.data):
        from django.conf import settings

        from fftable.datadir import set_secret_key
        from fftable.storage.backup import inspect, is_empty, load
        from fftable.storage.upgrade import safety_path

        try:
            header = inspect(args.file)
        except Unreadable as error:
            raise Unreadable(f"{args.file}: {error}") from None
        if not is_empty():
            if not args.overwrite:
                raise Unreadable(
                    "Accounts are stored there already. Add --overwrite to replace all."
                )
            path = safety_path("restore", ".backup")
            _write(path)
            print(f"What was stored is saved in {path}")
        load(args.file, header)
        set_secret_key(settings.DATA_DIR, header.secret_key)
        if os.environ.get("FFTABLE_SECRET_KEY") and header.secret_key != settings.SECRET_KEY:
            where = settings.DATA_DIR / "secret-key"
            print(f"Set FFTABLE_SECRET_KEY to the key in {where}, or everyone is signed out.")
    print(f"Restored {args.file}. Start the server, or restart it if it is running.")
    return 0
