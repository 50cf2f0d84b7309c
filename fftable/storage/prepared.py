"""Queries that are turned into SQL once.

Django spends several times as long writing a query, and working out how to read its rows, as the
database does answering it.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import ParamSpec, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.query import ModelIterable, get_related_populators
from django.db.models.sql.compiler import SQLCompiler

P = ParamSpec("P")
M = TypeVar("M", bound=models.Model)
Row = TypeVar("Row")

# Stand-ins for the arguments. They fit any integer column, and no query has one of its own.
_FIRST_MARK = 2_000_000_001


def prepared(make: Callable[P, "models.QuerySet[M, Row]"]) -> Callable[P, list[Row]]:
    """The arguments are whole numbers or text, by position. `make` may only compare with them.

    It gives models, or the tuples of a `values_list`.
    """
    build = cast("Callable[..., models.QuerySet[M, Row]]", make)

    @cache
    def compiled(*kinds: type) -> Callable[..., list[object]]:
        marks = [kind(_FIRST_MARK + at) for at, kind in enumerate(kinds)]
        template = build(*marks)
        compiler = template.query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        read = _models(compiler) if template._iterable_class is ModelIterable else tuple

        def run(*args: int | str) -> list[object]:
            given = dict(zip(marks, args, strict=True))
            with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
                cursor.execute(sql, [given.get(each, each) for each in params])
                rows: Iterable[Sequence[object]] = cursor.fetchall()
            return list(map(read, compiler.apply_converters(rows, converters)))

        return run

    return cast("Callable[P, list[Row]]", lambda *args: compiled(*map(type, args))(*args))


def _models(compiler: SQLCompiler) -> Callable[[Sequence[object]], models.Model]:
    """What Django's `ModelIterable` does with each row."""
    model, own = compiler.klass_info["model"], compiler.klass_info["select_fields"]
    names = [compiler.select[at][0].target.attname for at in own]
    # The stubs describe Django 6, where this takes a further argument.
    related = get_related_populators(compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS)  # type: ignore[call-arg]

    def read(row: Sequence[object]) -> models.Model:
        made: models.Model = model.from_db(DEFAULT_DB_ALIAS, names, row[own[0] : own[-1] + 1])
        for each in related:
            each.populate(row, made)
        for name, at in compiler.annotation_col_map.items():
            setattr(made, name, row[at])
        return made

    return read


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
