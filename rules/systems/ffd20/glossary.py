"""The game's terms, with the conditions as the engine defines them."""

from pathlib import Path

from rules.core.glossary import Glossary, terms_for, terms_in
from rules.systems.ffd20.terms import Condition

GLOSSARY = Glossary(
    terms_in(Path(__file__).with_suffix(".toml")),
    terms_for("Conditions", {(it.value,): it.meaning for it in Condition}),
)
