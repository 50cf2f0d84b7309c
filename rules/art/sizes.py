"""How big each monster's drawing is shown, unless its entry says otherwise."""

from rules.art.figures import Size

_SIZES: dict[Size, str] = {
    "small": """
        bite-bug blood-bat cactuar cactuar-seedling calca-doll cellar-rat corpse-candle
        creeping-slime floating-eye funguar geezard glacial-eye gutter-rat killer-bee kobold
        kobold-slinger magic-pot mandragora mover pit-imp quickling sylph tonberry void-mote
    """,
    "large": """
        adamantoise ahriman antlion basilisk chimera coeurl dullahan gigantoad iron-giant
        iron-golem magitek-armour malboro nightmare-steed ochu ogre ogre-savage red-chocobo
        troll wendigo zu greater-demon ruby-dragon frost-giant behemoth
    """,
    "huge": """
        bahamut crystal-colossus deathgaze demon-wall elder-dragon elvoret gilgamesh
        great-malboro jumbo-cactuar kraken lich lich-archmage marilith mist-dragon omega
        phantom-train sandworm sorceress-of-the-last-hour steel-spider tiamat tonberry-king
        ultros warmech
    """,
}
SIZES = {name: size for size, names in _SIZES.items() for name in names.split()}


def size_of(drawing: str) -> Size:
    return SIZES.get(drawing, "medium")
