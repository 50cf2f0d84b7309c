"""The `fftable` command. Each subcommand imports only what it needs, to start quickly."""

import argparse
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from typing import NoReturn, TypeAlias

from fftable.cli.printing import Printable, complain
from rules.core.words import as_number
from rules.errors import Unreadable

UNREADABLE = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Unreadable(f"{message}. See “{self.prog} --help”.")


def whole_number(text: str) -> int:
    if (number := as_number(text)) is None:
        raise argparse.ArgumentTypeError(
            f"“{text[:20].strip()}” is not a whole number of up to 9 digits"
        )
    return number


_Commands: TypeAlias = "argparse._SubParsersAction[_Parser]"


def _command(commands: _Commands, name: str, module: str, summary: str) -> _Parser:
    command = commands.add_parser(name, help=summary, description=summary)
    command.set_defaults(module=module)
    if module not in ("serve", "backup", "password"):
        command.add_argument("--json", action="store_true", help="print JSON")
    if module in ("content", "heroes", "simulate"):
        command.add_argument("--pack", type=Path, metavar="FILE", help="add home-made content")
    return command


def _add_serve(commands: _Commands) -> None:
    serve = _command(commands, "serve", "serve", "Run the app.")
    serve.add_argument("--port", type=whole_number, default=8000, metavar="N")
    serve.add_argument("--lan", action="store_true", help="let phones on this network in")
    serve.add_argument("--data", type=Path, metavar="DIR", help="where to keep the data")
    serve.add_argument("--workers", type=whole_number, default=1, metavar="N")


def _add_backup(commands: _Commands) -> None:
    backup = _command(commands, "backup", "backup", "Save everything to one file.")
    restore = _command(commands, "restore", "backup", "Load everything from a backup.")
    for each, what in ((backup, "the file, if it exists"), (restore, "the data that is there")):
        each.add_argument("file", type=Path, metavar="FILE")
        each.add_argument("--data", type=Path, metavar="DIR", help="where the data is kept")
        each.add_argument("--overwrite", action="store_true", help=f"replace {what}")


def _add_password(commands: _Commands) -> None:
    reset = _command(commands, "password", "password", "Give an account a new password.")
    reset.add_argument("name", metavar="NAME", help="the account's username")
    reset.add_argument("--data", type=Path, metavar="DIR", help="where the data is kept")


def _add_dice(commands: _Commands) -> None:
    roll = _command(commands, "roll", "dice", "Roll dice, or give their exact odds.")
    roll.add_argument("expression", nargs="+", metavar="EXPR")
    check = _command(commands, "check", "dice", "Make one roll of a game's core mechanic.")
    check.add_argument("game", metavar="GAME")
    check.add_argument("value", type=whole_number, metavar="VALUE")
    check.add_argument("--vs", type=whole_number, metavar="N", help="the number to beat")
    check.add_argument("--kind", help="the kind of roll, where the game has several")
    check.add_argument(
        "--house", action="append", metavar="RULE=VALUE", help="roll under a house rule"
    )
    for each in (roll, check):
        either = each.add_mutually_exclusive_group()
        either.add_argument("--faces", metavar="A,B,…", help="real dice, in rolling order")
        either.add_argument("--odds", action="store_true", help="give exact odds, and do not roll")


def _add_heroes(commands: _Commands) -> None:
    sheet = _command(commands, "sheet", "heroes", "Work out the sheets of character files.")
    sheet.add_argument("files", nargs="+", type=Path, metavar="FILE")
    build = _command(commands, "build", "heroes", "Print a complete, legal character file.")
    build.add_argument("game", metavar="GAME")
    build.add_argument("--class", dest="job", metavar="ID")
    build.add_argument("--race", metavar="ID")
    build.add_argument("--level", type=whole_number, default=1, metavar="N")
    build.add_argument("--seed", metavar="S", help="the same seed gives the same character")


def _add_map(commands: _Commands) -> None:
    drawn = _command(commands, "map", "maps", "Draw a map, or measure between two of its squares.")
    drawn.add_argument("file", type=Path, metavar="FILE", help="a map or Universal VTT file")
    drawn.add_argument("--from", dest="start", metavar="X,Y", help="a column and a row, from 0,0")
    drawn.add_argument("--to", dest="end", metavar="X,Y")
    maze = _command(commands, "maze", "maps", "Make a floor of Wizardry's maze.")
    maze.add_argument("--floor", type=whole_number, default=1, metavar="N", help="from 1 to 20")
    maze.add_argument("--seed", metavar="S", help="the same seed gives the same floor")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="fftable", description="A shared table for fan-made tabletop games.")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    _add_serve(commands)
    _add_backup(commands)
    _add_password(commands)
    _add_dice(commands)
    _add_heroes(commands)
    _add_map(commands)
    content = _command(commands, "content", "content", "List a game's content.")
    content.add_argument("game", metavar="GAME")
    figures = _command(commands, "figures", "figures", "Write every figure, for paper tokens.")
    figures.add_argument("folder", type=Path, metavar="DIR")
    simulate = _command(commands, "simulate", "simulate", "Play a battle many times over.")
    simulate.add_argument("file", type=Path, metavar="FILE")
    simulate.add_argument("--runs", type=whole_number, default=1000, metavar="N")
    simulate.add_argument("--seed", metavar="S", help="the same seed gives the same result")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A space keeps argparse from taking a roll such as -1d4+6 for a flag.
    words = [
        re.sub(r"^(?=-[0-9(dD])", " ", word) for word in (sys.argv[1:] if argv is None else argv)
    ]
    try:
        args = _parser().parse_args(words)
        with redirect_stdout(Printable(sys.stdout)):
            status: int = getattr(import_module(f"{__name__}.{args.module}"), args.command)(args)
        sys.stdout.flush()
    except Unreadable as error:
        complain(error)
        return UNREADABLE
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader, such as `head`, has what it wanted; keep Python's last flush quiet too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    return status
