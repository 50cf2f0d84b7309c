"""Changes made in the builder: the game's own picks, and the few that every game shares."""

from dataclasses import replace

from fftable.characters.history import Move
from fftable.characters.models import MAX_RECORD, Hero
from fftable.memory import facts
from fftable.sheets import consent, store
from fftable.sheets.access import HeroAccess
from fftable.web.writes import Notice, Refused, accepted
from rules.core import levels, trading
from rules.core.character.appearance import renamed
from rules.core.character.builder import Pick
from rules.core.character.stored import MAX_NAME, Changed, Character
from rules.core.log import LogLine
from rules.core.words import as_line, as_number, counted
from rules.dice import RandomDice


def change(access: HeroAccess, pick: Pick) -> Notice:
    hero, before, history = access.hero, access.hero.character, access.hero.history
    changed = _changed(hero, pick)
    if pick.code == "@recommend":
        changed = replace(changed, character=store.without_purchases(access, changed.character))
    after, what = hero.priced(changed.character), _words(hero, pick, changed.character)
    if changed.lines and len(hero.record) >= MAX_RECORD:
        raise Refused(f"This hero has {MAX_RECORD} rolls on record, which is the limit.")
    # A problem's fix drops anything, so a lowered level could otherwise free a spent pick's place.
    if not access.viewer.gm and (reason := hero.game.builder.why_not_give_up(before, after)):
        raise Refused(reason)
    news = _admitted(access, after, what, mending=_mends(hero, pick))
    if after.play != before.play:
        # Undo leaves play state alone, so it could take back only half of such a change.
        hero.earlier = []
    elif after != history.character:
        typed = pick.code in ("@name", *hero.game.builder.STORY)
        hero.earlier = history.adding(what, after, typed=typed)
    hero.record += [each.text for each in changed.lines]
    told = [replace(each, text=f"{before.called}: {each.text}") for each in changed.lines]
    access.save(after, [*told, *news])
    if pick.code == "@recommend":
        return _recommended(hero, history.character)
    deals = trading.news(hero.game, before, after)
    return Notice(" ".join(each.text for each in deals), lines=changed.lines)


def _changed(hero: Hero, pick: Pick) -> Changed:
    character, game = hero.character, hero.game
    match pick.code:
        case "@name":
            name = as_line(pick.text)
            if len(name) > MAX_NAME:
                raise Refused(f"A name can have {MAX_NAME} characters, and this has {len(name)}.")
            return Changed(renamed(character, name))
        case "@level":
            level = as_number(pick.text)
            if level is None or not 1 <= level <= game.MAX_LEVEL:
                raise Refused(f"{game.NAME} has levels 1 to {game.MAX_LEVEL}.")
            return Changed(levels.moved(game, character, level))
        case "@advance":
            # The form names the level, so that an old page cannot advance twice.
            if as_number(pick.text) != character.level + 1 or character.level >= game.MAX_LEVEL:
                raise Refused(f"{character.called} is level {character.level} now.")
            return Changed(levels.moved(game, character, character.level + 1))
        case "@recommend":
            return Changed(game.builder.recommend(character, RandomDice()))
    return accepted(game.builder.choose(character, pick, RandomDice()))


def _words(hero: Hero, pick: Pick, after: Character) -> str:
    match pick.code:
        case "@name":
            return "editing the name"
        case "@level" | "@advance":
            return f"{'advancing' if after.level > hero.level else 'going'} to level {after.level}"
        case "@recommend":
            return "“Choose the rest for me”"
    return hero.game.builder.pick_words(pick)


def _mends(hero: Hero, pick: Pick) -> bool:
    fixes = [each.fix.code for each in hero.sheet.problems if each.fix]
    return pick.code in ("@recommend", *fixes)


def why_not_reach(access: HeroAccess, level: int) -> str:
    """The house rules bind players. The GM may set any level."""
    hero = access.hero
    return "" if access.viewer.gm else levels.why_not_reach(hero.game, hero.character, level)


def check_level(access: HeroAccess, level: int) -> None:
    if reason := why_not_reach(access, level):
        raise Refused(reason)


def _admitted(
    access: HeroAccess, after: Character, what: str, *, mending: bool = False
) -> list[LogLine]:
    """Every change passes here, whether it is a pick, an Undo or a Redo. Returns what to log."""
    store.check(access, after)
    moves = after.level != access.hero.level
    if moves:
        check_level(access, after.level)
    news = consent.admit(access, after, what, mending=mending)
    if moves and after.began_at is not None:
        news.append(LogLine(f"{after.called} is now level {after.level}.", public=True))
        # Where XP is counted, the level was noted as it was earned.
        if access.table and not levels.counts_xp(access.hero.game, after.house):
            campaign = access.table.membership.campaign
            facts.level(campaign, after.called, access.hero.level, after.level)
    return news


def _recommended(hero: Hero, before: Character) -> Notice:
    if hero.character == before:
        return Notice("There was nothing left to choose.")
    fixed = len(hero.game.sheet(before).problems)
    mended = f", and {counted(fixed, 'problem')} fixed" if fixed else ""
    return Notice(f"The rest is chosen{mended}. Change anything you like, or Undo.")


def undo(access: HeroAccess) -> Notice:
    hero = access.hero
    if not (move := hero.history.undo):
        since = "" if hero.began_at is None else f" It goes back no further than finishing {hero}."
        raise Refused(f"There is nothing to undo.{since}")
    _make(access, move, undoing=True)
    return Notice(f"Undone: {move.what}.")


def redo(access: HeroAccess) -> Notice:
    if not (move := access.hero.history.redo):
        raise Refused("There is nothing to redo.")
    _make(access, move, undoing=False)
    return Notice(f"Redone: {move.what}.")


def _make(access: HeroAccess, move: Move, *, undoing: bool) -> None:
    hero, game, history = access.hero, access.hero.game, access.hero.history
    now, then = history.character, move.character
    if reason := trading.why_not_restore(game, now, then) or game.builder.why_not_give_up(
        now, then
    ):
        raise Refused(reason)
    after = hero.priced(then)
    news = _admitted(access, after, f"undoing {move.what}" if undoing else move.what)
    hero.earlier = history.making(move, after)
    access.save(after, news, undoing=undoing)
