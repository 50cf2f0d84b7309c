"""Sheets as Chromium prints them. The PDF must hold every word, inside the margins."""

import re
import unicodedata
from io import BytesIO

import pytest
from pypdf import PdfReader

from rules import systems

# 12 mm less a hair, in points.
MARGIN = 33
SPILLING = """() => [...document.querySelectorAll("main *")].filter((it) => {
  if (!it.checkVisibility() || it.closest(".unseen, svg")) return false;
  const overfull = it.clientWidth && it.scrollWidth > it.clientWidth + 1;
  return overfull || it.getBoundingClientRect().right > innerWidth + 1;
}).map((it) => it.outerHTML.slice(0, 80))"""


def squeezed(text):
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def text_within_margins(page):
    def place(text, matrix, text_matrix, *_):
        x, y = text_matrix[4:]
        at = (x * matrix[0] + y * matrix[2] + matrix[4], x * matrix[1] + y * matrix[3] + matrix[5])
        sizes = (page.mediabox.width, page.mediabox.height)
        inside = all(MARGIN <= it <= size - MARGIN for it, size in zip(at, sizes, strict=True))
        assert inside or not text.strip() or not (x or y), text

    return page.extract_text(visitor_text=place)


@pytest.mark.parametrize("game", systems.games(), ids=systems.KEYS)
def test_a_top_level_sheet_prints_whole_on_a4_and_letter(phone, gm, game):
    builder = gm.post("/heroes/new/", system=game.KEY).location
    gm.post(builder, pick="@level", text=game.MAX_LEVEL)
    gm.post(builder, pick="@recommend")
    # A4 is the narrower, at 186 mm between the margins.
    page = phone(gm, builder.split("build/")[0], viewport={"width": 703, "height": 1000})
    page.emulate_media(media="print")
    assert page.evaluate(SPILLING) == []
    texts = page.locator(".card > :is(h3, p), .stat > summary > *").all_inner_texts()
    wanted = [line for each in texts for line in each.splitlines()]
    labels = page.locator(".printed-chart .node text").all_text_contents()
    assert (len(wanted) > 50, bool(labels)) == (True, game.KEY == "destiny")
    for paper in ("A4", "Letter"):
        pages = PdfReader(BytesIO(page.pdf(format=paper))).pages
        printed = squeezed("".join(map(text_within_margins, pages)))
        assert [each for each in (*wanted, *labels) if squeezed(each) not in printed] == []
        assert len(pages) <= 6
