"""Many players hold an iPhone."""

import shutil

import pytest

from tests.browser.test_stage import FITS
from tests.browser.webkit import webkit


@pytest.mark.skipif(
    not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")),
    reason="WebKit is not on the PATH; install webkit2gtk-driver and xvfb",
)
def test_a_turn_is_played_in_webkit(server, table, player):
    with webkit(390, 664) as page:
        page.visit(server, player, table)
        underline = "() => getComputedStyle(document.querySelector('.term')).textDecorationStyle"
        assert page.evaluate(underline) == "dotted"
        page.click("[data-command=Attack] > summary")
        page.click("[data-who=goblin-1][data-lit]")
        assert page.evaluate(FITS)
        page.click(".offer[open]:has([value=goblin-1]:checked) .confirm .primary")
        page.find(".recent .die")
        page.click(".turn:has([data-command=Attack].spent) .onward")
        page.find(".stage-banner:not(.yours)")
        assert page.evaluate(FITS)
