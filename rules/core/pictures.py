"""The key of an uploaded picture, which is all that the rules know of one."""

import re

KEY = "pic-[0-9a-f]{20}"


def is_picture(name: str) -> bool:
    return bool(re.fullmatch(KEY, name))


def checked_key(key: str) -> str:
    if not is_picture(key):
        raise ValueError("it must be the key of a picture that was uploaded in the workshop")
    return key


def pictures_in(text: str) -> set[str]:
    return set(re.findall(KEY, text))
