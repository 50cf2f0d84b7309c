"""The content security policy, and the limits on size."""

import re
from html.parser import HTMLParser

from django.apps import apps

from tests.fftable.pages import Browser
from tests.fftable.tables import then_forgotten
from tests.fftable.web.test_access import ROUTES, address
from tests.fftable.web.test_bad_input import UNSPOILT, filled_in


class Inline(HTMLParser):
    """Whatever the policy would block."""

    def __init__(self, html):
        super().__init__()
        self.found = []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        source = given.get("src") or (given.get("href") if tag == "link" else "") or ""
        if (
            tag == "style"
            or (tag == "script" and not source)
            or re.match(r"(\w+:|//)", source)
            or any(re.match(r"style$|(hx-)?on", name) for name in given)
            or any((value or "").startswith("javascript:") for value in given.values())
        ):
            self.found.append(self.get_starttag_text())


def test_inline_code_is_recognised():
    bad = '<script></script><style></style><a onclick="x"><a style="x"><img src="//x/y">'
    assert len(Inline(f'{bad}<a href="javascript:x"><script src="/x.js"></script>').found) == 6


def test_every_page_has_the_policy_keeps_to_it_and_tells_no_other_site_its_address(battle):
    for _, route in [*ROUTES, ("", "/nowhere/")]:
        url = address(battle, route)
        for browser in (Browser(), battle.ann, battle.gm):
            page = browser.get(url)
            policy = page.response["Content-Security-Policy"]
            assert re.match("default-src 'self';(?!.*(unsafe|script-src))", policy), url
            assert page.response["Referrer-Policy"] == "same-origin", url
            # A compressed file's bytes can look like a tag.
            if page.response.get("Content-Type") != "application/octet-stream":
                assert Inline(page.html).found == [], url


def test_no_template_has_inline_code(settings):
    """This reaches the games and the states that the pages above do not show."""
    templates = list((settings.ASSETS / "templates").rglob("*.html"))
    assert templates
    for path in templates:
        html = re.sub(r"{%.*?%}|{{.*?}}", " ", path.read_text("utf-8"))
        assert Inline(re.sub(r'(src|href)=" "', r'\1="/"', html)).found == [], path


def test_a_request_past_the_limit_is_refused_with_the_limit(table):
    page = table.ann.post(f"{table.url}chat/", text="k" * 1_000_000)
    assert (page.status, "1000 kB at most" in page) == (413, True)


def test_no_form_stores_text_of_any_length(table):
    """Each text is refused or cut short. The longest allowed is far below this."""
    long, gm = "kupo" * 50_000, table.gm
    pages = ["/", "/account/", table.url, f"{table.url}members/", table.plan().get_absolute_url()]
    pages += [table.kiera.get_absolute_url(), table.kiera.builder_url("details")]
    pages += [f"{table.url}journal/new/"]
    forms = [each for url in pages for each in gm.get(url).forms if each.method == "post"]
    kinds = {(each.url, *each.values): each for each in forms if "sign-out" not in each.url}
    stored = [each for each in apps.get_models() if each.__module__.startswith("fftable")]
    for form in kinds.values():
        for name in set(form.values) - set(form.choices) - set(UNSPOILT):
            with then_forgotten():
                page = gm.post(form.url, htmx=False, **filled_in(form) | {name: long})
                assert page.status in (200, 302, 409, 422), (form.url, name)
                rows = str([list(each.objects.values_list()) for each in stored])
                assert long[:100_000] not in rows, (form.url, name)
