"""`python -m tests.benchmarks [NAME ...]` runs the benchmarks and prints Markdown tables."""

import importlib
import os
import sys
from pathlib import Path

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
every = sorted(path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*"))
missed = 0
for name in sys.argv[1:] or every:
    print(f"\n## {name}\n\n| What | Measured | Target |\n|---|---|---|", flush=True)
    for result in importlib.import_module(f"tests.benchmarks.bench_{name}").run():
        print(result, flush=True)
        missed += not result.met
sys.exit(1 if missed else 0)
