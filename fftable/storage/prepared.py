"""Queries that are turned into SQL once.

Django spends several times as long writing a query as the database does answering it, which on
the live page was half of every request.
"""

from collections.abc import Callable, Sequence
from copy import copy
from functools import cache
from typing import ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models

P = ParamSpec("P")
M = TypeVar("M", bound=models.Model)
Row = TypeVar("Row")

# Stand-ins for the arguments. They fit any integer column, and no query has one of its own.
_FIRST_MARK = 2_000_000_001


def prepared(make: Callable[P, "models.QuerySet[M, Row]"]) -> Callable[P, list[Row]]:
    """The arguments are whole numbers or text, by position. `make` may only compare with them."""
    build = cast("Callable[..., models.QuerySet[M, Row]]", make)

    @cache
    def compiled(*kinds: type) -> Callable[..., list[Row]]:
        marks = [kind(_FIRST_MARK + at) for at, kind in enumerate(kinds)]
        template = build(*marks)
        compiler = template.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()

        def run(*args: object) -> list[Row]:
            given = dict(zip(marks, args, strict=True))
            values = [given.get(each, each) for each in params]
            ready, rows = copy(compiler), template.all()
            # Each thread has a connection of its own.
            vars(ready).update(
                connection=connections[DEFAULT_DB_ALIAS], as_sql=lambda: (sql, values)
            )
            vars(rows.query).update(get_compiler=lambda *_, **__: ready)
            return list(rows)

        return run

    return cast("Callable[P, list[Row]]", lambda *args: compiled(*map(type, args))(*args))


def save_fields(rows: Sequence[models.Model], *names: str) -> None:
    """Like `bulk_update`, which spends a millisecond a row on building its CASE expressions."""
    if not rows:
        return
    connection, meta = connections[DEFAULT_DB_ALIAS], rows[0]._meta
    fields, quote = (
        [it for it in meta.concrete_fields if it.name in names],
        connection.ops.quote_name,
    )
    columns = ", ".join(f"{quote(str(each.column))} = %s" for each in fields)
    values = [
        [*(it.get_db_prep_save(getattr(row, it.attname), connection) for it in fields), row.pk]
        for row in rows
    ]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {quote(meta.db_table)} SET {columns} WHERE id = %s", values)
