"""The files beside a sketch that it needs, found without running it."""

import os
import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from engine.course.names import imports_in
from engine.errors import UserError
from engine.files import read_text

QUOTED_FILE_NAME = re.compile(r"""["']([^"'\n]{1,200}\.\w{1,5})["']""")


def companions_of(sketch: Path, text: str) -> list[Path]:
    """Its helpers, and the pictures, fonts and data that it or they name."""
    folder = sketch.parent
    found: list[Path] = []
    texts = [text]  # still to be searched
    while texts:
        for path in _named_in(texts.pop(), folder):
            if path == sketch or path in found:
                continue
            if not os.path.isfile(path):  # noqa: PTH113 - is_file() raises if the name is too long
                continue
            found.append(path)
            if path.suffix == ".py":
                with suppress(UserError):
                    texts.append(read_text(path))
    return found


def _named_in(text: str, folder: Path) -> list[Path]:
    """Every place in the folder that the text may mean."""
    paths = [folder / f"{module}.py" for module in imports_in(text)]
    for quoted in QUOTED_FILE_NAME.findall(text):
        name = PureWindowsPath(quoted)  # reads both kinds of slash
        if not name.anchor and ".." not in name.parts:
            paths += [folder / name.as_posix(), folder / "data" / name.as_posix()]
    return paths
