"""Which text is in the panel, and which part of it."""

import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from engine.files import read_bytes
from engine.studio.editor.buffer import Buffer
from engine.studio.editor.kept_file import KeptFile
from engine.studio.editor.lines import index_of
from engine.studio.editor.versions import kept_at
from engine.studio.editor.wrapping import Wrapping


class Scroll(NamedTuple):
    """How far down the view is, but for what must be in it. Only painting knows how far that is."""

    offset: float = 0
    reveal: int | None = None  # a character that must show
    at_top: bool = False


class View:
    def __init__(self, buffer: Buffer) -> None:
        self.buffer, self.wrapping, self.scroll = buffer, Wrapping(), Scroll()

    @staticmethod
    def at_draw(buffer: Buffer) -> "View":
        """A long sketch opens at draw(), where the physics is."""
        view = View(buffer)
        if draw := re.search(r"^def draw\(.*", buffer.text, re.MULTILINE):
            buffer.move(draw.end())
            view.scroll = Scroll(0, draw.start(), at_top=True)
        return view

    def reveal(self, row: int | None = None) -> None:
        index = self.buffer.caret if row is None else index_of(self.buffer.lines, row)
        self.scroll = Scroll(self.scroll.offset, index)


@dataclass
class Earlier:
    """An earlier version of a file, to look at."""

    versions: list[Path]
    place: int
    view: View

    @staticmethod
    def latest(file: KeptFile) -> "Earlier | None":
        texts = {it: _text_of(it) for it in file.versions.listed()}
        versions = [it for it, text in texts.items() if text != file.buffer.source]
        return Earlier.at(versions, len(versions) - 1, Scroll()) if versions else None

    @staticmethod
    def at(versions: list[Path], place: int, scroll: Scroll) -> "Earlier":
        view = View(Buffer(_text_of(versions[place])))
        view.buffer.locked = "This is an earlier version. Bring it back if you want to change it."
        view.scroll = scroll
        return Earlier(versions, place, view)

    @property
    def when(self) -> str:
        then = time.localtime(kept_at(self.versions[self.place]))
        is_today = then[:3] == time.localtime()[:3]
        return time.strftime("today, %H:%M:%S" if is_today else "%d %b %Y, %H:%M", then)


def _text_of(version: Path) -> str:
    return read_bytes(version).decode(errors="replace")
