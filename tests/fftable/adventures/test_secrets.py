"""Two tables that differ only in the GM's secrets give a player and the TV the same bytes."""

import re
from copy import deepcopy
from io import BytesIO

import pytest
from PIL import Image

from fftable.campaigns import membership
from fftable.pictures import albums, preparing, uses
from tests.fftable.evenings import Evening
from tests.fftable.pages import Browser
from tests.fftable.pictures.samples import photo
from tests.fftable.tables import then_forgotten
from tests.rules.adventures.making import example_data

SECRETS = {
    "mill": {},
    "cart": {"next": "camp", "ways": [{"to": "ford", "needs": "heard"}]},
    "ford": {"secret": True, "number": 19},
    "camp": {"gives": {"flags": "heard"}},
    "cellars": {
        "squares": [
            {"at": [2, 1], "to": "wire"},
            {"at": [4, 3], "to": "locker"},
            {"at": [8, 1], "to": "den", "label": "The ringing", "again": True},
        ]
    },
    "wire": {"title": "The falling anvil", "damage": "9d6", "number": 25, "tries": 5},
    "locker": {"money": 900, "items": ["potion"]},
    "den": {"foes": [{"monster": "bomb", "count": 2}], "treasure": {"key_items": "bell"}},
}


def with_other_secrets(data, key):
    other = deepcopy(data)
    for step in other["steps"]:
        step["notes"] = "The miller did it."
        step |= SECRETS[key] if step["id"] == key else {}
    other["steps"][-1]["lines"] = [{"text": "A later step."}]
    other["cast"].append({"id": "boss", "name": "Somebody not yet met"})
    return other


@pytest.mark.parametrize("key", SECRETS)
def test_a_step_keeps_its_secrets(key):
    evening = Evening()
    evening.undo()
    membership.set_display(evening.campaign, "tv")
    data = example_data("ffd20")
    data["steps"][2]["secret"] = True

    def shown(written, *, meddling):
        with then_forgotten():
            evening.write(written)
            evening.gm.post(f"{evening.url}adventure/start/", adventure=data["id"], htmx=False)
            evening.jump(key)
            if meddling:
                evening.do(evening.gm, "mark", mark="set:heard")
            pages = (evening.ann.get(evening.url), Browser().get("/display/tv/"))
            return [each.without_tokens for each in pages]

    assert shown(data, meddling=False) == shown(with_other_secrets(data, key), meddling=True)


def test_a_door_in_sight_does_not_tell_whether_it_is_locked():
    evening, data = Evening(), example_data("ffd20")
    evening.undo()
    cellars = next(each for each in data["steps"] if each["id"] == "cellars")
    cellars["lit"] = True

    def shown(needs):
        cellars["locks"][0] |= needs
        with then_forgotten():
            evening.write(data)
            evening.gm.post(f"{evening.url}adventure/start/", adventure=data["id"], htmx=False)
            evening.jump("cellars")
            return evening.ann.get(evening.url).without_tokens

    assert shown({}) == shown({"needs": [], "unless": "sluice-key"})


def test_a_dungeons_picture_is_cut_to_what_the_party_has_seen():
    evening = Evening()
    evening.undo()
    key = albums.add(evening.campaign.code, preparing.prepared(photo(), uses.JOURNAL)).key
    cellars = next(each for each in evening.data["steps"] if each["id"] == "cellars")
    cellars["map"]["traced"] = {"picture": {"key": key, "at": [0, 0, 1000, 500]}}
    evening.write(evening.data)
    evening.gm.post(f"{evening.url}adventure/start/", adventure=evening.data["id"])
    evening.jump("cellars")

    def far_corner(viewer):
        [address] = re.findall(r'href="([^"]*/battle/map/[^"]*)"', viewer.get(evening.url).html)
        picture = Image.open(BytesIO(viewer.client.get(address).content)).convert("RGBA")
        *colour, opacity = picture.getpixel((picture.width - 5, picture.height - 5))
        return opacity and max(colour) > 20

    assert far_corner(evening.gm)
    assert not far_corner(evening.ann)


def test_a_picture_is_served_once_it_has_been_shown():
    evening = Evening()
    evening.undo()
    key = albums.add(evening.campaign.code, preparing.prepared(photo(), uses.JOURNAL)).key
    evening.data["steps"][1]["handout"] = {"title": "Prices", "picture": key}
    evening.write(evening.data)
    evening.gm.post(f"{evening.url}adventure/start/", adventure=evening.data["id"])
    evening.jump("cart")
    [address] = re.findall(rf'src="([^"]*{key}[^"]*)"', evening.ann.get(evening.url).html)
    assert evening.ann.get(address).status == 200
    evening.undo()
    assert evening.ann.get(address).status == 404
