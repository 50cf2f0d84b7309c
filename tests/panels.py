"""What `static/js/panels.js` does, for the tests' clients."""

import re
from functools import cached_property

_PANEL = re.compile(r'<(\w+) [^<>]*?\bdata-digest="(\w+)"')
_STAMP = re.compile(r'<div id="stamp" hidden>(.*?)</div>')


def _element(html, start, tag):
    depth = 0
    for found in re.compile(rf"<(/?){tag}\b[^>]*>").finditer(html, start):
        depth += -1 if found[1] else 1
        if not depth:
            return html[start : found.end()]
    raise AssertionError(f"<{tag}> is never closed")


def _panels(html):
    return {it[2]: _element(html, it.start(), it[1]) for it in _PANEL.finditer(html)}


def _restamped(html):
    stamp = _STAMP.search(html)
    for fresh in re.findall("<input [^>]*>", stamp[1]) if stamp else ():
        before, _, after = re.split(r'value="([^"]*)"', fresh)
        html = re.sub(f'{re.escape(before)}value="[^"]*"{re.escape(after)}', fresh, html)
    return html


class Screen:
    """What a browser shows once it is `sent` an answer, having held the panels of `before`.

    It names no folds, so it gets them all, as if its reader had opened every one.
    """

    def __init__(self, sent="", before=None):
        self.sent, self._held = sent, before.panels if before else {}

    @cached_property
    def html(self):
        if not self._held:
            return self.sent
        known = _panels(self.sent) | self._held
        return _restamped(re.sub(r"<!--(\w+)-->", lambda found: known[found[1]], self.sent))

    @cached_property
    def panels(self):
        return _panels(self.html)

    @property
    def headers(self):
        return {"HX-Request": "true", "X-Held": " ".join(self.panels)}

    @property
    def has_panels(self):
        return 'id="stamp"' in self.sent or 'class="display ' in self.sent
