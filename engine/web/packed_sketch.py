"""One sketch as a page carries it: its code, files, picture and controls."""

import hashlib
import json
import os
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from engine.api.recording.font_files import find_installed
from engine.live.source.library import Library
from engine.live.source.source import Outline
from engine.web import assets, needs
from engine.web.exhibit import Exhibit
from engine.web.runner.numbers import Sliders, constants_of, with_tweaks
from engine.web.trial import LineInFile, ShortRun, try_out

Json = dict[str, Any]

MAX_FILE_BYTES = 20_000_000


class PackedSketch:
    """A sketch's code and files, under names that say nothing of where they came from."""

    def __init__(self, exhibit: Exhibit, folder: str) -> None:
        """Run the sketch briefly, to find what it needs. `folder` is where it lies on the page."""
        self._exhibit = exhibit
        self._folder = folder
        self._home = exhibit.source.path.parent
        self._trial = self._checked_trial()
        self._texts = self._trial.run.source.texts
        self.strings = set[str]().union(*map(needs.strings_in, self._texts.values()))
        self.fonts = self._installed_fonts()
        self._files: Json = {}
        for path, place in self._files_wanted().items():
            self._add_file(path, place)

    def description(self) -> Json:
        """The PublishedSketch of page/types.d.ts."""
        exhibit = self._exhibit
        run = self._trial.run
        main = run.source.path
        in_file = constants_of(run.outline)
        tweaked_text = with_tweaks(run.outline.text, run.outline.numerals, run.source.tweaks)
        texts = {self._name(path): text for path, text in self._texts.items()}
        texts[self._name(main)] = tweaked_text
        outline = self._tweaked_outline()
        sliders = Sliders(exhibit.ranges, exhibit.hidden, constants_of(outline))
        sliders.centre_on(in_file)
        # As in the window, a preset also puts back the numbers that it does not name.
        slid = {name: value for name, value in in_file.items() if name not in exhibit.hidden}
        return {
            "id": hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16],
            "title": exhibit.title,
            "text": exhibit.text,
            "folder": self._folder,
            "main": self._name(main),
            "texts": texts,
            "files": self._files,
            "seed": run.source.seed,
            "size": run.frame.size,
            "poster": assets.poster(self._trial.painter.image()),
            "ranges": {name: asdict(slider) for name, slider in exhibit.ranges.items()},
            "hidden": exhibit.hidden,
            "inFile": in_file,
            "published": constants_of(outline),
            "sliders": sliders.rows(outline),
            "presets": [
                {"label": label, "values": slid | values}
                for label, values in exhibit.presets.items()
            ],
        }

    def _tweaked_outline(self) -> Outline:
        run = self._trial.run
        numerals = dict(run.outline.numerals)
        for key, tweak in run.source.tweaks.items():
            numerals[key] = numerals[key]._replace(value=tweak.value)
        return replace(run.outline, numerals=numerals)

    def _checked_trial(self) -> ShortRun:
        """The code is checked before it runs, as `import turtle` must not open a window here."""
        source = self._exhibit.source
        library = Library(source)

        def is_helper(name: str) -> bool:
            return library.has_helper(name) or (name != "numpy" and (self._home / name).is_dir())

        with library.explaining():
            text = library.main.text
        needs.check_code(source.path, text, is_helper)
        trial = try_out(source)
        for path, helper_text in trial.run.source.texts.items():
            needs.check_code(path, helper_text, is_helper)
        return trial

    def _installed_fonts(self) -> dict[str, str]:
        """The files of this computer's fonts that the sketch names."""
        found = {}
        for text in self._texts.values():
            for name, _ in needs.arguments_of(text, "createFont"):
                if not name.lower().endswith(assets.FONT_SUFFIXES):
                    found[name] = find_installed(name)
        return {name: file for name, file in found.items() if file}

    def _files_wanted(self) -> dict[Path, LineInFile]:
        """Those that the trial read, and those that the code names and may read later."""
        wanted = dict(self._trial.files)
        for path, text in self._texts.items():
            saved = {name for name, _ in needs.arguments_of(text, "save", "saveFrame")}
            suffixes = assets.PICTURE_SUFFIXES + assets.FONT_SUFFIXES
            strings = needs.strings_in(text) - saved
            lines = {name: 0 for name in strings if name.lower().endswith(suffixes)}
            lines.update(needs.arguments_of(text, "loadImage", "createFont", "open"))
            for name, line in sorted(lines.items()):
                candidates = (self._home / name, self._home / "data" / name)
                if file := next(filter(os.path.isfile, candidates), None):
                    wanted.setdefault(file, LineInFile(path, line))
        return wanted

    def _add_file(self, path: Path, place: LineInFile) -> None:
        path = Path(os.path.normpath(path))
        text = self._texts[place.path]
        name = self._name_in_folder(path)
        if name is None:
            cause = f"A web page cannot reach {path.name}, as it is outside the sketch's folder."
            fix = "Copy it beside the sketch, and give just its name here."
            raise needs.refusal(place.path, text, place.line, cause, fix)
        if path.stat().st_size > MAX_FILE_BYTES:
            cause = f"{path.name} is too large for a web page."
            raise needs.refusal(place.path, text, place.line, cause, "The most is 20 MB.")
        suffix = path.suffix.lower()
        picture = assets.picture_data(path) if suffix in assets.PICTURE_SUFFIXES else None
        if suffix in assets.FONT_SUFFIXES:  # the file has only to be there, as its outlines are
            self.fonts[f"{self._folder}/{name}"] = str(path)
            data = b""
        else:
            data = picture or path.read_bytes()
        self._files[name] = {"data": assets.as_text(data), "isPicture": picture is not None}

    def _name_in_folder(self, path: Path) -> str | None:
        """None for a file outside the sketch's folder, which may itself be a link."""
        for home in (self._home, self._home.resolve()):
            if path.is_relative_to(home):
                return path.relative_to(home).as_posix()
        return None

    def _name(self, path: Path) -> str:
        return path.relative_to(self._home).as_posix()
