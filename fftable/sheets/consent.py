"""At a table, a finished hero's build changes by levelling, or else with the GM's consent.

`Hero.settled` is the build as it stood before the present level's picks, and the highest level
reached since. Whatever only adds to that is levelling, so those picks can be changed freely until
the next battle or the next level. None stands for the build and the level as they are.
"""

from fftable.characters.models import MAX_WISH, Consent, Hero
from fftable.sheets.access import HeroAccess
from fftable.web.writes import Notice, Refused
from rules.core.character.builds import only_adds
from rules.core.character.stored import Character
from rules.core.log import LogLine
from rules.core.words import as_line


class NeedsConsent(Refused):
    def __init__(self, hero: Hero, what: str) -> None:
        asked = " The GM has been asked." if hero.consent == Consent.ASKED else ""
        super().__init__(f"{hero} is finished, so {what} needs the GM's consent.{asked}")
        self.what = what


def binds(access: HeroAccess) -> bool:
    """Whether this visitor's changes to the build take consent, given or not."""
    return bool(access.table) and not access.is_gm and access.hero.began_at is not None


def require(access: HeroAccess, what: str) -> None:
    if binds(access) and access.hero.consent != Consent.GIVEN:
        raise NeedsConsent(access.hero, what)


def admit(
    access: HeroAccess, after: Character, what: str, *, mending: bool = False
) -> list[LogLine]:
    """Refuse a change that lacks consent, or else note it on the hero. Returns what to log.

    `mending` is for the fix of a problem, which is free unless a lowered level made the problem.
    """
    hero, game = access.hero, access.hero.game
    if hero.began_at is None:
        return []
    if after.level != hero.level:
        hero.note_level(after.level)
        if after.level < hero.level and access.is_gm:
            hero.settled = None
        return []
    settled, build = hero.settled_build, game.builder.build_of(after)
    if build == game.builder.build_of(hero.character):
        return []
    rebuilding = access.is_gm or hero.consent == Consent.GIVEN
    if not rebuilding and only_adds(settled["build"], build):
        hero.settled = settled
        return []
    if not (mending and hero.level >= settled["level"]):
        require(access, what)
        note_unseen(access)
    hero.settled = None
    by = " by the GM" if access.is_gm else ""
    return [LogLine(f"{hero} is changed{by}: {what}.", public=True, tone="quiet")]


def note_unseen(access: HeroAccess) -> None:
    """So that leaving a table and coming back is no way around its GM."""
    if not access.table:
        access.hero.consent = Consent.UNSEEN


def pass_on(hero: Hero, copy: Hero) -> None:
    """So that bringing a copy is no way around a GM either."""
    copy.settled, copy.left_with = hero.settled, hero.left_with
    if hero.consent == Consent.UNSEEN:
        copy.consent = Consent.UNSEEN
    copy.save(update_fields=["settled", "consent", "left_with"])


def ask(access: HeroAccess, typed: str) -> Notice:
    hero, wish = access.hero, as_line(typed)
    if not binds(access) or hero.consent == Consent.GIVEN:
        raise Refused(f"You need no consent to change {hero}.")
    if len(wish) > MAX_WISH:
        raise Refused(f"Say it in {MAX_WISH} characters, not {len(wish):,}.")
    if access.table and access.table.has_app_as_gm():
        hero.consent, hero.wish = Consent.GIVEN, wish
        return _tell(access, f"{access.user} is changing {hero}{f': {wish}' if wish else '.'}")
    hero.consent, hero.wish = Consent.ASKED, wish
    _tell(access, f"{access.user} asks to change {hero}{f': {wish}' if wish else '.'}")
    return Notice("The GM has been asked, and answers on the table's page.")


def answer(access: HeroAccess, *, given: bool) -> Notice:
    hero = access.hero
    if not access.is_gm:
        raise Refused("Only the GM can do that.")
    if hero.consent != Consent.ASKED:
        raise Refused(f"Nobody is asking to change {hero}.")
    hero.consent = Consent.GIVEN if given else Consent.NONE
    return _tell(access, f"The GM {'consents to' if given else 'declines'} changes to {hero}.")


def end(access: HeroAccess) -> Notice:
    """The player is done or withdraws the request, or the GM takes the consent back."""
    hero, was = access.hero, access.hero.consent
    if was not in (Consent.ASKED, Consent.GIVEN):
        raise Refused(f"Nobody is changing {hero}.")
    hero.consent = Consent.NONE
    if was == Consent.ASKED:
        return _tell(access, f"The request to change {hero} is withdrawn.")
    return _tell(access, f"The changes to {hero} are done.")


def _tell(access: HeroAccess, text: str) -> Notice:
    if access.hero.consent == Consent.NONE:
        access.hero.wish = ""
    access.save(access.hero.character, [LogLine(text, public=True, tone="quiet")])
    return Notice(text)
