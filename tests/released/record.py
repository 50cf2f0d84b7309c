"""Makes a release's folder, once: `python -m tests.released.record VERSION`.

The four tables are the first release's, played on by a step. Beside them are two `evenings`: an
adventure in a battle on a map, and a maze, each with pictures and a map of the GM's own.
"""

import os
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent


def main(version):
    folder = HERE / version
    (folder / "evenings").mkdir(parents=True)
    with tempfile.TemporaryDirectory() as data:
        os.environ |= {"FFTABLE_DATA": data, "FFTABLE_HOSTS": "testserver"}
        from fftable import cli

        assert cli.main(["restore", str(HERE / "0.1" / "everything.backup")]) == 0
        # These need the settings, which the command has just loaded.
        from tests.released import recording

        recording.tables(folder)
        recording.evenings(folder / "evenings")
        assert cli.main(["backup", str(folder / "everything.backup")]) == 0


if __name__ == "__main__":
    main(sys.argv[1])
