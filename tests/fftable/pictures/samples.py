"""Pictures to upload. Pillow makes and reads them, so the checks share no code with the server."""

import struct
import zlib
from io import BytesIO
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image

RED, BLUE = (255, 0, 0), (0, 0, 255)
# 402 × 300 with red in its stored top left, to be turned a quarter clockwise. It has a GPS tag.
HEIC = Path(__file__).with_name("turned.heic").read_bytes()


def saved(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def flag(size=(400, 300)):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 4, size[1] // 3))
    return image


def photo(kind="JPEG"):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Mira of Home Street"
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitudeRef] = "N"
    return saved(flag(), kind, exif=exif)


def claiming(width, height, depth=8, colours=2, interlace=0):
    """A PNG of one pixel, whose header says otherwise."""
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, depth, colours, 0, 0, interlace)
    data = saved(Image.new("RGB", (1, 1)))
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def as_upload(data=None, name="picture.png"):
    return SimpleUploadedFile(name, saved(flag((40, 30))) if data is None else data)


def opened(data, kind="WEBP"):
    image = Image.open(BytesIO(data))
    assert image.format == kind
    return image


def near(pixel, colour):
    return all(abs(got - wanted) <= 12 for got, wanted in zip(pixel, colour, strict=True))
