"""The steps that tests of pictures take at a table."""

import re
from datetime import timedelta

from django.utils import timezone

from fftable.archive import housekeeping
from fftable.pictures.models import Picture
from rules.core.pictures import KEY
from tests.fftable.pictures.samples import as_upload


def keys_on(page):
    return set(re.findall(KEY, page.html))


def sees(browser, key, prefix=""):
    status = browser.get(f"{prefix}/pictures/{key}/small/").status
    assert status in (200, 404)
    return status == 200


def drafted(table, browser, use="journal", **file):
    page = browser.post(f"{table.url}pictures/{use}/", upload=as_upload(**file))
    assert page.status == 200, page
    return page.html


def portray(browser, hero, **file):
    return browser.submit(f"{hero.get_absolute_url()}portrait/", upload=as_upload(**file))


def write(table, browser, text, readers="all", note=None):
    url = f"{note.get_absolute_url()}edit/" if note else f"{table.url}journal/new/"
    base = {"base_title": note.title, "base_text": note.text} if note else {}
    base["base_readers"] = "all" if not note or note.shared else "gm"
    return browser.submit(url, title="The inn", text=text, readers=readers, **base)


def weeks_later():
    Picture.objects.update(needed=timezone.now() - timedelta(days=8))
    housekeeping.prune()
