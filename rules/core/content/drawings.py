"""Fields that name one of our drawings."""

from pydantic import AfterValidator

from rules.art import gallery, wardrobe
from rules.art.tints import TINTS


def menus() -> dict[str, tuple[str, ...]]:
    return {
        "figures": gallery.names("monsters"),
        "tints": TINTS,
        "backdrops": gallery.names("backdrops"),
        "bodies": tuple(wardrobe.BUILDS),
        "dresses": gallery.names("heroes/dresses"),
    }


def one_of_our(menu: str) -> AfterValidator:
    def check(name: str) -> str:
        if name not in menus()[menu]:
            raise ValueError(f"there is no “{name}” among our {menu}")
        return name

    return AfterValidator(check)
