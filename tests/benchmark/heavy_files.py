"""The worst files that one person can send, and a way to send each to a real server."""

import gzip
import json
from dataclasses import replace
from pathlib import Path

from rules import systems
from rules.files import characters
from rules.files.packs import write_pack, write_tables
from rules.homemade.pieces import MAX_PIECES, Piece
from rules.homemade.reading import written
from tests.visitor import sample_table

RELEASED = Path(__file__).parents[1] / "released" / "0.1" / "ffd20.fftable"
MOMENT = "2026-01-01T20:00:00+00:00"


def _races():
    game = systems.game("ffd20")
    kind = next(each for each in game.KINDS if each.key == "races")
    hume = written(game.content()["races"][0].entry)
    return [Piece(kind, hume | {"id": f"r{at}", "name": f"Race {at}"}) for at in range(MAX_PIECES)]


def pack_of_races():
    return write_pack("ffd20", _races()).encode()


def hero_with_races():
    hero = systems.game("ffd20").sample_party(1)[0]
    hero = replace(hero, choices=hero.choices | {"race": "r0"})
    return characters.as_file(hero, write_tables(_races())).encode()


def _campaign(**changes):
    """The released campaign, with these keys replaced. Bytes go in as they are."""
    document = json.loads(gzip.decompress(RELEASED.read_bytes())) | changes
    pairs = (
        b'"%s":%s' % (key.encode(), it if isinstance(it, bytes) else _compact(it))
        for key, it in document.items()
    )
    return gzip.compress(b"{%s}" % b",".join(pairs))


def _compact(value):
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _list(item, count, last=None):
    return b"[%s]" % b",".join([_compact(item)] * (count - 1) + [_compact(last or item)])


def long_campaign(lines=200_000):
    """Every line is a secret roll of the GM's, and so is tied to a seat."""
    roll = {"label": "Attack", "total": 17, "faces": [[20, 11]]}
    event = {"text": "Kiera attacks the goblin and hits it for 9 damage.", "rolls": [roll]}
    return _campaign(log=_list({"at": MOMENT, "by": "seat-1", "events": [event]}, lines))


def _note(shared):
    return {"title": "Lore", "text": "🐉" + "k" * 38_000, "shared": shared, "edited": MOMENT}


def full_journal():
    return _campaign(journal=[_note(at % 2 == 0) for at in range(2000)])


def string_and_lists():
    return _campaign(name=b'"%s"' % (b"k" * 67_000_000), log=_list([], 3_900_000))


def lists_in_a_hero():
    return _campaign(heroes=b'[{"character":{"choices":{"k":%s}}}]' % _list([], 3_900_000))


def objects_in_heroes():
    """As many as are read, so that they are all copied before any is refused."""
    hero = {"key": "0" * 12, "character": {"k": [{"k": 0}] * 13_000}}
    return _campaign(heroes=_list(hero, 20))


def rolls_in_a_line():
    event = {"text": "k", "rolls": [{"label": "k", "total": 1}] * 80_000}
    return _campaign(log=[{"at": MOMENT, "events": [event]}, {}])


def ligatures_in_a_line():
    return _campaign(log=[{"at": MOMENT, "events": [{"text": "ﷺ" * 1100}] * 100}] * 3 + [{}])


def journal_with_a_last_fault():
    return _campaign(journal=[*(_note(at % 2 == 0) for at in range(1999)), {}])


def _battle(*states):
    return _campaign(battle={"steps": [{"state": each} for each in states]}, log=[{}])


def _state(order):
    return _compact({"version": 1, "order": order}).decode()


def blanks_in_a_battle():
    return _battle(_state([{}] * 660_000))


def faults_in_a_battle():
    """As many as are checked at once, each of which is several errors to keep."""
    return _battle(_state([{"block": {"moves": [{}] * 24_000}}] * 8))


def numbers_in_a_battle():
    return _battle(_state([{"block": {"moves": [0] * 1900}}] * 208))


def wide_steps_with_a_last_fault():
    state = json.loads(gzip.decompress(RELEASED.read_bytes()))["battle"]["steps"][-1]["state"]
    titles = (f'"title":"🐉{at}{"k" * 3_900_000}' for at in range(19))
    return _battle(*(state.replace('"title":"', each, 1) for each in titles))


REFUSED = (
    string_and_lists,
    lists_in_a_hero,
    objects_in_heroes,
    rolls_in_a_line,
    ligatures_in_a_line,
    journal_with_a_last_fault,
    blanks_in_a_battle,
    faults_in_a_battle,
    numbers_in_a_battle,
    wide_steps_with_a_last_fault,
)


def import_pack(gm, table, data):
    url = f"{table}workshop/import/"
    plan = gm.upload(url, data)
    assert gm.post(url, pack=plan.value("pack"), seen=plan.value("seen")).status == 302


def import_campaign(gm, data):
    """Returns the new table's address, or nothing if the file is refused."""
    onward = gm.upload("/tables/import/", data).location
    return onward.removesuffix("seats/") if onward != "/" else ""


def bring_back(gm):
    assert gm.post("/deleted/", thing=gm.get("/deleted/").value("thing")).status == 302


def deeds(gm):
    """Each heavy thing by name, ready to do, in an order in which they can be done."""
    table = sample_table(gm)
    pack, hero, entry = pack_of_races(), hero_with_races(), {"table": "race", "entry": "r7"}
    yield "import a pack of 500 races", lambda: import_pack(gm, table, pack)
    yield "switch one off", lambda: gm.post(f"{table}workshop/", action="off", **entry)
    yield "switch it on", lambda: gm.post(f"{table}workshop/", action="on", **entry)
    yield "delete it", lambda: gm.post(f"{table}workshop/delete/", **entry)
    yield "bring it back", lambda: bring_back(gm)
    yield "export the pack", lambda: gm.get(f"{table}workshop/export/")
    yield "import a hero with 500 races", lambda: gm.upload("/heroes/import/", hero)
    for build in REFUSED:
        yield f"refuse {build.__name__}", lambda data=build(): import_campaign(gm, data)  # noqa: B008
    made, journal, log = [], full_journal(), long_campaign()
    yield "import a full journal", lambda: made.append(import_campaign(gm, journal))
    yield "import 200,000 lines", lambda: made.append(import_campaign(gm, log))
    assert all(made)
    yield "export the journal", lambda: gm.get(f"{made[0]}move/")
    yield "export the lines", lambda: gm.get(f"{made[1]}move/")
    yield "delete that campaign", lambda: gm.post(f"{made[1]}delete/")
    yield "bring the campaign back", lambda: bring_back(gm)
