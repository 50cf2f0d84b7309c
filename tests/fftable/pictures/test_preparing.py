"""What becomes of a file's bytes."""

import random
from random import Random

import pytest
import pyvips
from PIL import Image, ImageDraw

from fftable.pictures import preparing
from fftable.pictures.preparing import cut, prepared
from fftable.pictures.uses import JOURNAL, MAP, PORTRAIT
from fftable.web.writes import Refused
from rules.errors import Unreadable
from tests.fftable.pictures.samples import (
    BLUE,
    HEIC,
    RED,
    claiming,
    flag,
    near,
    opened,
    photo,
    saved,
)

FILES = {kind: saved(flag(), kind) for kind in ("JPEG", "PNG", "WEBP", "GIF")} | {"HEIC": HEIC}


def full(data):
    return opened(prepared(data, JOURNAL).copies["full"])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_turned_photo_stands_upright_at_every_size(kind):
    made = prepared(photo(kind), JOURNAL)
    large, small = opened(made.copies["full"]), opened(made.copies["small"])
    assert ((made.width, made.height), large.size) == ((300, 400), (300, 400))
    assert small.size == (192, 256)
    for image in (large, small):
        assert near(image.getpixel((image.width - 5, 5)), RED)
        assert near(image.getpixel((5, 5)), BLUE)


def test_a_heic_photo_is_turned_once():
    image = full(HEIC)
    assert image.size == (300, 402)
    assert near(image.getpixel((295, 5)), RED)


@pytest.mark.parametrize("data", [photo(), photo() + b"Mira", HEIC], ids=["jpeg", "tail", "heic"])
def test_no_metadata_is_served(data):
    for copy in prepared(data, JOURNAL).copies.values():
        assert not {"exif", "xmp", "icc_profile"} & opened(copy).info.keys()
        assert b"Mira" not in copy


@pytest.mark.parametrize("kind", ["PNG", "WEBP", "GIF"])
def test_transparency_is_kept(kind):
    image = Image.new("RGBA", (400, 300), (0, 0, 0, 0))
    image.paste((*RED, 255), (0, 0, 100, 100))
    for copy in map(opened, prepared(saved(image, kind), JOURNAL).copies.values()):
        assert near(copy.getpixel((5, 5)), (*RED, 255))
        assert copy.getpixel((200, 150))[3] == 0


@pytest.mark.parametrize(
    ("image", "kind", "colour"),
    [
        (Image.new("L", (9, 9), 128), "JPEG", (128, 128, 128)),
        (Image.new("I;16", (9, 9), 128 * 257), "PNG", (128, 128, 128)),
        (Image.new("LA", (9, 9), (128, 100)), "PNG", (128, 128, 128, 100)),
        (Image.new("1", (9, 9), 1), "PNG", (255, 255, 255)),
        (Image.new("CMYK", (9, 9), (0, 0, 0, 0)), "JPEG", (255, 255, 255)),
    ],
)
def test_every_kind_of_pixel_keeps_its_colour(image, kind, colour):
    assert near(full(saved(image, kind)).getpixel((4, 4)), colour)


def test_a_phones_wide_colours_are_brought_into_srgb():
    # Display P3's (234, 51, 35) is the pure red of sRGB.
    p3 = pyvips.Image.black(9, 9, bands=3).copy(interpretation="srgb").icc_transform("p3")
    profile = p3.get("icc-profile-data")
    data = saved(Image.new("RGB", (9, 9), (234, 51, 35)), icc_profile=profile)
    assert near(full(data).getpixel((4, 4)), RED)


def test_a_broken_colour_profile_does_not_cost_the_picture():
    assert near(full(saved(flag(), "JPEG", icc_profile=b"nonsense" * 40)).getpixel((5, 5)), RED)


def test_an_animation_gives_its_first_frame():
    later = [Image.new("RGB", (400, 300), "green")]
    image = full(saved(flag(), "GIF", save_all=True, append_images=later))
    assert image.size == (400, 300)
    assert near(image.getpixel((5, 5)), RED)


def test_a_wide_map_fits_a_phone_with_its_grid_in_place():
    image = Image.new("L", (10_000, 3_000), 255)
    for x in range(0, 10_000, 100):
        ImageDraw.Draw(image).rectangle((x - 4, 0, x + 3, 3_000), 0)
    made = prepared(saved(image, "JPEG"), MAP)
    served = opened(made.copies["full"], "JPEG").convert("L")
    assert ((made.width, made.height), served.size) == ((10_000, 3_000), (6_000, 1_800))
    assert all(served.getpixel((60 * column, 900)) < 60 for column in range(100))
    assert all(served.getpixel((60 * column + 30, 900)) > 200 for column in range(100))


def test_even_noise_fits_the_room_for_a_portrait():
    noise = Image.frombytes("RGBA", (640, 640), random.Random(1).randbytes(4 * 640 * 640))
    assert len(prepared(saved(noise), PORTRAIT).copies["full"]) <= 100_000


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "not a picture"),
        (saved(flag(), "TIFF"), "not a picture"),
        (b'<?xml version="1.0"?><svg xmlns="http://www.w3.org/2000/svg"/>', "An SVG drawing"),
        (claiming(50_000, 50_000), "50,000 × 50,000, and the limit for a picture is 100 megap"),
        (claiming(1_000_000, 100), "a side can be 30,000"),
        (b"GIF89a\x50\xc3\x50\xc3" + FILES["GIF"][10:], "over the limit of 100 megapixels"),
        (claiming(10_001, 10_000), "100 megapixels"),
        (claiming(10_000, 10_000, 16, 6, 1), "interlaced one of its kind is 50 megapixels"),
        (FILES["PNG"].ljust(25 * 2**20 + 1), "limit of 25 MB"),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_a_refused_file_gets_its_reason(data, reason):
    with pytest.raises(Unreadable, match=reason):
        prepared(data, JOURNAL)


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("share", [0.1, 0.85])
def test_a_file_that_is_cut_off_is_refused(kind, share):
    with pytest.raises(Unreadable, match="damaged or cut off"):
        prepared(FILES[kind][: int(share * len(FILES[kind]))], JOURNAL)


def test_pictures_cannot_take_every_thread(monkeypatch):
    monkeypatch.setattr(preparing, "_queue", preparing.Semaphore(0))
    with pytest.raises(Refused, match="busy with other pictures"):
        prepared(FILES["PNG"], JOURNAL)


@pytest.mark.parametrize("size", [(333, 111), (7013, 90)])
def test_maps_that_differ_only_under_the_fog_are_cut_alike_even_after_an_export(size):
    width, height = size
    plain = Image.frombytes("RGB", size, Random(1).randbytes(3 * width * height))
    secret = plain.copy()
    secret.paste("red", (round(width * 3 / 7), 0, round(width * 4 / 7), height))
    shown, at = [[x != 3 for x in range(7)]], (0, 0, 7, 1)
    stored = [prepared(saved(it), MAP).copies["full"] for it in (plain, secret)]
    imported = [prepared(it, MAP).copies["full"] for it in stored]
    for one, other in (stored, imported):
        assert one != other
        assert cut(one, shown, at) == cut(other, shown, at)
