"""Puts on record what each stored hero paid, so that it keeps the money that release 0.1 showed.

A hero also gets the names of the entries that it has chosen and that are switched off.
The prices and the sums are that release's own, so later changes to the games do not reach here.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

Json: TypeAlias = dict[str, Any]
# A key of the purse's `paid`, a count, and what they all cost.
Bought: TypeAlias = Iterator[tuple[str, int, int]]

UNKNOWN: Json = {"kind": "", "price": 0}
ENHANCEMENTS = {1: 360, 2: 1800, 3: 9000}
FFD20_GIL = (100, 900, 1300, 1700, 2600, 4200, 5600, 6600, 8400, 13000)


def starting_money(system: str, began_at: int, level: int) -> int:
    gained = min(began_at, level) - 1
    if system == "ffd20":
        return FFD20_GIL[gained]
    if system == "ffviii":
        return 1000 + 600 * (began_at - 1)
    return 300 + 200 * gained if system == "destiny" else 200 + 250 * gained


def ffd20(choices: Json, play: Json, items: dict[str, Json]) -> Bought:
    used = Counter[str](play.get("used", {}))
    gone = used + Counter[str](play.get("spent", ()))
    gone = Counter({k: n for k, n in gone.items() if items.get(k, UNKNOWN)["kind"] == "consumable"})
    held = Counter[str]()
    for each in choices.get("equipment", ()):
        holding: Json = {"item": each} if isinstance(each, str) else each
        key, count = holding["item"], holding.get("quantity", 1)
        left = min(max(held[key] + count - gone[key], 0), count)
        held[key] += count
        if plus := holding.get("enhancement", 0):
            own = items.get(key, UNKNOWN).get("enhancement", 0)
            price = max(ENHANCEMENTS.get(plus, 0) - ENHANCEMENTS.get(own, 0), 0)
            yield f"{key}{plus:+}", count, price * left if key in items else 0
    for key, count in (held | gone | used).items():
        yield key, count, items.get(key, UNKNOWN)["price"] * max(held[key], gone[key])


def destiny(choices: Json, play: Json, items: dict[str, Json]) -> Bought:
    held = Counter[str](choices.get("equipment", ()))
    for key, count in (held | Counter[str](play.get("used", {}))).items():
        yield key, count, items.get(key, UNKNOWN)["price"] * held[key]


def wizardry(choices: Json, play: Json, items: dict[str, Json]) -> Bought:
    for key in set(choices.get("equipment", ())):
        item = items.get(key, UNKNOWN)
        yield key, 1, 0 if item["kind"] == "supply" else item["price"]
    stock = Counter[str](choices.get("supplies", {})) | Counter[str](play.get("used", {}))
    for key, count in stock.items():
        item = items.get(key, UNKNOWN)
        yield key, count, item["price"] * count if item["kind"] == "supply" else 0


def ffviii(choices: Json, play: Json, items: dict[str, Json]) -> Bought:
    stock = Counter[str](choices.get("equipment", {})) | Counter[str](play.get("used", {}))
    for key, count in stock.items():
        yield key, count, items.get(key, UNKNOWN)["price"] * count


BOUGHT = {"ffd20": ffd20, "destiny": destiny, "wizardry": wizardry, "ffviii": ffviii}


def with_purse(hero: Json, choices: Json, items: dict[str, Json]) -> Json:
    """`choices` are the hero's, or earlier ones that Undo can put back."""
    paid: dict[str, dict[str, int]] = {}
    for key, count, cost in BOUGHT[hero["system"]](choices, hero["play"], items):
        so_far = paid.get(key, {"count": 0, "cost": 0})
        paid[key] = {"count": so_far["count"] + count, "cost": so_far["cost"] + cost}
    purse: Json = {"paid": paid} if paid else {}
    if began_at := hero["began_at"]:
        start = starting_money(hero["system"], began_at, hero["level"])
        purse |= {"began_at": began_at, "start": start}
    return {**choices, "purse": purse} if purse else choices


def with_names(hero: Json, choices: Json, switched_off: list[Json]) -> Json:
    text = json.dumps([choices, hero["play"], hero["adjustments"]])
    absent = {it["id"]: it["name"] for it in switched_off if f'{it["id"]}"' in text}
    return {**choices, "absent": absent} if absent else choices


def digest(hero: Json) -> str:
    """How a campaign in the bin tells whether one of its heroes has changed since."""
    file = {"format": 1} | {key: hero[key] for key in ("system", "name", "level", "choices")}
    optional = {key: hero[key] for key in ("play", "began_at", "adjustments", "waivers", "xp")}
    file |= {key: it for key, it in (optional | {"house_rules": hero["house"]}).items() if it}
    return hashlib.sha256(json.dumps(file, sort_keys=True).encode()).hexdigest()


def record_purses(apps: Apps, _: BaseDatabaseSchemaEditor) -> None:
    built_in = json.loads(Path(__file__).with_name("0002_prices.json").read_text("utf-8"))

    def changes(hero: Json, edition: Any) -> Json:
        made = json.loads(edition.text).get("item", ()) if edition else ()
        items = {each["id"]: each for each in (*built_in[hero["system"]], *made)}
        earlier = [[name, at, with_purse(hero, it, items)] for name, at, it in hero["earlier"]]
        return {"choices": with_purse(hero, hero["choices"], items), "earlier": earlier}

    heroes = apps.get_model("characters", "Hero").objects
    entries = apps.get_model("workshop", "Creation").objects.filter(on=False)
    entries, digests = entries.exclude(table__in=("monster", "encounter")), {}
    for key in list(heroes.values_list("pk", flat=True)):
        hero = heroes.get(pk=key)
        changed = changes(vars(hero), hero.edition)
        off = [json.loads(it.data) for it in entries.filter(campaign__places__hero=key)]
        changed["choices"] = with_names(vars(hero), changed["choices"], off)
        heroes.filter(pk=key).update(**changed)
        digests[hero.code, digest(vars(hero))] = digest(vars(hero) | changed)
    for campaign in apps.get_model("archive", "BinnedCampaign").objects.all():
        for place in campaign.places:
            place["digest"] = digests.get((place["code"], place["digest"]), place["digest"])
        campaign.save(update_fields=["places"])
    for binned in apps.get_model("archive", "BinnedHero").objects.all():
        binned.values |= changes(binned.values, binned.edition)
        binned.save(update_fields=["values"])


class Migration(migrations.Migration):
    dependencies = [
        ("spoils", "0001_initial"),
        ("characters", "0003_editions"),
        ("archive", "0001_initial"),
        ("workshop", "0001_initial"),
    ]

    operations = [migrations.RunPython(record_purses, migrations.RunPython.noop)]
