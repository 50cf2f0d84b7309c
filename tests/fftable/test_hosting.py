import pytest

from fftable import hosting
from rules.errors import Unreadable


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Table.Example.org:443/ ", "https://table.example.org"),
        ("https://table.example.org:8443", "https://table.example.org:8443"),
        ("http://[2001:db8::1]:80", "http://[2001:db8::1]"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
    ],
)
def test_the_address_is_spelt_as_a_browser_would(monkeypatch, typed, origin):
    monkeypatch.setenv("FFTABLE_URL", typed)
    assert hosting.site().origin == origin


@pytest.mark.parametrize(
    ("name", "typed", "read"),
    [
        ("FFTABLE_URL", "table.example.org", hosting.site),
        ("FFTABLE_URL", "https://example.org/table/", hosting.site),
        ("FFTABLE_URL", "https://example.org:port", hosting.site),
        ("FFTABLE_URL", "https://cid:moogle@example.org", hosting.site),
        ("FFTABLE_SECRET_KEY", "moogle", hosting.shared_key),
        ("FFTABLE_PROXIES", "10.0.0.1, proxy", hosting.proxies),
        ("FFTABLE_MAX_POSTS", "0", lambda: hosting.limit("FFTABLE_MAX_POSTS", 1)),
        ("FFTABLE_MAX_POSTS", "many", lambda: hosting.limit("FFTABLE_MAX_POSTS", 1)),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_repeated(monkeypatch, name, typed, read):
    monkeypatch.setenv(name, typed)
    with pytest.raises(Unreadable, match=name) as error:
        read()
    assert "moogle" not in str(error.value)
