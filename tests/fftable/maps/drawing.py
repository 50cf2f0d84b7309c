"""Making maps through their pages."""

import base64
import json

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.fftable.pictures import samples
from tests.rules.grid.samples import universal


def new_map(table, kind="floor", at="maps/"):
    """The address of its editor."""
    return table.gm.post(f"{table.url}{at}", action="make", kind=kind, size="small").leads_to


def upload(table, name, data):
    return table.gm.submit(f"{table.url}maps/", upload=SimpleUploadedFile(name, data))


def hut(table):
    image = base64.b64encode(samples.saved(samples.flag((60, 60)))).decode()
    return upload(table, "hut.dd2vtt", json.dumps(universal(image=image)).encode()).path


def draw(table, url, tool, *points, **more):
    """Points are in squares."""
    stroke = " ".join(f"{round(100 * x)},{round(100 * y)}" for x, y in points)
    return table.gm.post(url, action="draw", tool=tool, points=stroke, **more)


def file_of(table, url):
    return json.loads(table.gm.get(f"{url}file/").content)
