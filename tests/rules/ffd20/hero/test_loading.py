"""A sheet loads only what it needs, which is what keeps `fftable sheet` quick."""

import subprocess
import sys
from pathlib import Path

from rules.files.characters import as_file
from tests.rules.ffd20.hero.test_levels import veteran

SPY = """
import sys
sys.addaudithook(lambda event, args: event == "open" and print(args[0], file=sys.stderr))
from fftable.cli import main
sys.exit(main(["sheet", sys.argv[1]]))
"""


def test_a_sheet_reads_one_classs_powers_and_neither_monsters_nor_the_battle_engine(tmp_path):
    path = tmp_path / "hero.json"
    path.write_text(as_file(veteran()), encoding="utf-8")
    command = [sys.executable, "-c", SPY, path]
    done = subprocess.run(command, cwd=Path(__file__).parents[4], capture_output=True, check=True)
    opened = done.stderr.decode().splitlines()
    content = {Path(each).stem for each in opened if each.endswith(".toml")}
    assert content == {"races", "classes", "skills", "feats", "items", "fighter"}
    assert [each for each in opened if "systems/ffd20/battle" in each or "/django/" in each] == []
