"""Storing a campaign file that has been read, as a new campaign that is all the importer's."""

import json
from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Model

from fftable.accounts.models import User
from fftable.archive import shapes, ties
from fftable.archive.reading import Parcel, Rules
from fftable.campaigns import downtime, log, membership
from fftable.campaigns.models import Call, Campaign, Entry, Seat, Session
from fftable.characters.access import MAX_HEROES
from fftable.characters.models import Hero, Ruled
from fftable.encounters.models import Encounter, Plan, Step
from fftable.journal.models import Note
from fftable.spoils.models import Fund, Lot
from fftable.web.writes import Notice, Refused
from fftable.workshop import editions
from fftable.workshop.models import Creation
from rules.shapes.packs import NO_PACK
from rules.shapes.words import counted

_AT_ONCE = 500


def store(parcel: Parcel, gm: User) -> Notice:
    """Call this in a transaction."""
    file = parcel.file
    if gm.heroes.count() + len(file.heroes) > MAX_HEROES:
        raise Refused(f"Its heroes would give you more than {MAX_HEROES}. Delete some first.")
    campaign = membership.found(gm, file.name, parcel.system)
    _rule(campaign, parcel.rules)
    campaign.session = file.session
    campaign.save()
    downtime.set_clock(campaign, parcel.clock)
    for hero in file.heroes:
        _add_hero(campaign, parcel, hero, gm)
    if file.battle:
        _add_battle(campaign, parcel, file.battle)
    _add_belongings(campaign, parcel)
    _add_preparations(campaign, parcel)
    _seat_everyone(campaign, parcel, campaign.seats.get())
    log.announce(campaign, f"{gm} imports the campaign from a file.", "quiet")
    cut = file.lines_left_out
    short = f" The file had no room for the oldest {counted(cut, 'line')} of its log."
    return Notice(f"{campaign} is imported.{short if cut else ''}")


def _rule(row: Ruled, rules: Rules) -> None:
    row.house = rules.house.as_json()
    row.edition = None if rules.pack == NO_PACK else editions.edition_of(rules.pack)


def _add_all(rows: Sequence[Model]) -> None:
    if rows:
        type(rows[0])._default_manager.bulk_create(rows, _AT_ONCE)


def _add_hero(campaign: Campaign, parcel: Parcel, given: shapes.Hero, gm: User) -> None:
    hero = Hero(code=parcel.codes[given.key], owner=gm, record=given.record)
    hero.earlier = [[it.name, it.level, it.choices] for it in parcel.earlier[given.key]]
    hero.in_battle = given.key in parcel.fighting
    _rule(hero, parcel.rules_of(given.key))
    hero.become(parcel.characters[given.key]).save()
    # One that waits for its player must not be free for anyone to take.
    lent = given.on_offer and given.seat in ("", parcel.file.gm)
    campaign.places.create(hero=hero, lent=lent, ally=given.ally)


def _add_battle(campaign: Campaign, parcel: Parcel, battle: shapes.Battle) -> None:
    encounter = Encounter(campaign=campaign, notes=battle.notes)
    _rule(encounter, parcel.battle_rules)
    encounter.save()
    back = None
    for at, each in enumerate(parcel.steps):
        step = Step.objects.create(encounter=encounter, back=back, **each.model_dump())
        back = None if battle.opening and at == 0 else step


def _add_belongings(campaign: Campaign, parcel: Parcel) -> None:
    file = parcel.file
    _add_all(
        [
            Creation(
                campaign=campaign, table=it.kind.table, key=it.id, data=json.dumps(it.data), on=on
            )
            for it, on in zip(parcel.pieces, (each.on for each in file.content), strict=True)
        ]
    )
    _add_all([Session(campaign=campaign, **each.model_dump()) for each in file.sessions])
    _add_all([Lot(campaign=campaign, **each.model_dump()) for each in file.stash.lots])
    if file.stash.coin:
        Fund.objects.create(campaign=campaign, coin=file.stash.coin)


def _add_preparations(campaign: Campaign, parcel: Parcel) -> None:
    codes = parcel.codes
    for plan in parcel.file.encounters:
        benched = [codes[each] for each in plan.benched]
        Plan.objects.create(campaign=campaign, **plan.model_dump() | {"benched": benched})
    for check in parcel.file.checks:
        Call.objects.create(
            campaign=campaign,
            dc=check.number,
            waiting=[codes[each] for each in dict.fromkeys(check.waiting)],
            rival=codes[check.rival] if check.rival else "",
            **check.model_dump(exclude={"number", "waiting", "rival"}),
        )


def _seat_everyone(campaign: Campaign, parcel: Parcel, gm: Seat) -> None:
    """The exporter's seat passes to the importer, and every other waits to be claimed."""
    file, tied = parcel.file, _add_writings(campaign, parcel)
    for hero in file.heroes:
        tied[hero.borrower]["borrowed"].append(parcel.codes[hero.key])
    ties.tie(gm, tied[file.gm], ["said", "heard", "wrote"])
    for seat in file.seats:
        if seat.key != file.gm:
            heroes = {
                parcel.codes[it.key]: it.on_offer for it in file.heroes if it.seat == seat.key
            }
            campaign.vacancies.create(name=seat.name, heroes=heroes, ties=tied[seat.key])


def _add_writings(campaign: Campaign, parcel: Parcel) -> dict[str, dict[str, list[int | str]]]:
    """Stores the log and the journal, and returns their ties by the key of the seat."""
    tied: dict[str, dict[str, list[int | str]]] = defaultdict(lambda: defaultdict(list))
    for line in parcel.lines:
        line.entry.campaign_id = campaign.pk
    Entry.objects.bulk_create([each.entry for each in parcel.lines], _AT_ONCE)
    for entry, by, to in parcel.lines:
        tied[by]["said"].append(entry.pk)
        tied[to]["heard"].append(entry.pk)
    for given in parcel.file.journal:
        note = Note.objects.create(campaign=campaign, **given.model_dump(exclude={"author"}))
        tied[given.author]["wrote"].append(note.pk)
    return tied
