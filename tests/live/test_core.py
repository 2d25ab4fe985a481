"""The core by itself, with nothing attached."""

import builtins
from pathlib import Path

import pytest

from engine.core.edits import NeedsRerun
from engine.core.script import Script
from engine.core.sketch import MAIN, Sketch

TEXT = """\
pace = 1
start = 10
def setup():
    global y
    y = start
def draw():
    global y
    y += pace
    mark(y)
"""


def test_it_loads_steps_and_reloads_or_else_changes_nothing():
    def script(text):
        return Script.parse(Path("sketch.py"), text)

    marks = []
    sketch = Sketch({**vars(builtins), "mark": marks.append})
    sketch.load(script(TEXT))
    sketch.setup()
    sketch.call("draw")
    sketch.reload({MAIN: script(TEXT.replace("pace = 1", "pace = 5").replace("(y)", "(-y)"))})
    sketch.call("draw")
    with pytest.raises(NeedsRerun, match=r"setup\(\) uses start"):
        sketch.reload({MAIN: script(TEXT.replace("start = 10", "start = 0"))})
    sketch.call("draw")
    assert marks == [11, -16, -21]
