"""The key of an uploaded picture, which is all that the rules know of one."""

import re

KEY = "pic-[0-9a-f]{20}"


def is_picture(name: str) -> bool:
    return bool(re.fullmatch(KEY, name))


def pictures_in(text: str) -> set[str]:
    return set(re.findall(KEY, text))
