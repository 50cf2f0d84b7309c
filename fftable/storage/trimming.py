from typing import Any

from django.db.models import QuerySet


def keep_newest(rows: QuerySet[Any], most: int) -> None:
    """Deletes the rest."""
    if too_old := list(rows.order_by("-pk").values_list("pk", flat=True)[most:]):
        rows.filter(pk__in=too_old).delete()
