from datetime import UTC, datetime, timedelta

from django.utils import timezone

from fftable.cli import chores

NOON = datetime(2027, 3, 20, 12, tzinfo=UTC)


class Evening:
    """Stands in for the signal to stop. Each wait moves the clock on, until there are no more."""

    def __init__(self, *hours):
        self.now, self.hours = NOON, list(hours)

    def wait(self, _):
        if not self.hours:
            return True
        self.now += timedelta(hours=self.hours.pop(0))
        return False


def test_a_chore_is_done_at_the_start_and_once_when_it_is_overdue(monkeypatch):
    evening, done = Evening(23, 1, 100), []
    monkeypatch.setattr(timezone, "now", lambda: evening.now)

    def daily(now):
        done.append(now - NOON)
        return now + timedelta(days=1)

    chores._keep_doing([daily], evening)
    assert done == [timedelta(hours=each) for each in (0, 24, 124)]
