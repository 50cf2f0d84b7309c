"""Writing in the journal as a person does."""

import re
from html import unescape

TEXT = "The mayor\n\nThe mine"


def write(table, writer, title="Clues", text=TEXT, **more):
    return writer.submit(f"{table.url}journal/new/", title=title, text=text, **more)


def editor(writer, note):
    return writer.get(f"{note.get_absolute_url()}edit/")


def typed(page):
    return unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", page.html, re.DOTALL)[1])


def save(writer, page, **changes):
    form = page.form("journal/")
    return writer.submit(form.url, **form.values | {"text": typed(page)} | changes)


def rewrite(writer, note, **changes):
    return save(writer, editor(writer, note), **changes)


def delete(writer, note):
    form = writer.get(note.get_absolute_url()).form("delete/")
    return writer.submit(form.url, **form.values)
