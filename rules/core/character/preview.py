"""What a pick would change, as the difference between two sheets."""

from dataclasses import dataclass

from rules.core.character.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Shift:
    label: str
    before: str
    after: str
    headline: bool = False


@dataclass(frozen=True, slots=True)
class Preview:
    shifts: tuple[Shift, ...]
    gained: tuple[str, ...]
    lost: tuple[str, ...]
    problems: tuple[str, ...]
    lacks: str

    @property
    def headline(self) -> tuple[Shift, ...]:
        return tuple(each for each in self.shifts if each.headline)

    @property
    def lesser(self) -> tuple[Shift, ...]:
        return tuple(each for each in self.shifts if not each.headline)


def preview(before: Sheet, after: Sheet) -> Preview:
    old = {key: stat.text for key, stat in before.stats.items()}
    # Of the stats that a pick brings into being, only the headline ones and those on cards.
    minor = {stat.key for each in after.sections if not each.tiles for stat in each.stats}
    major = {stat.key for each in after.sections if each.tiles for stat in each.stats}
    shifts = tuple(
        Shift(stat.label, old.get(key, ""), stat.text, key in major)
        for key, stat in after.stats.items()
        if old.get(key) != stat.text
        and (key in old or (key not in minor and (stat.value or stat.dice)))
    )
    had, has = _cards(before), _cards(after)
    known = {each.message for each in before.problems}
    return Preview(
        shifts,
        tuple(name for name in has if name not in had),
        tuple(name for name in had if name not in has),
        tuple(each.message for each in after.problems if each.message not in known),
        after.lacks,
    )


def _cards(sheet: Sheet) -> dict[str, None]:
    return dict.fromkeys(card.name for section in sheet.sections for card in section.cards)
