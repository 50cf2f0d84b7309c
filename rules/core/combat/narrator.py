"""The log's sentences, from a battle's events."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import ClassVar

from rules.core import amounts
from rules.core.combat import events
from rules.core.combat.bounds import abridged
from rules.core.combat.events import Event, Who
from rules.core.log import LogLine, Rolled
from rules.core.words import listed


@dataclass(frozen=True, slots=True)
class Sentence:
    """`words` follow the name of the `subject`. With no subject they are a whole sentence.

    A `note` is a further sentence in the same line. One that `continues` has no line of its own:
    its words, rolls and aside are added to the sentence before it.
    """

    subject: Who | None
    words: str
    tone: str = ""
    rolls: tuple[Rolled, ...] = ()
    aside: str = ""
    public: bool = False
    note: str = ""
    continues: bool = False

    @property
    def line(self) -> LogLine:
        text = f"{self.subject.name} {self.words}." if self.subject else self.words
        text = f"{text} {self.note}" if self.note else text
        return LogLine(text, self.public, self.tone, self.rolls, self.aside)

    def continued(self, more: "Sentence") -> "Sentence":
        words, aside = f"{self.words} {more.words}", f"{self.aside} {more.aside}".strip()
        return replace(self, words=words, rolls=self.rolls + more.rolls, aside=aside)


class Narrator:
    """A game's narrator tells its own events, and leaves the rest to this one."""

    ENDINGS: ClassVar[Mapping[str, str]]

    def lines(self, happened: Iterable[Event]) -> tuple[LogLine, ...]:
        return abridged(self.joined([each for each in map(self._sentence, happened) if each]))

    def _sentence(self, event: Event) -> Sentence | None:
        """The players' words come from their own copy of the event, so they hold no secret."""
        whole, seen = self.tell(event), event.for_players()
        public = self.tell(seen) if seen else None
        if not (whole and public):
            return replace(public, public=True) if public else whole
        return replace(public, public=True, rolls=whole.rolls, aside=whole.aside)

    def joined(self, sentences: list[Sentence]) -> list[LogLine]:
        """A game may run sentences together in further ways."""
        whole: list[Sentence] = []
        for each in sentences:
            runs_on = each.continues and whole and whole[-1].public == each.public
            whole.append(whole.pop().continued(each) if runs_on else each)
        return [each.line for each in whole]

    def tell(self, event: Event) -> Sentence | None:
        """None for an event that another's sentence covers."""
        if isinstance(event, events.CombatantEvent):
            return self._about_one(event)
        match event:
            case events.BattleOpened(foes):
                names = listed(each.name for each in foes)
                words = f"A battle with {names}!" if names else "Something is near."
                return Sentence(None, words, "round")
            case events.RoundBegan(number):
                return Sentence(None, f"Round {number}", "round")
            case events.BattleEnded(ending):
                return Sentence(None, self.ENDINGS[ending], "round")
            case events.CutShort():
                words = "This action has reached its limit of effects. The rest are skipped."
                return Sentence(None, words)
        raise TypeError(f"Nothing tells of {type(event).__name__}.")

    def _about_one(self, event: events.CombatantEvent) -> Sentence | None:
        match event:
            case events.TurnBegan():
                return None
            case events.Joined(who):
                return Sentence(who, "joins the battle", "turn")
            case events.Appeared(who):
                return Sentence(who, "appears", "turn")
            case events.Vanished(who):
                return Sentence(who, "vanishes", "turn")
            case events.Removed(who):
                return Sentence(who, "leaves the battle", "turn")
            case events.Fled(who):
                return Sentence(who, "flees", "down")
            case events.NumbersShown(who, shown):
                return Sentence(who, f"has its numbers {'shown' if shown else 'hidden'}", "quiet")
            case events.NumberSet(who, _, label, value):
                return Sentence(who, f"has {label} set to {value}", "quiet")
            case events.Healed(who, amount, rolls):
                words, aside = amounts.healing(amount or 0, secret=who.secret)
                return Sentence(who, words, "good", rolls, aside)
        raise TypeError(f"Nothing tells of {type(event).__name__}.")
