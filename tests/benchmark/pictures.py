"""The server's peak memory while it takes the largest picture of each kind that is allowed."""

import tempfile
from pathlib import Path
from time import perf_counter

from PIL import Image

from tests.benchmark.figures import at_most
from tests.benchmark.servers import benchmarked, peak_megabytes
from tests.fftable.pictures.samples import saved
from tests.visitor import sample_table


def gradient(mode, side=10_000):
    down = Image.linear_gradient("L").resize((side, side), Image.Resampling.NEAREST)
    across = down.transpose(Image.Transpose.ROTATE_90)
    return Image.merge(mode, [down, down, across, down][: len(mode)])


def largest():
    yield "JPEG", saved(gradient("RGB"), "JPEG")
    yield "progressive JPEG", saved(gradient("RGB"), "JPEG", progressive=True)
    whole = {"progressive": True, "subsampling": "4:4:4"}
    yield "the same, 4:4:4, 66 megapixels", saved(gradient("RGB", 8_160), "JPEG", **whole)
    yield "PNG", saved(gradient("RGBA"), "PNG", compress_level=1)
    yield "WebP", saved(gradient("RGB"), "WEBP", method=0)
    yield "lossless WebP", saved(gradient("RGBA"), "WEBP", lossless=True, method=0, quality=0)
    yield "GIF", saved(gradient("L"), "GIF")
    # The libraries that we install cannot write one.
    yield "HEIC", Path(__file__).with_name("largest.heic").read_bytes()


def figures():
    for name, picture in largest():
        with tempfile.TemporaryDirectory() as data, benchmarked(data) as (server, gm):
            table, began = sample_table(gm), perf_counter()
            reply = gm.upload(f"{table}pictures/journal/", picture, "upload")
            assert reply.status == 200, reply.text
            took = f"{perf_counter() - began:.1f} s"
            yield at_most(f"peak: {name}", peak_megabytes(server), 600, " MB", took)
