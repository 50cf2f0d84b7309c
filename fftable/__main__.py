import sys

from fftable.cli import main

sys.exit(main())
