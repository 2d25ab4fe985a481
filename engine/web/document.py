"""Puts the whole page together: its HTML, style and scripts, the engine and the sketches."""

import hashlib
import html
import json
import keyword
from pathlib import Path
from string import Template

from engine.api import vocabulary
from engine.api.recording import fonts
from engine.api.recording.color_names import named_colors
from engine.web import assets
from engine.web.exhibit import Exhibit
from engine.web.pack import engine_zip
from engine.web.packed_sketch import PackedSketch
from engine.worker.process.job_server import progress

PAGE = Path(__file__).parent / "page"
# Each list is joined into one script. The tsconfig files of tests/web/ check the same two.
PAGE_SCRIPTS = "strands painter dom kept python stage editor edits sliders cards page"
WORKER_SCRIPTS = "strands painter pixels worker"


def document(exhibits: list[Exhibit], title: str, pyodide: str) -> str:
    sketches = []
    font_files = {name: name for name in fonts.BUNDLED.values()}  # by their names on the page
    characters: set[str] = set()
    for number, exhibit in enumerate(exhibits):
        progress(number / len(exhibits))
        sketch = PackedSketch(exhibit, folder=f"/sketches/{number + 1}")
        sketches.append(sketch.description())
        font_files |= sketch.fonts
        characters.update(*sketch.strings)
    engine = engine_zip()
    data = {
        "pyodide": pyodide,
        "sketches": sketches,
        "keywords": keyword.kwlist,
        "calls": list(vocabulary.NAMES),
        "colors": named_colors(),
        "fonts": {name: assets.outlines(file, characters) for name, file in font_files.items()},
        "worker": _script(WORKER_SCRIPTS),
        "engine": assets.as_text(engine),
        "engineId": hashlib.sha256(engine).hexdigest(),
    }
    return Template((PAGE / "page.html").read_text("utf-8")).substitute(
        title=html.escape(title),
        style=(PAGE / "page.css").read_text("utf-8"),
        # With no "<" in it, nothing that a sketch says can end its <script>.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=_script(PAGE_SCRIPTS),
    )


def _script(names: str) -> str:
    return "\n".join((PAGE / f"{name}.js").read_text("utf-8") for name in names.split())
