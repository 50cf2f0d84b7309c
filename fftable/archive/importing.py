"""Storing a campaign file that has been read, as a new campaign that is all the importer's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TypeAlias

from django.db.models import Model

from fftable.accounts.models import User
from fftable.activities.models import Activity, Block, Step
from fftable.archive import maps, memory, runs, scrap, shapes, sightings
from fftable.archive.reading import Parcel, Rules
from fftable.campaigns import downtime, log
from fftable.campaigns.models import MAX_NAME, Call, Campaign, Entry, Membership, Session
from fftable.characters import portraits
from fftable.characters.creating import MAX_HEROES
from fftable.characters.homemade import edition_of
from fftable.characters.models import Hero, Ruled
from fftable.encounters.battles import BATTLES, record_sightings
from fftable.encounters.models import PreparedEncounter
from fftable.journal.models import Note, Revision, words_of
from fftable.pictures import albums
from fftable.spoils.models import Fund, Lot
from fftable.spoils.starting_money import GONE
from fftable.storage.pacing import batches, briefly
from fftable.web.writes import Notice, Refused
from fftable.workshop.models import Creation
from rules.core.words import counted, distinct_name

Tied: TypeAlias = dict[str, dict[str, list[int | str]]]


def store(parcel: Parcel, gm: User, attempt: Callable[[Callable[[], Notice]], Notice]) -> Notice:
    """Writes in many short transactions, of which `attempt` runs the last.

    Nobody can see the campaign before that one, and without it nothing is left.
    """
    _check_room(parcel, gm)
    with scrap.unfinished(parcel.file.name, parcel.system) as member:
        _fill(parcel, member)
        _seat_everyone(member.campaign, parcel, member, str(gm))
        return attempt(partial(_finish, parcel, member, gm))


def _check_room(parcel: Parcel, gm: User) -> None:
    if gm.heroes.count() + len(parcel.file.heroes) > MAX_HEROES:
        raise Refused(f"Its heroes would give you more than {MAX_HEROES}. Delete some first.")


def _fill(parcel: Parcel, member: Membership) -> None:
    file, campaign = parcel.file, member.campaign
    campaign.session, campaign.general_store = file.session, file.general_store
    campaign.previously = file.memory.previously
    _save_ruled(campaign, parcel.rules)
    downtime.set_clock(campaign, parcel.clock)
    for each in parcel.runs:
        _add_run(campaign, each)
    if file.battle:
        _add_battle(campaign, parcel, file.battle)
    _add_all(sightings.rows(campaign, file))
    for hero in file.heroes:
        _add_hero(campaign, parcel, hero, member.user)
    _add_belongings(campaign, parcel)
    _add_preparations(campaign, parcel)
    maps.add(campaign, parcel.maps)


def _finish(parcel: Parcel, member: Membership, gm: User) -> Notice:
    _check_room(parcel, gm)
    scrap.hand_over(member, gm)
    log.announce(member.campaign, f"{gm} imports the campaign from a file.", "quiet")
    cut = parcel.file.lines_left_out
    short = f" The file had no room for the oldest {counted(cut, 'line')} of its log."
    return Notice(f"{member.campaign} is imported.{short if cut else ''}")


def _save_ruled(row: Ruled, rules: Rules) -> None:
    row.house = rules.house.as_json()
    with briefly():
        row.edition = edition_of(rules.pack)
        row.save()


def _characters(row: Model) -> int:
    return sum(len(each) for each in vars(row).values() if isinstance(each, str))


def _add_all(rows: Iterable[Model]) -> list[int]:
    """Returns their keys."""
    keys: list[int] = []
    for batch in batches(rows, _characters):
        with briefly():
            type(batch[0])._default_manager.bulk_create(batch)
        keys += (each.pk for each in batch)
    return keys


def _add_hero(campaign: Campaign, parcel: Parcel, given: shapes.Hero, gm: User) -> None:
    hero = Hero(code=parcel.codes[given.key], owner=gm, record=given.record)
    hero.earlier = [[it.name, it.level, it.choices] for it in parcel.earlier[given.key]]
    hero.earlier += [each.model_dump() for each in given.changes]
    hero.settled = given.settled.model_dump() if given.settled else None
    hero.consent, hero.wish = given.consent, given.wish
    hero.brought = parcel.brought[given.key]
    hero.in_battle = given.key in parcel.fighting
    hero.follow(campaign.activities.get(kind=BATTLES.KEY) if hero.in_battle else campaign)
    hero.become(parcel.characters[given.key])
    hero.remember_names(parcel.switched_off, hero.pack)
    _add_all([hero])
    with briefly():
        portraits.change(hero, parcel.portraits[given.key])
    # One that waits for its player must not be free for anyone to take.
    lent = given.on_offer and given.seat in ("", parcel.file.gm)
    campaign.party_members.create(hero=hero, lent=lent, ally=given.ally)


def _add_run(campaign: Campaign, run: runs.Carried) -> None:
    activity = Activity(campaign=campaign, kind=run.kind)
    _save_ruled(activity, Rules(campaign.house_rules, run.pack))
    _add_all(Block(activity=activity, digest=key, text=text) for key, text in run.blocks.items())
    for back, step in zip((None, *run.steps), run.steps, strict=False):
        step.activity, step.back = activity, back
        _add_all([step])


def _add_battle(campaign: Campaign, parcel: Parcel, battle: shapes.Battle) -> None:
    activity = Activity(
        campaign=campaign, kind=BATTLES.KEY, notes=battle.notes, backdrop=battle.backdrop
    )
    activity.autoplay = battle.autoplay
    _save_ruled(activity, parcel.battle_rules)
    back = None
    for at, (given, blocks) in enumerate(parcel.steps):
        fields = given.model_dump(exclude={"leavers"})
        step = Step(activity=activity, back=back, memo=given.leavers, **fields)
        _add_all(Block(activity=activity, digest=key, text=text) for key, text in blocks.items())
        _add_all([step])
        if "bestiary" not in parcel.file.model_fields_set:
            record_sightings(campaign, BATTLES.load(campaign, step))
            # Such a file does not say when they were met.
            campaign.sightings.exclude(seen=None).update(seen=None)
        back = None if battle.opening and at == 0 else step


def _add_belongings(campaign: Campaign, parcel: Parcel) -> None:
    file = parcel.file
    _add_all(Creation.of(campaign, each) for each in parcel.pieces)
    _add_all([Session(campaign=campaign, **each.model_dump()) for each in file.sessions])
    _add_all([Lot(campaign=campaign, **each.model_dump()) for each in file.stash.lots])
    for rows in memory.rows(campaign, file.memory, parcel.recoded):
        _add_all(rows)
    for key, made in parcel.pictures:
        with briefly():
            albums.put(campaign.code, key, made)
    if file.stash.coin or file.stash.giver_left:
        givers = [GONE] if file.stash.giver_left else []
        Fund.objects.create(campaign=campaign, coin=file.stash.coin, givers=givers)


def _add_preparations(campaign: Campaign, parcel: Parcel) -> None:
    codes = parcel.codes
    for prepared in parcel.file.encounters:
        benched = [codes[each] for each in prepared.benched]
        _add_all(
            [PreparedEncounter(campaign=campaign, **prepared.model_dump() | {"benched": benched})]
        )
    for check in parcel.file.checks:
        Call.objects.create(
            campaign=campaign,
            dc=check.number,
            waiting=[codes[each] for each in dict.fromkeys(check.waiting)],
            rival=codes[check.rival] if check.rival else "",
            results={codes[key]: each for key, each in check.results.items()},
            **check.model_dump(exclude={"number", "waiting", "results", "rival"}),
        )


def _seat_everyone(campaign: Campaign, parcel: Parcel, gm: Membership, importer: str) -> None:
    """The exporter's seat passes to the importer, and every other waits to be claimed."""
    file, tied = parcel.file, _add_writings(parcel, gm)
    for hero in file.heroes:
        tied[hero.borrower]["borrowed"].append(parcel.codes[hero.key])
    taken = [importer]
    for seat in file.seats:
        if seat.key != file.gm:
            heroes = {
                parcel.codes[it.key]: it.on_offer for it in file.heroes if it.seat == seat.key
            }
            taken.append(distinct_name(seat.name, taken, MAX_NAME))
            with briefly():
                campaign.vacancies.create(name=taken[-1], heroes=heroes, ties=tied[seat.key])


def _add_writings(parcel: Parcel, gm: Membership) -> Tied:
    """Stores the log and the journal, and returns their ties by the key of the seat."""
    tied: Tied = defaultdict(lambda: defaultdict(list))
    here, own = gm.campaign_id, {parcel.file.gm: gm.pk}
    parties: list[tuple[str, str]] = []

    # In one pass. A second, with no pauses in it, would keep other threads waiting.
    def entries() -> Iterator[Entry]:
        for fields, by, to in parcel.lines:
            parties.append((by, to))
            yield Entry(campaign_id=here, confidant_id=own.get(by), hearer_id=own.get(to), **fields)

    for key, (by, to) in zip(_add_all(entries()), parties, strict=True):
        tied[by]["said"].append(key)
        tied[to]["heard"].append(key)
    for given in parcel.notes:
        fields = given.model_dump(exclude={"author", "revisions"})
        fields["words"] = words_of(given.title, given.text)
        note = Note(campaign_id=here, author_id=own.get(given.author), **fields)
        tied[given.author]["wrote"] += _add_all([note])
        _add_all(Revision(note=note, **each.model_dump()) for each in given.revisions)
    return tied
