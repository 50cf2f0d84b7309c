"""The game's terms, with the ailments as the engine defines them."""

from pathlib import Path

from rules.core.glossary import Glossary, terms_for, terms_in
from rules.systems.destiny.terms import Ailment

GLOSSARY = Glossary(
    terms_in(Path(__file__).with_suffix(".toml")),
    terms_for("Ailments", {(it.capitalize(), it.suffered): it.meaning for it in Ailment}),
)
