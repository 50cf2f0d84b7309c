"""A hero's own home-made entries.

Away from any table they are its edition. At a table the table's entries count, and the hero keeps
what it `brought` aside until the GM accepts it or the hero leaves.
"""

import hashlib
from collections.abc import Sequence

from fftable.characters.models import Edition, Hero
from rules.core.content.packs import NO_PACK, Pack
from rules.homemade import carrying, ids
from rules.homemade.pieces import Piece, laid_over, pack_of, pieces_in


def edition_of(pack: Pack) -> Edition | None:
    """Locked, so that another campaign with the same content cannot sweep it away meanwhile."""
    if pack == NO_PACK:
        return None
    digest = hashlib.sha256(pack.text.encode()).hexdigest()
    editions = Edition.objects.select_for_update(no_key=True).defer("text")
    return editions.get_or_create(digest=digest, defaults={"text": pack.text})[0]


def brought(hero: Hero) -> list[Piece]:
    return pieces_in(hero.system, Pack(hero.brought)) if hero.brought else []


def whole_pack(hero: Hero) -> Pack:
    """What it would play by if it left its table."""
    if not hero.brought:
        return hero.pack
    return pack_of(laid_over(brought(hero), pieces_in(hero.system, hero.pack)))


def carried(hero: Hero) -> list[Piece]:
    pack = whole_pack(hero)
    return [] if pack == NO_PACK else carrying.carried(hero.character, pack)


def settle(hero: Hero, pieces: Sequence[Piece], own: Sequence[Piece]) -> list[Piece]:
    """Match the hero's `pieces` with a table's `own`, without saving. Returns those put aside.

    One that the table lacks takes a tagged id, so that no later entry can be taken for it.
    """
    known = {each.key for each in own}
    strangers = (it for it in pieces if it.key not in known and not ids.is_tagged(it))
    moves = {each.key: ids.spare_id(each) for each in strangers} | ids.moves_for(pieces, own)
    if new := carrying.new_ids(pieces, moves):
        hero.earlier = carrying.renamed(hero.earlier, new)
        character = carrying.following(hero.character, new)
        hero.choices, hero.play, hero.past = character.choices, character.play, character.past
        hero.settled = carrying.renamed(hero.settled, new)
        hero.adjustments = carrying.renamed(hero.adjustments, new)
    placed, in_use = ids.moved(pieces, moves), {each.key for each in own if each.on}
    waiting = [each for each in placed if each.key not in in_use]
    hero.brought = pack_of(carrying.with_needs(waiting, placed)).text if waiting else ""
    return waiting


def leave(hero: Hero) -> None:
    """Call this once it has no place at a table."""
    if hero.brought:
        hero.edition, hero.brought = edition_of(whole_pack(hero)), ""
        Hero.objects.filter(pk=hero.pk).update(edition=hero.edition, brought="")
