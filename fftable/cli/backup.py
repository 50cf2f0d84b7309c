"""`fftable backup` and `fftable restore`."""

from argparse import Namespace

from fftable import hosting
from fftable.cli.store import opened, require_data
from fftable.datadir import set_secret_key
from rules.core.words import counted
from rules.errors import Unreadable


def backup(args: Namespace) -> int:
    if args.file.exists() and not args.overwrite:
        raise Unreadable(f"{args.file} exists already. Add --overwrite to replace it.")
    require_data(args.data)
    with opened(args.data):
        from fftable.storage.backup import is_empty, write

        if is_empty():
            raise Unreadable("Nothing is stored there. Is --data or DATABASE_URL right?")
        rows = write(args.file)
    print(f"Saved {counted(rows, 'row')} to {args.file}. It holds secrets, so keep it private.")
    return 0


def restore(args: Namespace) -> int:
    with opened(args.data):
        from fftable.storage.backup import inspect, is_empty, load, write
        from fftable.storage.fitness import require_fit_database
        from fftable.storage.upgrade import safety_path

        try:
            header = inspect(args.file)
        except Unreadable as error:
            raise Unreadable(f"{args.file}: {error}") from None
        require_fit_database()
        if not is_empty():
            if not args.overwrite:
                raise Unreadable(
                    "Accounts are stored there already. Add --overwrite to replace all."
                )
            path = safety_path("restore", ".backup")
            write(path)
            print(f"What was stored is saved in {path}")
        load(args.file, header)
        _restore_key(header.secret_key)
    print(f"Restored {args.file}. Start the server, or restart it if it is running.")
    return 0


def _restore_key(key: str) -> None:
    """A backup made by release 0.1 away from its data folder has a key that signed nothing."""
    from django.conf import settings

    from fftable.storage import keys

    where = settings.DATA_DIR / "secret-key"
    if keys.stored() or keys.fits(key):
        keys.store(key)
        set_secret_key(settings.DATA_DIR, key)
        if hosting.shared_key() not in ("", key):
            print(f"Set FFTABLE_SECRET_KEY to the key in {where}, or everyone is signed out.")
    elif not keys.fits(settings.SECRET_KEY):
        print(f"The backup lacks its server's secret key. Copy that server's to {where}.")
