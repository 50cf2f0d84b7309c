"""How big each monster's drawing is shown, unless its entry says otherwise."""

from rules.art.figures import Size

_SIZES: dict[Size, str] = {
    "small": """
        barbers-leech bite-bug blood-bat bookwyrm cactuar cactuar-seedling calca-doll cellar-rat
        corpse-candle creeping-slime dancing-sword floating-eye funguar geezard glacial-eye
        gold-digging-ant gremlin grimalkin gutter-rat hatchling killer-bee knocker kobold
        kobold-slinger lamp-moth magic-pot mandragora mover pit-imp quickling quicksilver redcap
        sylph thunder-jelly tin-drummer tonberry void-mote
    """,
    "large": """
        adamantoise ahriman antlion basilisk behemoth chimera coeurl djinn dullahan frost-giant
        gigantoad greater-demon iron-giant iron-golem magitek-armour malboro minotaur
        nightmare-steed ochu ogre ogre-savage phoenix red-chocobo royal-aspic ruby-dragon sphinx
        thunderbird troll wendigo wyvern zu
    """,
    "huge": """
        bahamut blot crystal-colossus cyclops deathgaze demon-wall earworm elder-dragon elvoret
        gilgamesh great-malboro hired-hand hydra jumbo-cactuar kraken lich lich-archmage
        marilith mist-dragon omega phantom-train sandworm sorceress-of-the-last-hour
        steel-spider tarasque tiamat tonberry-king ultros warmech wicker-man
    """,
}
SIZES = {name: size for size, names in _SIZES.items() for name in names.split()}


def size_of(drawing: str) -> Size:
    return SIZES.get(drawing, "medium")
