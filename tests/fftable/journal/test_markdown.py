import re

import pytest

from fftable.journal.markdown import rendered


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
