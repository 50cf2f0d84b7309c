"""What each game provides. Its parts subclass these for the defaults, and change no argument."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from rules.core.actions import Action, Command, Refusal, Viewer
from rules.core.activity import Snapshot
from rules.core.adventuring import Adventuring
from rules.core.character.belongings import Belongings, Remedy, Ware
from rules.core.character.builder import Pick, Question, Step
from rules.core.character.builds import only
from rules.core.character.purse import Account
from rules.core.character.sheet import Sheet
from rules.core.character.stored import Changed, Character, JsonObject
from rules.core.checks import Check
from rules.core.clock import HOUR, Rest
from rules.core.combat.battle import Battle, Foes, Progress
from rules.core.combat.deployment import Deployment, MapCombat
from rules.core.combat.tactics import Staging
from rules.core.content.entries import Encounter, Listing
from rules.core.content.kinds import Kind
from rules.core.house import House, Switch
from rules.core.log import Rolled
from rules.dice import Dice, Wanted


class Builder(Protocol):
    """Making a character, and raising its level."""

    STEPS: tuple[Step, ...]
    # The choices that are the player's own prose, which no rule reads. Each is its blank's code.
    STORY: tuple[str, ...] = ()
    # The choices that finishing settles. The rest, such as equipment, stay the player's to change.
    BUILD: tuple[str, ...]
    # The choices that play changes too, outside the builder.
    PLAY_CHOICES: tuple[str, ...] = ()
    # How the codes of the picks that buy something begin.
    BUYING: tuple[str, ...] = ("buy:",)

    def questions(self, character: Character, step: str, look: str = "") -> tuple[Question, ...]:
        """`look` is what the player has selected without choosing it, in the game's own terms.

        `step` is a key of `STEPS`, or that of `LEVEL_UP` for what the present level brings.
        """

    def choose(self, character: Character, pick: Pick, dice: Dice) -> Changed | Refusal:
        """Its events are kept for good on the character, for the GM to see."""

    def pick_words(self, pick: Pick) -> str:
        """What a pick does, such as "learning Fire", for Undo and the log."""

    def recommend(self, character: Character, dice: Dice) -> Character:
        """The character with its problems fixed and every open choice sensibly filled."""

    def build_of(self, character: Character) -> JsonObject:
        """The `BUILD` choices, in a form to which levelling and retraining only ever add."""
        return only(self.BUILD, character.choices)

    def why_not_give_up(self, now: Character, then: Character) -> str:
        """Why the build of `now` cannot become that of `then`: play has drawn on what would go."""
        return ""

    def as_it_was(self, character: Character, level: int, kept: JsonObject | None) -> Character:
        """At a lower level, with the choices `kept` from then, or else a best guess at them."""


class Play(Protocol):
    """What a character does outside a battle."""

    def roll(self, character: Character, stat: str, dice: Dice) -> tuple[Rolled, ...]:
        """Roll one of the sheet's rollable stats, with whatever follows it, such as damage."""

    def dice_for(self, character: Character, stat: str) -> tuple[Wanted, ...]:
        """The rolls that `roll` names."""

    def trackers(self, character: Character, viewer: Viewer) -> tuple[Action, ...]:
        """What can be done to the character's play state outside a battle."""

    def track(
        self, character: Character, command: Command, dice: Dice | None = None
    ) -> Changed | Refusal:
        """What it rolls, it rolls with `dice`, or else at random."""

    def begin_rest(self, character: Character, rest: Rest) -> Character:
        """Also called when an interruption restarts the rest."""
        return character

    def finish_rest(self, character: Character, rest: Rest) -> Character: ...

    def revived(self, character: Character) -> Character:
        """A fallen or dead character, alive and with 1 hit point."""

    def remedies(self, character: Character) -> tuple[Remedy, ...]:
        """What the character could use on a companion now, outside a battle."""

    def treated(self, patient: Character, giver: Character, key: str, dice: Dice) -> Character:
        """The patient after one of the giver's `remedies`, unchanged if it does nothing."""


class Inventory(Protocol):
    """Money and items."""

    def wares(self) -> Mapping[str, Ware]:
        """Everything that can change hands."""

    def account(self, character: Character) -> Account:
        """What the purse holds, and why."""

    def belongings(self, character: Character) -> Belongings: ...

    def with_coin(self, character: Character, amount: int) -> Character:
        """Unchecked. Use `rules.core.trading.paid`."""

    def with_item(self, character: Character, key: str, *, gained: bool) -> Character | Refusal:
        """One more or one fewer, with nothing put on record. Use `trading.handed`."""


class Combat(Protocol):
    """Starting battles, and reading stored ones."""

    STAGING: Staging

    def start(
        self,
        party: Mapping[str, Character],
        foes: Sequence[Foes],
        dice: Dice,
        ready: Encounter | None = None,
        setup: str = "",
    ) -> Progress | Refusal:
        """The keys of `party` become the heroes' ids. `ready` is where the foes came from.

        The heroes all have the same house rules, which the battle keeps to its end. `setup` is
        one of `STAGING.setups`, and if given overrules the one that `ready` has.
        """

    def read_battle(self, snapshot: Snapshot) -> Battle:
        """The reverse of `Battle.stored`, for every version that was ever stored."""

    def weigh(self, party: Sequence[Character], foes: Sequence[Foes]) -> str:
        """What the game's own guidance says of this fight, in a sentence, if it has any."""
        return ""

    def bounty(self, battle: Battle) -> int:
        """The money to suggest for the monsters beaten in one of this game's battles."""


class Game(Protocol):
    """A game with its content, home-made entries included. Its package's `load(pack)` makes one."""

    KEY: str
    NAME: str
    BLURB: str
    USUAL_ROLL: str
    # What money is called in a sentence.
    COIN: str = "gil"
    MAX_LEVEL: int
    # The total XP that each level takes, from level 1. Empty for a game without XP.
    XP: tuple[int, ...] = ()
    KINDS: tuple[Kind, ...]
    SWITCHES: tuple[Switch, ...]
    RESTS: tuple[Rest, ...] = (Rest("night", "Night's rest", 8 * HOUR),)

    builder: Builder
    play: Play
    inventory: Inventory
    adventuring: Adventuring

    def __hash__(self) -> int:
        """So that what is worked out from its content can be cached."""
        return id(self)

    def checks(self, house: House) -> tuple[Check, ...]:
        """The core rolls. The first is the usual one."""

    def content(self) -> Mapping[str, Sequence[Listing]]:
        """Every entry, by kind."""

    def encounters(self) -> Sequence[Encounter]:
        """The ready encounters. The first is the sample table's."""

    def encounter(self, key: str | None) -> Encounter | None:
        return next((each for each in self.encounters() if each.id == key), None)

    def sample_party(self, level: int) -> Sequence[Character]: ...

    def full_party(self, level: int) -> Sequence[Character]:
        """The ready heroes for an adventure that the app runs."""
        return self.sample_party(level)

    def tidy(self, character: Character) -> Character:
        """The same character with ids and numbers as the game spells them, or Unreadable."""

    def sheet(self, character: Character) -> Sheet: ...

    @property
    def combat(self) -> Combat: ...


def open_battle(
    game: Game,
    party: Mapping[str, Character],
    foes: Sequence[Foes],
    dice: Dice,
    ready: Encounter | None = None,
    setup: str = "",
    deployment: Deployment | None = None,
) -> Progress | Refusal:
    """On a map, if there is a `deployment`."""
    if not deployment:
        return game.combat.start(party, foes, dice, ready, setup)
    if not isinstance(game.combat, MapCombat):
        return Refusal(f"{game.NAME} is not played on a map.")
    return game.combat.start_on_map(party, foes, dice, deployment, setup)
