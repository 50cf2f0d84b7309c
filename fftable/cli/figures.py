"""`fftable figures`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from rules.art import gallery, layers
from rules.art.looks import PLAIN_BODY, PLAIN_DRESS, look_of, options
from rules.art.sizes import size_of
from rules.errors import Unreadable


class Token(NamedTuple):
    group: str
    name: str
    svg: str
    size: str = "medium"


def _tokens() -> Iterator[Token]:
    for dress in options()["dress"]:
        yield Token("Classes and townspeople", dress, layers.drawn(look_of(PLAIN_BODY, dress)))
    for body in options()["body"]:
        yield Token("Races", body, layers.drawn(look_of(body, PLAIN_DRESS)))
    for name in (*gallery.names("monsters"), Path(gallery.SILHOUETTE).stem):
        yield Token(
            "Monsters", name, gallery.text_of(gallery.file_of("monsters", name)), size_of(name)
        )


def figures(args: Namespace) -> int:
    tokens, folder = list(_tokens()), args.folder
    loader = PackageLoader("fftable.cli", "pages")
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    files = {f"{each.name}.svg": each.svg for each in tokens}
    files["index.html"] = pages.get_template("figures.html").render(tokens=tokens)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
    except OSError as error:
        raise Unreadable(f"Cannot write to the folder {folder}: {error.strerror}.") from None
    if args.json:
        print(json.dumps({"figures": [each.name for each in tokens]}))
    else:
        print(f"Wrote {len(tokens)} figures. Open {folder / 'index.html'} to see or print them.")
    return 0
