"""What a command prints may come from a file, which must not give orders to the terminal."""

import io
import sys
from typing import TextIO

from rules.core.words import printable


class Printable(io.TextIOBase):
    """Stands in front of standard output while a command runs."""

    def __init__(self, stream: TextIO) -> None:
        self.stream = stream

    def write(self, text: str) -> int:
        self.stream.write(printable(text))
        return len(text)

    def flush(self) -> None:
        self.stream.flush()


def complain(message: object) -> None:
    print(printable(f"fftable: {message}"), file=sys.stderr)
