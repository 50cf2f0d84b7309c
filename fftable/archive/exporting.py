"""Writing a campaign as one GM may know it. `shapes` says what each key means."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from typing import TypeAlias

from django.db.models import QuerySet

from fftable.activities.models import Autoplay, Step
from fftable.archive import claims, maps, memory, notes, packing, pictures, runs, shapes, sightings
from fftable.archive.references import Known
from fftable.archive.spool import Spool
from fftable.archive.steps import blocks, carried
from fftable.campaigns import downtime, log
from fftable.campaigns.models import MAX_NAME, Call, Campaign, Entry, Membership, PartyMember
from fftable.characters import homemade, portraits
from fftable.encounters import preparations
from fftable.encounters.models import PreparedEncounter
from fftable.spoils.starting_money import giver_has_left
from fftable.spoils.stores import coin_in
from fftable.web.writes import Refused
from rules.core.combat.bounds import abridged
from rules.core.log import read_lines, write_lines
from rules.files.characters import write_character
from rules.files.packs import write_tables
from rules.homemade.pieces import pieces_in

Record: TypeAlias = dict[str, object]


def _sparse(**values: object) -> Record:
    return {key: value for key, value in values.items() if value}


class _Seats:
    """The file's seats: the members, and those of an earlier import that still wait."""

    def __init__(self, campaign: Campaign) -> None:
        self.listed: list[Record] = []
        members = list(campaign.memberships.select_related("user"))
        self.keys = {each.pk: self._add(str(each)) for each in members}
        self.players = {each.user_id: self.keys[each.pk] for each in members}
        self.gms = {each.user_id for each in members if each.is_gm}
        self.tied: dict[tuple[str, int | str], str] = {}
        self.kept: dict[str, tuple[str, bool]] = {}
        for vacancy in campaign.vacancies.all():
            key = self.keys.get(vacancy.claimant_id or 0) or self._add(vacancy.name)
            self.tied |= {(name, row): key for name, rows in vacancy.ties.items() for row in rows}
            for code in claims.waiting(vacancy).values_list("hero__code", flat=True):
                self.kept[code] = key, vacancy.heroes[code]

    def _add(self, name: str) -> str:
        key = f"seat-{len(self.listed) + 1}"
        self.listed.append({"key": key, "name": name[:MAX_NAME]})
        return key

    def key(self, seat: int | None, tie: str, row: int | str) -> str:
        return self.keys.get(seat, "") if seat else self.tied.get((tie, row), "")

    def holder(self, party_member: PartyMember) -> tuple[str, bool]:
        """The seat whose hero it is, if it is not the campaign's own, and whether it is lent."""
        owner = party_member.hero.owner_id
        common = owner in self.gms and (party_member.ally or party_member.lent)
        usual = "" if common else self.players.get(owner, ""), party_member.lent
        return self.kept.get(party_member.hero.code, usual)


class Export:
    """Make it inside a `snapshot`. `packed` needs none, since the log only grows."""

    def __init__(self, gm: Membership) -> None:
        campaign = gm.campaign
        self.seats = _Seats(campaign)
        entries = log.readable(gm)
        newest = entries.values_list("pk", flat=True).first()
        self.entries = entries.filter(pk__lte=newest or 0)
        self.document = _document(campaign, self.seats) | {"gm": self.seats.keys[gm.pk]}

    def packed(self) -> tuple[bytes, int]:
        """The file, and how many of the oldest lines of the log it has no room for."""
        lines = _lines(self.entries[: shapes.MAX_LOG], self.seats)
        if not (found := packing.pack(self.document, lines, self.entries.count())):
            raise Refused("The campaign is too large for one file. Shorten its journal.")
        return found


def _document(campaign: Campaign, seats: _Seats) -> Record:
    if len(seats.listed) > shapes.MAX_SEATS:
        raise Refused(f"A file has room for {shapes.MAX_SEATS} seats. Close some that still wait.")
    party_members = list(campaign.party_members.select_related("hero"))
    codes, steps = [each.hero.code for each in party_members], carried(campaign)
    return {
        "format": shapes.FORMAT,
        "system": campaign.system,
        "name": campaign.name,
        "seats": seats.listed,
        "house_rules": campaign.house,
        "clock": _clock(campaign),
        "content": [
            {"table": each.table, "on": each.on, "entry": json.loads(each.data)}
            for each in campaign.creations.all()
        ],
        "retired": _retired(campaign, party_members),
        "heroes": [_hero(each, seats) for each in party_members],
        "runs": list(runs.written(campaign)),
        "battle": _battle(steps) if steps else None,
        "bestiary": list(sightings.written(campaign, steps)),
        "encounters": [_prepared(each, codes) for each in preparations.saved(campaign)],
        "checks": [found for each in campaign.calls.all() if (found := _check(each, codes))],
        "stash": {
            "coin": coin_in(campaign),
            "giver_left": giver_has_left(campaign),
            "lots": list(campaign.lots.values("ware", "name", "count")),
        },
        "general_store": campaign.general_store,
        "memory": memory.written(campaign),
        "journal": Spool(_journal(campaign, seats)),
        "maps": Spool(maps.written(campaign)),
        "pictures": Spool(pictures.written(campaign)),
        "sessions": list(campaign.sessions.values("number", "title", "began", "ended")),
        "session": campaign.session,
    }


def _clock(campaign: Campaign) -> Record:
    clock = downtime.clock_of(campaign)
    return {"now": clock.now} | _sparse(
        resting=clock.resting and clock.resting.key,
        rest_ends=clock.rest_ends,
        last_ended=[{"rest": rest, "at": at} for rest, at in clock.last_ended],
    )


def _retired(campaign: Campaign, party_members: Sequence[PartyMember]) -> list[str]:
    known, found = Known(campaign.game), set[str]()
    for prepared in preparations.saved(campaign):
        found |= {each.monster for each in prepared.line_up} - known.monsters
        found |= {prepared.ready} - known.encounters
    found |= {each.ware for each in campaign.lots.all()} - known.wares
    for call in campaign.calls.all():
        found |= {
            stat
            for stat in (call.stat, call.rival_stat)
            if any(stat not in each.hero.sheet.stats for each in party_members)
        }
    return sorted(found - {""})


def _hero(party_member: PartyMember, seats: _Seats) -> Record:
    hero, (seat, lent) = party_member.hero, seats.holder(party_member)
    old = [each for each in hero.earlier if isinstance(each, list)]
    return _sparse(
        key=hero.code,
        character=write_character(hero.character),
        seat=seat,
        borrower=seats.key(party_member.borrower_id, "borrowed", hero.code),
        on_offer=lent,
        ally=party_member.ally,
        record=hero.record,
        brought=write_tables(homemade.brought(hero)),
        earlier=[dict(zip(("name", "level", "choices"), it, strict=True)) for it in old],
        changes=[each for each in hero.earlier if isinstance(each, dict)],
        settled=hero.settled,
        consent=hero.consent,
        wish=hero.wish,
        portrait=portraits.written(hero),
    )


def _battle(steps: Sequence[Step]) -> Record:
    activity = steps[-1].activity
    first = activity.steps.earliest("pk")
    return _sparse(
        notes=activity.notes,
        backdrop=activity.backdrop,
        house_rules=activity.house,
        autoplay=activity.autoplay != Autoplay.OFF and activity.autoplay,
        content=[
            {"table": each.kind.table, "entry": each.data}
            for each in pieces_in(activity.campaign.system, activity.pack)
        ],
        opening=first.state != steps[0].state and _step(first),
        steps=[_step(each) for each in steps],
        blocks=blocks([first, *steps]),
    )


def _step(step: Step) -> Record:
    return _sparse(
        state=step.state,
        summary=step.summary,
        public_summary=step.public_summary,
        leavers=step.memo,
    )


def _prepared(prepared: PreparedEncounter, codes: Sequence[str]) -> Record:
    return _sparse(
        name=prepared.name,
        notes=prepared.notes,
        foes=[_sparse(**asdict(each)) for each in prepared.line_up],
        ready=prepared.ready,
        setup=prepared.setup,
        backdrop=prepared.backdrop,
        benched=[each for each in prepared.benched if each in codes],
    )


def _check(call: Call, codes: Sequence[str]) -> Record | None:
    """One that waits only for heroes who have left is over."""
    waiting = [each for each in call.waiting if each in codes]
    results = {code: each for code, each in call.results.items() if code in codes}
    if not (waiting or results) or call.rival not in ("", *codes):
        return None
    named = {"title": call.title, "stat": call.stat, "number": call.dc, "shown": call.shown}
    return (
        named
        | {"waiting": waiting}
        | _sparse(
            kind=call.kind,
            rival=call.rival,
            rival_stat=call.rival_stat,
            reason=call.reason,
            others=call.others,
            group=call.group,
            harm=call.harm,
            results=results,
        )
    )


def _journal(campaign: Campaign, seats: _Seats) -> Iterator[Record]:
    left_out = notes.revisions_left_out(campaign)
    for note in campaign.notes.filter(binned=False).defer("words").iterator(20):
        kept = set(note.revisions.values_list("pk", flat=True)) - left_out
        yield _sparse(
            title=note.title,
            text=note.text,
            shared=note.shared,
            author=seats.key(note.author_id, "wrote", note.pk),
            editor=note.editor,
            edited=note.edited,
            revisions=list(
                note.revisions.filter(pk__in=kept).values(*shapes.Revision.model_fields)
            ),
        )


def _events(entry: Entry) -> object:
    """A line from release 0.1 may hold more than a file can."""
    events = json.loads(entry.events)
    if len(events) <= shapes.MAX_EVENTS:
        return events
    return json.loads(write_lines(abridged(read_lines(entry.events))))


def _lines(entries: QuerySet[Entry], seats: _Seats) -> Iterator[Mapping[str, object]]:
    for entry in entries.defer("words", "secret_words").iterator(100):
        yield _sparse(
            at=entry.created,
            session=entry.session,
            speaker=entry.speaker,
            face=entry.face,
            by=seats.key(entry.confidant_id, "said", entry.pk),
            whispered_to=entry.whispered_to,
            to=seats.key(entry.hearer_id, "heard", entry.pk),
            typed=entry.typed,
            events=_events(entry),
        )
