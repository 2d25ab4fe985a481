import os
import sys

# `python -m` puts the current folder first, where a learner's random.py would hide the real one.
if sys.path and sys.path[0] == os.getcwd():  # noqa: PTH109
    del sys.path[0]

from engine.cli.main import main

sys.exit(main())
