"""Fuzz targets. After `pip install atheris`, run one from the project's folder:

python -m fuzz.sheet -max_total_time=60
python -m fuzz.message -max_total_time=60

An input that fails is written to the current folder. Give its path as the only argument to try it again.
"""

import sys
import tempfile
from pathlib import Path

import atheris


def run(target, seeds):
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds):
            Path(corpus, str(number)).write_bytes(seed)
        inputs = [] if any(not word.startswith("-") for word in sys.argv[1:]) else [corpus]
        atheris.Setup([sys.argv[0], "-timeout=10", "-max_len=8192", *sys.argv[1:], *inputs], target)
        atheris.Fuzz()
