"""Which migrations the database has had."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from rules.errors import Unreadable


def schema() -> MigrationExecutor:
    """The migrations that the database has had, so long as this release knows them all."""
    found = MigrationExecutor(connection)
    if strangers := found.loader.applied_migrations.keys() - found.loader.graph.nodes.keys():
        raise Unreadable(
            f"The data was stored by a later fftable (it has {'.'.join(min(strangers))}). "
            "Upgrade fftable, or restore a backup into an empty folder or database."
        )
    return found


def is_behind(found: MigrationExecutor) -> bool:
    return bool(found.migration_plan(found.loader.graph.leaf_nodes()))
