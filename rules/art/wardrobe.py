"""What a hero's figure can be made of, besides the layers' own files."""

from dataclasses import dataclass

from rules.art.palette import PALETTE, Ramp

SKINS: dict[str, Ramp] = {
    "fair": ("#eab596", "#ffe0c6", "#fff3e6"),
    "peach": ("#d3936c", "#f5c39a", "#ffe0bd"),
    "tan": ("#b0744a", "#d9a06c", "#f0c596"),
    "brown": ("#7d4c31", "#a86e46", "#cb9668"),
    "dark": ("#573424", "#7c4f35", "#a47350"),
    "white": ("#d9cdbd", "#fffaf0", "#ffffff"),
    "grey": ("#6f8496", "#9db3bd", "#d0e0e3"),
    "sea-green": ("#4f8f7c", "#7fbfa2", "#c0e8cf"),
    **{name: PALETTE[name] for name in ("green", "blue", "red", "orange")},
}
_DYES = ("red", "orange", "gold", "green", "teal", "blue", "violet", "pink", "brown")
COLOURS: dict[str, Ramp] = {name: PALETTE[name] for name in _DYES} | {
    "black": PALETTE["night"],
    "grey": PALETTE["steel"],
    "white": ("#c4bccb", "#f1ecf0", "#ffffff"),
}

_PEOPLE = ("fair", "peach", "tan", "brown", "dark")
# Brown is not among them, since it runs together with the darker skins.
_HAIR = ("black", "gold", "orange", "red", "white", "blue", "pink")


@dataclass(frozen=True, slots=True)
class Build:
    """How a body wears the layers, which are all drawn for a human.

    `width`, `height` and `head` are scales, and `lift` is how high it flies. One that is not
    `human_faced` has a face of its own and no hair. `skins` and `hair_colours` are its usual ones.
    """

    width: float = 1
    height: float = 1
    head: float = 1
    lift: int = 0
    human_faced: bool = True
    skins: tuple[str, ...] = _PEOPLE
    hair_colours: tuple[str, ...] = _HAIR
    beard: str = "none"


BUILDS = {
    "human": Build(),
    "elf": Build(0.9, 1.06, 0.95, hair_colours=("gold", "white", "green", "orange", "black")),
    "elezen": Build(0.88, 1.24, 0.84),
    "lalafell": Build(0.8, 0.6, 1.02),
    "roegadyn": Build(1.22, 1.2, 0.88, skins=("sea-green", "grey")),
    "dwarf": Build(1.22, 0.74, hair_colours=("orange", "red", "gold", "white"), beard="long"),
    "faerie": Build(0.6, 0.62, 0.76, 16, hair_colours=("pink", "teal", "gold", "violet")),
    "moogle": Build(0.82, 0.62, 0.98, 0, False, ("white", "fair"), ("orange", "gold", "teal")),
    "bangaa": Build(1.12, 1.02, 0.98, 0, False, ("orange", "blue", "tan"), ("gold", "red")),
    "lizard-man": Build(1.06, 1, 1, 0, False, ("green", "sea-green"), ("orange", "red", "gold")),
    "dracon": Build(1.08, 1.06, 0.95, 0, False, ("red", "blue"), ("gold", "orange")),
}

# Each dress's usual weapon, and then the colours that suit it, the usual one first.
_OUTFITS = {
    "alchemist": "flask teal violet orange",
    "archer": "bow green teal brown",
    "bard": "harp teal pink violet",
    "beastmaster": "whip orange green red",
    "black-mage": "staff violet teal red",
    "cleric": "mace blue red teal",
    "dan": "none red blue green",
    "dragoon": "spear teal blue red",
    "elder": "cane violet green brown",
    "field-medic": "flail teal pink orange",
    "fighter": "sword red blue green",
    "guard": "spear blue red green",
    "gunblade-specialist": "gunblade blue red teal",
    "innkeeper": "mug green red brown",
    "instructor": "whip teal blue violet",
    "knight": "greatsword red violet teal",
    "lord": "sword red violet blue",
    "mage": "wand blue violet teal",
    "martial-artist": "gloves orange green red",
    "merchant": "purse violet teal green",
    "monk": "none orange gold red",
    "ninja": "dagger red violet teal",
    "noble": "none violet blue pink",
    "paladin": "sword blue teal red",
    "psionic": "crystal violet teal blue",
    "ranger": "bow green teal brown",
    "red-mage": "rapier red",
    "sailor": "none blue teal red",
    "samurai": "katana red blue green",
    "sharpshooter": "gun red teal gold",
    "sorcerer": "rod violet red teal",
    "sorcery-student": "book violet red teal",
    "spellsword": "sword red violet blue",
    "spiritualist": "staff blue teal",
    "theurge": "cane teal blue pink",
    "thief": "dagger green violet red",
    "traveller": "none teal red green",
    "valkyrie": "spear blue teal violet",
    "villager": "pitchfork green blue red",
    "warrior": "sword red blue green",
    "white-mage": "cane red",
}
USUAL_WEAPONS = {dress: words.split()[0] for dress, words in _OUTFITS.items()}
USUAL_COLOURS = {dress: tuple(words.split()[1:]) for dress, words in _OUTFITS.items()}

# The games' other words for the weapons that we have drawn.
WEAPON_WORDS = {
    "blade": "katana",
    "bombs": "flask",
    "chakram": "disc",
    "chime": "bell",
    "daggers": "dagger",
    "firearms": "gun",
    "fist": "gloves",
    "grimoire": "book",
    "knife": "dagger",
    "martial-arts": "gloves",
    "polearms": "staff",
    "short-sword": "dagger",
    "throwing": "disc",
    "thrown": "disc",
    "javelin": "spear",
    "whips": "whip",
}
