import pytest

from tests.fftable.journal.writers import write


@pytest.fixture
def note(table):
    write(table, table.ann)
    return table.campaign.notes.get()
