"""What noSmooth() costs: the same scenes in a bare window, with it and without."""

from tests.benchmarks.bench_drawing import measure, source, title_of
from tests.benchmarks.report import Result
from tests.display import virtual_display

THIN_OUTLINES = ["circles_and_lines", "rotated_rectangles", "other_grid", "varied_ellipses"]
OTHERS = ["varied_stars", "other_tree", "varied_curves", "varied_bubbles"]


def run():
    smooth = [source(scene) for scene in THIN_OUTLINES + OTHERS]
    hard = [text.replace("def draw():\n", "def draw():\n    noSmooth()\n") for text in smooth]
    with virtual_display() as environment:
        times = [measure("springlab", sources, environment) for sources in (hard, smooth)]
    for text, with_it, without in zip(smooth, *times, strict=True):
        ratio = with_it / without
        measured = f"{with_it:.1f} ms, smooth {without:.1f} ms: {ratio:.1f} times as long"
        yield Result(title_of(text), measured, "twice at most", ratio <= 2)
