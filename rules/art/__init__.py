"""Our drawings, and the values that say which of them to show."""

from rules.art.figures import UNKNOWN, Figure, Size

__all__ = ["UNKNOWN", "Figure", "Size"]
