"""What a picture can be uploaded for, and how much of it each use keeps."""

from dataclasses import dataclass

MAX_PIXELS = 100_000_000
# The longest side of each smaller copy. "full" is as large as the use keeps.
SMALLER = {"small": 256, "medium": 1280}
FULL = "full"
# Older iPhones draw nothing that has many more.
MOST_PIXELS_KEPT = 12_000_000


@dataclass(frozen=True, slots=True)
class Use:
    """The full copy has no side over `longest`, and is compressed until it fits `most_bytes`.

    One that is to be cut under fog has no such limit, or what is hidden would blur what is not.
    """

    key: str
    noun: str
    longest: int
    most_bytes: int | None


# With a full pack of home-made entries, it still fits in a character file.
PORTRAIT = Use("portrait", "portrait", 640, 100_000)
MONSTER = Use("monster", "monster", 768, 200_000)
BACKDROP = Use("backdrop", "backdrop", 1920, 800_000)
JOURNAL = Use("journal", "journal picture", 2048, 1_500_000)
MAP = Use("map", "map", 6000, None)

USES = {each.key: each for each in (PORTRAIT, MONSTER, BACKDROP, JOURNAL, MAP)}
