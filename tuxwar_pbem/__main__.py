"""`python -m tuxwar_pbem` is the `tuxwar` command."""

import sys

from tuxwar_pbem.cli import main

sys.exit(main())
