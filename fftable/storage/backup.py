"""Everything in one file that either database can load.

The file is gzipped lines of JSON: a header, then for each table a line that names it and a list
for each of its rows, and last the number of rows. The header names the migrations that the tables
were at. Loading builds just those tables, fills them and migrates on, so every later release can
open it.
"""

import base64
import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, models, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from pydantic import BaseModel, JsonValue

from fftable.storage import keys
from fftable.storage.pacing import snapshot
from fftable.storage.schema import schema
from rules.errors import Unreadable
from rules.files import kinds

FORMAT = 1
# How the name of the folder begins in which a backup lies until it is whole.
DRAFT = ".fftable-"
_KIND = "fftable backup"
_BATCH = 500
# For a table whose rows each hold a file.
_BATCH_OF_FILES = 5
_MAX_LINE = 50_000_000

Node = tuple[str, str]


class Header(BaseModel):
    """Sessions are a guest's only way in, and are signed, so the `secret_key` goes with them."""

    kind: str
    format: int
    migrations: list[Node]
    secret_key: str


@dataclass(frozen=True, slots=True)
class _Table:
    model: type[models.Model]

    @property
    def label(self) -> str:
        return self.model._meta.label_lower

    @property
    def columns(self) -> list[str]:
        return [each.attname for each in self.model._meta.concrete_fields]

    @property
    def binary(self) -> list[str]:
        """The columns that are written in Base64."""
        fields = self.model._meta.concrete_fields
        return [each.attname for each in fields if isinstance(each, models.BinaryField)]

    @property
    def batch(self) -> int:
        return _BATCH_OF_FILES if self.binary else _BATCH


def _tables(nodes: list[Node]) -> dict[str, _Table]:
    """As they were at those migrations. Django's own tables fill themselves, but for sessions."""
    ours = {it.label for it in apps.get_app_configs() if it.name.startswith("fftable.")}
    found = MigrationLoader(None).project_state(nodes).apps.get_models()
    kept = (_Table(it) for it in found if it._meta.app_label in (*ours, "sessions"))
    return {each.label: each for each in kept}


def _applied() -> list[Node]:
    return sorted(schema().loader.applied_migrations)


def is_empty() -> bool:
    users = _tables(_applied()).get(settings.AUTH_USER_MODEL.lower())
    return not (users and users.model._base_manager.exists())


def _as_text(value: object) -> str:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _save(out: IO[bytes]) -> int:
    """Returns the number of rows."""
    count = 0
    with snapshot(), gzip.open(out, "wt", 6, encoding="ascii") as file:

        def write(value: object) -> None:
            file.write(json.dumps(value, default=_as_text) + "\n")

        nodes = _applied()
        header = Header(kind=_KIND, format=FORMAT, migrations=nodes, secret_key=keys.for_backup())
        write(header.model_dump())
        for table in _tables(nodes).values():
            write({"table": table.label, "columns": table.columns})
            for row in (
                table.model._base_manager.order_by("pk")
                .values_list(*table.columns)
                .iterator(table.batch)
            ):
                write(row)
                count += 1
        write({"rows": count})
    return count


def folder() -> Path:
    found: Path = settings.DATA_DIR / "backups"
    found.mkdir(mode=0o700, exist_ok=True)
    return found


def write(path: Path) -> int:
    """Readable by its owner alone, and never left half written."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=DRAFT) as scratch:
            draft = Path(scratch, "backup")
            draft.touch(mode=0o600)
            with draft.open("wb") as file:
                rows = _save(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except OSError as error:
        raise Unreadable(f"{path} cannot be written: {error.strerror}.") from None
    return rows


def _lines(path: Path) -> Iterator[JsonValue]:
    try:
        with gzip.open(path, "rt", encoding="ascii") as file:
            while line := file.readline(_MAX_LINE):
                yield json.loads(line)
    except EOFError:
        raise Unreadable("The backup is cut off before its end.") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        raise Unreadable("This is not an fftable backup, or it is damaged.") from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None


def inspect(path: Path) -> Header:
    """Reads it to the end, so that a damaged one is refused before anything is touched."""
    with suppress(OSError), path.open("rb") as start:
        kinds.check(kinds.BACKUP, start.read(kinds.HEAD))
    lines = _lines(path)
    first = next(lines, None)
    if not isinstance(first, dict) or first.get("kind") != _KIND:
        raise Unreadable("This is not an fftable backup.")
    if first.get("format") != FORMAT:
        raise Unreadable("The backup is in a later format, which needs a later fftable.")
    try:
        header = Header.model_validate(first)
    except ValueError:
        raise Unreadable("The backup's header is damaged.") from None
    if set(header.migrations) - MigrationLoader(None).graph.nodes.keys():
        raise Unreadable("The backup was made by a later fftable. Upgrade this one first.")
    count, last = 0, None
    for last in lines:
        count += isinstance(last, list)
    if last != {"rows": count}:
        raise Unreadable("The backup is cut off before its end.")
    return header


def load(path: Path, header: Header) -> None:
    """Replaces whatever is stored, in one transaction."""
    try:
        with connection.constraint_checks_disabled(), transaction.atomic():
            _drop_tables()
            # The last of each app's, which brings the others with it.
            _migrate(list(dict(sorted(header.migrations)).items()))
            tables = _tables(header.migrations)
            _fill(tables, islice(_lines(path), 1, None))
            connection.check_constraints()
            _reset_sequences([each.model for each in tables.values()])
            _migrate(MigrationLoader(None).graph.leaf_nodes())
            # With none left to run, this has Django's own tables fill themselves.
            call_command("migrate", interactive=False, verbosity=0)
    except (KeyError, TypeError, ValueError, ValidationError, DatabaseError) as error:
        cause = str(error).strip().splitlines()[0][:200]
        raise Unreadable(f"The backup cannot be loaded, so nothing was changed: {cause}") from None


def _migrate(targets: list[Node]) -> None:
    """Inside one transaction, each migration's checks must be made as if it had been committed.

    PostgreSQL would otherwise stop deferring a key that one has added, so that the order of the
    rows would matter, and would not alter a table whose rows an earlier one has changed.
    """

    def settle(stage: str, *_: object) -> None:
        if stage == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    MigrationExecutor(connection, settle).migrate(targets)


def _drop_tables() -> None:
    prefixes = (*(f"{it.label}_" for it in apps.get_app_configs()), "django_")
    ending = " CASCADE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        for name in connection.introspection.table_names():
            if name.startswith(prefixes):
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(name)}{ending}")


def _fill(tables: dict[str, _Table], lines: Iterator[JsonValue]) -> None:
    heading: dict[str, JsonValue] = {}
    rows: list[list[JsonValue]] = []
    for line in lines:
        if rows and (
            not isinstance(line, list) or len(rows) == tables[str(heading["table"])].batch
        ):
            _insert(tables[str(heading["table"])], heading["columns"], rows)
            rows = []
        if isinstance(line, list):
            rows.append(line)
        elif isinstance(line, dict):
            heading = line


def _insert(table: _Table, columns: JsonValue, rows: list[list[JsonValue]]) -> None:
    if not isinstance(columns, list):
        raise TypeError(f"{table.label} has no columns.")
    for field in table.model._meta.concrete_fields:
        # These models are copies, so this spares the stored times and changes nothing else.
        if isinstance(field, models.DateField):
            field.auto_now = field.auto_now_add = False
    names = list(map(str, columns))
    made = [table.model(**dict(zip(names, row, strict=True))) for row in rows]
    for name in table.binary:
        for each in made:
            setattr(each, name, base64.b64decode(getattr(each, name)))
    table.model._base_manager.bulk_create(made)


def _reset_sequences(tables: list[type[models.Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), tables):
            cursor.execute(statement)
