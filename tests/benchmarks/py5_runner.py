"""`python -m tests.benchmarks.py5_runner WIDTH HEIGHT SKETCH...` runs springlab sketches in py5.

Each one's exit() starts the next. Names are bound straight to py5's own methods, so the
translation costs a frame nothing.
"""

import math
import os
import re
import sys
from pathlib import Path


def names_for(source, py5, sketch):
    import numpy as np

    names = {}
    for name in set(re.findall(r"\w+", source)):
        snake_case = re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name)
        own = name if name.isupper() else snake_case
        if hasattr(math, name):
            names[name] = getattr(math, name)
        elif hasattr(type(sketch), own) and name not in ("setup", "draw"):
            names[name] = getattr(sketch, own)

    def polylines(strands):
        sketch.lines(np.dstack([strands[:, :-1], strands[:, 1:]]).reshape(-1, 4))

    def coil(x1, y1, x2, y2, turns=10, width=28):
        """A plainer one than springlab's, in the fewest calls, so that py5 is not slowed."""
        shares = np.linspace(0, 1, 8 * turns + 1)
        start = complex(x1, y1)
        axis = complex(x2, y2) - start
        aside = 0.5j * width * axis / (abs(axis) or 1)
        points = start + axis * shares + aside * np.sin(math.tau * turns * shares)
        sketch.no_fill()
        sketch.begin_shape()
        sketch.vertices(points.view(float).reshape(-1, 2))
        sketch.end_shape()

    return names | {
        "coil": coil,
        "mousePressed": False,
        "polylines": polylines,
        "PVector": py5.Py5Vector,
        "TWO_PI": math.tau,  # py5's is a slower numpy number
        "size": lambda *_: None,  # py5 takes it in settings()
    }


def main(width, height, *paths):
    import py5

    waiting = list(paths)

    class Runner(py5.Sketch):
        def settings(self):
            self.size(int(width), int(height))

        def setup(self):
            self.begin_next()

        def begin_next(self):
            if not waiting:
                os._exit(0)
            path = waiting.pop(0)
            source = Path(path).read_text(encoding="utf-8")
            self.names, self.ended, self.count = names_for(source, py5, self), False, 0
            self.names["exit"] = lambda: setattr(self, "ended", True)
            self.push_style()
            exec(compile(source, path, "exec"), self.names)
            self.names["setup"]()

        def draw(self):
            self.names["frameCount"] = self.count = self.count + 1
            self.names["draw"]()
            if self.ended:
                self.pop_style()
                self.begin_next()

    Runner().run_sketch(block=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
