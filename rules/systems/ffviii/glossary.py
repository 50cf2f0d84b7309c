"""The game's terms, with the statuses as the engine defines them."""

from pathlib import Path

from rules.core.glossary import Glossary, terms_for, terms_in
from rules.systems.ffviii.terms import Status

GLOSSARY = Glossary(
    terms_in(Path(__file__).with_suffix(".toml")),
    terms_for("Statuses", {(it.capitalize(),): it.meaning for it in Status}),
)
