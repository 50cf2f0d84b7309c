"""From a stranger's bytes to pixels of a bounded size: upright, in sRGB, with any transparency.

libvips shrinks a picture as it reads it, so most never lie in memory whole. Its wheel cannot read
HEIC, which pi-heif does, and it takes up to eight times Pillow's memory for a GIF.
"""

import math
import re
from io import BytesIO
from typing import NamedTuple

import pi_heif
import pyvips
from PIL import Image

from fftable.pictures.uses import MAX_PIXELS, MOST_PIXELS_KEPT
from rules.errors import Unreadable

# Shrinking holds some hundreds of rows at once.
MAX_SIDE = 30_000
# What one picture's decoder may hold, so that the whole server stays under 600 MB.
MEMORY = 400_000_000

# Enough for a phone's kind of HEIC, which has 8 bits and 4:2:0 colour, at the full limit.
_HEIC_MEMORY = 450_000_000

_HEIC = "HEIC"
_SIGNATURES = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG\r\n\x1a\n",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    _HEIC: rb"....ftyp(?:....){0,12}?he[iv][cxms]",
}
_ADVICE = "Use a JPEG, PNG, WebP, GIF or HEIC picture."
_DISPLAY_P3 = 12

Image.MAX_IMAGE_PIXELS = MAX_PIXELS
pyvips.cache_set_max(0)
pyvips.concurrency_set(1)
pyvips.operation_block_set("VipsForeignLoad", True)
for _loader in ("Jpeg", "Png", "Webp"):
    pyvips.operation_block_set(f"VipsForeignLoad{_loader}", False)


class Decoded(NamedTuple):
    """`width` and `height` are the upright original's."""

    image: pyvips.Image
    width: int
    height: int


def decoded(data: bytes, longest: int, most_pixels: int) -> Decoded:
    """Of an animation, the first frame."""
    kind = _format_of(data)
    try:
        return {_HEIC: _heic, "GIF": _gif}.get(kind, _by_vips)(data, longest, most_pixels)
    except Unreadable:
        raise
    except Image.DecompressionBombError:
        raise Unreadable(
            f"That GIF is over the limit of {most_pixels // 10**6} megapixels."
        ) from None
    except (pyvips.Error, ValueError, EOFError, SyntaxError, RuntimeError, OSError):
        raise Unreadable(f"That {kind} picture is damaged or cut off before its end.") from None


def _format_of(data: bytes) -> str:
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    if not data:
        raise Unreadable(f"That file is empty. {_ADVICE}")
    if b"<svg" in data[:2000].replace(b"\0", b"").lower():
        raise Unreadable(f"An SVG drawing can hold a program, so it is not accepted. {_ADVICE}")
    raise Unreadable(f"That file is not a picture that fftable can read. {_ADVICE}")


def _require_size(width: int, height: int, most: int, what: str = "a picture") -> None:
    if width * height > most:
        raise Unreadable(
            f"That picture is {width:,} × {height:,}, and the limit for {what} is "
            f"{most // 10**6} megapixels. Save a smaller copy."
        )
    if max(width, height) > MAX_SIDE:
        raise Unreadable(f"That picture is {width:,} × {height:,}, and a side can be {MAX_SIDE:,}.")


def _side(width: int, height: int, longest: int) -> int:
    """The longest side of what is kept."""
    by_area = max(width, height) * math.sqrt(MOST_PIXELS_KEPT / (width * height))
    return min(longest, int(by_area))


def _by_vips(data: bytes, longest: int, most_pixels: int) -> Decoded:
    header = pyvips.Image.new_from_buffer(data, "", access="sequential")
    width, height = header.width, header.height
    _require_size(width, height, most_pixels)
    if header.get_typeof("interlaced"):
        most = int(MEMORY / _bytes_a_pixel(header))
        _require_size(width, height, most, "a progressive or interlaced one of its kind")
    side = _side(width, height, longest)
    image = pyvips.Image.thumbnail_buffer(
        data, side, height=side, size="down", option_string="fail_on=truncated"
    )
    turned = header.get_typeof("orientation") and header.get("orientation") > 4
    return Decoded(_in_srgb(image), *((height, width) if turned else (width, height)))


def _bytes_a_pixel(header: pyvips.Image) -> float:
    """Such a picture is held whole until its last pass, and a JPEG in two bytes a sample."""
    if not header.get_typeof("jpeg-chroma-subsample"):
        return int(header.bands) * (2 if header.format == "ushort" else 1)
    halved = header.bands == 3 and header.get("jpeg-chroma-subsample") == "4:2:0"
    return 4 if halved else 2 * int(header.bands)


def _gif(data: bytes, longest: int, most_pixels: int) -> Decoded:
    with Image.open(BytesIO(data), formats=["GIF"]) as file:
        width, height = file.size
        _require_size(width, height, most_pixels)
        indexes = pyvips.Image.new_from_memory(file.tobytes(), width, height, 1, "uchar")
        swatches = file.crop((0, 0, 256, 1))
        swatches.frombytes(bytes(range(256)))
        mode = "RGBA" if file.has_transparency_data else "RGB"
    colours = swatches.convert(mode).tobytes()
    palette = pyvips.Image.new_from_memory(colours, 256, 1, len(mode), "uchar")
    return Decoded(_in_srgb(_shrunk(indexes.maplut(palette), longest)), width, height)


def _shrunk(image: pyvips.Image, longest: int) -> pyvips.Image:
    side = _side(image.width, image.height, longest)
    image = image.copy(interpretation="srgb" if image.bands > 2 else "b-w")
    return image.thumbnail_image(side, height=side, size="down").copy()


def _heic(data: bytes, longest: int, most_pixels: int) -> Decoded:
    """libheif turns it upright."""
    file = pi_heif.open_heif(BytesIO(data))
    width, height = file.size
    _require_size(width, height, most_pixels)
    bands, info = len(file.mode), file.info
    planes = (1.5 if info.get("chroma") == 420 else 3) + 1.5 * file.has_alpha
    held = (planes + bands) * (1 if info["bit_depth"] == 8 else 2.25)
    _require_size(width, height, int(_HEIC_MEMORY / held), "a HEIC picture of its kind")
    pixels, (width, height) = file.data, file.size
    rows = pyvips.Image.new_from_memory(pixels, file.stride, height, 1, "uchar")
    image = _shrunk(rows.crop(0, 0, width * bands, height).bandfold(factor=bands), longest)
    if profile := info.get("icc_profile"):
        image.set_type(pyvips.GValue.blob_type, "icc-profile-data", profile)
    elif bands > 2 and info.get("nclx_profile", {}).get("color_primaries") == _DISPLAY_P3:
        image = image.icc_transform("srgb", input_profile="p3")
    return Decoded(_in_srgb(image), width, height)


def _in_srgb(image: pyvips.Image) -> pyvips.Image:
    """This is where the file is read. The result holds nothing of it but pixels."""
    if image.get_typeof("icc-profile-data"):
        image = image.icc_transform("srgb", embedded=True)
    image = image.colourspace("srgb")
    size = image.width, image.height, image.bands
    bare = pyvips.Image.new_from_memory(image.write_to_memory(), *size, "uchar")
    return bare.copy(interpretation="srgb")
