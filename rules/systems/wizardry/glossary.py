"""The game's terms, with the built-in effects as the engine runs them."""

from pathlib import Path

from rules.core.content.packs import NO_PACK
from rules.core.glossary import Glossary, terms_for, terms_in
from rules.core.words import sentence
from rules.systems.wizardry.describe import rules_of
from rules.systems.wizardry.library import read_library

_EFFECTS = read_library(NO_PACK).effects.values()

GLOSSARY = Glossary(
    terms_in(Path(__file__).with_suffix(".toml")),
    terms_for("Effects", {(it.name.lower(),): sentence(rules_of(it)) for it in _EFFECTS}),
)
