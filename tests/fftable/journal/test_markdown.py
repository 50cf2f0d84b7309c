import re

import pytest

from fftable.journal.markdown import TOO_INTRICATE, rendered
from fftable.journal.models import MAX_LINES
from tests.benchmark import heavy_text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("# Clues", "<h2>Clues</h2>"),
        ("**a** ~~b~~\nc", "<strong>a</strong> <s>b</s><br />"),
        (
            "[map](https://example.org/a)",
            '<a href="https://example.org/a" rel="nofollow noreferrer">',
        ),
        ("| a |\n|--:|\n| 1 |", '<td data-align="right">1</td>'),
        ("<script>x</script>", "&lt;script&gt;"),
        ("<!-- a\n\n*b*", "<em>b</em>"),
        ("[Mayor]: liar", "<p>[Mayor]: liar</p>"),
        ("3. a\n4. b", '<ol start="3">\n<li>a</li>\n<li>b</li>\n</ol>'),
        ("```\n<b>\n```", "<pre><code>&lt;b&gt;\n</code></pre>"),
        ("<ann@example.org>", '<a href="mailto:ann@example.org"'),
        ("[a](/\\example.org)", 'href="/%5Cexample.org"'),
        ("[a](/b 'c\"d')", 'title="c&quot;d"'),
    ],
)
def test_markdown_is_drawn(text, html):
    assert html in rendered(text)


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=alert(1)>",
        "[a](javascript:alert(1))",
        "[a]( JaVa&#115;cript&colon;alert(1))",
        "[a](java&#9;script:alert(1))",
        "<vbscript:x>",
        "<a:b onclick=alert(1)>",
        "[a](//example.org)",
        "[a](data:image/png;base64,AAAA)",
        "![a](data:image/png;base64,AAAA)",
        "[a]\n\n[a]: javascript:alert(1)",
    ],
)
def test_html_and_script_links_stay_text(text):
    assert set(re.findall(r"<(\w+)", rendered(text))) == {"p"}


def test_a_remote_image_is_only_a_link():
    assert re.findall(r"<(\w+)", rendered("![map](https://example.org/a.png)")) == ["p", "a"]


def test_a_table_that_is_too_wide_stays_text():
    assert ["<table" in rendered(f"{'|a' * n}|\n{'|-' * n}|") for n in (20, 21)] == [True, False]


@pytest.mark.parametrize("name", heavy_text.markdown())
def test_no_entry_makes_a_page_much_larger_than_its_text(name):
    assert len(rendered(heavy_text.markdown()[name])) < 300_000


@pytest.mark.parametrize("text", ["[*" * 20_000, ">" * 100 + " a"], ids=["pieces", "depth"])
def test_too_much_formatting_is_shown_as_it_was_typed(text):
    assert TOO_INTRICATE in rendered(text)
    assert text.replace(">", "&gt;") in rendered(text)


def test_the_longest_list_with_a_bold_word_on_every_line_is_drawn():
    assert rendered("- **Name** a clue\n" * MAX_LINES).count("<strong>") == MAX_LINES
