"""At a table, a finished hero's build changes by levelling, or else with the GM's consent.

`Hero.settled` is the build as it stood before the present level's picks, and the highest level
reached since. Whatever only adds to that is levelling, so those picks can be changed freely until
the next battle or the next level. None stands for the build and the level as they are.
"""

from fftable.characters.access import Visit
from fftable.characters.models import MAX_WISH, Consent, Hero
from fftable.web.writes import Notice, Refused
from rules.core.character.builds import only_adds
from rules.core.character.stored import Character
from rules.core.log import Event
from rules.core.words import as_line


class NeedsConsent(Refused):
    def __init__(self, hero: Hero, what: str) -> None:
        asked = " The GM has been asked." if hero.consent == Consent.ASKED else ""
        super().__init__(f"{hero} is finished, so {what} needs the GM's consent.{asked}")
        self.what = what


def binds(visit: Visit) -> bool:
    """Whether this visitor's changes to the build take consent, given or not."""
    return bool(visit.table) and not visit.is_gm and visit.hero.began_at is not None


def require(visit: Visit, what: str) -> None:
    if binds(visit) and visit.hero.consent != Consent.GIVEN:
        raise NeedsConsent(visit.hero, what)


def admit(visit: Visit, after: Character, what: str, *, mending: bool = False) -> list[Event]:
    """Refuse a change that lacks consent, or else note it on the hero. Returns what to log.

    `mending` is for the fix of a problem, which is free unless a lowered level made the problem.
    """
    hero, game = visit.hero, visit.hero.game
    if hero.began_at is None:
        return []
    if after.level != hero.level:
        hero.note_level(after.level)
        if after.level < hero.level and visit.is_gm:
            hero.settled = None
        return []
    settled, build = hero.settled_build, game.build_of(after)
    if build == game.build_of(hero.character):
        return []
    rebuilding = visit.is_gm or hero.consent == Consent.GIVEN
    if not rebuilding and only_adds(settled["build"], build):
        hero.settled = settled
        return []
    if not (mending and hero.level >= settled["level"]):
        require(visit, what)
        note_unseen(visit)
    hero.settled = None
    by = " by the GM" if visit.is_gm else ""
    return [Event(f"{hero} is changed{by}: {what}.", public=True, tone="quiet")]


def note_unseen(visit: Visit) -> None:
    """So that leaving a table and coming back is no way around its GM."""
    if not visit.table:
        visit.hero.consent = Consent.UNSEEN


def ask(visit: Visit, typed: str) -> Notice:
    hero, wish = visit.hero, as_line(typed)
    if not binds(visit) or hero.consent == Consent.GIVEN:
        raise Refused(f"You need no consent to change {hero}.")
    if len(wish) > MAX_WISH:
        raise Refused(f"Say it in {MAX_WISH} characters, not {len(wish):,}.")
    hero.consent, hero.wish = Consent.ASKED, wish
    _tell(visit, f"{visit.user} asks to change {hero}{f': {wish}' if wish else '.'}")
    return Notice("The GM has been asked, and answers on the table's page.")


def answer(visit: Visit, *, given: bool) -> Notice:
    hero = visit.hero
    if not visit.is_gm:
        raise Refused("Only the GM can do that.")
    if hero.consent != Consent.ASKED:
        raise Refused(f"Nobody is asking to change {hero}.")
    hero.consent = Consent.GIVEN if given else Consent.NONE
    return _tell(visit, f"The GM {'consents to' if given else 'declines'} changes to {hero}.")


def end(visit: Visit) -> Notice:
    """The player is done or withdraws the request, or the GM takes the consent back."""
    hero, was = visit.hero, visit.hero.consent
    if was not in (Consent.ASKED, Consent.GIVEN):
        raise Refused(f"Nobody is changing {hero}.")
    hero.consent = Consent.NONE
    if was == Consent.ASKED:
        return _tell(visit, f"The request to change {hero} is withdrawn.")
    return _tell(visit, f"The changes to {hero} are done.")


def _tell(visit: Visit, text: str) -> Notice:
    if visit.hero.consent == Consent.NONE:
        visit.hero.wish = ""
    visit.save(visit.hero.character, [Event(text, public=True, tone="quiet")])
    return Notice(text)
