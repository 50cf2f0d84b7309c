import hashlib

from pydantic_core import to_json


def digest(*values: object) -> str:
    """A short name for plain values and dataclasses, the same in every worker.

    Anything else, such as a model, raises an error, since a change in it could go unnoticed.
    """
    return hashlib.blake2b(to_json(values), digest_size=6).hexdigest()
